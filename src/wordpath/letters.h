/* The coded puzzle: every search works on these numbers, and none looks at text. */
#ifndef BACKTRACK_WORDPATH_LETTERS_H
#define BACKTRACK_WORDPATH_LETTERS_H

#include "backtrack/wordpath.h"

#include <stdatomic.h>

/* Letters that match have one code. An ASCII letter is its own, and the rest follow densely. */
typedef uint32_t bt_letter;

/* A letter, or one of the values below. BT_CELL_RUN + i is a cell that holds runs[i]. */
typedef uint32_t bt_cell;
enum { BT_CELL_HOLE = 1 << 30, BT_CELL_ANY, BT_CELL_RUN };

/* Two or more letters in one cell. */
typedef struct bt_run_of_letters {
    const bt_letter *letters;
    uint32_t length;
} bt_run_of_letters;

enum { BT_MAX_STEPS = 8 };

/* The grid inside a border of holes, so that a step from any cell needs no bounds check. A *place*
 * is an index into `cells`. One column of holes serves as both the left and the right border:
 *
 *     # # # #
 *     # a b c        stride = columns + 1
 *     # d e f        place  = (row + 1) * stride + column + 1
 *     # # # #
 *     #                                                                                         */
typedef struct bt_letter_grid {
    bt_cell *cells;
    uint32_t places; /* of `cells`: below 2^29 */
    uint32_t rows, columns, stride;

    bt_moves moves;
    unsigned step_count;          /* 4 or 8 */
    uint32_t steps[BT_MAX_STEPS]; /* to add to a place, modulo 2^32; in reading order */

    bt_run_of_letters *runs; /* each is different */
    uint32_t run_count;
    uint32_t wildcards;    /* how many cells are BT_CELL_ANY */
    uint64_t letter_total; /* in all cells together: no longer word has a path */
    uint32_t alphabet;     /* every letter of the grid and of the words is below this */
} bt_letter_grid;

typedef struct bt_word {
    const char *text; /* its first spelling */
    const bt_letter *letters;
    uint32_t text_size;
    uint32_t length; /* of `letters`: at least 1 */
    uint32_t number; /* from 0: its place among all the words given, skipped ones included */

    /* A path that is already known, as places, or NULL. */
    uint32_t path_length;
    const uint32_t *path;

    bool absent;       /* it is already known to have no path */
    atomic_bool found; /* set, with relaxed order, by whichever search first finds a path */
} bt_word;

/* row * columns + column, as bt_word_path has it. */
static inline uint32_t bt_cell_number(const bt_letter_grid *grid, uint32_t place) {
    return place - grid->stride - place / grid->stride;
}

/* The place of a cell with that number. */
static inline uint32_t bt_cell_place(const bt_letter_grid *grid, uint32_t number) {
    return number + number / grid->columns + grid->stride + 1;
}

/* How many letters `cell` spells at the start of the `left` >= 1 that remain: 0 if it does not fit.
 */
static inline uint32_t bt_cell_spells(const bt_letter_grid *grid, bt_cell cell,
                                      const bt_letter *letters, size_t left) {
    if (cell < BT_CELL_RUN)
        return cell == letters[0] || cell == BT_CELL_ANY;
    const bt_run_of_letters run = grid->runs[cell - BT_CELL_RUN];
    if (run.length > left)
        return 0;
    for (uint32_t i = 0; i < run.length; i++)
        if (run.letters[i] != letters[i])
            return 0;
    return run.length;
}

/* The points for a word of this length. */
static inline uint32_t bt_boggle_score(size_t letters) {
    static const uint8_t scores[] = {0, 0, 0, 1, 1, 2, 3, 5, 11};
    return scores[letters < sizeof scores ? letters : sizeof scores - 1];
}

#endif
