/* A column of exact decimals, kept as whole numbers on one scale. */
#ifndef BACKTRACK_INPUT_KNAPSACK_COLUMN_H
#define BACKTRACK_INPUT_KNAPSACK_COLUMN_H

#include "input/knapsack/amount.h"
#include "input/knapsack/place.h"

typedef enum column_kind {
    COLUMN_WEIGHT, /* not negative */
    COLUMN_AMOUNT, /* a weight that is matched to a target, so of either sign */
    COLUMN_VALUE,
    COLUMN_QUANTITY, /* whole, and not negative */
} column_kind;

/* Start from {.kind = ...}. */
typedef struct number_column {
    column_kind kind;
    int64_t *numbers; /* each times 10^scale */
    size_t count, capacity;
    unsigned scale;
    unsigned shown;    /* the most decimals that any was written with */
    int64_t magnitude; /* the sum of the numbers without their signs */
    size_t source;     /* which column of its table it is, or NO_COLUMN */
    char currency[8];  /* the one that its numbers have shown, if any */
} number_column;

/* "weight", "value" or "quantity". */
const char *column_role(const number_column *column);

/* Fails if the number does not suit the kind, or the column passes a limit. */
bool column_append(number_column *column, bt_decimal number, const place *at);

/* The same, but it also fails if the currency is not that of the earlier numbers. */
bool column_append_amount(number_column *column, const amount *read, const place *at);

/* Raises the scale to at least this. */
bool column_rescale(number_column *column, unsigned scale, const place *at);

/* Appends a number on the column's scale, with the column's decimals. */
void column_put(bt_buffer *out, const number_column *column, bt_int128 number);

#endif
