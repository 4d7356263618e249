/* From text to a grid: which layout it has, whether its items are cells or rows, and its shape. */
#include "input/wordpath/grid.h"

#include "input/wordpath/layouts.h"
#include "input/wordpath/marks.h"
#include "support/integer.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum {
    SHORTEST_GROUP = 3,   /* letters that make an item of a single line a row */
    SMALLEST_BOGGLE = 9,  /* cells: a shorter flat string is left as it is, square or not */
    SMALLEST_OBLONG = 12, /* cells: from 3 by 4 on, a flat string is a board and not one row */
};

/* Whether the cells of a single line or list were meant as rows. Groups of unequal lengths count
 * only where they can hardly be anything else, so that a slip in one is reported as such. */
static bool cells_are_rows(const grid_builder *grid, bool is_list, const grid_request *request) {
    if (grid->size == grid->cells || (request->rows == 1 && grid->cells > 1))
        return false;
    const size_t first = grid_cell_length(grid, 0);
    bool equal = true;
    for (size_t i = 0; i < grid->cells; i++) {
        const size_t length = grid_cell_length(grid, i);
        if (length < (is_list ? 2 : SHORTEST_GROUP))
            return false;
        equal &= length == first;
    }
    return equal || is_list || request->boggle || grid->cells > 2;
}

static size_t square_side(size_t cells) {
    const size_t side = (size_t)sqrt((double)cells);
    return side * side == cells ? side : 0;
}

static bool check_shape(grid_builder *grid, const char *option, uint64_t asked, size_t actual,
                        const char *at) {
    return !asked || asked == actual ||
           GRID_ERROR(grid, at,
                      "the grid has %zu rows of %zu, so --%s %" PRIu64 " is wrong; drop it",
                      grid->rows, grid->columns, option, asked);
}

static bool fold(grid_builder *grid, const grid_request *request, const char *at) {
    const uint64_t rows = request->rows;
    const uint64_t columns = request->columns;
    if (grid->rows > 1)
        return check_shape(grid, "rows", rows, grid->rows, at) &&
               check_shape(grid, "cols", columns, grid->columns, at);
    if (rows && columns && (bt_uint128)rows * columns != grid->cells)
        return GRID_ERROR(grid, at,
                          "%zu cells do not make %" PRIu64 " rows of %" PRIu64
                          "; check the grid, --rows and --cols",
                          grid->cells, rows, columns);
    const uint64_t side = rows ? rows : columns;
    if (side && grid->cells % side != 0)
        return GRID_ERROR(grid, at,
                          "%zu cells do not fold into %" PRIu64 " %s; check the grid and --%s",
                          grid->cells, side, rows ? "rows" : "columns", rows ? "rows" : "cols");
    if (side) {
        grid->rows = rows ? rows : grid->cells / columns;
        grid->columns = grid->cells / grid->rows;
    }
    return true;
}

static bool read_layout(grid_builder *grid, stretch text, const char *list, bool *is_flat) {
    grid->size = grid->cells = grid->rows = grid->columns = 0;
    return list ? read_list(grid, (stretch){list, text.end}, is_flat)
                : read_rows(grid, text, is_flat);
}

static bool read_shape(grid_builder *grid, stretch text, const grid_request *request) {
    const char *list = find_list(text);
    bool is_flat = false;
    grid->items_are_rows = false;
    if (!read_layout(grid, text, list, &is_flat))
        return false;
    if (grid->cells == 0)
        return GRID_ERROR(grid, text.start, "the grid is empty; write its rows, as in ABC/DEF");
    if (is_flat && memmem(text.start, stretch_size(text), "\\n", 2))
        return GRID_ERROR(grid, text.start, "\\n is not a line end here; put / between rows");
    grid->items_are_rows = is_flat && cells_are_rows(grid, list, request);
    if (grid->items_are_rows && !read_layout(grid, text, list, &(bool){0}))
        return false;
    if (request->rows || request->columns)
        return fold(grid, request, text.start);
    if (request->boggle && is_flat && grid->rows == 1 && square_side(grid->cells))
        grid->rows = grid->columns = square_side(grid->cells);
    return true;
}

/* People write Boggle's Qu face as two letters. Where that spoils the shape, it is one cell. */
static bool read_boggle(grid_builder *grid, stretch text, const grid_request *request) {
    const bool literal = read_shape(grid, text, request);
    if (literal && (grid->rows > 1 || grid->cells <= SMALLEST_BOGGLE))
        return true;
    grid->joins_qu = true;
    if (read_shape(grid, text, request) && grid->rows > 1)
        return true;
    grid->joins_qu = false;
    if (!read_shape(grid, text, request))
        return false;
    const bool is_shaped =
        grid->rows > 1 || request->rows || request->columns || last_mark(text).kind == '/';
    return is_shaped || grid->cells < SMALLEST_OBLONG ||
           GRID_ERROR(grid, text.start, "%zu cells do not make a square; check them, or add --rows",
                      grid->cells);
}

static bool say_where(const text_file *file, const char *fault, bool with_line, bt_error *error) {
    if (!with_line)
        return BT_ERROR(error, "%s: %s", file->name, error->message);
    text_line line = {0};
    while (text_next_line(file, &line) && file->data + line.next <= fault)
        continue;
    return BT_ERROR(error, "%s:%zu: %s", file->name, BT_MAX(line.number, 1), error->message);
}

bool grid_read(const text_file *file, bt_bytes part, const grid_request *request,
               bt_buffer *storage, bt_grid *grid, bt_error *error) {
    const size_t starts_size = (BT_MIN(part.size, BT_WORDPATH_MAX_CELLS) + 1) * sizeof(uint32_t);
    storage->size = 0;
    char *room = bt_buffer_reserve(storage, starts_size + part.size);
    if (!room)
        return BT_ERROR(error, BT_NO_MEMORY);
    grid_builder built = {.starts = (void *)room, .text = room + starts_size, .error = error};
    const stretch text = trim_spaces((stretch){part.data, (const char *)part.data + part.size});
    if (!(request->boggle ? read_boggle : read_shape)(&built, text, request))
        return say_where(file, built.fault, !request->is_argument, error);
    *grid = (bt_grid){.rows = built.rows,
                      .columns = built.columns,
                      .text = built.text,
                      .starts = built.size > built.cells ? built.starts : NULL};
    return true;
}
