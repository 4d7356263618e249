/* A bound from the arithmetic of the open items. */
#ifndef BACKTRACK_KNAPSACK_SINGLE_LATTICE_H
#define BACKTRACK_KNAPSACK_SINGLE_LATTICE_H

#include "knapsack/single/prices.h"

/* Sets the solver's lattice. The capacity must be a multiple of the open weights' common factor. */
void bt_single_find_lattice(bt_solver *solver);

/* The most that a selection can be worth, of those that these prices bound. */
bt_int128 bt_single_ceiling(const bt_solver *solver, const bt_prices *prices);

/* How much of the budget an improving selection can lose on flips. Negative if there is none. */
bt_int128 bt_single_allowance(const bt_solver *solver, const bt_prices *prices);

#endif
