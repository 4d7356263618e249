/* --format svg: each selection as a packed bag. `context` is a report. */
#ifndef BACKTRACK_CLI_KNAPSACK_PICTURE_H
#define BACKTRACK_CLI_KNAPSACK_PICTURE_H

#include "cli/knapsack/report.h"

void draw_bags(void *context, const bt_bytes *solutions, size_t count, bt_buffer *out);

#endif
