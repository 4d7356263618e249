/* One run of the engine over the steps that are left, by either of the two methods.
 *
 * The engine needs a tree that depends on the path alone, but a better selection lets a method cut
 * a smaller one. So there are two kinds of turn:
 *
 * - A *scouting* turn is short and has one thread. Nothing is replayed, so its tree may follow each
 *   better selection at once. It ends by counting its work, never by the clock.
 * - The *last* turn has threads, shards and checkpoints. Its tree is shaped by the best value that
 *   scouting found, and later ones only prune it. */
#ifndef BACKTRACK_KNAPSACK_SEVERAL_TURN_H
#define BACKTRACK_KNAPSACK_SEVERAL_TURN_H

#include "knapsack/several/flips.h"

/* What the turns so far have shown. Values are in the model's units. */
typedef struct bt_standing {
    size_t step;         /* every selection of the steps before this one has been beaten or found */
    int64_t best, bound; /* the optimum lies between them */
    int64_t *quantities; /* of the best, by good; NULL for the empty selection */
} bt_standing;

typedef struct bt_scouting {
    uint64_t allowance; /* no step starts after this much work, and one is dropped at twice it */
    uint64_t work;
    size_t step; /* the first that is not finished */
    bool dropped;
} bt_scouting;

typedef struct bt_turn {
    const bt_knapsack *knapsack;
    const bt_flips *flips;
    const bt_standing *standing;
    bt_scouting *scouting;           /* NULL in the last turn */
    const struct bt_flip_grid *grid; /* for meeting in the middle */
    size_t memory_each;              /* for branching: what one thread's nodes may take */
} bt_turn;

/* For `create`: in the last turn, tells the engine the standing. False means stopped or failed. */
bool bt_turn_begin(const bt_turn *turn, bt_worker *worker);

/* For `tree_version`. Any change to how the last turn's tree is shaped, scouting included, needs a
 * new number here. */
enum { BT_TURN_TREE_VERSION = 1 };

/* For `fingerprint`. */
uint64_t bt_turn_fingerprint(const void *turn);

/* For `choose` at the root, where a choice is a step. */
bt_choice bt_turn_step(const bt_turn *turn, bt_choice first, const bt_worker *worker);

/* Whether the engine's `best` puts this step, and all later ones, out of the running. */
bool bt_turn_rules_out(const bt_turn *turn, size_t step, int64_t best);

/* Home and these moves, as the engine takes a solution: picks in the last turn, which go in
 * `picks`, and the moves themselves in scouting. */
bt_bytes bt_turn_describe(const bt_turn *turn, const bt_buffer *moves, bt_buffer *picks,
                          bt_worker *worker);

/* Sets `quantities`, by good, to home and these moves. */
void bt_apply_moves(const bt_root *root, bt_bytes moves, int64_t *quantities);

/* The value to beat, in the model's units, given the engine's. */
static inline int64_t bt_turn_best(const bt_turn *turn, int64_t best) {
    const int64_t divisor = turn->flips->root->model.value_divisor;
    return BT_MAX(turn->standing->best, divisor > 1 ? best / divisor : best);
}

/* The value that shapes the tree. */
static inline int64_t bt_turn_bar(const bt_turn *turn, const bt_worker *worker) {
    return turn->scouting ? bt_turn_best(turn, worker->best) : turn->standing->best;
}

/* Counts a scout's work, and says whether to go on with the step. */
static inline bool bt_turn_spend(const bt_turn *turn, uint64_t work) {
    bt_scouting *scouting = turn->scouting;
    if (!scouting)
        return true;
    scouting->work += work;
    scouting->dropped |= scouting->work > 2 * scouting->allowance;
    return !scouting->dropped;
}

#endif
