/* One thread's memory of finished nodes.
 *
 * Two nodes of one level that have the same room and the same marks have the same tree below them.
 * The memo makes the search a dynamic programme over just the nodes that it reaches. It is a cache:
 * an entry may be overwritten, and then the node is searched again. */
#ifndef BACKTRACK_KNAPSACK_NEAR_MEMO_H
#define BACKTRACK_KNAPSACK_NEAR_MEMO_H

#include "backtrack/base.h"

/* Below the node, `count` solutions add `lacking` or more to its value. */
typedef struct bt_memo_entry {
    bt_count count;
    int64_t lacking;
    int64_t key[]; /* the first word is never 0 */
} bt_memo_entry;

/* Set the first two, and zero the rest. End by freeing `slots`. */
typedef struct bt_memo {
    size_t key_words;
    size_t most_bytes;
    char *slots;
    size_t slot_count;
    size_t stores, hits; /* since the last review */
    bool sampling;
} bt_memo;

/* NULL if the key is not there. */
const bt_memo_entry *bt_memo_find(bt_memo *memo, const int64_t *key);

/* Remembers a finished node, perhaps in place of another. It never fails. */
void bt_memo_store(bt_memo *memo, const int64_t *key, int64_t lacking, bt_count count);

#endif
