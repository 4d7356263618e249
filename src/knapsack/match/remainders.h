/* What the remainders rule out, where most amounts are round.
 *
 * Then only the few *odd* amounts can change a sum's remainder. For each remainder, a table says
 * whether they can leave it, and how large a sum can then be. Count each unit as a `level` plus its
 * *excess* over that. The excess of a selection is at most that of all the round units above the
 * level, plus the most that odd ones with the right remainder can have. */
#ifndef BACKTRACK_KNAPSACK_MATCH_REMAINDERS_H
#define BACKTRACK_KNAPSACK_MATCH_REMAINDERS_H

#include "knapsack/match/amounts.h"

typedef struct bt_rounding {
    int64_t modulus; /* divides most of the amounts; 0 if nothing suitable does */
    size_t odd_count;
    size_t bytes; /* of a table */
} bt_rounding;

/* The largest modulus, of those that it samples, whose table fits. There must be some amounts. */
bt_rounding bt_find_rounding(const bt_amounts *amounts, size_t most_bytes, bt_worker *worker);

typedef struct bt_remainders bt_remainders;

/* NULL if there is no memory or the search stops. Release it with free. */
bt_remainders *bt_remainders_build(const bt_amounts *amounts, bt_rounding rounding, int64_t level,
                                   bt_worker *worker);

/* Whether any selection leaves this remainder. */
bool bt_remainders_include(const bt_remainders *table, int64_t remainder);

/* False is a proof that so many units from a position on have no sum in the window. */
bool bt_remainders_allow(const bt_remainders *table, size_t position, int64_t units,
                         bt_window window);

#endif
