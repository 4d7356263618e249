/* Sorting items. Unlike qsort, it stops with the search, and orders ties the same everywhere. */
#ifndef BACKTRACK_KNAPSACK_SINGLE_SORTING_H
#define BACKTRACK_KNAPSACK_SINGLE_SORTING_H

#include "knapsack/single/solver.h"

typedef bool bt_item_order(const bt_open_item *first, const bt_open_item *second);

/* A copy of the bag's items, stably sorted, for the caller to free. NULL if the search stops. */
bt_open_item *bt_single_sorted(bt_solver *solver, const bt_bag *bag, bt_item_order *before);

#endif
