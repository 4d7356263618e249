/* Allocation. Every function checks its size for overflow, and everything is released by free. */
#ifndef BACKTRACK_SUPPORT_MEMORY_H
#define BACKTRACK_SUPPORT_MEMORY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>

/* An array of zeros. NULL means no memory, even if `count` is 0. */
void *bt_allocate(size_t count, size_t size);

/* An uninitialised array, aligned for any vector. A large one is put on huge pages, which saves
 * page faults and TLB misses. */
void *bt_allocate_table(size_t count, size_t size);

/* A copy of `count` elements. */
void *bt_duplicate(const void *array, size_t count, size_t size);

/* Makes `array`, a pointer with room for `capacity` elements, hold at least `needed`, by doubling.
 * It is false, and changes nothing, if memory runs out. */
#define BT_RESERVE(array, capacity, needed)                                                        \
    ((needed) <= (capacity) || bt_grow(&(array), &(capacity), (needed), sizeof *(array)))

/* The part of BT_RESERVE that allocates. */
bool bt_grow(void *pointer_to_array, size_t *capacity, size_t needed, size_t size);

#endif
