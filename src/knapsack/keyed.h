/* Numbers with a tag, and a sort for them that stops when the search does. */
#ifndef BACKTRACK_KNAPSACK_KEYED_H
#define BACKTRACK_KNAPSACK_KEYED_H

#include "backtrack/search.h"

#include <string.h>

typedef struct bt_keyed {
    int64_t key;
    int64_t tag;
} bt_keyed;

/* By rising key; equal keys keep their order. False means stopped or failed. */
bool bt_keyed_sort(bt_keyed *entries, size_t count, bt_worker *worker);

/* The same, with room for `count` more entries to work in. Without a worker it never stops. */
bool bt_keyed_sort_using(bt_keyed *entries, bt_keyed *spare, size_t count, bt_worker *worker);

/* How many of the sorted entries have a key of at most `key`. */
static inline size_t bt_keyed_up_to(const bt_keyed *entries, size_t count, int64_t key) {
    size_t first = 0;
    for (; count > 1; count -= count / 2) {
        __builtin_prefetch(&entries[first + count / 4]);
        __builtin_prefetch(&entries[first + count / 2 + count / 4]);
        first += entries[first + count / 2].key <= key ? count / 2 : 0;
    }
    return first + (count == 1 && entries[first].key <= key);
}

/* A key that puts greater numbers first. They must not be negative. */
static inline int64_t bt_key_falling(double number) {
    int64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return ~bits;
}

#endif
