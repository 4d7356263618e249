/* Envelopes: upper bounds on the value that some items yield, for every capacity at once. */
#ifndef BACKTRACK_KNAPSACK_SINGLE_ENVELOPE_H
#define BACKTRACK_KNAPSACK_SINGLE_ENVELOPE_H

#include "knapsack/single/solver.h"

/* Covers the selections that weigh w >= low and are worth at most gain + min(w, high). */
typedef struct bt_span {
    int64_t low;
    int64_t high;
    int64_t gain;
} bt_span;

/* Spans that do not overlap, each heavier and worth more than the last. */
typedef struct bt_envelope {
    bt_span *spans;
    size_t count;
} bt_envelope;

/* What the selections that matter must meet. */
typedef struct bt_goal_line {
    int64_t capacity;
    int64_t target;
} bt_goal_line;

/* Writes the envelope of `from`'s selections with one more item, given as a span of one point. */
void bt_envelope_shift(const bt_envelope *from, const bt_span *item, int64_t capacity,
                       bt_envelope *to);

/* Writes the upper envelope of two. It has at most twice as many spans as they have together. */
void bt_envelope_merge(const bt_envelope *first, const bt_envelope *second, bt_envelope *to);

/* Fuses neighbours wherever that raises the envelope by at most `tolerance`. */
void bt_envelope_fuse(bt_envelope *envelope, int64_t tolerance);

/* Cuts away what cannot reach the target with any selection of `rest`. Returns the most that the
 * two can be worth together, or -1 if nothing is left. */
int64_t bt_envelope_trim(bt_envelope *envelope, const bt_envelope *rest, bt_goal_line goal);

#endif
