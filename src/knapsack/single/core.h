/* The expanding core: the method that settles most instances. */
#ifndef BACKTRACK_KNAPSACK_SINGLE_CORE_H
#define BACKTRACK_KNAPSACK_SINGLE_CORE_H

#include "knapsack/single/prices.h"

/* Searches, for a few times `effort`, the selections for which these prices give a bound. True if
 * it has shown that none of them improves on the best, as that now stands. */
bool bt_single_search_core(bt_solver *solver, const bt_prices *prices, uint64_t effort);

#endif
