/* The colour cut: counts all the solutions that have given black rows.
 *
 * A queen on a black square shares no diagonal with one on a white square. So once it is settled
 * which rows and columns hold the black queens, the colours are independent:
 *
 *     solutions = sum over rows, columns of  black(rows, columns) * white(other rows, columns)
 *
 * Each factor is a join of two lattices (join.h), worked out for a block of columns at once:
 *
 *     B w B w      B: even rows, even columns  \ black     w: even rows, odd columns  \ white
 *     W b W b      b: odd rows, odd columns    /           W: odd rows, even columns  /      */
#ifndef BACKTRACK_QUEENS_COUNT_COLOURS_H
#define BACKTRACK_QUEENS_COUNT_COLOURS_H

#include "backtrack/search.h"
#include "queens/count/estimate.h"

/* One thread's tables. */
typedef struct bt_colours bt_colours;

/* Tables that stay within the tuning's memory (see budget.h). NULL means no memory. */
bt_colours *bt_colours_new(const bt_lines *lines, const bt_tuning *tuning, bt_worker *worker);
void bt_colours_free(bt_colours *colours);

/* The weighted count for a family of rows, and one block each of even and of odd column sets. It
 * means nothing if the search is stopping. */
bt_count bt_colours_count(bt_colours *colours, const bt_family *family, const bt_columns blocks[2]);

#endif
