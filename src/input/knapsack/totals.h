/* Tells the rows of a table that add up other rows from its items. */
#ifndef BACKTRACK_INPUT_KNAPSACK_TOTALS_H
#define BACKTRACK_INPUT_KNAPSACK_TOTALS_H

#include "input/knapsack/notation.h"

/* The first weights of some items, added up with BT_MAX_SCALE decimals. They wrap on overflow. */
typedef struct subtotal {
    bt_uint128 each_once, times_quantity;
} subtotal;

/* Start from {.style = ...}. */
typedef struct total_finder {
    notation *style;
    size_t summed; /* items */
    subtotal all, since_last_total;
    size_t labelled;                   /* items that have any text */
    size_t inferred;                   /* totals that are known only by their sums */
    size_t lone_line;                  /* of the only such total, if it is not the last row */
    size_t closing_line, closed_items; /* of the latest total, if it could close the table */
} total_finder;

/* Judges the row that follows the instance's items so far. False if it could be either. */
bool totals_judge(total_finder *finder, const table_row *row, bool is_last, const place *at,
                  bool *is_total);

/* After the last row. False if a lone subtotal could be an item that adds up by chance, or
 * if the last items could be notes below a closing total. */
bool totals_confirm(const total_finder *finder, place at);

#endif
