/* libcsv splits the cells. It is fed a line at a time, which gives line numbers, and it runs in its
 * strict mode: in the lax one, a quote that is never closed swallows rows in silence. */
#include "input/knapsack/rows.h"

#include "support/memory.h"

#include <string.h>

enum {
    STRICT = CSV_STRICT | CSV_REPALL_NL,
    CELL_GROWTH = 1 << 16, /* libcsv's buffer grows by adding this, never by doubling */
};

row_reader rows_open(const text_file *file, char separator, text_line before, bt_error *error) {
    row_reader in = {.file = file, .line = before, .error = error};
    (void)csv_init(&in.parser, STRICT); /* it fails only on a null pointer */
    csv_set_delim(&in.parser, (unsigned char)separator);
    csv_set_blk_size(&in.parser, CELL_GROWTH);
    return in;
}

static void end_cell(void *data, size_t size, void *context) {
    row_reader *in = context;
    table_row *row = in->row;
    if (row->count > MOST_COLUMNS)
        return;
    char *to = bt_buffer_reserve(&row->text, size + 1);
    if (!to || !BT_RESERVE(row->ends, row->capacity, row->count + 1)) {
        in->state = ROWS_NO_MEMORY;
        return;
    }
    const char *text = data;
    for (; size > 0 && is_blank(*text); size--)
        text++;
    while (size > 0 && is_blank(text[size - 1]))
        size--;
    if (size > 0)
        memcpy(to, text, size);
    to[size] = '\0';
    row->ends[row->count++] = row->text.size + size;
    row->text.size += size + 1;
    row->filled += size > 0;
}

static void end_row(int line_end, void *context) {
    (void)line_end;
    ((row_reader *)context)->row_ended = true;
}

/* False if a quoted cell goes on after its closing quote. A quote inside a bare cell, as in
 * 12" pan, is harmless, so the parser is lax for that one byte. */
static bool feed(row_reader *in, const char *text, size_t size) {
    struct csv_parser *parser = &in->parser;
    for (size_t done = 0;; done++) {
        done += csv_parse(parser, text + done, size - done, end_cell, end_row, in);
        if (done == size)
            return true;
        if (csv_error(parser) != CSV_EPARSE)
            in->state = ROWS_NO_MEMORY;
        if (in->state != ROWS_SOUND || parser->quoted)
            return false;
        csv_set_opts(parser, CSV_REPALL_NL);
        if (csv_parse(parser, text + done, 1, end_cell, end_row, in) != 1)
            in->state = ROWS_NO_MEMORY;
        csv_set_opts(parser, STRICT);
    }
}

static bool refuse_row(row_reader *in, const table_row *row) {
    const place at = {.name = in->file->name, .line = row_line(row), .error = in->error};
    if (in->state == ROWS_NO_MEMORY)
        return BT_ERROR(in->error, BT_NO_MEMORY);
    in->state = ROWS_MALFORMED;
    if (row->count > MOST_COLUMNS)
        return FAIL_AT(&at, "more columns than the limit of %d; put each item on a row",
                       MOST_COLUMNS);
    return FAIL_AT(&at,
                   "column %zu has an unclosed quote; end the cell with a quote, and double any "
                   "quote inside it",
                   row->count + 1);
}

bool rows_next(row_reader *in, table_row *row) {
    in->row = row;
    do {
        row->before = in->line;
        row->count = row->filled = row->text.size = 0;
        in->row_ended = false;
        while (!in->row_ended && text_next_line(in->file, &in->line))
            if (!feed(in, in->line.data, in->line.size) || !feed(in, "\n", 1))
                break;
        if (in->line.number == row->before.number)
            return false;
        if (!in->row_ended || in->state != ROWS_SOUND || row->count > MOST_COLUMNS)
            return refuse_row(in, row);
    } while (row->filled == 0);
    return true;
}

void rows_close(row_reader *in) {
    csv_free(&in->parser);
}

void row_free(table_row *row) {
    bt_buffer_free(&row->text);
    free(row->ends);
    *row = (table_row){0};
}
