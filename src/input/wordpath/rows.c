/* Grids written as rows: "ABC/DEF", a line a row, or a table with separators between its cells. */
#include "input/wordpath/layouts.h"
#include "input/wordpath/marks.h"

#include <string.h>

/* Moves over spaces and separators. Returns the separator, ' ' if there was none, or 0 if there
 * were several. */
static char skip_gap(stretch *rest) {
    char separator = ' ';
    while (rest->start < rest->end) {
        const mark next = mark_at(rest->start);
        if (mark_separates(next))
            separator = (char)(separator == ' ' ? next.kind : '\0');
        else if (next.kind != ' ')
            break;
        rest->start += next.size;
    }
    return separator;
}

/* All up to the next gap, without any quotes round it. */
static stretch take_item(stretch *rest) {
    stretch item = {rest->start, rest->start};
    while (item.end < rest->end) {
        const mark next = mark_at(item.end);
        if (next.kind == ' ' || mark_separates(next))
            break;
        item.end += next.size;
    }
    rest->start = item.end;
    const mark first = mark_at(item.start);
    const mark last = last_mark(item);
    if (mark_quotes(first) && first.kind == last.kind &&
        stretch_size(item) > first.size + last.size)
        return (stretch){item.start + first.size, item.end - last.size};
    return item;
}

static bool add_row(grid_builder *grid, stretch characters) {
    return grid_add_characters(grid, characters) && grid_end_row(grid, characters.start);
}

bool read_row(grid_builder *grid, stretch row, bool items_are_rows) {
    stretch rest = row;
    const char opening = skip_gap(&rest);
    if (rest.start == rest.end)
        return grid_end_row(grid, row.start);
    const stretch no_cell = {row.start, row.start};
    if (opening != ' ' && opening != '|')
        return grid_add_cell(grid, no_cell);

    for (char usual = 0; rest.start < rest.end;) {
        const stretch item = take_item(&rest);
        const char separator = skip_gap(&rest);
        const bool is_last = rest.start == rest.end;
        if (is_last && !usual)
            return add_row(grid, item);
        if (!is_last && !separator)
            return grid_add_cell(grid, no_cell);
        if (!is_last && usual && separator != usual)
            return GRID_ERROR(grid, row.start,
                              "row %zu has both \"%c\" and \"%c\" between its cells; use one of "
                              "them, and / between rows",
                              grid->rows + 1, usual, separator);
        usual = separator;
        if (!(items_are_rows ? add_row(grid, item) : grid_add_cell(grid, item)))
            return false;
    }
    return items_are_rows || grid_end_row(grid, row.start);
}

static bool ends_row(char byte) {
    return byte == '/' || byte == '\n' || byte == '\r';
}

/* Nearly all rows are ASCII letters alone, and are copied as they stand. Returns the row's end, or
 * NULL, having added nothing, if it is not of that kind. */
static const char *copy_simple_row(grid_builder *grid, stretch rest) {
    static const bool is_simple[256] = {
        ['a' ... 'z'] = true, ['A' ... 'Z'] = true, ['0' ... '9'] = true,
        ['#'] = true,         ['.'] = true,         ['?'] = true,
    };
    char *to = grid->text + grid->size;
    size_t size = 0;
    for (char byte; is_simple[(unsigned char)(byte = rest.start[size])]; size++)
        to[size] = byte;
    const char *end = rest.start + size;
    if (size == 0 || (end < rest.end && !ends_row(*end)))
        return NULL;
    grid->cells = grid->size += size;
    return end;
}

static const char *find_row_end(stretch rest) {
    while (rest.start < rest.end && !ends_row(*rest.start)) {
        const mark next = mark_at(rest.start);
        if (next.kind == '/')
            break;
        rest.start += next.size;
    }
    return rest.start;
}

static bool is_slash(const char *at) {
    return mark_at(at).kind == '/';
}

/* A blank line, a spreadsheet's empty row, or the rule in a drawn table: |---|---| or +---+. */
static bool holds_no_cells(stretch row) {
    stretch rest = row;
    skip_gap(&rest);
    if (rest.start == rest.end)
        return true;
    row = trim_spaces(row);
    return (*row.start == '|' || *row.start == '+') &&
           strspn(row.start, "|+-: ") >= stretch_size(row) &&
           memmem(row.start, stretch_size(row), "--", 2);
}

bool read_rows(grid_builder *grid, stretch text, bool *is_flat) {
    for (stretch rest = text; rest.start < rest.end;) {
        const bool simple = grid->size == grid->cells && !grid->joins_qu;
        stretch row = {rest.start, simple ? copy_simple_row(grid, rest) : NULL};
        if (row.end) {
            if (!grid_end_row(grid, row.start))
                return false;
            rest.start = row.end + (row.end < rest.end);
        } else {
            row.end = find_row_end(rest);
            const bool is_last = row.end == rest.end;
            const bool skipped = holds_no_cells(row) && (is_last || !is_slash(row.end));
            if (!skipped && !read_row(grid, row, grid->items_are_rows))
                return false;
            rest.start = is_last ? row.end : row.end + mark_at(row.end).size;
        }
        *is_flat = row.start == text.start && row.end == text.end;
    }
    return true;
}
