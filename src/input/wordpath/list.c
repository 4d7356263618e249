/* Grids pasted from a program or an exercise: [["A","B"],["C","D"]], with any brackets and quotes
 * or none, and perhaps a name in front. Each innermost list is a row. */
#include "input/wordpath/layouts.h"
#include "input/wordpath/marks.h"

#include <string.h>

static bool opens(char kind) {
    return kind == '[' || kind == '{' || kind == '(';
}

static bool closes(char kind) {
    return kind == ']' || kind == '}' || kind == ')';
}

/* A brace or a round bracket may also be a cell, so it needs a second sign. */
static bool starts_list(stretch text) {
    if (text.start == text.end || !opens(*text.start))
        return false;
    const stretch inside = trim_spaces((stretch){text.start + 1, text.end});
    return *text.start == '[' || (inside.start < inside.end &&
                                  (opens(*inside.start) || mark_quotes(mark_at(inside.start))));
}

const char *find_list(stretch text) {
    if (starts_list(text))
        return text.start;
    const char *equals = memchr(text.start, '=', stretch_size(text));
    if (!equals || memchr(text.start, '/', (size_t)(equals - text.start)))
        return NULL;
    const stretch value = trim_spaces((stretch){equals + 1, text.end});
    return starts_list(value) ? value.start : NULL;
}

static bool is_gap(mark next) {
    return next.kind == ' ' || mark_separates(next);
}

static bool take_quoted(grid_builder *grid, stretch *rest, stretch *item) {
    const mark quote = mark_at(rest->start);
    *item = (stretch){rest->start + quote.size, rest->start + quote.size};
    while (item->end < rest->end && *item->end != '\n' && *item->end != '\r') {
        const mark next = mark_at(item->end);
        if (next.kind == '\\')
            return GRID_ERROR(grid, item->end, "row %zu has an escape; write the letter itself",
                              grid->rows + 1);
        if (next.kind == quote.kind) {
            rest->start = item->end + next.size;
            return true;
        }
        item->end += next.size;
    }
    return GRID_ERROR(grid, rest->start, "a quote in row %zu is not closed", grid->rows + 1);
}

static bool take_bare(grid_builder *grid, stretch *rest, stretch *item) {
    *item = (stretch){rest->start, rest->start};
    while (item->end < rest->end) {
        const mark next = mark_at(item->end);
        if (is_gap(next) || opens(next.kind) || closes(next.kind))
            break;
        if (next.kind == '/' || mark_quotes(next))
            return GRID_ERROR(grid, item->end, "row %zu has a stray %c; put each cell in quotes",
                              grid->rows + 1, next.kind);
        item->end += next.size;
    }
    rest->start = item->end;
    return true;
}

static bool read_item(grid_builder *grid, stretch *rest) {
    stretch item;
    if (!(mark_quotes(mark_at(rest->start)) ? take_quoted : take_bare)(grid, rest, &item))
        return false;
    return grid->items_are_rows ? read_row(grid, item, false) : grid_add_cell(grid, item);
}

typedef struct nesting {
    size_t depth, lists;
    bool innermost; /* no list has closed since the last one opened */
    bool after_comma;
} nesting;

static bool refuse_stray(grid_builder *grid, const char *at) {
    return GRID_ERROR(grid, at,
                      "there is text outside the rows; give the list alone, as "
                      "[[\"A\",\"B\"],[\"C\",\"D\"]]");
}

static bool read_punctuation(grid_builder *grid, nesting *state, const char *at) {
    const char kind = mark_at(at).kind;
    if (kind == ' ')
        return true;
    const bool after_comma = state->after_comma;
    state->after_comma = kind == ',' || opens(kind);
    if (opens(kind)) {
        state->depth++;
        state->lists++;
        state->innermost = true;
        return !grid_row_is_open(grid) || refuse_stray(grid, at);
    }
    if (closes(kind)) {
        if (state->depth-- == 0)
            return GRID_ERROR(grid, at, "there is one \"%c\" too many", kind);
        const bool ends_row = state->innermost && !grid->items_are_rows;
        state->innermost = false;
        return !ends_row || grid_end_row(grid, at);
    }
    if (kind == ';' && grid_row_is_open(grid)) /* [A B; C D] */
        return grid_end_row(grid, at);
    return kind != ',' || !after_comma || grid_add_cell(grid, (stretch){at, at});
}

bool read_list(grid_builder *grid, stretch text, bool *is_flat) {
    nesting state = {0};
    for (stretch rest = text; rest.start < rest.end;) {
        const mark next = mark_at(rest.start);
        if (is_gap(next) || opens(next.kind) || closes(next.kind)) {
            if (!read_punctuation(grid, &state, rest.start))
                return false;
            rest.start += next.size;
        } else if (!(state.innermost ? read_item(grid, &rest) : refuse_stray(grid, rest.start))) {
            return false;
        } else {
            state.after_comma = false;
        }
    }
    *is_flat = state.lists == 1 && grid->rows == 1;
    return state.depth == 0 || GRID_ERROR(grid, text.end, "a bracket is not closed");
}
