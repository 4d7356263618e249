/* The kernels for one limit, each alone and all together, against plain models. */
#include "harness/test.h"
#include "knapsack/single_cases.h"

/* Define it higher for a long run. */
#ifndef REPEATS
#define REPEATS 1
#endif

static single_case instance;

static const unsigned METHOD_SETS[] = {
    BT_SINGLE_CORE,
    BT_SINGLE_CORE | BT_SINGLE_PAIRS,
    BT_SINGLE_CORE | BT_SINGLE_LATTICE,
    BT_SINGLE_CORE | BT_SINGLE_CHAINS,
    BT_SINGLE_CORE | BT_SINGLE_SPLIT,
    BT_SINGLE_CORE | BT_SINGLE_SPLIT | BT_SINGLE_CHAINS | BT_SINGLE_PAIRS,
    BT_SINGLE_INTERVALS,
    BT_SINGLE_ALL,
};

/* So little effort, and such narrow passes, that a dozen items are paired, fused and collected. */
static bt_single_tuning shrunk(unsigned methods) {
    return (bt_single_tuning){.methods = methods, .first_effort = 1, .first_width = 1};
}

static void expect_optimum(const bt_single_tuning *tuning, size_t memory_limit, int64_t optimum) {
    const bt_result result =
        single_solve(&instance, tuning, (bt_search){.memory_limit = memory_limit});
    assert_int_equal(result.status, BT_COMPLETE);
    assert_int_equal(result.value, optimum);
}

static void expect_of_each_method(int64_t optimum, unsigned needed) {
    expect_optimum(NULL, 0, optimum);
    for (size_t i = 0; i < BT_LENGTH(METHOD_SETS); i++) {
        const bt_single_tuning tuning =
            shrunk(METHOD_SETS[i] | (METHOD_SETS[i] == BT_SINGLE_INTERVALS ? needed : 0));
        expect_optimum(&tuning, 0, optimum);
    }
    /* With patience, the methods join in one at a time, after others have made tables. */
    bt_single_tuning patient = shrunk(BT_SINGLE_ALL);
    for (patient.patience = 1; patient.patience <= 16; patient.patience *= 4)
        expect_optimum(&patient, 0, optimum);
}

TEST(small_instances_agree_with_brute_force) {
    static const int64_t ranges[] = {4, 30, 1000, 10000000};
    uint64_t seed = 1;
    for (size_t i = 0; i < (size_t)REPEATS * 3000; i++) {
        single_generate(&instance, i % SINGLE_FAMILIES, bt_random_below(&seed, 15),
                        ranges[bt_random_below(&seed, BT_LENGTH(ranges))], &seed);
        expect_of_each_method(single_by_brute_force(&instance), 0);
    }
}

TEST(larger_instances_agree_with_the_table) {
    uint64_t seed = 2;
    for (size_t i = 0; i < (size_t)REPEATS * 260; i++) {
        const single_family family = i % SINGLE_FAMILIES;
        single_generate(&instance, family, 20 + bt_random_below(&seed, 60),
                        bt_random_between(&seed, 5, family == JOOKEN ? 20000 : 400), &seed);
        expect_of_each_method(single_by_table(&instance), 0);
    }
}

TEST(bundled_stocks_agree_with_the_table) {
    uint64_t seed = 7;
    for (size_t i = 0; i < (size_t)REPEATS * 260; i++) {
        single_generate(&instance, i % SINGLE_FAMILIES, 8, bt_random_between(&seed, 5, 100), &seed);
        single_stock(&instance, 60, &seed);
        expect_of_each_method(single_by_table(&instance), 0);
    }
}

/* A method that keeps items between rounds must not start before chains have been merged. */
TEST(methods_may_join_in_at_any_time) {
    uint64_t seed = 9;
    for (size_t i = 0; i < (size_t)REPEATS * 1300; i++) {
        single_generate(&instance, i % SINGLE_FAMILIES, 8, bt_random_between(&seed, 5, 60), &seed);
        single_stock(&instance, 20, &seed);
        const int64_t optimum = single_by_table(&instance);
        bt_single_tuning tuning =
            shrunk(i % 2 ? BT_SINGLE_ALL : BT_SINGLE_CHAINS | BT_SINGLE_INTERVALS);
        for (tuning.patience = 1; tuning.patience <= 8; tuning.patience *= 2)
            expect_optimum(&tuning, 0, optimum);
    }
}

/* Raises the first number until they all add up to the most that is allowed. */
static void fill_range(int64_t *numbers) {
    int64_t total = 0;
    for (size_t i = 0; i < instance.count; i++)
        total += numbers[i];
    for (size_t i = 0; i < instance.count; i++)
        numbers[i] *= INT64_MAX / total;
    if (instance.count > 0)
        numbers[0] += INT64_MAX % total;
}

/* The intervals retire when there is no room to scale, so here they have the core beside them. */
TEST(totals_may_reach_the_top_of_64_bits) {
    uint64_t seed = 3;
    for (size_t i = 0; i < (size_t)REPEATS * 1300; i++) {
        single_generate(&instance, i % SINGLE_FAMILIES, 12,
                        INT64_MAX / 50 >> bt_random_below(&seed, 4) * 16, &seed);
        if (bt_random_below(&seed, 2))
            fill_range(instance.values);
        if (bt_random_below(&seed, 2)) {
            fill_range(instance.weights);
            instance.capacity = bt_random_between(&seed, 0, INT64_MAX);
            for (size_t item = 0; item < instance.count; item++)
                instance.capacity = BT_MAX(instance.capacity, instance.weights[item]);
        }
        expect_of_each_method(single_by_brute_force(&instance), BT_SINGLE_CORE);
    }
}

TEST(any_memory_is_enough) {
    static const size_t limits[] = {1, 2000, 6000, 30000};
    const bt_single_tuning tuning = shrunk(BT_SINGLE_ALL);
    uint64_t seed = 4;
    for (size_t i = 0; i < (size_t)REPEATS * 390; i++) {
        single_generate(&instance, i % SINGLE_FAMILIES, 16, 1000000, &seed);
        const int64_t optimum = single_by_brute_force(&instance);
        for (size_t limit = 0; limit < BT_LENGTH(limits); limit++) {
            expect_optimum(&tuning, limits[limit], optimum);
            expect_optimum(NULL, limits[limit], optimum);
        }
    }
}

TEST(a_stopped_search_brackets_the_optimum) {
    uint64_t seed = 5;
    size_t stopped = 0;
    for (size_t i = 0; i < (size_t)REPEATS * 130; i++) {
        const single_family family = i % SINGLE_FAMILIES;
        single_generate(&instance, family, 50, family == JOOKEN ? 20000 : 500, &seed);
        instance.banked = bt_random_between(&seed, 0, 100000);
        const int64_t optimum = instance.banked + single_by_table(&instance);
        const bt_single_tuning tuning = shrunk(METHOD_SETS[i % BT_LENGTH(METHOD_SETS)]);
        bt_result result = {.status = BT_OUT_OF_NODES};
        for (uint64_t nodes = 1; result.status != BT_COMPLETE; nodes += nodes / 4 + 1) {
            result = single_solve(&instance, &tuning, (bt_search){.node_limit = nodes});
            assert_in_range(optimum, result.value, result.bound);
            assert_true(result.value >= instance.banked && result.bound < INT64_MAX);
            stopped += result.status == BT_OUT_OF_NODES;
        }
        assert_int_equal(result.value, optimum);
    }
    assert_true(stopped > 1000);
}

TEST(equal_items_and_extreme_capacities) {
    enum { COUNT = 4000 };
    instance.count = COUNT;
    instance.banked = 0;
    for (size_t i = 0; i < instance.count; i++) {
        instance.values[i] = 7;
        instance.weights[i] = 10;
    }
    static const int64_t capacities[] = {10, 19, 20005, 39999, 40000, INT64_MAX};
    for (size_t i = 0; i < BT_LENGTH(capacities); i++) {
        instance.capacity = capacities[i];
        expect_of_each_method(7 * BT_MIN(capacities[i] / 10, COUNT), 0);
    }
    instance.count = 0;
    instance.capacity = 0;
    expect_of_each_method(0, 0);
}

/* No method finishes this one: its sums are too many, and too far apart. */
TEST(a_deadline_leaves_a_selection_and_a_bound) {
    uint64_t seed = 8;
    single_generate(&instance, SUBSET_SUM, 200, INT64_MAX / 200, &seed);
    const bt_result result = single_solve(&instance, NULL, (bt_search){.deadline = bt_now() + 0.1});
    assert_int_equal(result.status, BT_OUT_OF_TIME);
    assert_true(result.value < result.bound && result.bound >= instance.capacity);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_instances_agree_with_brute_force),
        cmocka_unit_test(larger_instances_agree_with_the_table),
        cmocka_unit_test(bundled_stocks_agree_with_the_table),
        cmocka_unit_test(methods_may_join_in_at_any_time),
        cmocka_unit_test(totals_may_reach_the_top_of_64_bits),
        cmocka_unit_test(any_memory_is_enough),
        cmocka_unit_test(a_stopped_search_brackets_the_optimum),
        cmocka_unit_test(equal_items_and_extreme_capacities),
        cmocka_unit_test(a_deadline_leaves_a_selection_and_a_bound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
