/* Prints the optimum of an OR-Library file that holds one instance in whole numbers.
 *
 *     bench_knapsack_several library FILE      through the installed API
 *     bench_knapsack_several textbook FILE     take or leave each item, while the rest could win */
#include "backtrack/knapsack.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int64_t *read_numbers(FILE *file, size_t count) {
    int64_t *numbers = calloc(count + 1, sizeof *numbers);
    for (size_t i = 0; i < count; i++) {
        char word[32];
        if (!numbers || fscanf(file, "%31s", word) != 1)
            exit(2);
        numbers[i] = strtoll(word, NULL, 10);
    }
    return numbers;
}

static bool take(const bt_knapsack *bag, size_t item, int64_t units, int64_t *room) {
    bool fits = true;
    for (size_t limit = 0; limit < bag->limit_count; limit++) {
        room[limit] -= units * bag->weights[limit * bag->item_count + item];
        fits &= room[limit] >= 0;
    }
    return fits;
}

/* `hope` is the value of all that is taken or undecided. */
static int64_t textbook(const bt_knapsack *bag, size_t item, int64_t *room, int64_t hope,
                        int64_t best) {
    if (hope <= best || item == bag->item_count)
        return hope > best ? hope : best;
    if (take(bag, item, 1, room))
        best = textbook(bag, item + 1, room, hope, best);
    take(bag, item, -1, room);
    return textbook(bag, item + 1, room, hope - bag->values[item], best);
}

int main(int argc, char **argv) {
    FILE *file = argc == 3 ? fopen(argv[2], "r") : NULL;
    if (!file)
        return 2;
    int64_t *head = read_numbers(file, 4);
    const size_t items = (size_t)head[1];
    const size_t limits = (size_t)head[2];
    int64_t *numbers = read_numbers(file, items + limits * items + limits);
    int64_t *capacities = numbers + items + limits * items;
    const bt_knapsack bag = {
        .item_count = items,
        .limit_count = limits,
        .values = numbers,
        .weights = numbers + items,
        .capacities = capacities,
    };
    bt_result result = {0};
    if (strcmp(argv[1], "library") == 0) {
        bt_knapsack_solve(&bag, &(bt_search){.goal = BT_BEST, .threads = 1}, &result);
    } else {
        for (size_t item = 0; item < items; item++)
            result.bound += numbers[item];
        result.value = textbook(&bag, 0, capacities, result.bound, 0);
    }
    free(head);
    free(numbers);
    const bool printed = printf("%" PRId64 "\n", result.value) > 0;
    return fclose(file) == 0 && printed && result.status == BT_COMPLETE ? 0 : 2;
}
