/* Instances with one limit, plain models that solve them, and a checked run of the kernel. */
#ifndef BACKTRACK_TESTS_KNAPSACK_SINGLE_CASES_H
#define BACKTRACK_TESTS_KNAPSACK_SINGLE_CASES_H

#include "knapsack/single/single.h"

enum { SINGLE_MAX_ITEMS = 100000 };

typedef struct single_case {
    size_t count;
    int64_t capacity;
    int64_t banked; /* is added to every value and bound */
    int64_t values[SINGLE_MAX_ITEMS];
    int64_t weights[SINGLE_MAX_ITEMS];
} single_case;

typedef enum single_family {
    UNCORRELATED,
    WEAKLY_CORRELATED,
    STRONGLY_CORRELATED,
    INVERSE_CORRELATED,
    ALMOST_CORRELATED,
    SIMILAR_WEIGHTS,
    SUBSET_SUM,
    SPANNER,
    MULTIPLE_CORRELATED,
    PROFIT_CEILING,
    CIRCLE,
    ON_A_LATTICE,
    JOOKEN,
    SINGLE_FAMILIES
} single_family;

/* At most `count` items, which meet the kernel's terms. No number is above 4 * range + 64. */
void single_generate(single_case *instance, single_family family, size_t count, int64_t range,
                     uint64_t *seed);

/* Gives each item a stock of up to `most`, as bundles of 1, 2, 4 and so on. */
void single_stock(single_case *instance, int64_t most, uint64_t *seed);

/* The optimum, by trying every selection. */
int64_t single_by_brute_force(const single_case *instance);

/* The optimum, by the textbook table over capacities. */
int64_t single_by_table(const single_case *instance);

/* Runs the kernel, tuned unless `tuning` is NULL, and checks that each selection fits. */
bt_result single_solve(const single_case *instance, const bt_single_tuning *tuning,
                       bt_search search);

#endif
