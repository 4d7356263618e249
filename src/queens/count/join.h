/* A join counts one colour. A colour is two lattices that share diagonals but no row or column, so
 * its count for two sets of columns is the number of pairs of placements, one from each group, that
 * have no diagonal in common. A join finds that for every pair of groups at once.
 *
 * One lattice's placements become *lanes*: bits of a vector. The other's are *probes*, each tested
 * against a whole vector of lanes (see tile.h). There are two methods, which differ in how they
 * gather the survivors: dense_isa.c where they are many, and sparse_isa.c where they are few. */
#ifndef BACKTRACK_QUEENS_COUNT_JOIN_H
#define BACKTRACK_QUEENS_COUNT_JOIN_H

#include "queens/count/placements.h"
#include "support/integer.h"
#include "support/isa.h"

/* A batch in the form that a method wants: one allocation, which starts with this. */
typedef struct bt_packed {
    size_t bytes;
    bt_lattice lattice;
} bt_packed;

/* May reorder the batch. NULL means no memory. */
typedef bt_packed *bt_pack_function(bt_batch *batch, const bt_lattice *lattice);

/* A colour's counts: a row for each set of even columns, and a cell in it for each set of odd ones.
 *
 * Black's cells stay below 2^28, and white's below BT_CELL_LIMIT. The sparse join checks that as it
 * counts. The dense join need not, since it takes at most BT_MOST_DENSE queens. A group of q queens
 * has at most q! placements, and a colour's lattices hold equal numbers of queens, except that
 * black has one more on the even rows of an odd board. So a dense cell is at most 8! 7! < 2^28 for
 * black, and 7! 7! < 2^25 for white. */
enum { BT_CELL_LIMIT = 1 << 25, BT_MOST_DENSE = 15 };

typedef struct bt_tally {
    uint32_t *cells;
    size_t stride; /* a multiple of BT_ROW_ALIGNMENT; spare cells stay 0 */
} bt_tally;

enum { BT_ROW_ALIGNMENT = 16 };

static inline size_t bt_aligned_row(size_t cells) {
    return (cells + BT_ROW_ALIGNMENT - 1) / BT_ROW_ALIGNMENT * BT_ROW_ALIGNMENT;
}

typedef struct bt_join {
    const bt_packed *lanes, *probes;
    unsigned lane_groups, probe_groups; /* only the first groups of each are wanted */

    /* Where the probes' lattice lies, in squares of the board, from row 0 and column 0 of the
     * lanes'. Both offsets are odd. If `direction` is -1, its rows run the other way. */
    int row_offset, column_offset, direction;

    bt_tally tally;         /* added to */
    void *safety, *scratch; /* of the sizes below, aligned for vectors */
    bt_worker *worker;
} bt_join;

/* Sizes allow for the widest vectors, so that a memory limit means the same on every CPU. */
enum {
    BT_WIDEST = 64,
    BT_FOLD_FROM = 512, /* the dense join has no folds for fewer probes */
    BT_DEEPEST = 7,     /* branches from the root of the sparse join's tree to a tile */
    BT_SWEEP = 1 << 15, /* probes that go down that tree together */
};

/* No packed batch takes more: a tile that is hardly used, each group's index and padding, and the
 * placements. */
static inline size_t bt_packed_bytes(size_t groups, size_t placements) {
    return (size_t)72 * BT_WIDEST + 80 * groups + 26 * placements;
}

/* For the table in tile.h, on lattices of up to `lines` rows and columns. */
static inline size_t bt_safety_bytes(size_t lines, size_t placements) {
    const size_t folds = placements < BT_FOLD_FROM ? 0 : BT_MIN(lines * lines * lines, placements);
    return (1 + (lines + 1) / 2 * lines * lines + folds) * BT_WIDEST;
}

/* The dense join needs a vector for each group, and the sparse one a sweep for each depth. */
static inline size_t bt_scratch_bytes(size_t groups, size_t placements) {
    const size_t sweep = BT_MIN(placements, BT_SWEEP) * sizeof(uint32_t) + 2 * (size_t)BT_WIDEST;
    return BT_MAX(bt_aligned_row(groups) * BT_WIDEST, (BT_DEEPEST + 1) * sweep);
}

typedef struct bt_method {
    bt_pack_function *pack_lanes, *pack_probes;
    bool (*join)(const bt_join *join); /* false if the search is stopping, or has failed */
} bt_method;

/* The dense method wants its lanes on the even columns. The sparse one takes either. */
BT_ISA_DECLARE(const bt_method, bt_dense_method);
BT_ISA_DECLARE(const bt_method, bt_sparse_method);

/* The sum of black's cells times white's, each weighted as lines.h says. */
typedef bt_count bt_product_function(const bt_lines *lines, const bt_columns columns[2],
                                     bt_tally black, bt_tally white);
BT_ISA_DECLARE(bt_product_function, bt_weighted_product);

#endif
