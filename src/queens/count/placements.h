/* Lists the ways to place queens on a lattice: the squares whose row has one parity and whose
 * column has one parity. Within a lattice, rows and columns are numbered 0, 1, 2 ... */
#ifndef BACKTRACK_QUEENS_COUNT_PLACEMENTS_H
#define BACKTRACK_QUEENS_COUNT_PLACEMENTS_H

#include "backtrack/search.h"
#include "queens/count/lines.h"

/* A queen sets bit `column + row` of a placement's diagonals, and bit `column - row + BT_FALLING`.
 * The two kinds keep to their own halves of the word, and no queen sets BT_NO_DIAGONAL. */
enum { BT_FALLING = 32 + BT_MOST_LINES, BT_NO_DIAGONAL = 31 };

/* Which placements are wanted: a queen in each of `rows`, on exactly the columns of one of `sets`,
 * or of its complement. Those on one set of columns form a group, numbered as the sets are. */
typedef struct bt_lattice {
    unsigned rows, width;
    const uint16_t *sets;
    unsigned groups;
    bool complement;
    const bool *skipped; /* unless NULL: groups to leave empty */
} bt_lattice;

typedef struct bt_placement {
    uint64_t diagonals;
    uint64_t columns; /* four bits for each queen, the first row's lowest */
    uint16_t taken;   /* the same as a set */
    uint16_t untried; /* while it is partial: columns for the next queen */
    uint16_t group;   /* once it is whole */
} bt_placement;

/* Some of a lattice's placements, in no order. */
typedef struct bt_batch {
    bt_placement *placements;
    size_t count;
} bt_batch;

/* A listing under way. It keeps many partial placements at each depth, and extends them all by one
 * queen in a pass, so no branch depends on the board. */
typedef struct bt_lister {
    uint16_t *onward; /* for a partial set of columns: which may be added; for a whole: its group */
    unsigned queens, depth, shallowest;
    unsigned rows[BT_MOST_LINES + 1];
    size_t batch_limit, level_limit;
    size_t counts[BT_MOST_LINES + 1];
    bt_placement *levels[BT_MOST_LINES + 1];
} bt_lister;

/* A lister for lattices of up to `lines` rows and columns, in batches of up to `batch_limit`
 * placements, which is at least 8. NULL means no memory. End with free. */
bt_lister *bt_lister_new(unsigned lines, size_t batch_limit);
size_t bt_lister_bytes(unsigned lines, size_t batch_limit);

void bt_lister_start(bt_lister *lister, const bt_lattice *lattice);

/* Replaces the batch with the next placements. False if the search is stopping. */
bool bt_lister_next(bt_lister *lister, bt_batch *batch, bt_worker *worker);

static inline bool bt_lister_is_done(const bt_lister *lister) {
    return lister->shallowest > lister->queens;
}

#endif
