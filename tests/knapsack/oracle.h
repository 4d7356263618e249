/* Brute force for every knapsack question, and a check of the library against it. */
#ifndef BACKTRACK_TESTS_KNAPSACK_ORACLE_H
#define BACKTRACK_TESTS_KNAPSACK_ORACLE_H

#include "backtrack/knapsack.h"
#include "harness/collect.h"

enum { SAMPLE_ITEMS = 1000, SAMPLE_LIMITS = 3 };

/* A knapsack that owns its numbers. */
typedef struct sample {
    bt_knapsack knapsack;
    int64_t weights[SAMPLE_LIMITS * SAMPLE_ITEMS];
    int64_t capacities[SAMPLE_LIMITS];
    int64_t values[SAMPLE_ITEMS];
    int64_t stocks[SAMPLE_ITEMS];
} sample;

/* One of each item, with weights and values of 0. */
void sample_start(sample *made, size_t items, size_t limits);

/* Solves, and requires that the search completes. `found` may be NULL. */
bt_result solve_fully(const bt_knapsack *knapsack, bt_search search, collection *found);

/* Asks for the best, the top `places`, a list and the count, with several threads, memory limits
 * and instruction sets. Each answer must agree with brute force, and be the same bytes every time.
 */
void check_every_question(const bt_knapsack *knapsack, uint64_t places);

#endif
