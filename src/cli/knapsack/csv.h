/* --format csv: the chosen rows. Each `context` is a report. */
#ifndef BACKTRACK_CLI_KNAPSACK_CSV_H
#define BACKTRACK_CLI_KNAPSACK_CSV_H

#include "cli/knapsack/report.h"

void csv_begin(void *context, bt_buffer *out);
void csv_show(void *context, bt_bytes solution, bt_buffer *out);

#endif
