/* Counts the solutions on an empty board, without forming them. */
#ifndef BACKTRACK_QUEENS_COUNT_COUNT_H
#define BACKTRACK_QUEENS_COUNT_COUNT_H

#include "backtrack/search.h"

/* Counts for a `size` from 1 to 30; if `unique`, the classes under rotation and reflection. The
 * search's goal is taken as BT_COUNT. Fills `result`, and returns its status. */
bt_status bt_queens_count(unsigned size, bool unique, const bt_search *search, bt_result *result);

#endif
