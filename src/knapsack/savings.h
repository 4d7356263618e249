/* Decides when a search has earned a larger table.
 *
 * Most questions need no table, some need all the memory there is, and nothing says which in
 * advance. So the search starts at once, and saves up the work that it wastes. When that pays for
 * the next table, one thread builds it while the others go on with the last. Neither kind of work
 * then exceeds the other by much. Tables only prune, so when they come changes no answer. */
#ifndef BACKTRACK_KNAPSACK_SAVINGS_H
#define BACKTRACK_KNAPSACK_SAVINGS_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

#define BT_PRICELESS INT64_MAX

/* Start from {0}, or with a first price. */
typedef struct bt_savings {
    _Atomic int64_t balance;
    _Atomic int64_t price; /* of the next table; BT_PRICELESS while it is built, or if none is */
} bt_savings;

/* Pays in `work`. True means that the caller now builds a table, and then names the next price. */
static inline bool bt_savings_afford(bt_savings *savings, int64_t work) {
    int64_t price = savings->price;
    if (atomic_fetch_add(&savings->balance, work) + work < price ||
        !atomic_compare_exchange_strong(&savings->price, &price, BT_PRICELESS))
        return false;
    savings->balance -= price;
    return true;
}

#endif
