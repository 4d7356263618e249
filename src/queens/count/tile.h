/* The test at the heart of both joins: one probe against a tile, which is a vector of lanes.
 *
 * A tile keeps a *slice* for each diagonal: the lanes that have a queen on it. So the lanes that
 * are safe from a square are those in neither of its two slices. Before probing a tile, we take the
 * probes' rows two at a time, and tabulate the lanes that are safe from every pair of squares in
 * them. A probe is then a few offsets into that table, its *factors*, and its survivors are the AND
 * of what it finds there:
 *
 *     rows 0 and 1    safe[3][0]   0 1 1 0 1 0 0 1 ...
 *     rows 2 and 3    safe[5][8]   1 1 0 0 1 0 1 1 ...
 *     row 4           safe[2]      0 1 1 1 0 0 1 1 ...
 *     survivors                    0 1 0 0 0 0 0 1 ...  */
#ifndef BACKTRACK_QUEENS_COUNT_TILE_H
#define BACKTRACK_QUEENS_COUNT_TILE_H

#include "queens/count/join.h"
#include "support/integer.h"
#include "support/vector_bytes.h"

#include <stdlib.h>

enum {
    TILE_LANES = 8 * BT_VECTOR_BYTES,
    TILE_WORDS = BT_VECTOR_BYTES / 8,
};

/* Filled with each lane's diagonals, and then transposed into slices. */
typedef union tile {
    uint64_t diagonals[64][TILE_WORDS];
    bt_vector64 slices[64];
} tile;

/* An entry of the table. Entry 0 is empty, for probes that are only padding. */
typedef bt_vector32 safety;

/* An entry's offset in 8-byte words, which an address can scale for free. */
typedef uint16_t factor;

static inline size_t divide_up(size_t number, size_t unit) {
    return (number + unit - 1) / unit;
}

/* A packed batch of `bytes`, with its header filled in. Huge pages would round its size up. */
static inline void *allocate_packed(size_t bytes, const bt_lattice *lattice) {
    bt_packed *packed = aligned_alloc(sizeof(bt_vector64),
                                      divide_up(bytes, sizeof(bt_vector64)) * sizeof(bt_vector64));
    if (packed)
        *packed = (bt_packed){.bytes = bytes, .lattice = *lattice};
    return packed;
}

/* Where each group starts if each is padded to a multiple of `unit`, and where the last ends. */
static inline void place_groups(const bt_batch *batch, unsigned groups, uint32_t unit,
                                uint32_t *places) {
    memset(places, 0, (groups + 1) * sizeof *places);
    for (size_t i = 0; i < batch->count; i++)
        places[batch->placements[i].group + 1]++;
    for (unsigned group = 0; group < groups; group++)
        places[group + 1] = places[group] + (uint32_t)divide_up(places[group + 1], unit) * unit;
}

/* A lane that is never set lies on every diagonal, so it never survives. */
static inline void clear_tiles(tile *tiles, size_t count) {
    memset(tiles, 0xff, count * sizeof *tiles);
}

static inline void set_lane(tile *tiles, size_t lane, uint64_t diagonals) {
    tiles[lane / TILE_LANES].diagonals[lane % 64][lane / 64 % TILE_WORDS] = diagonals;
}

static inline void slice_tiles(tile *tiles, size_t count) {
    for (size_t i = 0; i < count; i++)
        bt_bits_transpose(tiles[i].slices);
}

static inline unsigned factors_of(const bt_lattice *lattice) {
    return BT_MAX((bt_set_size(lattice->rows) + 1) / 2, 1);
}

static inline void write_factors(factor *to, uint64_t columns, unsigned factors, unsigned width) {
    for (unsigned i = 0; i < factors; i++, columns >>= 8)
        to[i] =
            (factor)(TILE_WORDS * (1 + (i * width + (columns >> 4 & 15)) * width + (columns & 15)));
}

/* The lanes' diagonals through column 0 of a probe's row, each within its half of the word. They
 * may lie outside it. */
static inline int rising_through(const bt_join *join, int row) {
    return (join->column_offset + join->row_offset) / 2 + join->direction * row;
}

static inline int falling_through(const bt_join *join, int row) {
    return (join->column_offset - join->row_offset) / 2 - join->direction * row + BT_FALLING - 32;
}

/* Takes the first of `rows`, and finds the lanes that are safe from each of its squares. */
BT_INLINE void tabulate_row(const bt_join *join, const tile *lanes, unsigned *rows,
                            bt_vector32 *safe, unsigned width) {
    unsigned rising = (unsigned)rising_through(join, __builtin_ctz(*rows));
    unsigned falling = (unsigned)falling_through(join, __builtin_ctz(*rows));
    *rows &= *rows - 1;
    for (unsigned column = 0; column < width; column++, rising++, falling++)
        safe[column] = (bt_vector32) ~(lanes->slices[BT_MIN(rising, BT_NO_DIAGONAL)] |
                                       lanes->slices[32 + BT_MIN(falling, BT_NO_DIAGONAL)]);
}

BT_INLINE void tabulate_rows(const bt_join *join, const tile *lanes, unsigned width) {
    unsigned rows = join->probes->lattice.rows;
    safety *entry = join->safety;
    *entry++ = (bt_vector32){0};
    if (!rows)
        *entry = (bt_vector32)~lanes->slices[BT_NO_DIAGONAL];
    while (rows & (rows - 1)) {
        bt_vector32 upper[BT_MOST_LINES];
        bt_vector32 lower[BT_MOST_LINES];
        tabulate_row(join, lanes, &rows, upper, width);
        tabulate_row(join, lanes, &rows, lower, width);
        for (unsigned j = 0; j < width; j++)
            for (unsigned i = 0; i < width; i++)
                *entry++ = upper[i] & lower[j];
    }
    if (rows)
        tabulate_row(join, lanes, &rows, entry, width);
}

/* With a constant width, a row stays in registers. Larger boards spend too little here to
 * need that. Inlined, this would slow the joins' own loops. */
static __attribute__((noinline, unused)) void tabulate(const bt_join *shared, const tile *lanes) {
    const bt_join join = *shared; /* which stores to the table cannot change */
    const unsigned width = join.probes->lattice.width;
    if (width == 8)
        tabulate_rows(&join, lanes, 8);
    else if (width == 9)
        tabulate_rows(&join, lanes, 9);
    else if (width == 10)
        tabulate_rows(&join, lanes, 10);
    else
        tabulate_rows(&join, lanes, width);
}

/* Factors are read several at a time, since every load competes with those of the vectors. Taking
 * them apart costs instructions, though, and only AVX-512 has many to spare. */
#if defined(BT_FOR_AVX512)
typedef uint64_t factor_word;
#else
typedef uint32_t factor_word;
#endif

/* A list of factors ends with room for this many more. */
enum { FACTORS_READ = sizeof(factor_word) / sizeof(factor) };

BT_INLINE const uint64_t *entry_of(const safety *table, const factor *factors, unsigned index) {
    factor_word word = 0;
    memcpy(&word, factors + index / FACTORS_READ * FACTORS_READ, sizeof word);
    return (const uint64_t *)table + (factor)(word >> 16 * (index % FACTORS_READ));
}

/* The survivors of one probe in a list. */
BT_INLINE bt_vector32 survivors(const safety *table, const factor *list, unsigned probe,
                                unsigned factors) {
    bt_vector32 lanes = bt_vector_load(entry_of(table, list, probe * factors));
    for (unsigned i = 1; i < factors; i++)
        lanes &= bt_vector_load(entry_of(table, list, probe * factors + i));
    return lanes;
}

/* Calls an inline function with the usual numbers of factors as constants, so that it unrolls. */
#define WITH_FACTORS(factors, function, ...)                                                       \
    ((factors) == 2   ? function(__VA_ARGS__, 2)                                                   \
     : (factors) == 3 ? function(__VA_ARGS__, 3)                                                   \
     : (factors) == 4 ? function(__VA_ARGS__, 4)                                                   \
                      : function(__VA_ARGS__, factors))

/* Probes that take about as long as a cheap node, for bt_continue. */
enum { PROBES_PER_NODE = 8 };

#endif
