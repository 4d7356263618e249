/* Knapsack under several limits: the best selection, and a bound for searches that want more.
 *
 * Both take a knapsack that has no target, no negative weight, capacity or stock, and no weightless
 * item of positive value in unbounded supply. `max_items` counts as one more limit, the last. They
 * fail if a column, with each stock cut down to what fits, adds up to 2^63 or more. */
#ifndef BACKTRACK_KNAPSACK_SEVERAL_SEVERAL_H
#define BACKTRACK_KNAPSACK_SEVERAL_SEVERAL_H

#include "backtrack/knapsack.h"

/* Hands the one best selection to the search's output, as bt_pick[]. It runs as phases (see
 * search/phase.h), and the last one has the search's shard, checkpoint and observer. */
bt_status bt_several_best(const bt_knapsack *knapsack, const bt_search *search, bt_result *result);

/* What the linear relaxation of the whole problem says. Threads share it. */
typedef struct bt_several_guide {
    size_t *order;      /* every item, the most clear-cut first: decide them in this order */
    int64_t *preferred; /* by item: the relaxation's quantity, rounded down. Try it first */
    struct bt_several_tables *tables;
} bt_several_guide;

/* For a task or kernel. False means stopped or failed. Free the guide either way. */
bool bt_several_guide_build(bt_several_guide *guide, const bt_knapsack *knapsack,
                            bt_worker *worker);
void bt_several_guide_free(bt_several_guide *guide);

/* One thread's room to work. NULL means no memory. */
typedef struct bt_several_bound bt_several_bound;
bt_several_bound *bt_several_bound_new(const bt_several_guide *guide, bt_worker *worker);
void bt_several_bound_free(bt_several_bound *bound);

/* Whether it is proved that no selection worth `needed` or more fits in `room` (one number for each
 * limit, from 0 to its capacity), if it takes at most `most` of the item order[position] and
 * otherwise only later items. The answer depends on the arguments alone. */
bool bt_several_hopeless(bt_several_bound *bound, size_t position, int64_t most,
                         const int64_t *room, int64_t needed);

#endif
