/* How selections are shown. This is what the formats share; report.c lists their files. */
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
    uint64_t printed; /* selections, in the formats that number them */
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

/* Whether the question is for more than the one best selection. */
bool report_lists(const report *shown);

/* A capacity, or the target, less a total of its weights. */
void put_remainder(bt_buffer *out, const report *shown, size_t limit, bt_int128 total);

/* Escaped for a terminal, and cut to about this many columns. */
void put_clipped(bt_buffer *out, bt_bytes text, size_t most_columns);

#endif
