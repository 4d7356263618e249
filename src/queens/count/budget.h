/* Divides a thread's memory among its tables.
 *
 * Three things give way as memory shrinks, and none of them changes a count. Fewer lists are kept
 * (shelf.h). Lists are made in smaller batches. Last, a block of column sets is cut into *panes*,
 * which are counted one after another in smaller tallies. */
#ifndef BACKTRACK_QUEENS_COUNT_BUDGET_H
#define BACKTRACK_QUEENS_COUNT_BUDGET_H

#include "queens/count/estimate.h"

typedef struct bt_budget {
    unsigned pane_sets; /* of each parity */
    size_t cells;       /* of a tally */
    bool stand_ins;     /* there is room for them, and a pane is a whole block, as they need */
    size_t batch;       /* placements */
    size_t shelves[2];  /* bytes for the lists that each keeps, by the parity of its rows */
} bt_budget;

/* The least memory in which one thread can count. */
size_t bt_least_memory(const bt_lines *lines);

/* The least in which it needs no panes. Fewer threads are quicker than threads with less. */
size_t bt_fair_memory(const bt_lines *lines);

/* Divides the tuning's memory, which is at least the least. */
bt_budget bt_budget_for(const bt_lines *lines, const bt_tuning *tuning);

#endif
