/* --format pretty: a table for each selection, and what is proved. Each `context` is a report. */
#ifndef BACKTRACK_CLI_KNAPSACK_PRETTY_H
#define BACKTRACK_CLI_KNAPSACK_PRETTY_H

#include "cli/knapsack/report.h"

void pretty_begin(void *context, bt_buffer *out);
void pretty_show(void *context, bt_bytes solution, bt_buffer *out);
void pretty_end(void *context, const bt_result *result, bt_buffer *out);

#endif
