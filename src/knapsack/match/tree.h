/* The search for the matches of one size. */
#ifndef BACKTRACK_KNAPSACK_MATCH_TREE_H
#define BACKTRACK_KNAPSACK_MATCH_TREE_H

#include "knapsack/match/proofs.h"

/* One phase, for the matches of `size` units that are within `reach` of the target. A match's
 * value is minus its distance. */
bt_status bt_match_search(bt_proofs *proofs, int64_t size, int64_t reach, const bt_search *search,
                          bt_result *result);

#endif
