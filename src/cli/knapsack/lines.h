/* The formats for programs, a selection a line. Each `context` is a report. */
#ifndef BACKTRACK_CLI_KNAPSACK_LINES_H
#define BACKTRACK_CLI_KNAPSACK_LINES_H

#include "cli/knapsack/report.h"

/* VALUE<TAB>WEIGHT<TAB>ITEMS */
void format_plain(void *context, bt_bytes solution, bt_buffer *out);

void format_json(void *context, bt_bytes solution, bt_buffer *out);

/* The "instance" member of a summary, if the file holds several. */
void put_json_instance(void *context, const bt_result *result, bt_buffer *out);

#endif
