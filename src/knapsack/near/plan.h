/* The decisions of the search, in order: each takes a *bundle* of an item's units, or leaves it.
 *
 * The bundles are powers of two, after a first one that makes up the stock. So a stock costs its
 * logarithm. Some quantities can then be made in two ways:
 *
 *     10 = 3 + (4 + 2 + 1)      take 3:   3 4 5 6 7 8 9 10
 *                               leave 3:  0 1 2 (3 4 5 6 7)
 *
 * So leaving the first bundle *marks* the item, and its other bundles must then add up to less than
 * that one. The mark comes off once they are sure to. Each quantity then has just one path. Bounds
 * ignore the marks. */
#ifndef BACKTRACK_KNAPSACK_NEAR_PLAN_H
#define BACKTRACK_KNAPSACK_NEAR_PLAN_H

#include "knapsack/near/ranges.h"

typedef struct bt_bundle {
    bt_int128 regret; /* the budget that going against `take_first` costs */
    int64_t units;
    int64_t value;
    int64_t weight;     /* in the first row */
    uint64_t barred_by; /* the mark, as a bit, with which it may not be taken */
    uint64_t marks;     /* what leaving it puts on */
    uint64_t clears[2]; /* what leaving it, and taking it, take off */
    uint32_t item;      /* among the open items */
    bool take_first;
} bt_bundle;

/* What a greedy bound fills: the room, or the most units that could fit in it. */
typedef enum bt_measure { BT_BY_WEIGHT, BT_BY_UNITS, BT_MEASURES } bt_measure;

/* The open items, from the most value for their measure down. */
typedef struct bt_ratio_order {
    uint32_t *items; /* by rank */
    uint32_t *ranks; /* by open item */
} bt_ratio_order;

typedef struct bt_plan {
    bt_ranges ranges;
    bt_knapsack open; /* the open items, their open units, and the room that the sure ones leave */
    size_t rows;
    int64_t *columns;    /* owns the arrays of `open` */
    uint32_t *ranges_of; /* by open item */
    bt_bundle *bundles;  /* by *level*, which is the depth at which they are decided */
    size_t level_count;
    bt_ratio_order orders[BT_MEASURES]; /* with one row */
    int64_t most_units;                 /* likewise: no more of the open ones fit together */
} bt_plan;

/* Set the ranges' `prices` and `needed` first. False means stopped or failed. If the budget comes
 * out negative, there is nothing to search. Free the plan in any case. */
bool bt_plan_make(bt_plan *plan, bt_worker *worker);
void bt_plan_free(bt_plan *plan);

static inline int64_t bt_plan_measure(const bt_plan *plan, bt_measure measure, size_t item) {
    return measure == BT_BY_WEIGHT ? plan->open.weights[item] : 1;
}

#endif
