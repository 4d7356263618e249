/* A quick answer to fall back on, for a large knapsack that is short of time. */
#ifndef BACKTRACK_KNAPSACK_RESERVE_H
#define BACKTRACK_KNAPSACK_RESERVE_H

#include "knapsack/question.h"

typedef struct bt_reserve {
    const bt_question *question;
    bt_pick *picks; /* they fit, however early the work on them stopped */
    size_t count;
    int64_t value;
    int64_t bound; /* no selection is worth more */
} bt_reserve;

/* It is empty unless the search has a deadline and might find nothing by then. It runs as a phase,
 * and may fail the result. End by freeing `picks`. */
bt_reserve bt_reserve_make(const bt_question *question, const bt_search *search, bt_result *result);

#endif
