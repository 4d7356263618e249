/* The sums that the last few units of a match can have.
 *
 * A match of one size takes its units in order of position. Row r lists the sums of its last r
 * units, its *tail*, each with the last position that such a tail can start at. A row holds just
 * the tails that the units before could bring into the window. Where that is too many, it covers
 * only those that start late:
 *
 *     position   0 . . . . . . . . . . . . . n
 *     row 1      #############################       With whole rows this meets in the middle of
 *     row 2      #############################       a match; with part rows, in the middle of
 *     row 3               ####################       the amounts. Either way the search skips
 *     row 4                      #############       every unit that has no tail. */
#ifndef BACKTRACK_KNAPSACK_MATCH_TAILS_H
#define BACKTRACK_KNAPSACK_MATCH_TAILS_H

#include "knapsack/keyed.h"
#include "knapsack/match/amounts.h"
#include "support/bits.h"

enum { BT_MOST_TAIL_ROWS = 32, BT_CELLS_PER_SHELF = 256 };

typedef struct bt_tail_row {
    size_t first;    /* it covers the tails that start at this position or later */
    bt_keyed *tails; /* the key is the sum, rising, and the tag the position */
    size_t count;

    /* The sums from `least` on are cut into cells that are no narrower than the window. */
    int64_t least;
    int shift;
    uint64_t cell_count;
    uint64_t *filled;  /* a bit for each cell, then one that is 0 */
    uint32_t *shelves; /* where the tails of each BT_CELLS_PER_SHELF cells start */
} bt_tail_row;

typedef struct bt_tails {
    int64_t reach; /* they serve no match that is further from the target */
    size_t row_count;
    bt_tail_row rows[BT_MOST_TAIL_ROWS]; /* from row 0, which has the empty tail */
    size_t bytes;
    int64_t work; /* that went into them, in look-ups */
    bool whole;   /* larger ones would hold no more */
    struct bt_tails *older;
} bt_tails;

typedef struct bt_tails_order {
    int64_t size, reach;
    size_t most_per_row;
    size_t most_bytes;
} bt_tails_order;

/* NULL if there is no memory or the search stops. */
bt_tails *bt_tails_build(const bt_amounts *amounts, bt_tails_order order, bt_worker *worker);

/* Frees the older ones too. */
void bt_tails_free(bt_tails *tails);

/* The cell of a sum, or the empty one past the end if it is outside them all. */
static inline uint64_t bt_tail_cell(const bt_tail_row *row, int64_t sum) {
    const uint64_t cell = ((uint64_t)sum - (uint64_t)row->least) >> row->shift;
    return BT_MIN(cell, row->cell_count);
}

/* False for both ends of a window is a quick proof that it holds no tail. */
static inline bool bt_tail_is_near(const bt_tail_row *row, int64_t sum) {
    return bt_set_has(row->filled, bt_tail_cell(row, sum));
}

/* False is a proof that no tail in the window starts at `position` or later. */
bool bt_tail_may_exist(const bt_tail_row *row, bt_window window, size_t position);

#endif
