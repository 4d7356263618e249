/* Which methods suit a count, and how long its parts will take. Neither changes any answer. */
#ifndef BACKTRACK_QUEENS_COUNT_ESTIMATE_H
#define BACKTRACK_QUEENS_COUNT_ESTIMATE_H

#include "queens/count/lines.h"

typedef struct bt_tuning {
    bt_isa isa;
    unsigned sparse_from;    /* a colour with this many queens takes the sparse join */
    unsigned stand_ins_from; /* and with this many, on an even board, has stand-ins */
    size_t largest_batch;    /* of placements: a power of two */
    size_t memory;           /* for one thread */
} bt_tuning;

/* The best settings for a size. `isa` and `memory` are left to the caller. */
bt_tuning bt_tuning_for(unsigned size);

/* Roughly the nanoseconds for one member of a family against these columns. Shards are dealt by
 * these estimates, so they are the same on every machine. */
double bt_member_cost(const bt_lines *lines, unsigned even_rows, const bt_columns columns[2]);

/* The same for all the symmetric solutions that start with some number of rows. */
double bt_symmetric_cost(unsigned size, unsigned rows);

#endif
