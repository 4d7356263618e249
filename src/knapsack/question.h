/* A caller's knapsack and goal, checked and put in the one form that every method starts from. */
#ifndef BACKTRACK_KNAPSACK_QUESTION_H
#define BACKTRACK_KNAPSACK_QUESTION_H

#include "knapsack/rows.h"

typedef struct bt_question {
    const bt_knapsack *given;

    /* The same items, with the same answers. It always has `values` (with a target, the weights)
     * and `stocks`, each cut to what an answer could hold. `max_items` is always set, and
     * `has_max_items` only if that might rule a selection out. No total overflows. */
    bt_knapsack knapsack;

    uint64_t places; /* for BT_BEST, how many answers are wanted; otherwise 0 */
    int64_t highest; /* no selection is worth more: the total of the positive values */
    int64_t lowest;  /* nor less: the total of the negative ones */
    bool roomy;      /* no total would overflow with twice the stocks */
    bool never_over; /* the target stands for a capacity: see bt_question_as_target */
    int64_t *stocks;
} bt_question;

/* Runs as a phase. False means refused or stopped, as the result says; a stopped question admits
 * only the empty selection. Free the question either way. */
bool bt_question_pose(bt_question *question, const bt_knapsack *knapsack, const bt_search *search,
                      bt_result *result);
void bt_question_free(bt_question *question);

/* Whether there is one limit, and the values are its weights. */
bool bt_question_is_filling(const bt_question *question);

/* A filling as a target: the loads that are at most `shortfall` below `load`, and not above it. It
 * shares the question's arrays, and is not freed. */
bt_question bt_question_as_target(const bt_question *question, int64_t load, int64_t shortfall);

/* For checkpoints. */
uint64_t bt_question_fingerprint(const bt_question *question);

/* Whether the picks are well formed, in stock and within every limit; if so, sets their value. */
bool bt_question_admits(const bt_question *question, bt_bytes picks, int64_t *value);

/* The total of a column of numbers, one for each item, over picks that are in stock. */
int64_t bt_picks_total(bt_bytes picks, const int64_t *column);

#define BT_WRONG_ANSWER "internal error: an answer failed its check against the input"

/* The size of the next bundle, once `bundled` of the units are in earlier ones: 1, 2, 4 and so on,
 * then what is left. Some of the bundles add up to each quantity up to `units`, and to no other. */
static inline int64_t bt_next_bundle(int64_t units, int64_t bundled) {
    return bundled < units - bundled ? bundled + 1 : units - bundled;
}

#endif
