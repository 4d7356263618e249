/* The plain problem that the optimising kernels solve: take each item once, or leave it. */
#ifndef BACKTRACK_KNAPSACK_ZERO_ONE_H
#define BACKTRACK_KNAPSACK_ZERO_ONE_H

#include "backtrack/search.h"

/* Every value is positive. Every item fits by itself, and has a positive weight under some limit.
 * The values add up to less than 2^63, and so do the weights under each limit. */
typedef struct bt_zero_one {
    size_t count;
    size_t limit_count;
    const int64_t *values;
    const int64_t *weights; /* weights[limit * count + item] */
    const int64_t *capacities;
    size_t memory_limit;
    int64_t banked; /* the value of what is in the bag already: add it to a bound to report it */

    /* Takes a selection that fits, as one flag for each item, and offers it to the engine. */
    void (*improve)(void *context, const bool *taken);
    void *context;
} bt_zero_one;

#endif
