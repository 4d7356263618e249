/* Reads items from a table with a header, as spreadsheets save it. */
#ifndef BACKTRACK_INPUT_KNAPSACK_TABLE_H
#define BACKTRACK_INPUT_KNAPSACK_TABLE_H

#include "input/knapsack/instance.h"

/* Adds one instance to the list. It refers to `file`. */
bool read_table(const text_file *file, const read_request *request, instance_list *list,
                bt_error *error);

#endif
