/* A price for each limit, which tells how clear-cut each item is.
 *
 * An item's *gain* is its value less the price of its weights. For any prices that are not
 * negative, a selection that fits is worth at most the *ceiling*: the price of the capacities, plus
 * every positive gain. It falls short of that by the gain of each good unit that it leaves, and the
 * loss of each bad one that it takes. Floating point only proposes the prices; the rest is exact.
 */
#ifndef BACKTRACK_KNAPSACK_NEAR_PRICES_H
#define BACKTRACK_KNAPSACK_NEAR_PRICES_H

#include "knapsack/question.h"
#include "support/integer.h"

typedef struct bt_near_prices {
    const bt_question *question;
    int64_t scale; /* prices, gains and the ceiling count in 1/scale of a value */
    int64_t *by_row;
    bt_int128 ceiling;
} bt_near_prices;

/* A task for bt_run_task, on a bt_near_prices. Set `question` first, and free `by_row` whatever
 * happens. */
void bt_near_set_prices(void *context, bt_worker *worker);

/* Its two halves. False means stopped or failed. */
bool bt_near_find_prices(bt_near_prices *prices, bt_worker *worker);
bool bt_near_add_up_ceiling(bt_near_prices *prices, bt_worker *worker);

/* The gain of one unit of an item, times `scale`. */
bt_int128 bt_near_gain(const bt_near_prices *prices, size_t item);

#endif
