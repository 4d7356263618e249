/* Failing a search for want of memory, from a kernel or any other callback. */
#ifndef BACKTRACK_SEARCH_ALLOCATION_H
#define BACKTRACK_SEARCH_ALLOCATION_H

#include "backtrack/search.h"
#include "support/error.h"

/* Fails the search, and returns false: `return bt_out_of_memory(worker);` */
static inline bool bt_out_of_memory(bt_worker *worker) {
    bt_fail(worker, BT_NO_MEMORY);
    return false;
}

/* Passes on whether some allocations succeeded, and fails the search if not. */
static inline bool bt_allocated(bool succeeded, bt_worker *worker) {
    return succeeded || bt_out_of_memory(worker);
}

#endif
