#include "harness/collect.h"

#include "harness/test.h"
#include "support/memory.h"

#include <string.h>

void collection_add(collection *solutions, bt_bytes solution) {
    bt_buffer_append(&solutions->bytes, solution.data, solution.size);
    if (solutions->bytes.failed ||
        !BT_RESERVE(solutions->ends, solutions->capacity, solutions->count + 1))
        abort(); /* this may be any thread, where cmocka cannot fail a test */
    solutions->ends[solutions->count++] = solutions->bytes.size;
}

static bool receive(void *context, bt_bytes solution) {
    collection_add(context, solution);
    return true;
}

bt_output collect_into(collection *solutions) {
    return (bt_output){.receive = receive, .context = solutions};
}

bt_bytes collected(const collection *solutions, size_t index) {
    require(index < solutions->count);
    const size_t start = index ? solutions->ends[index - 1] : 0;
    return (bt_bytes){solutions->bytes.data + start, solutions->ends[index] - start};
}

static int compare_bytes(const void *left, const void *right) {
    const bt_bytes *a = left;
    const bt_bytes *b = right;
    return a->size != b->size ? BT_COMPARE(a->size, b->size) : memcmp(a->data, b->data, a->size);
}

void assert_same_collection(const collection *actual, const collection *expected) {
    assert_int_equal(actual->count, expected->count);
    for (size_t i = 0; i < actual->count; i++) {
        const bt_bytes pair[] = {collected(actual, i), collected(expected, i)};
        if (compare_bytes(&pair[0], &pair[1]) != 0)
            fail_msg("solution %zu of %zu differs", i + 1, actual->count);
    }
}

void collection_sort(collection *solutions) {
    bt_bytes *order = bt_allocate(solutions->count, sizeof *order);
    require(order);
    for (size_t i = 0; i < solutions->count; i++)
        order[i] = collected(solutions, i);
    qsort(order, solutions->count, sizeof *order, compare_bytes);
    collection sorted = {0};
    for (size_t i = 0; i < solutions->count; i++)
        collection_add(&sorted, order[i]);
    free(order);
    collection_free(solutions);
    *solutions = sorted;
}

void collection_free(collection *solutions) {
    bt_buffer_free(&solutions->bytes);
    free(solutions->ends);
    *solutions = (collection){0};
}
