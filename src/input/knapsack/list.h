/* Reads a file of weights alone. */
#ifndef BACKTRACK_INPUT_KNAPSACK_LIST_H
#define BACKTRACK_INPUT_KNAPSACK_LIST_H

#include "input/knapsack/instance.h"

/* Adds one instance to the list. A line is one number, written as in a table, or plain numbers
 * between commas or spaces. Several such lines look like a table that has lost its header, so they
 * are read only if the request names this layout. */
bool read_weight_list(const text_file *file, const read_request *request, instance_list *list,
                      bt_error *error);

/* The line that starts here, without the quotes or closing separators that spreadsheets add. */
bt_bytes list_entry(const char *start);

#endif
