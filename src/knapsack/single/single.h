/* The best 0-1 selection under one limit. docs/knapsack-methods.md describes the methods. */
#ifndef BACKTRACK_KNAPSACK_SINGLE_SINGLE_H
#define BACKTRACK_KNAPSACK_SINGLE_SINGLE_H

#include "backtrack/search.h"

/* Take each item once, or leave it. Every value and weight is positive, and every item fits by
 * itself. The values add up to less than 2^63, and so do the weights. */
typedef struct bt_zero_one {
    size_t count;
    const int64_t *values;
    const int64_t *weights;
    int64_t capacity;
    size_t memory_limit;
    int64_t banked; /* the value of what is in the bag already: add it to a bound to report it */

    /* Takes a selection that fits, as one flag for each item, and offers it to the engine. */
    void (*improve)(void *context, const bool *taken);
    void *context;
} bt_zero_one;

/* A kernel for the root. It passes `improve` the optimum, or the best so far if it is stopped. */
void bt_knapsack_single(const bt_zero_one *problem, bt_worker *worker);

/* Any set of these that has BT_SINGLE_CORE or BT_SINGLE_INTERVALS is exact. */
enum {
    BT_SINGLE_CORE = 1 << 0,
    BT_SINGLE_PAIRS = 1 << 1,
    BT_SINGLE_LATTICE = 1 << 2,
    BT_SINGLE_CHAINS = 1 << 3,
    BT_SINGLE_SPLIT = 1 << 4,
    BT_SINGLE_INTERVALS = 1 << 5,
    BT_SINGLE_ALL = (1 << 6) - 1
};

/* Lets tests run a method alone, and bring small instances to the code meant for large ones. */
typedef struct bt_single_tuning {
    unsigned methods;
    uint64_t first_effort;  /* the work that a method may do in the first round, at least */
    uint64_t patience;      /* the work for each open item after which the other methods join in */
    size_t first_width;     /* the spans in a layer of the first interval pass */
    size_t trail_allowance; /* the steps that a trail may hold before any are collected */
} bt_single_tuning;

/* As bt_knapsack_single, with these settings. */
void bt_knapsack_single_tuned(const bt_zero_one *problem, bt_worker *worker,
                              const bt_single_tuning *tuning);

#endif
