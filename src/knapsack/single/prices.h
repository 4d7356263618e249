/* The linear relaxation, and the prices that it puts on items. */
#ifndef BACKTRACK_KNAPSACK_SINGLE_PRICES_H
#define BACKTRACK_KNAPSACK_SINGLE_PRICES_H

#include "knapsack/single/solver.h"

/* Weight costs `rate / scale` a unit, and each of an item's `units` costs `toll`. */
typedef struct bt_prices {
    int64_t rate;
    int64_t scale;
    int64_t toll;
    bt_int128 bound; /* on the value of the whole bag, times `scale` */
} bt_prices;

typedef struct bt_relaxation {
    bt_prices prices;
    size_t whole;  /* the items that fit whole; the break item, if there is one, is the next */
    int64_t value; /* theirs */
    int64_t slack; /* the capacity that they leave */
} bt_relaxation;

/* Solves the relaxation in linear time, moving the items that fit whole to the front. The result
 * means nothing if the search has stopped. */
bt_relaxation bt_single_relax(bt_solver *solver, bt_bag *bag);

/* The item's value less its price, times `scale`. */
static inline bt_int128 bt_single_gain(const bt_prices *prices, const bt_open_item *item) {
    return (bt_int128)(item->value - prices->toll * item->units) * prices->scale -
           (bt_int128)item->weight * prices->rate;
}

/* How much an improving selection can lose, times `scale`. Negative if there is none. */
static inline bt_int128 bt_single_budget(const bt_solver *solver, const bt_prices *prices) {
    return prices->bound - (bt_int128)solver->target * prices->scale;
}

/* Positive if the first item has more value for its weight, negative if it has less. */
static inline bt_int128 bt_single_richer(const bt_open_item *first, const bt_open_item *second) {
    return (bt_int128)first->value * second->weight - (bt_int128)second->value * first->weight;
}

#endif
