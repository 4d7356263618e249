/* The solutions that a rotation leaves unchanged. By Burnside's lemma, a board larger than one
 * square has
 *
 *     (all solutions + those fixed by a half turn + 2 * those fixed by a quarter turn) / 8
 *
 * classes under rotation and reflection, since no mirror fixes a solution. */
#ifndef BACKTRACK_QUEENS_COUNT_SYMMETRIC_H
#define BACKTRACK_QUEENS_COUNT_SYMMETRIC_H

#include "backtrack/search.h"
#include "queens/count/lines.h"

/* The top rows of a board. Each queen has a twin, half a turn away. */
typedef struct bt_twins {
    unsigned size, rows;
    uint32_t taken;
    uint64_t rising, falling;
    uint8_t columns[2 * BT_MOST_LINES];
} bt_twins;

bt_twins bt_twins_empty(unsigned size);

/* The columns that are open in the next row, if the top half has one. The first queen keeps to the
 * left half, and stands for its mirror image too. */
uint32_t bt_twins_open(const bt_twins *twins);

void bt_twins_place(bt_twins *twins, unsigned column);
void bt_twins_take_back(bt_twins *twins);

/* What the completions of these rows add to the sum above. It means nothing if the search is
 * stopping. */
bt_count bt_twins_count(bt_twins *twins, bt_worker *worker);

#endif
