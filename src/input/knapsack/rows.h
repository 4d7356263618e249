/* The rows of a delimited text, one at a time and with their line numbers. */
#ifndef BACKTRACK_INPUT_KNAPSACK_ROWS_H
#define BACKTRACK_INPUT_KNAPSACK_ROWS_H

#include "input/knapsack/place.h"
#include "input/text.h"

#include <csv.h>

enum { MOST_COLUMNS = 16384 }; /* as many as a spreadsheet has */
#define NO_COLUMN SIZE_MAX

/* Start from {0}, and end with row_free. */
typedef struct table_row {
    text_line before; /* a reader that is put here reads this row next */
    size_t count;     /* of cells */
    size_t filled;    /* those that are not empty */
    bt_buffer text;   /* each cell without the spaces around it, and then a zero byte */
    size_t *ends, capacity;
} table_row;

typedef struct row_reader {
    const text_file *file;
    text_line line; /* the last one read; it may be set between rows */
    bt_error *error;
    enum { ROWS_SOUND, ROWS_MALFORMED, ROWS_NO_MEMORY } state;

    struct csv_parser parser;
    table_row *row;
    bool row_ended;
} row_reader;

/* Starts at the line that follows `before`. End with rows_close. */
row_reader rows_open(const text_file *file, char separator, text_line before, bt_error *error);

/* Reads the next row that is not blank. False at the end, or on an error, which `state` shows. */
bool rows_next(row_reader *in, table_row *row);

void rows_close(row_reader *in);

void row_free(table_row *row);

/* The line on which the row starts. */
static inline size_t row_line(const table_row *row) {
    return row->before.number + 1;
}

/* A cell that the row lacks is empty. */
static inline bt_bytes row_cell(const table_row *row, size_t column) {
    if (column >= row->count)
        return (bt_bytes){.data = ""};
    const size_t start = column > 0 ? row->ends[column - 1] + 1 : 0;
    return (bt_bytes){.data = row->text.data + start, .size = row->ends[column] - start};
}

#endif
