/* A target's amounts, greatest first, with the running totals that bound a search. */
#ifndef BACKTRACK_KNAPSACK_MATCH_AMOUNTS_H
#define BACKTRACK_KNAPSACK_MATCH_AMOUNTS_H

#include "knapsack/question.h"
#include "support/integer.h"

/* The sums from `low` to `high`. There may be none. */
typedef struct bt_window {
    int64_t low, high;
} bt_window;

/* Each array is by *position*. Amounts and sums count in units of `divisor`, and if the target is
 * negative, they have the opposite sign. */
typedef struct bt_amounts {
    const bt_question *question;
    size_t count;
    int64_t divisor;
    bt_int128 target; /* not divided, and not negative */
    bt_window sums;   /* from the least there is to the greatest */
    bool all_single;  /* every stock is 1 */
    int64_t *amounts; /* owns the other arrays */
    int64_t *items;
    int64_t *units_before; /* this and the next two have one more entry, for the end */
    int64_t *sum_before;
    int64_t *steps;        /* the amounts from here on differ by multiples of this */
    size_t positive_count; /* the positions before this have amounts above 0 */
    size_t negative_start; /* and those from this on, below 0 */
} bt_amounts;

/* A task for bt_run_task, on a bt_amounts. Set `question` first, and free `amounts` whatever
 * happens. */
void bt_amounts_sort(void *context, bt_worker *worker);

/* The sums within `reach` of the target, and within what the amounts add up to. */
bt_window bt_amounts_window(const bt_amounts *amounts, int64_t reach);

/* How far a sum is from the target, in the caller's units. */
static inline bt_int128 bt_amounts_distance(const bt_amounts *amounts, bt_int128 sum) {
    return bt_magnitude(sum * amounts->divisor - amounts->target);
}

static inline int64_t bt_amounts_stock(const bt_amounts *amounts, size_t position) {
    return amounts->units_before[position + 1] - amounts->units_before[position];
}

static inline int64_t bt_amounts_units_from(const bt_amounts *amounts, size_t position) {
    return amounts->units_before[amounts->count] - amounts->units_before[position];
}

/* The position of a unit. They are numbered from 0, in order of position. */
size_t bt_amounts_position_of(const bt_amounts *amounts, int64_t unit);

/* The sum of all the units before this one. */
static inline int64_t bt_amounts_sum_before(const bt_amounts *amounts, int64_t unit) {
    const size_t position = bt_amounts_position_of(amounts, unit);
    return amounts->sum_before[position] +
           (unit - amounts->units_before[position]) * amounts->amounts[position];
}

/* The sum of so many units that end just before unit number `end`. */
static inline int64_t bt_amounts_run(const bt_amounts *amounts, int64_t end, int64_t units) {
    if (amounts->all_single)
        return amounts->sum_before[end] - amounts->sum_before[end - units];
    return bt_amounts_sum_before(amounts, end) - bt_amounts_sum_before(amounts, end - units);
}

/* The greatest sum of so many units from a position on. There must be that many. */
static inline int64_t bt_amounts_most(const bt_amounts *amounts, size_t position, int64_t units) {
    return bt_amounts_run(amounts, amounts->units_before[position] + units, units);
}

/* The least sum of so many units: that of the last ones. */
static inline int64_t bt_amounts_least(const bt_amounts *amounts, int64_t units) {
    return bt_amounts_run(amounts, amounts->units_before[amounts->count], units);
}

/* Whether so many units from a position on leave a remainder that some sum in the window has. */
bool bt_amounts_in_step(const bt_amounts *amounts, size_t position, int64_t units,
                        bt_window window);

/* What is left to make up, once `sum` is taken. */
static inline bt_window bt_window_less(bt_window window, int64_t sum) {
    return (bt_window){window.low - sum, window.high - sum};
}

/* Whether a number of the window is `start` plus a multiple of `step`. */
bool bt_window_meets(bt_window window, bt_int128 start, int64_t step);

#endif
