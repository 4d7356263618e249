/* Gathers the solutions of a search, in order. */
#ifndef BACKTRACK_TESTS_HARNESS_COLLECT_H
#define BACKTRACK_TESTS_HARNESS_COLLECT_H

#include "backtrack/search.h"

typedef struct collection {
    bt_buffer bytes; /* the solutions, end to end */
    size_t *ends;
    size_t count, capacity;
} collection;

/* An output that adds to `solutions`, which starts as {0}. */
bt_output collect_into(collection *solutions);

void collection_add(collection *solutions, bt_bytes solution);
bt_bytes collected(const collection *solutions, size_t index);

/* The same solutions in the same order. */
void assert_same_collection(const collection *actual, const collection *expected);

/* Sorts by size and then by bytes, for comparing where order is not promised. */
void collection_sort(collection *solutions);

void collection_free(collection *solutions);

#endif
