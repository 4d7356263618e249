/* Queens: place n of them on an n by n board, so that no two share a row, column or diagonal.
 *
 * Rows and columns are numbered from 0 here. A placement, and so a solution as bt_output receives
 * it, is uint32_t[size]: the column of each row's queen. */
#ifndef BACKTRACK_QUEENS_H
#define BACKTRACK_QUEENS_H

#include "backtrack/search.h"

/* The largest board for each job. */
#define BT_QUEENS_MAX_COUNTED 30            /* counting on an empty board */
#define BT_QUEENS_MAX_ORDERED 32            /* lexicographic order, `unique`, and tracing */
#define BT_QUEENS_MAX_SEARCHED 10000        /* bt_queens_solve */
#define BT_QUEENS_MAX_CONSTRUCTED 100000000 /* bt_queens_construct */

/* In a placement: this row is empty. */
#define BT_NO_QUEEN UINT32_MAX

/* A board to fill. Only `size` is needed. */
typedef struct bt_queens {
    uint32_t size;

    /* Keep only the smallest solution of each class under rotation and reflection. The board must
     * be empty. */
    bool unique;

    /* The queens that stand already, as a placement. If two of them clash, or one stands on a
     * blocked square, there is no solution. */
    const uint32_t *given;

    /* Squares where no queen may stand: bt_queens_row_words(size) words for each row in turn, with
     * column c at bit c % 64 of word c / 64. The bits past the last column are 0. */
    const uint64_t *blocked;
} bt_queens;

/* The words that one row of `blocked` takes. */
static inline size_t bt_queens_row_words(uint32_t size) {
    return ((size_t)size + 63) / 64;
}

/* Whether `blocked` bars this square. */
static inline bool bt_queens_is_blocked(const bt_queens *board, uint32_t row, uint32_t column) {
    return board->blocked &&
           board->blocked[row * bt_queens_row_words(board->size) + column / 64] >> column % 64 & 1;
}

/* Finds the first solution, lists them all or counts them, as `search` asks. Fills `result`, and
 * returns its status.
 *
 * On an empty board of up to BT_QUEENS_MAX_ORDERED rows, solutions come in lexicographic order.
 * Otherwise their order is fixed but not specified. An observer's `on_step` sees the textbook
 * search, in which the choice at depth d is the column of row d's queen. */
bt_status bt_queens_solve(const bt_queens *board, const bt_search *search, bt_result *result);

/* The column of this row's queen in one solution of the empty board, by a formula that takes
 * constant time and memory. `size` is not 2 or 3, which have no solution. */
uint32_t bt_queens_construct(uint32_t size, uint32_t row);

typedef enum bt_queens_verdict {
    BT_QUEENS_SAFE,
    BT_QUEENS_CLASH,
    BT_QUEENS_NO_MEMORY
} bt_queens_verdict;

/* Checks a placement in linear time. Each column is below `size`, or is BT_NO_QUEEN. On a clash,
 * `rows[1]` is the first row whose queen is attacked from above, and `rows[0]` is the attacker's.
 */
bt_queens_verdict bt_queens_check(const uint32_t *columns, uint32_t size, uint32_t rows[2]);

#endif
