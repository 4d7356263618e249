/* Gives each column of a table its role: by the user's choice, or else by its header. */
#ifndef BACKTRACK_INPUT_KNAPSACK_ROLES_H
#define BACKTRACK_INPUT_KNAPSACK_ROLES_H

#include "input/knapsack/instance.h"

/* Sets the `source` of each of the instance's columns, and its table's name column. `sample` is
 * the first row of items. Two candidates for a role that bears on the answer are an error. */
bool roles_assign(instance *stated, const table_row *sample, const read_request *request,
                  bt_error *error);

/* Whether the table is to be searched for a column that could hold the values. */
bool roles_lack_values(const instance *stated, const read_request *request);

/* Whether numbers in this column, which has no role, could be the values. */
bool roles_could_be_values(const instance *stated, size_t column);

/* A column for a message: "Weight" (column 2). */
typedef struct column_mention {
    char text[sizeof(excerpt) + 32];
} column_mention;

column_mention mention_column(const table_row *header, size_t column);

/* Whether the column could say what the numbers in use are measured in: one of currencies, or one
 * of units straight after those numbers. */
bool roles_could_be_units(const instance *stated, size_t column);

#endif
