/* Deciding the items that need no search. */
#ifndef BACKTRACK_KNAPSACK_SINGLE_NARROW_H
#define BACKTRACK_KNAPSACK_SINGLE_NARROW_H

#include "knapsack/single/prices.h"

/* Narrows the solver's bag, in linear time, and returns the prices of what is left. */
bt_prices bt_single_narrow(bt_solver *solver);

#endif
