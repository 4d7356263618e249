/* Grids as people type them. */
#ifndef BACKTRACK_INPUT_WORDPATH_GRID_H
#define BACKTRACK_INPUT_WORDPATH_GRID_H

#include "backtrack/wordpath.h"
#include "input/text.h"

/* Cells are found by 32-bit offsets. */
#define LARGEST_GRID_FILE ((size_t)UINT32_MAX)

typedef struct grid_request {
    uint64_t rows, columns; /* 0 unless given */
    bool boggle;
    bool is_argument; /* so errors name no line */
} grid_request;

/* Reads the grid in `part`, which is the whole of `file` or one of its lines. The grid points into
 * `storage`, whose contents it replaces. */
bool grid_read(const text_file *file, bt_bytes part, const grid_request *request,
               bt_buffer *storage, bt_grid *grid, bt_error *error);

#endif
