/* A knapsack's limits, read alike whether they are on a weight or on the number of units. */
#ifndef BACKTRACK_KNAPSACK_ROWS_H
#define BACKTRACK_KNAPSACK_ROWS_H

#include "backtrack/knapsack.h"

/* Of one unit of an item, under one limit. */
static inline int64_t bt_weight(const bt_knapsack *knapsack, size_t limit, size_t item) {
    return knapsack->weights[limit * knapsack->item_count + item];
}

/* The *rows* are the limits, and then the number of units if that is limited. */
static inline size_t bt_row_count(const bt_knapsack *knapsack) {
    return knapsack->limit_count + knapsack->has_max_items;
}

static inline int64_t bt_row_weight(const bt_knapsack *knapsack, size_t row, size_t item) {
    return row < knapsack->limit_count ? bt_weight(knapsack, row, item) : 1;
}

static inline int64_t bt_row_capacity(const bt_knapsack *knapsack, size_t row) {
    return row < knapsack->limit_count ? knapsack->capacities[row] : knapsack->max_items;
}

/* How many of `most` units of this weight, which is not negative, fit in `room`. */
static inline int64_t bt_units_within(int64_t most, int64_t weight, int64_t room) {
    int64_t load = 0;
    return __builtin_mul_overflow(most, weight, &load) || load > room ? room / weight : most;
}

#endif
