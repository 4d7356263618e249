/* The search that a student would write. Traces show it, and tests hold the fast methods to it. */
#ifndef BACKTRACK_KNAPSACK_TEXTBOOK_H
#define BACKTRACK_KNAPSACK_TEXTBOOK_H

#include "knapsack/question.h"

/* One phase. With capacities, its solutions are the selections that are worth at least `needed`. */
bt_status bt_knapsack_textbook(const bt_question *question, int64_t needed, const bt_search *search,
                               bt_result *result);

#endif
