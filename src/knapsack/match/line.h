/* Sums as places on a line, for the tables that have one cell for each.
 *
 * Count from the least sum there is, and every amount is a step forward: taking a positive one, or
 * leaving a negative one. So it is from the greatest sum, the other way round. The line starts at
 * the end that is nearer to the window. */
#ifndef BACKTRACK_KNAPSACK_MATCH_LINE_H
#define BACKTRACK_KNAPSACK_MATCH_LINE_H

#include "knapsack/match/amounts.h"

typedef struct bt_line {
    int64_t origin, direction; /* place x is the sum `origin + direction * x` */
    bt_window window;          /* as places */
} bt_line;

/* The shorter of the two lines that reach the window. */
static inline bt_line bt_line_to(const bt_amounts *amounts, bt_window window) {
    const int64_t greatest = amounts->sums.high;
    const int64_t least = amounts->sums.low;
    if (window.high - least <= greatest - window.low)
        return (bt_line){least, 1, bt_window_less(window, least)};
    return (bt_line){greatest, -1, {greatest - window.high, greatest - window.low}};
}

static inline int64_t bt_line_step(const bt_amounts *amounts, size_t position) {
    const int64_t amount = amounts->amounts[position];
    return amount < 0 ? -amount : amount;
}

#endif
