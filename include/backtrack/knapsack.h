/* Knapsack: choose the items of greatest total value that fit, or that add up to a target.
 *
 *     const bt_knapsack bag = {
 *         .item_count = 3,
 *         .limit_count = 1,
 *         .weights = (int64_t[]){10, 20, 30},
 *         .values = (int64_t[]){60, 100, 120},
 *         .capacities = (int64_t[]){50},
 *     };
 *     const bt_search search = {.goal = BT_BEST, .output.receive = print_picks};
 *     bt_result result;
 *     bt_knapsack_solve(&bag, &search, &result);     picks items 1 and 2; result.value is 220
 *
 * Everything is a whole number: scale decimals first. With each stock cut down to what could be
 * taken, the values must add up to less than 2^63, ignoring signs. So must the stocks, and the
 * weights under each limit. */
#ifndef BACKTRACK_KNAPSACK_H
#define BACKTRACK_KNAPSACK_H

#include "backtrack/search.h"

#define BT_KNAPSACK_MAX_ITEMS 10000000
#define BT_KNAPSACK_UNBOUNDED INT64_MAX /* a stock that never runs out */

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
     * `target`. Closer is better, then fewer items. Values play no part. */
    bool has_target;
    int64_t target, tolerance;
} bt_knapsack;

/* A solution is an array of these, in rising order of item. It may be empty. */
typedef struct bt_pick {
    int64_t item;     /* from 0 */
    int64_t quantity; /* at least 1 */
} bt_pick;

/* Answers the question that the search's goal and limit ask:
 *
 *                          with capacities                   with a target
 *     BT_BEST, BT_FIRST    the best selection                the best match, if there is one
 *     BT_BEST, limit K     the K best that fit, best first   the K best matches, best first
 *     BT_ALL               every optimal selection           every match, fewest items first
 *     BT_COUNT             how many are optimal              how many matches there are
 *
 * Checkpoints, shards and merges go with the first row alone.
 *
 * With capacities, `result->value` is the best value found, and `result->bound` a number that the
 * optimum does not exceed: INT64_MAX only if the search stopped while it was still checking a very
 * large input. A search for the one best selection that is stopped still hands one over. With a
 * target and BT_BEST, both are minus the distance from the target. */
bt_status bt_knapsack_solve(const bt_knapsack *knapsack, const bt_search *search,
                            bt_result *result);

/* A search with `observer.on_step` walks the textbook tree. There, path[d] decides item d, and the
 * choice is the number of its units that are left behind: so for a single item, 0 takes it and 1
 * leaves it. Solutions are the nodes at depth `item_count`. This gives the units taken. */
static inline int64_t bt_knapsack_taken(const bt_knapsack *knapsack, size_t item,
                                        bt_choice choice) {
    return (knapsack->stocks ? knapsack->stocks[item] : 1) - (int64_t)choice;
}

#endif
