/* What is left to decide, among the selections that are worth at least so much. */
#ifndef BACKTRACK_KNAPSACK_NEAR_RANGES_H
#define BACKTRACK_KNAPSACK_NEAR_RANGES_H

#include "knapsack/near/prices.h"

/* With more undecided units than this, an item is bisected by turns with others. */
enum { BT_FEW_UNITS = 32 };

/* An item that such a selection may hold. */
typedef struct bt_range {
    size_t item;
    int64_t sure; /* every one of them has this many units */
    int64_t open; /* and at most this many more */
} bt_range;

typedef struct bt_ranges {
    const bt_near_prices *prices;
    int64_t needed;
    bt_int128 budget; /* how far that is below the ranges' ceiling; negative if out of reach */
    bt_range *ranges; /* by rising item */
    size_t count;
    int64_t value; /* of the sure units */
    int64_t *room; /* that they leave in each row */
} bt_ranges;

/* Set `prices` and `needed` first. False means stopped or failed. Free the ranges either way. */
bool bt_ranges_narrow(bt_ranges *ranges, bt_worker *worker);
void bt_ranges_free(bt_ranges *ranges);

#endif
