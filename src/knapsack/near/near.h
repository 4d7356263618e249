/* The selections at and near the optimum. Each of these runs as phases. */
#ifndef BACKTRACK_KNAPSACK_NEAR_NEAR_H
#define BACKTRACK_KNAPSACK_NEAR_NEAR_H

#include "knapsack/outlet.h"

/* Hands over every optimal selection, up to the search's limit. */
void bt_near_list(bt_outlet *outlet, int64_t optimum, const bt_search *search, bt_result *result);

/* Hands over the search's limit of selections, best first. */
void bt_near_rank(bt_outlet *outlet, int64_t optimum, const bt_search *search, bt_result *result);

/* Counts the selections worth `least` or more. That is the optimum, or else values are weights. */
void bt_near_count(const bt_question *question, int64_t least, const bt_search *search,
                   bt_result *result);

#endif
