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
#include "support/isa.h"

/* A batch in the form that a method wants: one allocation, which starts with this. */
typedef struct bt_packed {
    size_t bytes;
    bt_lattice lattice;
} bt_packed;

/* May reorder the batch. NULL means no memory. */
typedef bt_packed *bt_pack_function(bt_batch *batch, const bt_lattice *lattice);

/* No packed batch takes more than this for each placement, and this much besides. */
enum { BT_PACKED_BYTES = 24, BT_PACKED_OVERHEAD = 48 << 10 };

/* A colour's counts: a row for each set of even columns, and a cell in it for each set of odd ones.
 * Cells are far from overflowing: on the largest board they hold thousands, not billions. */
typedef struct bt_tally {
    uint32_t *cells;
    size_t stride; /* a multiple of BT_ROW_ALIGNMENT; spare cells stay 0 */
} bt_tally;

enum { BT_ROW_ALIGNMENT = 16 };

typedef struct bt_join {
    const bt_packed *lanes, *probes;
    unsigned lane_groups, probe_groups; /* only the first groups of each are wanted */

    /* Where the probes' lattice lies, in squares of the board, from row 0 and column 0 of the
     * lanes'. Both offsets are odd. If `direction` is -1, its rows run the other way. */
    int row_offset, column_offset, direction;

    bt_tally tally; /* added to */
    void *scratch;  /* BT_JOIN_SCRATCH bytes, aligned for vectors */
    bt_worker *worker;
} bt_join;

enum { BT_JOIN_SCRATCH = 1280 << 10 };

typedef struct bt_method {
    bt_pack_function *pack_lanes, *pack_probes;
    bool (*join)(const bt_join *join); /* false if the search is stopping */
} bt_method;

/* The dense method wants its lanes on the even columns. The sparse one takes either. */
BT_ISA_DECLARE(const bt_method, bt_dense_method);
BT_ISA_DECLARE(const bt_method, bt_sparse_method);

/* The sum of black's cells times white's, each weighted as lines.h says. */
typedef bt_count bt_product_function(const bt_lines *lines, const bt_columns columns[2],
                                     bt_tally black, bt_tally white);
BT_ISA_DECLARE(bt_product_function, bt_weighted_product);

#endif
