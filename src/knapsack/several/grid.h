/* A hash table of the cheap sets of flips, by how much of each limit they use.
 *
 * A selection loses against the root's ceiling the cost of its flips, and for each row the room
 * that it leaves times the row's multiplier. So give each priced row an *axis*, and measure weights
 * along it at that price. A set of flips is then a point, and it completes a selection that still
 * has `room` only if it lies in a small corner just under that:
 *
 *         +-----+-----+-----+
 *         |     | \---+-* <-+--- room           No coordinate is above room's, and their
 *         |     |   \ | |   |                   distances and the set's cost add up to no
 *         +-----+-----\-+---+                   more than the budget. The corner touches
 *         |     |     | \   |                   only a few *cells*.
 *
 * Coordinates are rounded down and wrap round at 2^64. Each flip adds less than 1 to a distance,
 * and the budget allows for that, so no completion is missed. What is found is then checked
 * exactly. */
#ifndef BACKTRACK_KNAPSACK_SEVERAL_GRID_H
#define BACKTRACK_KNAPSACK_SEVERAL_GRID_H

#include "knapsack/several/flips.h"

enum {
    BT_MOST_AXES = 8,
    BT_CELL_BITS = 22,
    BT_CELL = 1 << BT_CELL_BITS, /* a cell's width */
    BT_BUDGET_BANDS = 128,
};

typedef struct bt_point {
    uint64_t at[BT_MOST_AXES];
} bt_point;

/* A point, as the table sees it. */
typedef struct bt_spot {
    uint64_t hash;    /* of its cell */
    uint64_t offsets; /* in the cell: the top 7 bits for each axis, a byte each */
    int64_t height;   /* the sum of its exact offsets */
} bt_spot;

enum { BT_EMPTY_SET = 1 }; /* the first entry, as 0 stands for none */

/* A set of flips. */
typedef struct bt_grid_entry {
    uint64_t offsets;
    int32_t merit;   /* its height less its cost */
    uint32_t next;   /* in its bucket */
    uint32_t parent; /* the set without its first flip */
    uint16_t flip;   /* that flip */
    uint16_t tag;    /* more of its cell's hash */
} bt_grid_entry;

typedef struct bt_flip_grid {
    const bt_flips *flips;
    size_t axis_count;
    size_t rows[BT_MOST_AXES];
    uint64_t strides[BT_MOST_AXES]; /* a cell's hash is the sum of its coordinates times these */
    bt_int128 unit;                 /* of coordinates and costs, in the terms of the root's proof */
    bt_point home;                  /* the room there */
    bt_point *loads;                /* by flip */
    int64_t *costs;                 /* by flip */

    /* The table has every set of the first covered[b] flips that costs less than (b + 1) * band. */
    int64_t band;
    size_t covered[BT_BUDGET_BANDS];

    bt_grid_entry *entries;
    size_t entry_count, entry_capacity;
    uint32_t *buckets;
    int bucket_shift;
} bt_flip_grid;

/* The most that an entry takes, with its share of the buckets. */
#define BT_GRID_ENTRY_BYTES (sizeof(bt_grid_entry) + 2 * sizeof(uint32_t))

/* Whether the root has few enough priced rows. */
bool bt_grid_suits(const bt_root *root);

/* Builds a table of at most `entries` sets, a power of two, for finding selections
 * worth more than `best` among the listed flips. It stays smaller if a search of all of them would
 * not repay more. False means stopped or failed. Start from {0}, and free the grid either way. */
bool bt_grid_build(bt_flip_grid *grid, const bt_flips *flips, int64_t best, size_t entries,
                   bt_worker *worker);
void bt_grid_free(bt_flip_grid *grid);

/* The budget for beating `best` in a step, in the grid's units; negative for none. */
int64_t bt_grid_budget(const bt_flip_grid *grid, int64_t best, size_t step);

/* How many of the first flips the table has all the sets of, up to this cost. */
static inline size_t bt_grid_covered(const bt_flip_grid *grid, int64_t cost) {
    const int64_t band = cost / grid->band;
    return band < BT_BUDGET_BANDS ? grid->covered[band] : 0;
}

static inline bt_spot bt_grid_locate(const bt_flip_grid *grid, const bt_point *point) {
    bt_spot spot = {0};
    for (size_t axis = 0; axis < grid->axis_count; axis++) {
        const uint64_t offset = point->at[axis] % BT_CELL;
        spot.hash += (point->at[axis] - offset) * grid->strides[axis];
        spot.offsets |= offset >> (BT_CELL_BITS - 7) << 8 * axis;
        spot.height += (int64_t)offset;
    }
    return spot;
}

static inline uint32_t *bt_grid_bucket(const bt_flip_grid *grid, uint64_t hash) {
    return &grid->buckets[hash >> grid->bucket_shift];
}

static inline uint16_t bt_grid_tag(uint64_t hash) {
    return (uint16_t)(hash >> BT_CELL_BITS);
}

#endif
