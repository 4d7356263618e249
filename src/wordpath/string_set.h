/* A set of byte strings, numbered from 0 in the order that they were first added. */
#ifndef BACKTRACK_WORDPATH_STRING_SET_H
#define BACKTRACK_WORDPATH_STRING_SET_H

#include "backtrack/search.h"

/* Start from {0}. */
typedef struct bt_strings {
    bt_buffer bytes; /* the strings, end to end */
    size_t *ends;
    size_t count, capacity;

    uint64_t *slots; /* a hash table of the first `hashed` strings */
    size_t slot_count, hashed;
    bt_worker *worker; /* if set, it is polled while the table is made */
} bt_strings;

#define BT_NO_STRING UINT32_MAX

/* Tries to give a new set room for `count` strings of `size` bytes in all. */
void bt_strings_reserve(bt_strings *set, size_t count, size_t size);

/* The string's number, which is the old `count` if it is new. BT_NO_STRING means that memory ran
 * out, or that the search is stopping. */
uint32_t bt_strings_add(bt_strings *set, const void *data, size_t size);

/* The same, without hashing, for a string that is known to be new. */
uint32_t bt_strings_append(bt_strings *set, const void *data, size_t size);

/* The string with this number. It lasts until the set changes. */
static inline bt_bytes bt_strings_at(const bt_strings *set, size_t number) {
    const size_t start = number ? set->ends[number - 1] : 0;
    return (bt_bytes){.data = set->bytes.data + start, .size = set->ends[number] - start};
}

/* Frees all but `bytes`, which it returns. */
char *bt_strings_release(bt_strings *set);

void bt_strings_free(bt_strings *set);

#endif
