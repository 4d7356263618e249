/* Hands out a lattice's placements, packed, within a fixed amount of memory.
 *
 * A list that fits in one batch is kept for next time, as long as there is room. Those that came
 * first stay, which is the best policy for lists that are wanted in rotation. A longer list is
 * handed out batch by batch, and listed again each time. Joins add up, so either way is exact. */
#ifndef BACKTRACK_QUEENS_COUNT_SHELF_H
#define BACKTRACK_QUEENS_COUNT_SHELF_H

#include "queens/count/join.h"

/* What the shelves of one thread share. */
typedef struct bt_workshop {
    bt_batch batch; /* has room for all that a lister hands over */
    bt_worker *worker;
    bool stopping; /* the search is, so no more batches are handed out */
} bt_workshop;

typedef struct bt_shelf {
    bt_workshop *workshop;
    bt_packed **kept; /* by set of rows; NULL if the budget is too small to keep any */
    size_t row_sets, bytes, budget;
    bt_packed *loose; /* the latest batch that was not kept */
    bool loose_is_whole;

    /* The listing under way. */
    bt_lattice lattice;
    bt_pack_function *pack;
    bool has_more;
    bt_lister *lister;
} bt_shelf;

/* For lattices of up to `lines` rows. Shelves may share a lister if they are not read at the same
 * time. False if memory runs out. Either way, end with bt_shelf_free. */
bool bt_shelf_init(bt_shelf *shelf, bt_workshop *workshop, bt_lister *lister, unsigned lines,
                   size_t budget);
void bt_shelf_free(bt_shelf *shelf);

/* Lists are known by their rows alone, so call this when anything else about them changes. */
void bt_shelf_clear(bt_shelf *shelf);

/* The first batch of a lattice, and then each further one; NULL at the end, or if the search is
 * stopping. A batch is valid until the next call on its shelf. */
const bt_packed *bt_shelf_first(bt_shelf *shelf, const bt_lattice *lattice, bt_pack_function *pack);
const bt_packed *bt_shelf_next(bt_shelf *shelf);

#endif
