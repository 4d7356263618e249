/* A grid being put together, a cell at a time, by the readers of rows and of lists. */
#ifndef BACKTRACK_INPUT_WORDPATH_CELLS_H
#define BACKTRACK_INPUT_WORDPATH_CELLS_H

#include "backtrack/wordpath.h"
#include "support/error.h"

/* The bytes from `start` up to `end`. */
typedef struct stretch {
    const char *start, *end;
} stretch;

static inline size_t stretch_size(stretch text) {
    return (size_t)(text.end - text.start);
}

typedef struct grid_builder {
    /* How to read the text. */
    bool items_are_rows; /* what stands between separators is a row, and not a cell */
    bool joins_qu;       /* "qu" is one cell even without separators */

    /* Room for all the bytes of the text, and for a start at each. */
    char *text;
    uint32_t *starts; /* not written while every cell is one byte */
    size_t size, cells, rows, columns;

    bt_error *error;
    const char *fault; /* where in the text the error is */
} grid_builder;

/* Fails a reader: `return GRID_ERROR(grid, at, "...");` */
#define GRID_ERROR(grid, at, ...) ((grid)->fault = (at), BT_ERROR((grid)->error, __VA_ARGS__))

/* Adds one cell. */
bool grid_add_cell(grid_builder *grid, stretch cell);

/* Adds a cell for each character. */
bool grid_add_characters(grid_builder *grid, stretch characters);

/* Whether any cell has been added since the last row ended. */
static inline bool grid_row_is_open(const grid_builder *grid) {
    return grid->cells > grid->rows * grid->columns;
}

/* Says what is wrong with the row at `at`. */
bool grid_refuse_row(grid_builder *grid, const char *at);

/* Ends the row at `at`, which must be as long as the first. */
static inline bool grid_end_row(grid_builder *grid, const char *at) {
    if (grid->rows == 0)
        grid->columns = grid->cells;
    grid->rows++;
    return (grid->cells == grid->rows * grid->columns && grid->cells - 1 < BT_WORDPATH_MAX_CELLS) ||
           grid_refuse_row(grid, at);
}

/* The characters in cell `index`. */
size_t grid_cell_length(const grid_builder *grid, size_t index);

#endif
