/* A knapsack as a file or a command line states it, and what the user asks of the reader. */
#ifndef BACKTRACK_INPUT_KNAPSACK_INSTANCE_H
#define BACKTRACK_INPUT_KNAPSACK_INSTANCE_H

#include "input/knapsack/column.h"
#include "input/knapsack/header.h"

typedef struct weight_limit {
    number_column weights;
    enum { CAPACITY_MISSING, CAPACITY_FROM_FILE, CAPACITY_FROM_USER } origin;
    bt_decimal capacity;
} weight_limit;

typedef struct item_text {
    size_t row;      /* where it starts in the file */
    size_t name_end; /* in `names` */
} item_text;

/* What a table holds besides its numbers. In other layouts it has no header and no names. */
typedef struct table_text {
    table_head head;
    size_t name_column; /* or NO_COLUMN */
    bool names_guessed; /* neither the user nor a header pointed to that column */
    bt_buffer names;
    item_text *items; /* NULL if the request was for numbers only */
    size_t capacity;
} table_text;

typedef struct instance {
    size_t number; /* its position in its file, from 1 */
    weight_limit *limits;
    size_t limit_count;
    bool has_values, has_stocks;
    number_column values, stocks;
    table_text table;
} instance;

/* In the order of the words of --input-format. */
#define LAYOUT_NAMES "table|list|pairs|indexed|pisinger|orlib"
typedef enum file_layout {
    LAYOUT_UNKNOWN,
    LAYOUT_TABLE,
    LAYOUT_LIST,
    LAYOUT_PAIRS,
    LAYOUT_INDEXED,
    LAYOUT_PISINGER,
    LAYOUT_ORLIB,
} file_layout;

/* Zero is a sound default for every field. */
typedef struct read_request {
    file_layout layout;
    size_t instance; /* keep only this one */
    bool has_target; /* weights may be negative, and a table's values and quantities do not apply */
    bool unbounded;  /* a table's quantities do not apply */
    bool has_capacity;
    bool numbers_only; /* a table's names and rows will not be shown, so they are not kept */
    decimal_marks decimal_mark;

    /* A table's columns, by header or number. One that is NULL is found by its usual headers, and
     * with no `limit_columns` there is one such limit. */
    const char *const *limit_columns;
    size_t limit_count;
    const char *value_column, *name_column, *quantity_column;
} read_request;

typedef struct instance_list {
    file_layout layout;
    instance *instances;
    size_t count, capacity;
    size_t count_in_file; /* kept or not */
} instance_list;

/* Starts the file's next instance, with no items. It is valid until the next call. */
instance *instances_add(instance_list *list, size_t limit_count, const read_request *request,
                        bt_error *error);

/* Drops the latest instance unless the request wants it. */
void instances_sift(instance_list *list, const read_request *request);

void instances_free(instance_list *list);

/* The numbers that come from this column of the table, or NULL. */
const number_column *instance_numbers_at(const instance *stated, size_t column);

/* Empty if the item has none. */
bt_bytes instance_name(const instance *stated, size_t item);

static inline bool instance_has_names(const instance *stated) {
    return stated->table.name_column != NO_COLUMN;
}

static inline size_t instance_size(const instance *stated) {
    return stated->limits[0].weights.count;
}

/* Without values, an item's value is its first weight. */
static inline const number_column *instance_values(const instance *stated) {
    return stated->has_values ? &stated->values : &stated->limits[0].weights;
}

#endif
