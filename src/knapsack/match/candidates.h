/* What the next pick of a match can be.
 *
 * With the size fixed, the greatest and least sums of the units still to come leave one run of
 * positions to try, and at each of those, one run of quantities. */
#ifndef BACKTRACK_KNAPSACK_MATCH_CANDIDATES_H
#define BACKTRACK_KNAPSACK_MATCH_CANDIDATES_H

#include "knapsack/match/tails.h"

/* A look-up in a row of tails is the unit of work. A node costs this many. */
enum { BT_LOOKUPS_PER_NODE = 8 };

/* What a match still lacks. */
typedef struct bt_lack {
    const bt_amounts *amounts;
    int64_t units;
    bt_window sum;
} bt_lack;

/* The first position from this one on that is worth trying, or the number of positions. It skips
 * those that `tails`, if there are any, have no tail for, and adds its work to `lookups`. */
size_t bt_next_position(const bt_lack *lack, size_t position, const bt_tails *tails,
                        int64_t *lookups, bt_worker *worker);

/* The greatest quantity up to `most` that is worth trying at a position, or 0. */
int64_t bt_next_quantity(const bt_lack *lack, size_t position, int64_t most);

/* The first position from this one on whose amount is at most `most`. */
size_t bt_first_at_most(const bt_amounts *amounts, size_t position, int64_t most);

#endif
