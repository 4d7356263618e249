/* Reads a knapsack file of any layout, or items from the command line. */
#ifndef BACKTRACK_INPUT_KNAPSACK_READ_H
#define BACKTRACK_INPUT_KNAPSACK_READ_H

#include "input/knapsack/instance.h"
#include "input/text.h"

/* Fills `list`, which starts as {0}, with at least one instance. The caller frees it in any case.
 * The text of `file` is needed afterwards only to read a table's rows again. */
bool read_knapsack_file(const text_file *file, const read_request *request, instance_list *list,
                        bt_error *error);

/* The same from the text of --weights, and of --values unless that is NULL. */
bool read_knapsack_lists(const char *weights, const char *values, const read_request *request,
                         instance_list *list, bt_error *error);

#endif
