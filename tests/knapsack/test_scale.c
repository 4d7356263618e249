/* Questions too large for a plain search. Each has an answer that is known by other means, and a
 * node limit that only the method meant for it keeps to. */
#include "knapsack/oracle.h"

#include "harness/test.h"
#include "knapsack/match/tally.h"
#include "search/phase.h"

#include <string.h>

enum { BILLION = 1000000000, FEW_NODES = 300000 };

static sample made;

static bt_result ask(bt_goal goal, uint64_t limit, collection *found) {
    const bt_search search = {.goal = goal, .limit = limit, .threads = 1, .node_limit = FEW_NODES};
    return solve_fully(&made.knapsack, search, found);
}

static void set_stocked(size_t items, const int64_t *weights, const int64_t *stocks) {
    sample_start(&made, items, 1);
    memcpy(made.weights, weights, items * sizeof *weights);
    memcpy(made.stocks, stocks, items * sizeof *stocks);
}

static void set_target(int64_t target) {
    made.knapsack.has_target = true;
    made.knapsack.target = target;
}

/* Returns the total of the first `planted`. */
static int64_t set_amounts(size_t items, int64_t unit, int64_t largest, size_t planted) {
    uint64_t seed = items;
    sample_start(&made, items, 1);
    int64_t total = 0;
    for (size_t item = 0; item < items; item++) {
        made.weights[item] = unit * bt_random_between(&seed, 1, largest);
        total += item < planted ? made.weights[item] : 0;
    }
    return total;
}

static int64_t units_in(bt_bytes solution) {
    int64_t units = 0;
    for (size_t i = 0; i < solution.size / sizeof(bt_pick); i++)
        units += ((const bt_pick *)solution.data)[i].quantity;
    return units;
}

/* The ways to write `total` as three quantities within their stocks, by inclusion and exclusion. */
static bt_count ways_of_three(int64_t total) {
    bt_int128 ways = 0;
    for (unsigned over = 0; over < 8; over++) {
        bt_int128 rest = total;
        for (unsigned item = 0; item < 3; item++)
            rest -= over >> item & 1 ? made.stocks[item] + 1 : 0;
        if (rest >= 0)
            ways += (__builtin_parity(over) ? -1 : 1) * (rest + 1) * (rest + 2) / 2;
    }
    return (bt_count)ways;
}

TEST(large_stocks_cost_their_logarithm) {
    const int64_t total = 1234567891;
    set_stocked(3, (int64_t[]){6, 6, 6}, (int64_t[]){BILLION, 777777777, 31415926});
    made.values[0] = made.values[1] = made.values[2] = 5;
    made.capacities[0] = 6 * total + 5;
    assert_true(ask(BT_COUNT, 0, NULL).count == ways_of_three(total));
    assert_true(ask(BT_ALL, 100, NULL).count == 100);
    assert_int_equal(ask(BT_BEST, 100, NULL).value, 5 * total);
    set_target(6 * total);
    assert_true(ask(BT_COUNT, 0, NULL).count == ways_of_three(total));
    assert_true(ask(BT_ALL, 100, NULL).count == 100);
}

TEST(sizes_that_cannot_match_are_jumped) {
    for (int64_t tolerance = 0; tolerance <= BILLION; tolerance += BILLION) {
        set_stocked(3, (int64_t[]){BILLION + 1, 2, 4}, (int64_t[]){1, BILLION, BILLION});
        set_target(3 * (int64_t)BILLION / 2);
        made.knapsack.tolerance = tolerance;
        collection found = {0};
        assert_int_equal(ask(BT_BEST, 3, &found).value, 0);
        for (size_t place = 0; place < 3; place++)
            assert_int_equal(units_in(collected(&found, place)), 375000000 + place);
        collection_free(&found);
    }
}

TEST(more_large_stocks_than_there_are_marks) {
    enum { ITEMS = 70, STOCK = 40 };
    sample_start(&made, ITEMS + 1, 1);
    for (size_t item = 0; item <= ITEMS; item++) {
        made.weights[item] = item < ITEMS ? 1 : 2 * STOCK;
        made.values[item] = item < ITEMS ? 2 : 1;
        made.stocks[item] = item < ITEMS ? STOCK : 1;
    }
    made.capacities[0] = ITEMS * STOCK - 1;
    assert_true(ask(BT_COUNT, 0, NULL).count == ITEMS);

    made.values[ITEMS] = 4 * STOCK; /* it keeps every unit open */
    made.capacities[0] += 2 * STOCK;
    assert_true(ask(BT_COUNT, 0, NULL).count == ITEMS);
}

TEST(a_count_is_exact_or_an_error) {
    for (int has_target = 0; has_target < 2; has_target++) {
        sample_start(&made, 129, 1);
        made.weights[0] = made.values[0] = made.capacities[0] = made.knapsack.target = 1;
        made.knapsack.has_target = has_target;
        bt_result result;
        assert_int_equal(bt_knapsack_solve(&made.knapsack, &(bt_search){.goal = BT_COUNT}, &result),
                         BT_FAILED);
        assert_non_null(strstr(result.error.message, "128 bits"));
        made.stocks[1] = 0;
        assert_true(ask(BT_COUNT, 0, NULL).count == (bt_count)1 << 127);
    }
}

TEST(a_count_is_not_spoilt_by_larger_ones_beside_it) {
    sample_start(&made, 301, 1);
    for (size_t item = 0; item < 300; item++) {
        made.weights[item] = 2;
        made.stocks[item] = 1 + (int64_t)item % 2;
    }
    made.weights[300] = 447;
    set_target(449);
    assert_true(ask(BT_COUNT, 0, NULL).count == 300);
}

static void tally_exact_matches(void *amounts, bt_worker *worker) {
    bt_amounts_sort(amounts, worker);
    bt_tally_matches(amounts, bt_amounts_window(amounts, 0), worker);
}

/* Two more items multiply the count by nearly their number of quantities. */
TEST(the_table_never_wraps) {
    const bt_search search = {.goal = BT_COUNT};
    for (int64_t stock = 1; stock <= 15; stock += 14) {
        const uint64_t least_growth = (uint64_t)((stock + 1) * (stock + 1) / 2);
        bt_result result = {0};
        for (size_t items = 2; result.status == BT_COMPLETE; items += 2) {
            sample_start(&made, items, 1);
            for (size_t item = 0; item < items; item++) {
                made.weights[item] = 1;
                made.stocks[item] = stock;
            }
            set_target((int64_t)items * stock / 2);
            bt_question question;
            require(bt_question_pose(&question, &made.knapsack, &search, &result));
            bt_amounts amounts = {.question = &question};
            const bt_count before = result.count;
            if (bt_run_task(tally_exact_matches, &amounts, &search, &result) == BT_COMPLETE)
                assert_true(result.count / least_growth >= before);
            else
                assert_int_equal(items, stock == 1 ? 132 : 34);
            free(amounts.amounts);
            bt_question_free(&question);
        }
    }
}

TEST(a_tolerance_gathers_the_matches_of_each_sum) {
    const int64_t total = 7500000;
    set_amounts(60, 1, 3000000, 0);
    made.knapsack.has_max_items = true;
    made.knapsack.max_items = 5;
    bt_count matches = 0;
    for (int64_t target = total - 15; target <= total + 15; target++) {
        set_target(target);
        matches += ask(BT_ALL, 0, NULL).count;
    }
    set_target(total);
    made.knapsack.tolerance = 15;
    assert_true(matches > 10);
    assert_true(ask(BT_ALL, 0, NULL).count == matches);
}

static void assert_no_match(void) {
    assert_true(ask(BT_BEST, 1, NULL).count == 0);
    assert_true(ask(BT_ALL, 0, NULL).count == 0);
    assert_true(ask(BT_COUNT, 0, NULL).count == 0);
}

TEST(remainders_settle_round_amounts) {
    const int64_t total = set_amounts(300, 100, 50000, 30);
    set_target(total + 1);
    assert_no_match();
    made.weights[297] = 12301;
    made.weights[298] = 45602;
    made.weights[299] = 78904;
    set_target(total + 50);
    assert_no_match();
    made.knapsack.tolerance = 100;
    assert_int_equal(ask(BT_BEST, 1, NULL).value, -43);
    made.knapsack.tolerance = 0;
    set_target(total + 7);
    assert_true(ask(BT_BEST, 1, NULL).count == 1);
}

/* The multiples of 1000 and of 1001 leave gaps up to a million. */
TEST(bits_settle_what_remainders_cannot) {
    set_amounts(300, 1, 30, 0);
    for (size_t item = 0; item < 300; item++)
        made.weights[item] *= 1000 + (int64_t)item % 2;
    set_target(100500);
    FOR_EACH_ISA(isa) {
        bt_search search = {.goal = BT_BEST, .isa = isa, .threads = 1, .node_limit = FEW_NODES};
        made.knapsack.tolerance = 399;
        assert_true(solve_fully(&made.knapsack, search, NULL).count == 0);
        made.knapsack.tolerance = 600;
        assert_int_equal(solve_fully(&made.knapsack, search, NULL).value, -400);
    }
}

static void set_price_list(size_t items) {
    static const int64_t prices[] = {4999, 9900, 19900, 2500, 12000, 49900};
    sample_start(&made, items, 1);
    for (size_t item = 0; item < items; item++)
        made.weights[item] = prices[item % BT_LENGTH(prices)];
}

/* It takes 39 of the first price to end in 61. */
TEST(equal_amounts_are_not_tried_twice) {
    set_price_list(240);
    set_target(39 * 4999 + 3 * 49900);
    made.knapsack.tolerance = 500;
    collection found = {0};
    const bt_search search = {.goal = BT_BEST, .limit = 5, .threads = 1, .node_limit = 1500000};
    assert_int_equal(solve_fully(&made.knapsack, search, &found).value, 0);
    assert_int_equal(units_in(collected(&found, 4)), 42);
    collection_free(&found);
}

TEST(a_planted_match_is_found) {
    const int64_t total = set_amounts(80, 1, INT64_C(1) << 50, 7);
    set_target(total);
    collection found = {0};
    solve_fully(&made.knapsack, (bt_search){.goal = BT_BEST, .node_limit = 2000000}, &found);
    require(collected(&found, 0).size == 7 * sizeof(bt_pick));
    assert_int_equal(((const bt_pick *)collected(&found, 0).data)[6].item, 6);
    collection_free(&found);
}

/* Each value is the weight and a fixed bonus, so the relaxation's part of an item misleads it. */
TEST(a_list_knows_how_many_units_fit) {
    made.capacities[0] = set_amounts(300, 1, 100000, 150);
    for (size_t item = 0; item < 300; item++)
        made.values[item] = made.weights[item] + 10000;
    const bt_search search = {.goal = BT_ALL, .limit = 10, .threads = 1, .node_limit = 50000};
    assert_true(solve_fully(&made.knapsack, search, NULL).count == 10);
}

static void assert_threads_change_nothing(bt_goal goal, uint64_t limit) {
    collection alone = {0};
    bt_search search = {.goal = goal, .limit = limit, .threads = 1};
    const bt_count count = solve_fully(&made.knapsack, search, &alone).count;
    assert_true(count > 100);
    collection together = {0};
    search.threads = 5;
    solve_fully(&made.knapsack, search, &together);
    assert_same_collection(&together, &alone);
    collection_free(&together);
    search.goal = BT_COUNT;
    assert_true(limit > 0 || solve_fully(&made.knapsack, search, NULL).count == count);
    collection_free(&alone);
}

TEST(long_searches_are_the_same_on_any_threads) {
    set_target(set_amounts(140, 1, 200000, 5));
    made.knapsack.has_max_items = true;
    made.knapsack.max_items = 5;
    assert_threads_change_nothing(BT_ALL, 0);
    made.knapsack.tolerance = 5;
    made.knapsack.max_items = 4;
    made.knapsack.target = 400000;
    assert_threads_change_nothing(BT_BEST, 300);

    /* Each amount three times, and few matches: a thread's own part often has none. */
    set_target(set_amounts(90, 1, 300000000, 7));
    for (size_t item = 30; item < 90; item++)
        made.weights[item] = made.weights[item % 30];
    made.knapsack.has_max_items = true;
    made.knapsack.max_items = 7;
    assert_threads_change_nothing(BT_ALL, 0);

    made.capacities[0] = set_amounts(70, 1, 3000, 35);
    for (size_t item = 0; item < 70; item++)
        made.values[item] = made.weights[item] + 300;
    assert_threads_change_nothing(BT_BEST, 1000);
    made.knapsack.has_max_items = true;
    made.knapsack.max_items = 4;
    made.capacities[0] = 7000;
    assert_threads_change_nothing(BT_ALL, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(large_stocks_cost_their_logarithm),
        cmocka_unit_test(sizes_that_cannot_match_are_jumped),
        cmocka_unit_test(more_large_stocks_than_there_are_marks),
        cmocka_unit_test(a_count_is_exact_or_an_error),
        cmocka_unit_test(a_count_is_not_spoilt_by_larger_ones_beside_it),
        cmocka_unit_test(the_table_never_wraps),
        cmocka_unit_test(a_tolerance_gathers_the_matches_of_each_sum),
        cmocka_unit_test(remainders_settle_round_amounts),
        cmocka_unit_test(bits_settle_what_remainders_cannot),
        cmocka_unit_test(equal_amounts_are_not_tried_twice),
        cmocka_unit_test(a_planted_match_is_found),
        cmocka_unit_test(a_list_knows_how_many_units_fit),
        cmocka_unit_test(long_searches_are_the_same_on_any_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
