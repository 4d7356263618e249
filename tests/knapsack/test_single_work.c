/* Each method for one limit earns its place: without it, some instance here takes far more work.
 * Work is counted, not timed, so the tests hold on any machine. */
#include "harness/test.h"
#include "knapsack/single_cases.h"

static single_case instance;

static void expect_proof(uint64_t nodes, size_t memory_limit) {
    const bt_search search = {.node_limit = nodes, .memory_limit = memory_limit};
    assert_int_equal(single_solve(&instance, NULL, search).status, BT_COMPLETE);
}

static void expect_of_family(single_family family, size_t instances, size_t count, int64_t range,
                             uint64_t nodes) {
    uint64_t seed = 1;
    for (size_t i = 0; i < instances; i++) {
        single_generate(&instance, family, count, range, &seed);
        expect_proof(nodes, 0);
    }
}

TEST(every_family_takes_little_work) {
    for (single_family family = 0; family < SINGLE_FAMILIES; family++)
        expect_of_family(family, 4, 1000, 10000000, 5000000);
}

/* In a few of these, the next whole number of items only just fits, or only just does not. */
TEST(near_misses_in_the_number_of_items_take_little_work) {
    expect_of_family(MULTIPLE_CORRELATED, 150, 1000, 99999, 1000000);
    expect_of_family(ALMOST_CORRELATED, 60, 5000, 10000000, 1500000);
}

TEST(many_items_take_linear_work) {
    for (single_family family = 0; family < JOOKEN; family++)
        expect_of_family(family, 1, SINGLE_MAX_ITEMS, 1000000, (uint64_t)200 * SINGLE_MAX_ITEMS);
}

TEST(huge_stocks_take_little_work) {
    uint64_t seed = 2;
    for (single_family family = 0; family <= SPANNER; family++) {
        single_generate(&instance, family, 500, 10000, &seed);
        single_stock(&instance, 1000000000, &seed);
        expect_proof(2000000, 0);
    }
}

TEST(a_subset_sum_is_solved_in_little_memory) {
    uint64_t seed = 3;
    for (int i = 0; i < 4; i++) {
        single_generate(&instance, SUBSET_SUM, 300, 10000000, &seed);
        expect_proof(10000000, 50000);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_family_takes_little_work),
        cmocka_unit_test(near_misses_in_the_number_of_items_take_little_work),
        cmocka_unit_test(many_items_take_linear_work),
        cmocka_unit_test(huge_stocks_take_little_work),
        cmocka_unit_test(a_subset_sum_is_solved_in_little_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
