/* The open items in order of weight, with an envelope at some of the cuts between them. */
#ifndef BACKTRACK_KNAPSACK_SINGLE_LADDER_H
#define BACKTRACK_KNAPSACK_SINGLE_LADDER_H

#include "knapsack/single/envelope.h"
#include "knapsack/single/prices.h"

typedef enum bt_rung_verdict { BT_UNDECIDED, BT_TAKEN, BT_LEFT } bt_rung_verdict;

typedef struct bt_rung {
    bt_open_item item;
    bt_rung_verdict verdict;
    /* The next pass goes up the rungs in order. This bounds those after this one, unless its
     * `spans` is NULL. */
    bt_envelope rest;
} bt_rung;

typedef struct bt_ladder {
    bt_rung *rungs; /* lightest first or heaviest first, by turns */
    size_t count;

    bool *packed; /* the bag as it was when the ladder was built */
    int64_t value;
    int64_t capacity;

    int64_t weight_scale; /* envelopes hold weights and values times these */
    int64_t value_scale;
} bt_ladder;

/* Builds the ladder from the solver's bag. False if the search has stopped, or if the numbers are
 * too large to be scaled. Free it either way. */
bool bt_ladder_build(bt_solver *solver, bt_ladder *ladder, const bt_prices *prices);

/* Copies the verdicts that the solver's bag has reached since. Returns how many rungs have none. */
size_t bt_ladder_catch_up(bt_solver *solver, bt_ladder *ladder);
void bt_ladder_free(bt_ladder *ladder);

/* What an improving selection of the rungs must meet, in the scale of the envelopes. */
static inline bt_goal_line bt_ladder_goal(const bt_solver *solver, const bt_ladder *ladder) {
    return (bt_goal_line){.capacity = ladder->capacity * ladder->weight_scale,
                          .target =
                              BT_MAX(solver->target - ladder->value, 0) * ladder->value_scale};
}

#endif
