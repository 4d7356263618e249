/* Which *sizes*, or numbers of units, a match could have. */
#ifndef BACKTRACK_KNAPSACK_MATCH_SIZES_H
#define BACKTRACK_KNAPSACK_MATCH_SIZES_H

#include "knapsack/match/amounts.h"

#define BT_NO_SIZE INT64_MAX

/* No selection with a sum in the window has a size from `size` to just below the answer. More
 * `effort`, counted in steps, may give a greater one. */
int64_t bt_next_size(const bt_amounts *amounts, bt_window window, int64_t size, int64_t effort);

#endif
