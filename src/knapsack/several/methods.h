/* The two ways to search the steps. The input of each is a bt_turn. */
#ifndef BACKTRACK_KNAPSACK_SEVERAL_METHODS_H
#define BACKTRACK_KNAPSACK_SEVERAL_METHODS_H

#include "knapsack/several/turn.h"

/* Branch and bound on the linear relaxation. It suits any number of limits. */
extern const bt_problem bt_branching;

/* Meeting in the middle, through the turn's grid. It suits few limits and many cheap flips. */
extern const bt_problem bt_meeting;

#endif
