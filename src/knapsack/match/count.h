/* How many selections add up to a target. */
#ifndef BACKTRACK_KNAPSACK_MATCH_COUNT_H
#define BACKTRACK_KNAPSACK_MATCH_COUNT_H

#include "knapsack/question.h"

/* Runs as phases. The goal is BT_COUNT. */
void bt_match_count(const bt_question *question, const bt_search *search, bt_result *result);

#endif
