#include "input/wordpath/cells.h"

#include "support/unicode.h"

#include <string.h>
#include <strings.h>

static bool refuse_size(grid_builder *grid, const char *at) {
    return GRID_ERROR(grid, at, "the grid has more cells than the limit of %d",
                      BT_WORDPATH_MAX_CELLS);
}

bool grid_add_cell(grid_builder *grid, stretch cell) {
    const size_t size = stretch_size(cell);
    if (size == 0)
        return GRID_ERROR(grid, cell.start, "row %zu has an empty cell; write # for a hole",
                          grid->rows + 1);
    if (grid->cells >= BT_WORDPATH_MAX_CELLS)
        return refuse_size(grid, cell.start);
    if (size > 1 && grid->size == grid->cells)
        for (uint32_t i = 0; i <= grid->cells; i++)
            grid->starts[i] = i;
    memcpy(grid->text + grid->size, cell.start, size);
    grid->size += size;
    if (++grid->cells < grid->size)
        grid->starts[grid->cells] = (uint32_t)grid->size;
    return true;
}

bool grid_add_characters(grid_builder *grid, stretch characters) {
    for (const char *at = characters.start; at < characters.end;) {
        const size_t left = (size_t)(characters.end - at);
        size_t size = bt_character_size(at, left);
        if (grid->joins_qu && left > 1 && size == 1 && strncasecmp(at, "qu", 2) == 0)
            size += bt_character_size(at + 1, left - 1);
        if (!grid_add_cell(grid, (stretch){at, at + size}))
            return false;
        at += size;
    }
    return true;
}

bool grid_refuse_row(grid_builder *grid, const char *at) {
    if (grid->cells > BT_WORDPATH_MAX_CELLS)
        return refuse_size(grid, at);
    const size_t length = grid->cells - (grid->rows - 1) * grid->columns;
    if (length == 0)
        return GRID_ERROR(grid, at, "row %zu is empty; remove it, or write # for each hole",
                          grid->rows);
    return GRID_ERROR(grid, at, "row %zu has %zu cell%s, but row 1 has %zu; %s", grid->rows, length,
                      length == 1 ? "" : "s", grid->columns,
                      grid->items_are_rows
                          ? "write # for a hole, or [[...]] round one row of long cells"
                          : "write # for a hole, and put spaces between cells of several letters");
}

size_t grid_cell_length(const grid_builder *grid, size_t index) {
    if (grid->size == grid->cells)
        return 1;
    size_t length = 0;
    const size_t end = grid->starts[index + 1];
    for (size_t at = grid->starts[index]; at < end; length++)
        at += bt_character_size(grid->text + at, end - at);
    return length;
}
