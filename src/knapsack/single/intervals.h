/* Coarse-to-fine intervals: the method for items that the relaxation cannot tell apart. */
#ifndef BACKTRACK_KNAPSACK_SINGLE_INTERVALS_H
#define BACKTRACK_KNAPSACK_SINGLE_INTERVALS_H

#include "knapsack/single/ladder.h"

/* Starts as zeros. */
typedef struct bt_intervals {
    bt_ladder ladder;
    size_t width; /* of the next pass; 0 before the first */
    size_t passes;
    bool usable;  /* false for want of memory, or of room in 64 bits */
    bool leading; /* whether they have shown what prices could not, and may show more */
} bt_intervals;

/* Runs further passes, for about `effort`. */
void bt_single_refine_intervals(bt_solver *solver, bt_intervals *intervals, const bt_prices *prices,
                                uint64_t effort);

#endif
