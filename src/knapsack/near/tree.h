/* The search over a plan's bundles. Its solutions are the selections in a band of values. */
#ifndef BACKTRACK_KNAPSACK_NEAR_TREE_H
#define BACKTRACK_KNAPSACK_NEAR_TREE_H

#include "knapsack/near/prices.h"

/* Runs as phases, for the selections that fit and are worth `least` to `most`. For BT_COUNT, any
 * two of them that weigh the same must be worth the same. */
bt_status bt_near_search(const bt_near_prices *prices, int64_t least, int64_t most,
                         const bt_search *search, bt_result *result);

#endif
