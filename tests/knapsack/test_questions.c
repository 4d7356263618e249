/* Every combination of question and option, against brute force on seeded random instances. */
#include "knapsack/oracle.h"

#include "harness/test.h"

static sample made;
static uint64_t seed;

/* KNAPSACK_ROUNDS multiplies the number of instances, for a longer hunt. */
static uint64_t rounds(uint64_t usual) {
    const char *factor = getenv("KNAPSACK_ROUNDS");
    return usual * (factor ? strtoull(factor, NULL, 10) : 1);
}

static int64_t between(int64_t low, int64_t high) {
    return bt_random_between(&seed, low, high);
}

static bool one_in(int64_t chances) {
    return between(1, chances) == 1;
}

typedef struct shape {
    int64_t fewest, most_items;
    int64_t largest;    /* number */
    int64_t most_units; /* of an item */
    int64_t most_limits;
} shape;

static void draw_items(shape size, size_t limits, int64_t least_weight) {
    const size_t items = (size_t)between(size.fewest, size.most_items);
    sample_start(&made, items, limits);
    const int64_t least_value = one_in(3) ? -size.largest / 2 : 0;
    const int64_t bonus = one_in(3) ? between(0, size.largest / 8) : -1;
    const int64_t factor = one_in(3) && size.largest > 20 ? between(2, 10) : 1;
    const bool has_stocks = size.most_items < 6 || one_in(2);
    for (size_t item = 0; item < items; item++) {
        const size_t twin = one_in(6) ? (size_t)between(0, (int64_t)item) : item;
        for (int64_t *row = made.weights; row < made.weights + limits * items; row += items) {
            row[item] = one_in(15) ? 0 : between(least_weight, size.largest);
            row[item] -= one_in(8) ? 0 : row[item] % factor;
            row[item] = row[twin];
        }
        made.values[item] =
            bonus >= 0 ? made.weights[item] + bonus : between(least_value, size.largest);
        made.values[item] = made.values[twin];
        made.stocks[item] = has_stocks ? between(one_in(4) ? 0 : 1, size.most_units) : 1;
    }
    made.knapsack.stocks = has_stocks ? made.stocks : NULL;
    made.knapsack.has_max_items = one_in(3);
    made.knapsack.max_items =
        between(0, 1 + (int64_t)items * (has_stocks ? size.most_units : 1) / 2);
}

/* The total of a random selection, which is often a small one. */
static int64_t draw_total(size_t limit) {
    const int64_t odds = between(1, 3);
    int64_t total = 0;
    for (size_t item = 0; item < made.knapsack.item_count; item++)
        if (one_in(odds))
            total += between(0, made.stocks[item]) *
                     made.weights[limit * made.knapsack.item_count + item];
    return total;
}

static void draw_capacities(shape size) {
    draw_items(size, one_in(2) ? 1 : (size_t)between(1, size.most_limits), 1);
    for (size_t limit = 0; limit < made.knapsack.limit_count; limit++)
        made.capacities[limit] = draw_total(limit) + between(0, 2);
    if (one_in(4))
        made.knapsack.values = NULL;
    for (size_t item = 0; size.most_items < 6 && item < made.knapsack.item_count; item++)
        if (one_in(3) && made.weights[item] > made.capacities[0] / (2 * size.most_units))
            made.stocks[item] = BT_KNAPSACK_UNBOUNDED;
}

static void draw_target(shape size) {
    draw_items(size, 1, one_in(2) ? 1 : -size.largest);
    if (one_in(8))
        for (size_t item = 0; item < made.knapsack.item_count; item++)
            made.weights[item] *= -1;
    made.knapsack.has_target = true;
    made.knapsack.target = draw_total(0) + (one_in(2) ? between(-2, 2) : 0);
    made.knapsack.tolerance = one_in(2) ? 0 : between(0, size.largest >> between(0, 12));
    for (size_t item = 0; size.most_items < 6 && item < made.knapsack.item_count; item++)
        if (made.knapsack.has_max_items && made.knapsack.max_items < 40 && one_in(3))
            made.stocks[item] = BT_KNAPSACK_UNBOUNDED;
}

static void check(void (*draw)(shape), shape size, uint64_t count) {
    for (uint64_t round = 0; round < rounds(count); round++) {
        seed = bt_mix(round) + (uint64_t)(size.largest + size.most_items);
        draw(size);
        check_every_question(&made.knapsack, (uint64_t)between(2, one_in(4) ? 300 : 8));
    }
}

TEST(small_bags_with_many_ties) {
    check(draw_capacities, (shape){0, 8, 6, 3, 3}, 300);
}

TEST(bags_with_large_stocks) {
    check(draw_capacities, (shape){1, 3, 30, 50, 2}, 60);
    check(draw_capacities, (shape){2, 5, 6, 70, 1}, 15);
}

TEST(bags_that_need_tables) {
    check(draw_capacities, (shape){14, 24, 40, 2, 1}, 15);
    check(draw_capacities, (shape){10, 14, 100000, 1, 3}, 30);
}

TEST(bags_of_huge_numbers) {
    check(draw_capacities, (shape){1, 7, INT64_MAX / 17, 2, 3}, 150);
}

TEST(small_targets_with_many_ties) {
    check(draw_target, (shape){0, 8, 6, 3, 1}, 300);
}

TEST(targets_with_large_stocks) {
    check(draw_target, (shape){1, 3, 200, 50, 1}, 60);
    check(draw_target, (shape){2, 5, 10, 40, 1}, 15);
}

TEST(targets_that_need_tables) {
    check(draw_target, (shape){14, 24, 200, 2, 1}, 15);
    check(draw_target, (shape){13, 16, 1000000, 1, 1}, 30);
    check(draw_target, (shape){9, 11, 3000, 3, 1}, 15);
}

TEST(targets_of_huge_numbers) {
    check(draw_target, (shape){1, 7, INT64_MAX / 17, 2, 1}, 150);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_bags_with_many_ties),    cmocka_unit_test(bags_with_large_stocks),
        cmocka_unit_test(bags_that_need_tables),        cmocka_unit_test(bags_of_huge_numbers),
        cmocka_unit_test(small_targets_with_many_ties), cmocka_unit_test(targets_with_large_stocks),
        cmocka_unit_test(targets_that_need_tables),     cmocka_unit_test(targets_of_huge_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
