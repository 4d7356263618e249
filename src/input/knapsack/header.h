/* Finds how a table's cells are separated, and which row is its header. */
#ifndef BACKTRACK_INPUT_KNAPSACK_HEADER_H
#define BACKTRACK_INPUT_KNAPSACK_HEADER_H

#include "input/knapsack/rows.h"

typedef struct table_head {
    const text_file *file;
    char separator;
    table_row header;
    text_line end;  /* the header's last line */
    size_t weights; /* a column that names them. With NO_COLUMN, the header is only a guess */
} table_head;

/* `weight_column` is the user's choice, or NULL. The caller frees `head->header` in any case. */
bool header_find(const text_file *file, const char *weight_column, table_head *head,
                 bt_error *error);

/* The column that the user means by a number, a header, or a header without its unit; or else
 * NO_COLUMN. `rival` gets another that answers as well, or NO_COLUMN. */
size_t header_column(const table_row *header, const char *chosen, size_t *rival);

#endif
