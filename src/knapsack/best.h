/* The one best selection under capacities. */
#ifndef BACKTRACK_KNAPSACK_BEST_H
#define BACKTRACK_KNAPSACK_BEST_H

#include "knapsack/question.h"

/* Runs as phases. The goal is BT_BEST, with no limit. */
bt_status bt_knapsack_best(const bt_question *question, const bt_search *search, bt_result *result);

#endif
