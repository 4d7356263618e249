#include "support/memory.h"

#include "support/integer.h"

#include <string.h>
#include <sys/mman.h>

enum { CACHE_LINE = 64, HUGE_PAGE = 2 << 20, FIRST_CAPACITY = 16 };

void *bt_allocate(size_t count, size_t size) {
    return calloc(count ? count : 1, size ? size : 1);
}

void *bt_allocate_table(size_t count, size_t size) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > (size_t)-1 / 2)
        return NULL;
    const size_t alignment = bytes >= HUGE_PAGE ? HUGE_PAGE : CACHE_LINE;
    bytes = bytes ? bt_round_up(bytes, alignment) : alignment;
    void *table = aligned_alloc(alignment, bytes);
    if (table && alignment == HUGE_PAGE)
        (void)madvise(table, bytes, MADV_HUGEPAGE); /* only advice: small pages work too */
    return table;
}

void *bt_duplicate(const void *array, size_t count, size_t size) {
    void *copy = bt_allocate(count, size);
    if (copy && count > 0 && size > 0)
        memcpy(copy, array, count * size);
    return copy;
}

bool bt_grow(void *pointer_to_array, size_t *capacity, size_t needed, size_t size) {
    size_t larger = *capacity ? 2 * *capacity : FIRST_CAPACITY;
    if (larger < needed)
        larger = needed;
    void *array = NULL;
    memcpy(&array, pointer_to_array, sizeof array);
    array = reallocarray(array, larger, size);
    if (!array)
        return false;
    memcpy(pointer_to_array, &array, sizeof array);
    *capacity = larger;
    return true;
}
