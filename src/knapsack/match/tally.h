/* Counts matches in a table with a cell for each sum. */
#ifndef BACKTRACK_KNAPSACK_MATCH_TALLY_H
#define BACKTRACK_KNAPSACK_MATCH_TALLY_H

#include "knapsack/match/amounts.h"

/* The cells that it takes, each a bt_count, for a window that is not empty. */
bt_int128 bt_tally_cells(const bt_amounts *amounts, bt_window window);

/* For a kernel: reports the selections in the window that have one unit or more. */
void bt_tally_matches(const bt_amounts *amounts, bt_window window, bt_worker *worker);

#endif
