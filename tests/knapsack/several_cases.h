/* Seeded knapsacks under several limits, and the plain search that says what is right for them. */
#ifndef BACKTRACK_TESTS_KNAPSACK_SEVERAL_CASES_H
#define BACKTRACK_TESTS_KNAPSACK_SEVERAL_CASES_H

#include "backtrack/knapsack.h"

enum { SEVERAL_ITEMS = 400, SEVERAL_LIMITS = 14 };

/* `knapsack` points into the rest. */
typedef struct several_case {
    bt_knapsack knapsack;
    int64_t weights[SEVERAL_LIMITS * SEVERAL_ITEMS];
    int64_t values[SEVERAL_ITEMS], stocks[SEVERAL_ITEMS], capacities[SEVERAL_LIMITS];
} several_case;

/* Few enough selections to try them all. It has ties, zeros, negative values, equal rows, equal
 * sizes, stocks, a limit on the count, and totals near 2^63, in some mixture. */
void draw_small_case(several_case *drawn, uint64_t seed);

/* Weights from 1 to `heaviest`, half of which fit, and values that follow them within `noise`. */
void draw_dense_case(several_case *drawn, uint64_t seed, size_t items, size_t limits,
                     int64_t heaviest, int64_t noise);

/* Each limit concerns about a third of the items, so the root gets cuts. */
void draw_sparse_case(several_case *drawn, uint64_t seed, size_t items, size_t limits);

/* The best value within these stocks and this room, whose last number is for `max_items`. */
int64_t best_of_all_selections(const bt_knapsack *knapsack, const int64_t *stocks,
                               const int64_t *room);

/* The capacities, and `max_items` after them. */
void whole_room(const bt_knapsack *knapsack, int64_t *room);

/* The best value under two limits, from a table of every pair of loads. Stocks must be 1. */
int64_t best_from_table(const bt_knapsack *knapsack);

/* Checks that the picks are in order, in stock and within every limit, and returns their value. */
int64_t value_of_picks(const bt_knapsack *knapsack, bt_bytes picks);

#endif
