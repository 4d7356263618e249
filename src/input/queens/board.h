/* Boards to complete: drawn in a file, or set up a queen at a time. */
#ifndef BACKTRACK_INPUT_QUEENS_BOARD_H
#define BACKTRACK_INPUT_QUEENS_BOARD_H

#include "backtrack/queens.h"
#include "input/text.h"

/* The largest board with a space after each square, and room to spare. */
#define MOST_BOARD_BYTES ((size_t)1 << 29)

typedef struct square {
    uint32_t row, column;
} square;

/* Owns what a bt_queens points to. */
typedef struct queens_board {
    uint32_t size;
    uint32_t *given;
    uint64_t *blocked; /* NULL if no square is */

    /* A placement cannot hold two queens in a row. This is the first that found its row taken;
     * the square of the queen that was there is blocked, so the board still has no solution. */
    bool crowded;
    square extra;
} queens_board;

/* These two start a board, which the caller frees in any case. */
bool board_make_empty(uint32_t size, queens_board *board, bt_error *error);
bool board_parse(const text_file *file, queens_board *board, bt_error *error);

/* Adds a queen at "ROW,COL". */
bool board_add_queen(queens_board *board, const char *place, bt_error *error);

void board_free(queens_board *board);

#endif
