/* Users' text, written so that it stays text in each format. Bytes that are not UTF-8, and
 * characters that the format cannot hold, are spelt out as \xNN or \uNNNN. */
#ifndef BACKTRACK_CLI_ESCAPE_H
#define BACKTRACK_CLI_ESCAPE_H

#include "backtrack/base.h"

/* For `plain`, `pretty` and messages: no control character, tab or line end gets through. */
void put_terminal_text(bt_buffer *out, bt_bytes text);

/* With its quotes. */
void put_json_string(bt_buffer *out, bt_bytes text);

/* Quoted if need be. Text that a spreadsheet would run as a formula gets an apostrophe in front;
 * a number such as -45.00 does not. */
void put_csv_field(bt_buffer *out, bt_bytes text);

/* For SVG: element content, or an attribute in double quotes. */
void put_xml_text(bt_buffer *out, bt_bytes text);

/* For Graphviz, with its quotes. */
void put_dot_string(bt_buffer *out, bt_bytes text);

/* The columns that put_terminal_text's output takes. */
size_t terminal_text_width(bt_bytes text);

/* "1 solution", "92 solutions". */
void put_amount(bt_buffer *out, bt_count count, const char *noun);

#endif
