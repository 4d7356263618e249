/* Paths: the choices that lead from the root to a node. */
#ifndef BACKTRACK_SEARCH_PATH_H
#define BACKTRACK_SEARCH_PATH_H

#include "backtrack/search.h"
#include "support/integer.h"

typedef struct bt_path {
    bt_choice *choices;
    size_t depth;
} bt_path;

/* How many choices the two have in common, from the root. */
static inline size_t bt_path_shared(bt_path a, bt_path b) {
    size_t depth = 0;
    while (depth < a.depth && depth < b.depth && a.choices[depth] == b.choices[depth])
        depth++;
    return depth;
}

/* Negative if a's subtree is wholly before b's, positive if after, 0 if one holds the other. */
static inline int bt_path_side(bt_path a, bt_path b) {
    const size_t depth = bt_path_shared(a, b);
    if (depth == a.depth || depth == b.depth)
        return 0;
    return a.choices[depth] < b.choices[depth] ? -1 : 1;
}

/* Search order, in which a node comes before everything below it. */
static inline int bt_path_order(bt_path a, bt_path b) {
    const int side = bt_path_side(a, b);
    return side ? side : BT_COMPARE(a.depth, b.depth);
}

#endif
