#include "queens/count/shelf.h"

#include "support/error.h"
#include "support/memory.h"

bool bt_shelf_init(bt_shelf *shelf, bt_workshop *workshop, bt_lister *lister, unsigned lines,
                   size_t budget) {
    *shelf = (bt_shelf){.workshop = workshop, .row_sets = (size_t)1 << lines, .lister = lister};
    const size_t index_bytes = shelf->row_sets * sizeof(bt_packed *);
    if (budget <= index_bytes)
        return true;
    shelf->budget = budget - index_bytes;
    shelf->kept = bt_allocate(shelf->row_sets, sizeof(bt_packed *));
    return shelf->kept;
}

static void drop_loose(bt_shelf *shelf) {
    free(shelf->loose);
    shelf->loose = NULL;
}

void bt_shelf_clear(bt_shelf *shelf) {
    drop_loose(shelf);
    for (size_t rows = 0; shelf->bytes > 0 && rows < shelf->row_sets; rows++) {
        if (shelf->kept[rows]) {
            shelf->bytes -= shelf->kept[rows]->bytes;
            free(shelf->kept[rows]);
            shelf->kept[rows] = NULL;
        }
    }
}

void bt_shelf_free(bt_shelf *shelf) {
    bt_shelf_clear(shelf);
    free(shelf->kept);
}

static bt_packed *pack_next_batch(bt_shelf *shelf) {
    bt_workshop *workshop = shelf->workshop;
    drop_loose(shelf);
    if (bt_lister_next(shelf->lister, &workshop->batch, workshop->worker)) {
        shelf->loose = shelf->pack(&workshop->batch, &shelf->lattice);
        if (!shelf->loose)
            bt_fail(workshop->worker, BT_NO_MEMORY);
    }
    workshop->stopping = !shelf->loose;
    shelf->loose_is_whole = false;
    shelf->has_more = !bt_lister_is_done(shelf->lister);
    return shelf->loose;
}

const bt_packed *bt_shelf_first(bt_shelf *shelf, const bt_lattice *lattice,
                                bt_pack_function *pack) {
    shelf->has_more = false;
    if (shelf->workshop->stopping)
        return NULL;
    if (shelf->kept && shelf->kept[lattice->rows])
        return shelf->kept[lattice->rows];
    if (shelf->loose && shelf->loose_is_whole && shelf->lattice.rows == lattice->rows)
        return shelf->loose;

    shelf->lattice = *lattice;
    shelf->pack = pack;
    bt_lister_start(shelf->lister, lattice);
    bt_packed *packed = pack_next_batch(shelf);
    shelf->loose_is_whole = !shelf->has_more;
    if (packed && shelf->kept && shelf->loose_is_whole &&
        packed->bytes <= shelf->budget - shelf->bytes) {
        shelf->kept[lattice->rows] = packed;
        shelf->bytes += packed->bytes;
        shelf->loose = NULL;
    }
    return packed;
}

const bt_packed *bt_shelf_next(bt_shelf *shelf) {
    return shelf->has_more && !shelf->workshop->stopping ? pack_next_batch(shelf) : NULL;
}
