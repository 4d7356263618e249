/* Pairing the core's list with a second one. */
#ifndef BACKTRACK_KNAPSACK_SINGLE_PAIRS_H
#define BACKTRACK_KNAPSACK_SINGLE_PAIRS_H

#include "knapsack/single/menu.h"

/* Completes the core's states with the menu's unused flips, which it leaves in no order. True if
 * it has tried every way that could improve on the best. */
bool bt_single_pair(bt_solver *solver, bt_menu *menu, const bt_states *core, uint64_t effort);

#endif
