/* Solutions as lines of numbers: the formats plain, json and csv. */
#ifndef BACKTRACK_CLI_QUEENS_LINES_H
#define BACKTRACK_CLI_QUEENS_LINES_H

#include "cli/session.h"

typedef struct line_style {
    uint32_t size; /* of the board */
    output_format format;
    char separator;
    struct numeral *numerals; /* small numbers, spelt once */
} line_style;

/* False if memory runs out. */
bool lines_open(line_style *style, uint32_t size, output_format format);
void lines_close(line_style *style);

/* The header, if the format has one. */
void put_lines_header(const line_style *style, bt_buffer *out);

void put_line(const line_style *style, const uint32_t *columns, bt_buffer *out);

/* Writes the header and the constructed solution a stretch at a time, in constant memory. */
void stream_constructed(const line_style *style, session *run);

#endif
