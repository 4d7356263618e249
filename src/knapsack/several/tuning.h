/* The thresholds between the methods for several limits. Tests shrink them to reach every path. */
#ifndef BACKTRACK_KNAPSACK_SEVERAL_TUNING_H
#define BACKTRACK_KNAPSACK_SEVERAL_TUNING_H

#include "backtrack/knapsack.h"

/* Work is in the units of bt_continue. */
typedef struct bt_several_tuning {
    uint64_t first_allowance; /* each later round of scouting has twice the last one's */
    uint64_t last_allowance;
    size_t scouting_entries; /* the most that the grid holds, a power of two */
    size_t last_entries;
    enum { BT_FASTER_METHOD, BT_ONLY_BRANCH, BT_ONLY_MEET } method; /* after the first round */
} bt_several_tuning;

/* As bt_several_best, with these thresholds. */
bt_status bt_several_best_tuned(const bt_knapsack *knapsack, const bt_several_tuning *tuning,
                                const bt_search *search, bt_result *result);

#endif
