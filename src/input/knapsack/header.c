/* A title or export details may stand above the header, and may hold any separator. So the opening
 * rows are read with each separator in turn, in search of a row that names the weights and has a
 * number below that name. */
#include "input/knapsack/header.h"

#include "input/knapsack/amount.h"
#include "input/knapsack/words.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { OPENING_ROWS = 100 };

/* Rarest in other uses first. A table of one column falls to the tab, so it has no separator. */
static const char SEPARATORS[] = "\t;,";

size_t header_column(const table_row *header, const char *chosen, size_t *rival) {
    *rival = NO_COLUMN;
    char *end = NULL;
    const unsigned long number = strtoul(chosen, &end, 10);
    if (bt_is_digit(*chosen) && !*end && number >= 1 && number <= header->count)
        return number - 1;

    size_t found = NO_COLUMN;
    likeness closest = LIKE_AT_FIRST;
    for (size_t column = 0; column < header->count && *chosen; column++) {
        const likeness like = header_likeness(row_cell(header, column), WORDS(chosen));
        if (like > closest) {
            closest = like;
            found = column;
            *rival = NO_COLUMN;
        } else if (like == closest && found != NO_COLUMN) {
            *rival = column;
        }
    }
    return found;
}

static size_t weight_column_in(const table_row *row, const char *chosen) {
    size_t rival = 0;
    if (chosen)
        return header_column(row, chosen, &rival);
    for (size_t column = 0; column < row->count; column++)
        if (header_likeness(row_cell(row, column), weight_headers) >= LIKE_WITH_UNIT)
            return column;
    return NO_COLUMN;
}

static bool holds_amount(const table_row *row) {
    size_t column = 0;
    while (column < row->count && !is_amount(row_cell(row, column)))
        column++;
    return column < row->count;
}

typedef struct candidate {
    table_head head;
    bool confirmed; /* by a number below */
} candidate;

/* A later row displaces a title, or a detail such as "Amount,500"; an item never displaces its
 * header. Until the weights are named, the fullest row of words is kept. */
static bool displaces(const table_row *row, size_t column, const candidate *best) {
    if (column != NO_COLUMN && column != best->head.weights)
        return true;
    return column == best->head.weights && row->filled > best->head.header.filled &&
           (best->head.header.filled == 0 || !holds_amount(row));
}

static void try_separator(row_reader *in, const char *chosen, candidate *best) {
    table_row row = {0};
    for (size_t i = 0; i < OPENING_ROWS && !best->confirmed && rows_next(in, &row); i++) {
        const size_t column = weight_column_in(&row, chosen);
        best->confirmed = is_amount(row_cell(&row, best->head.weights));
        if (!best->confirmed && displaces(&row, column, best)) {
            const table_row spare = best->head.header;
            best->head.header = row;
            row = spare;
            best->head.end = in->line;
            best->head.weights = column;
        }
    }
    row_free(&row);
}

static size_t merit(const candidate *found) {
    const table_row *header = &found->head.header;
    if (found->head.weights == NO_COLUMN)
        return header->filled;
    return MOST_COLUMNS + 1U + 2U * (header->count > 1) + found->confirmed;
}

/* Excel's first line, "sep=;". Returns 0 without one. */
static char declared_separator(const text_file *file, text_line *line) {
    const char *text = file->data + (file->data[0] == '"');
    if (strncasecmp(text, "sep=", strlen("sep=")) != 0)
        return 0;
    const char separator = text[strlen("sep=")];
    if (!separator || !strchr("\t;,|:", separator) || !text_next_line(file, line))
        return 0;
    return separator;
}

bool header_find(const text_file *file, const char *weight_column, table_head *head,
                 bt_error *error) {
    text_line start = {0};
    const char declared[] = {declared_separator(file, &start), '\0'};
    bt_error_format(error, "%s: there are no rows; a table needs a header", file->name);

    candidate best = {.head.weights = NO_COLUMN};
    bool has_memory = true;
    for (const char *each = *declared ? declared : SEPARATORS; *each && has_memory; each++) {
        candidate found = {.head = {.file = file, .separator = *each, .weights = NO_COLUMN}};
        row_reader in = rows_open(file, *each, start, error);
        try_separator(&in, weight_column, &found);
        rows_close(&in);
        has_memory = in.state != ROWS_NO_MEMORY;
        const bool better = merit(&found) > merit(&best);
        row_free(better ? &best.head.header : &found.head.header);
        best = better ? found : best;
    }
    *head = best.head;
    return has_memory && head->header.filled > 0;
}
