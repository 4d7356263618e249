/* The knapsack subcommand's options, and the question that they ask of each instance. */
#ifndef BACKTRACK_CLI_KNAPSACK_QUESTION_H
#define BACKTRACK_CLI_KNAPSACK_QUESTION_H

#include "cli/options.h"
#include "input/knapsack/instance.h"

/* As given. */
typedef struct knapsack_settings {
    text_list capacities;
    const char *weights, *values;
    const char *weight_column, *value_column, *name_column, *quantity_column;
    const char *target, *tolerance;
    unsigned decimal_mark, input_format;
    bool unbounded;
    uint64_t max_items, top, instance;
} knapsack_settings;

/* The same with their numbers read. */
typedef struct knapsack_question {
    read_request request;

    /* For each --capacity: its number, and the column that it names or else NULL. */
    size_t capacity_count;
    bt_decimal *capacities;
    char **named_columns;

    bt_decimal target, tolerance;
    bool has_max_items;
    int64_t max_items;

    const char **limit_columns; /* the request's */
} knapsack_question;

/* The caller frees `question`, which starts as {0}, in any case. */
bool question_parse(const knapsack_settings *settings, const command_line *arguments,
                    knapsack_question *question, bt_error *error);

void question_free(knapsack_question *question);

#endif
