/* The textbook search, for --trace and --animate. Each `context` is a report. */
#ifndef BACKTRACK_CLI_KNAPSACK_STEPS_H
#define BACKTRACK_CLI_KNAPSACK_STEPS_H

#include "cli/knapsack/report.h"

/* "take 2 stove: weight 30, value 160" */
void put_step_label(void *context, const bt_choice *path, size_t depth, bt_buffer *out);

/* How full the bag is, and the items around the one being decided. */
void put_step_frame(void *context, bt_step step, const bt_choice *path, size_t depth,
                    bt_buffer *out);

#endif
