/* Prints the optimum of a knapsack in the pairs layout, with whole positive numbers.
 *
 *     bench_knapsack_plain textbook FILE   by Horowitz and Sahni's branch and bound
 *     bench_knapsack_plain library FILE    by bt_knapsack_solve, without the command line
 *     bench_knapsack_plain library FILE K  the same, while ranking the K best */
#include "backtrack/knapsack.h"
#include "support/integer.h"
#include "support/memory.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

typedef struct item {
    int64_t value, weight;
} item;

static item *items;
static size_t count;
static int64_t best;

static int64_t read_number(FILE *file) {
    int64_t number = 0;
    int byte = getc_unlocked(file);
    while (byte != EOF && byte < '0')
        byte = getc_unlocked(file);
    for (; byte >= '0'; byte = getc_unlocked(file))
        number = 10 * number + byte - '0';
    return number;
}

static int richer_first(const void *first, const void *second) {
    const item *a = first;
    const item *b = second;
    return BT_COMPARE((bt_int128)b->value * a->weight, (bt_int128)a->value * b->weight);
}

/* The most that the items from `next` on can add, if one of them may be cut. */
static int64_t bound(size_t next, int64_t room) {
    int64_t value = 0;
    for (; next < count && items[next].weight <= room; next++) {
        room -= items[next].weight;
        value += items[next].value;
    }
    if (next < count)
        value += (int64_t)((bt_int128)items[next].value * room / items[next].weight);
    return value;
}

static void branch(size_t next, int64_t room, int64_t value) {
    best = BT_MAX(best, value);
    for (; next < count && value + bound(next, room) > best; next++) {
        if (items[next].weight <= room)
            branch(next + 1, room - items[next].weight, value + items[next].value);
    }
}

static bool solve_by_library(int64_t capacity, uint64_t places) {
    int64_t *numbers = bt_allocate(2 * count, sizeof *numbers);
    if (!numbers)
        return false;
    for (size_t i = 0; i < count; i++) {
        numbers[i] = items[i].value;
        numbers[count + i] = items[i].weight;
    }
    const bt_knapsack bag = {.item_count = count,
                             .limit_count = 1,
                             .values = numbers,
                             .weights = numbers + count,
                             .capacities = &capacity};
    bt_result result;
    bt_knapsack_solve(&bag, &(bt_search){.goal = BT_BEST, .limit = places, .threads = 1}, &result);
    free(numbers);
    best = result.value;
    return result.status == BT_COMPLETE && result.count == places;
}

int main(int argc, char **argv) {
    FILE *file = argc == 3 || argc == 4 ? fopen(argv[2], "r") : NULL;
    if (!file)
        return EXIT_FAILURE;
    count = (size_t)read_number(file);
    const int64_t capacity = read_number(file);
    items = bt_allocate(count, sizeof *items);
    for (size_t i = 0; items && i < count; i++) {
        items[i].value = read_number(file);
        items[i].weight = read_number(file);
    }
    if (fclose(file) != 0 || !items)
        return EXIT_FAILURE;

    if (strcmp(argv[1], "textbook") == 0) {
        qsort(items, count, sizeof *items, richer_first);
        branch(0, capacity, 0);
    } else if (!solve_by_library(capacity, argv[3] ? strtoull(argv[3], NULL, 10) : 1)) {
        return EXIT_FAILURE;
    }
    return printf("%" PRId64 "\n", best) < 0;
}
