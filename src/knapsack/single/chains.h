/* Merging items that are multiples of one another. */
#ifndef BACKTRACK_KNAPSACK_SINGLE_CHAINS_H
#define BACKTRACK_KNAPSACK_SINGLE_CHAINS_H

#include "knapsack/single/solver.h"

/* Replaces chains in the solver's bag by fewer items. Call it once. */
void bt_single_merge_chains(bt_solver *solver);

/* Turns a selection made since then into one of the original items, with the same totals. */
void bt_single_unmerge_chains(const bt_solver *solver, bool *taken);

#endif
