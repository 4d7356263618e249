/* Splitting the selections in two, by how many items they take. */
#ifndef BACKTRACK_KNAPSACK_SINGLE_SPLIT_H
#define BACKTRACK_KNAPSACK_SINGLE_SPLIT_H

#include "knapsack/single/prices.h"

enum { BT_CASES = 2 };

/* Sets the units of the open items, prices each case, and tightens the bound. Each selection is
 * bounded by the prices of one case, and the higher bound comes first. False if that is no better
 * than the plain relaxation. */
bool bt_single_split(bt_solver *solver, bt_prices cases[BT_CASES]);

#endif
