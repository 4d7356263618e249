/* How selections are shown. This is what the formats share; each has a file of its own. */
#ifndef BACKTRACK_CLI_KNAPSACK_REPORT_H
#define BACKTRACK_CLI_KNAPSACK_REPORT_H

#include "cli/knapsack/pose.h"
#include "cli/session.h"

typedef struct report {
    const session *run;
    const knapsack_question *question;
    const instance_list *list;
    const instance *stated; /* the one being solved */
    const bt_knapsack *knapsack;
} report;

typedef struct selection {
    const bt_pick *picks;
    size_t count;
} selection;

view report_view(report *shown);

static inline selection selection_of(bt_bytes solution) {
    return (selection){.picks = solution.data, .count = solution.size / sizeof(bt_pick)};
}

bt_int128 selection_total(selection chosen, const number_column *column);

#endif
