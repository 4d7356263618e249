/* The relaxation as other searches use it: it must never lie, and it must be as tight as it can. */
#include "harness/test.h"
#include "knapsack/several/several.h"
#include "knapsack/several_cases.h"
#include "search/phase.h"

static several_case drawn;

static void run_with_worker(void (*task)(void *context, bt_worker *worker)) {
    bt_result result = {0};
    assert_int_equal(bt_run_task(task, NULL, &(bt_search){.threads = 1}, &result), BT_COMPLETE);
}

static void ask_at_random(void *context, bt_worker *worker) {
    (void)context;
    const bt_knapsack *knapsack = &drawn.knapsack;
    for (uint64_t number = 0, seed = 1; number < 300; number++) {
        draw_small_case(&drawn, number);
        bt_several_bound *bound = bt_several_bound_new(knapsack, worker);
        require(bound);
        for (int call = 0; call < (number % 30 ? 12 : 300); call++) {
            int64_t room[SEVERAL_LIMITS + 1];
            int64_t stocks[SEVERAL_ITEMS];
            whole_room(knapsack, room);
            for (size_t limit = 0; limit <= knapsack->limit_count; limit++)
                room[limit] -= bt_random_between(&seed, 0, room[limit] / 2);
            for (size_t item = 0; item < knapsack->item_count; item++)
                stocks[item] = bt_random_between(&seed, 0, drawn.stocks[item]);
            const int64_t best = best_of_all_selections(knapsack, stocks, room);
            assert_false(bt_several_hopeless(bound, stocks, room, best));
            assert_true(bt_several_hopeless(bound, stocks, room, INT64_MAX));
        }
        bt_several_bound_free(bound);
    }
}

TEST(what_can_be_reached_is_never_hopeless) {
    run_with_worker(ask_at_random);
}

/* Maximise 30x + 50y with 2x + 6y <= 60 and 4x + 2y <= 40: x = 6 and y = 8 give 580. */
static void ask_by_the_book(void *context, bt_worker *worker) {
    (void)context;
    const bt_knapsack knapsack = {
        .item_count = 3,
        .limit_count = 2,
        .weights = (int64_t[]){2, 6, 2, 4, 2, 2},
        .values = (int64_t[]){30, 50, -10},
        .stocks = (int64_t[]){10, 10, 10},
        .capacities = (int64_t[]){60, 40},
        .has_max_items = true,
        .max_items = 19,
    };
    bt_several_bound *bound = bt_several_bound_new(&knapsack, worker);
    require(bound);
    double prices[3];
    bt_several_prices(bound, prices);
    assert_float_equal(prices[0], 7, 1e-6);
    assert_float_equal(prices[1], 4, 1e-6);
    assert_float_equal(prices[2], 0, 1e-6);

    const struct {
        int64_t stocks[3], room[3], best;
    } calls[] = {
        {{10, 10, 10}, {60, 40, 19}, 580}, {{0, 10, 0}, {60, 40, 19}, 500},
        {{10, 0, 10}, {60, 20, 19}, 150},  {{10, 10, 0}, {60, 40, 3}, 150},
        {{3, 10, 10}, {60, 40, 19}, 540},  {{10, 10, 10}, {0, 40, 19}, 0},
    };
    for (size_t i = 0; i < BT_LENGTH(calls); i++) {
        assert_true(bt_several_hopeless(bound, calls[i].stocks, calls[i].room, calls[i].best + 1));
        assert_false(bt_several_hopeless(bound, calls[i].stocks, calls[i].room, calls[i].best));
    }
    bt_several_bound_free(bound);
}

TEST(prices_and_bounds_are_those_of_the_relaxation) {
    run_with_worker(ask_by_the_book);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_can_be_reached_is_never_hopeless),
        cmocka_unit_test(prices_and_bounds_are_those_of_the_relaxation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
