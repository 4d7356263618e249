/* A radix sort, lowest digit first, over only as many bits as the keys differ in. */
#include "knapsack/keyed.h"

#include "search/allocation.h"
#include "support/bits.h"
#include "support/integer.h"
#include "support/memory.h"

enum { FEW = 48, WIDEST_DIGIT = 11, BLOCK = 4096, ENTRIES_PER_NODE = 4 };

static void sort_few(bt_keyed *entries, size_t count) {
    for (size_t i = 1; i < count; i++) {
        const bt_keyed entry = entries[i];
        size_t hole = i;
        for (; hole > 0 && entries[hole - 1].key > entry.key; hole--)
            entries[hole] = entries[hole - 1];
        entries[hole] = entry;
    }
}

typedef struct digit {
    int64_t least; /* of all keys */
    int shift, bits;
} digit;

static size_t digit_of(digit place, int64_t key) {
    return ((uint64_t)key - (uint64_t)place.least) >> place.shift & ((1U << place.bits) - 1);
}

static bool goes_on(bt_worker *worker, size_t i) {
    return i % BLOCK != BLOCK - 1 || !worker || bt_continue(worker, BLOCK / ENTRIES_PER_NODE);
}

static bool deal(const bt_keyed *from, bt_keyed *to, size_t count, digit place, bt_worker *worker) {
    size_t starts[(1 << WIDEST_DIGIT) + 1] = {0};
    for (size_t i = 0; i < count; i++) {
        starts[digit_of(place, from[i].key) + 1]++;
        if (i % BLOCK == 0)
            to[i].key = 0; /* fresh pages are slow, so take them in turn and not all at once */
        if (!goes_on(worker, i))
            return false;
    }
    for (size_t pile = 1; pile >> place.bits == 0; pile++)
        starts[pile] += starts[pile - 1];
    for (size_t i = 0; i < count; i++) {
        to[starts[digit_of(place, from[i].key)]++] = from[i];
        if (!goes_on(worker, i))
            return false;
    }
    return true;
}

bool bt_keyed_sort_using(bt_keyed *entries, bt_keyed *spare, size_t count, bt_worker *worker) {
    if (count <= FEW) {
        sort_few(entries, count);
        return true;
    }
    int64_t least = INT64_MAX;
    int64_t most = INT64_MIN;
    for (size_t i = 0; i < count; i++) {
        least = BT_MIN(least, entries[i].key);
        most = BT_MAX(most, entries[i].key);
    }
    if (least == most)
        return true;

    /* Each round deals out and back, so the entries end where they began. */
    const int bits = 1 + bt_top_bit((uint64_t)most - (uint64_t)least);
    const int deals = 2 * (1 + (bits - 1) / (2 * WIDEST_DIGIT));
    digit place = {.least = least, .bits = 1 + (bits - 1) / deals};
    for (int i = 0; i < deals; i++, place.shift += place.bits)
        if (!deal(i % 2 ? spare : entries, i % 2 ? entries : spare, count, place, worker))
            return false;
    return true;
}

bool bt_keyed_sort(bt_keyed *entries, size_t count, bt_worker *worker) {
    bt_keyed *spare = bt_allocate_table(count, sizeof *spare);
    const bool sorted =
        bt_allocated(spare, worker) && bt_keyed_sort_using(entries, spare, count, worker);
    free(spare);
    return sorted;
}
