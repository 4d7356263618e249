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

/* The linear relaxation, for one thread of a search that branches in its own way. */
typedef struct bt_several_bound bt_several_bound;

/* NULL means stopped or failed. */
bt_several_bound *bt_several_bound_new(const bt_knapsack *knapsack, bt_worker *worker);
void bt_several_bound_free(bt_several_bound *bound);

/* Sets, for each limit, what one more unit of it would add to the value of the whole relaxation.
 * On a new bound these are the same on every CPU. They are never negative, and prove nothing. */
void bt_several_prices(bt_several_bound *bound, double *prices);

/* Whether it is proved that no selection worth `needed` or more fits in `room` (one number for each
 * limit, from 0 to its capacity), if it takes at most stocks[item] of each item. It starts from the
 * last call's solution: so it is quick if little has changed, and a near miss may go either way. */
bool bt_several_hopeless(bt_several_bound *bound, const int64_t *stocks, const int64_t *room,
                         int64_t needed);

#endif
