/* A bound from the arithmetic of the open items. */
#ifndef BACKTRACK_KNAPSACK_SINGLE_LATTICE_H
#define BACKTRACK_KNAPSACK_SINGLE_LATTICE_H

#include "knapsack/single/prices.h"

/* Tightens the solver's bound. The bag must have been narrowed, with these prices. */
void bt_single_bound_by_lattice(bt_solver *solver, const bt_prices *prices);

#endif
