/* The exact side of the search: every prune and every fixed good is justified here, in integers.
 *
 * Take any multipliers y, positive for the value row and not negative for the weight rows. A
 * selection x that fits leaves no negative room, and with the tally none in the count row, so
 *
 *     y[value] * value(x)  <=  y . (room - A x)  =  y . room + sum of gain[j] * x[j],
 *
 * where gain[j] = -y . A[j]. The *ceiling* is the most that the right side reaches over the
 * variables' ranges. It holds whatever y is: rounding can weaken it, but never make it wrong. */
#ifndef BACKTRACK_KNAPSACK_SEVERAL_PROOF_H
#define BACKTRACK_KNAPSACK_SEVERAL_PROOF_H

#include "knapsack/several/simplex.h"

typedef struct bt_proof {
    bt_int128 ceiling;
    int64_t value_multiplier;
} bt_proof;

/* Solves the node's relaxation, or as much as shows that nothing in it is worth more than `best`.
 * Either way, returns a proof, and leaves its `multipliers` and `gains` in the simplex. Once
 * that has stopped, the proof shows nothing and those are not set. */
bt_proof bt_proof_solve(bt_simplex *simplex, bt_node *node, int64_t best);

/* Straight after that: narrows each column's range to what `budget` can pay for. A good that is
 * left with one quantity leaves the node, and goes on `moves` unless that is 0. */
void bt_proof_narrow(const bt_simplex *simplex, bt_node *node, bt_int128 budget, bt_buffer *moves);

/* How much a selection may lose against the ceiling, and still be worth more than `best`. */
static inline bt_int128 bt_proof_budget(const bt_proof *proof, const bt_model *model,
                                        int64_t best) {
    return proof->ceiling - proof->value_multiplier * bt_value_above(model, best);
}

/* The most that a selection is worth if it loses at least `loss` against the ceiling; or -1. */
int64_t bt_proof_bound(const bt_proof *proof, const bt_model *model, bt_int128 loss);

#endif
