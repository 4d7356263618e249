/* The bound under one limit: fill the room by value for weight, and end with part of a unit.
 *
 * Where value goes with weight, that part is most of what the bound has over the optimum. So there
 * is a second bound: only so many units fit, and they are at best the most valuable ones. It is the
 * same rule, with every unit weighing 1. */
#ifndef BACKTRACK_KNAPSACK_NEAR_GREEDY_H
#define BACKTRACK_KNAPSACK_NEAR_GREEDY_H

#include "knapsack/near/plan.h"

/* A set of the plan's bundles, as a Fenwick tree of totals over the items in order of ratio. */
typedef struct bt_greedy {
    const bt_plan *plan;
    bt_measure measure;
    struct bt_greedy_total {
        int64_t weight, value;
    } * totals;
} bt_greedy;

/* Starts with every bundle. False means stopped or failed. Free `totals` either way. */
bool bt_greedy_start(bt_greedy *greedy, const bt_plan *plan, bt_measure measure, bt_worker *worker);

/* Puts the bundle of this level back, or with a `sign` of -1 takes it out. */
void bt_greedy_add(bt_greedy *greedy, size_t level, int64_t sign);

/* False is a proof that no bundles of the set fit in `room` and are worth `needed`. */
bool bt_greedy_reaches(const bt_greedy *greedy, int64_t room, int64_t needed);

#endif
