/* Knapsack: choose the items of greatest total value that fit, or that add up to a target.
 *
 * Everything is a whole number: scale decimals first. */
#ifndef BACKTRACK_KNAPSACK_H
#define BACKTRACK_KNAPSACK_H

#include "backtrack/search.h"

#define BT_KNAPSACK_MAX_ITEMS 10000000
#define BT_KNAPSACK_UNBOUNDED INT64_MAX

typedef struct bt_knapsack {
    size_t item_count;
    size_t limit_count;        /* 1 with a target */
    const int64_t *weights;    /* weights[limit * item_count + item]; negative only with a target */
    const int64_t *capacities; /* one for each limit; not used with a target */
    const int64_t *values;     /* NULL: an item's value is its weight under the first limit */
    const int64_t *stocks;     /* how many there are of each item; NULL: one */

    bool has_max_items; /* take at most `max_items`, counting each unit */
    int64_t max_items;

    /* In place of capacities: a non-empty selection whose weights add up to within `tolerance` of
     * `target`. Closer is better, then fewer items. */
    bool has_target;
    int64_t target, tolerance;
} bt_knapsack;

/* A solution is an array of these, in rising order of item. It may be empty. */
typedef struct bt_pick {
    int64_t item; /* from 0 */
    int64_t quantity;
} bt_pick;

/* BT_BEST (or BT_FIRST) gives the best selection, or with `limit` that many, best first. BT_ALL and
 * BT_COUNT cover every optimal selection, or with a target every match. */
bt_status bt_knapsack_solve(const bt_knapsack *knapsack, const bt_search *search,
                            bt_result *result);

#endif
