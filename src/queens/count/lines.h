/* Sets of rows or columns, and the symmetry rule that says which are visited with what weight.
 *
 * Lines are numbered from 0 and split by parity: bit i of an even set is line 2i, and of an odd set
 * line 2i + 1. A set names the lines whose queens stand on black squares; the rest are white's.
 *
 * Checkpoints depend on every definition here. docs/queens-counting.md specifies them. */
#ifndef BACKTRACK_QUEENS_COUNT_LINES_H
#define BACKTRACK_QUEENS_COUNT_LINES_H

#include "backtrack/base.h"

enum {
    BT_MOST_LINES = 15, /* of one parity */
    BT_BLOCK_SETS = 512 /* one piece of work covers at most this many sets of each parity */
};

/* The black rows of a board. */
typedef struct bt_rows {
    unsigned even, odd;
} bt_rows;

/* What is known of a board's lines before the search. Threads share it. */
typedef struct bt_lines {
    unsigned size, block_sets;
    unsigned count[2];  /* of even and of odd lines */
    uint16_t *reversed; /* of each even set */
    uint16_t *class_of; /* the least set that symmetry or shifting makes of each even set */

    /* The column sets of each parity that are visited: by size, then class, then value. */
    uint16_t *sets[2];
    uint16_t *place_of; /* each set in sets[0] */
    unsigned first_of_size[2][BT_MOST_LINES + 2];
    unsigned most_of_a_size[2], block_count[2];
} bt_lines;

/* Column sets of one parity, in order. The first `outranked` have a lower class than the rows. */
typedef struct bt_columns {
    const uint16_t *sets;
    unsigned place; /* tells them from other blocks, or parts of blocks, of sets of their size */
    unsigned count, outranked;
    unsigned in_block; /* `count`, and those after them in the block that other rows need */
} bt_columns;

/* Row sets that stand for all their images, in an order in which neighbours share one colour's
 * counts. */
typedef struct bt_family {
    bt_rows members[2 * BT_MOST_LINES];
    unsigned count, weight;
} bt_family;

static inline unsigned bt_set_size(unsigned set) {
    return (unsigned)__builtin_popcount(set);
}

static inline unsigned bt_all_lines(const bt_lines *lines, unsigned parity) {
    return (1U << lines->count[parity]) - 1;
}

static inline unsigned bt_reversed(const bt_lines *lines, unsigned parity, unsigned set) {
    return lines->reversed[set] >> (lines->count[0] - lines->count[parity]);
}

/* On an even board, the set after reversing all lines but the outermost one of its own parity. */
unsigned bt_reversed_about_edge(const bt_lines *lines, unsigned parity, unsigned set);

/* How many odd lines are black if `even_size` even ones are. */
static inline unsigned bt_odd_size(const bt_lines *lines, unsigned even_size) {
    return even_size - lines->size % 2;
}

/* A block holds `block_sets`: BT_BLOCK_SETS, or for a test as few as 2 * size. False if memory runs
 * out. Either way, end with bt_lines_free. */
bool bt_lines_init(bt_lines *lines, unsigned size, unsigned block_sets);
void bt_lines_free(bt_lines *lines);

/* The memory that its tables take. */
size_t bt_lines_bytes(const bt_lines *lines);

/* Whether some family starts with these even rows. */
bool bt_leads_families(const bt_lines *lines, unsigned even_rows);

/* Whether a family starts with these rows, whose even part leads families. If so, lists it. */
bool bt_family_of(const bt_lines *lines, bt_rows rows, bt_family *family);

/* About how many members there are in all the families that these even rows lead. */
unsigned bt_members_led_by(const bt_lines *lines, unsigned even_rows);

/* The column sets in one block that go with these even rows, which lead families. */
bt_columns bt_columns_for(const bt_lines *lines, unsigned even_rows, unsigned parity,
                          unsigned block);

#endif
