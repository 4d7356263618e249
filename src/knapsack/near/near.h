/* The selections at and near the optimum. Each of these runs as phases. */
#ifndef BACKTRACK_KNAPSACK_NEAR_NEAR_H
#define BACKTRACK_KNAPSACK_NEAR_NEAR_H

#include "knapsack/outlet.h"

/* Hands over the search's limit of selections, best first. */
void bt_near_rank(bt_outlet *outlet, int64_t optimum, const bt_search *search, bt_result *result);

/* Lists or counts the selections worth `least` or more. For a count, that is the optimum, or else
 * the values are the weights. */
void bt_near_search_from(const bt_question *question, int64_t least, const bt_search *search,
                         bt_result *result);

#endif
