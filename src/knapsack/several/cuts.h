/* Further limits that follow from the given ones, for whole quantities only.
 *
 * If items of 5, 6 and 7 share a capacity of 17, at most two of them fit, though the relaxation
 * takes nearly three. Such a *cut* is one more row of the model. Cuts pay where each limit concerns
 * only a few goods, as there the relaxation is at its weakest. */
#ifndef BACKTRACK_KNAPSACK_SEVERAL_CUTS_H
#define BACKTRACK_KNAPSACK_SEVERAL_CUTS_H

#include "knapsack/several/root.h"

/* Adds cuts to the root's model and solves it again, while that lowers its bound towards `best`.
 * Returns whether the root has changed, and false if the search is stopped or has failed. */
bool bt_cuts_add(bt_root *root, int64_t best, bt_worker *worker);

#endif
