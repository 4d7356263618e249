/* The selections that add up to a target. */
#ifndef BACKTRACK_KNAPSACK_MATCH_MATCH_H
#define BACKTRACK_KNAPSACK_MATCH_MATCH_H

#include "knapsack/match/proofs.h"
#include "knapsack/outlet.h"

/* For BT_BEST and BT_ALL. Runs as phases. A filling's selections are worth their load, and its best
 * ones may include the empty one. */
void bt_match_find(const bt_question *question, bt_outlet *outlet, const bt_search *search,
                   bt_result *result);

/* Counts the matches one by one. */
void bt_match_count_by_size(bt_proofs *proofs, const bt_search *search, bt_result *result);

#endif
