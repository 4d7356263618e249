/* The search under several limits, held to plain models with its thresholds shrunk. */
#include "harness/collect.h"
#include "harness/scratch.h"
#include "harness/test.h"
#include "knapsack/several/several.h"
#include "knapsack/several/tuning.h"
#include "knapsack/several_cases.h"

#include <stdio.h>
#include <string.h>

enum { ALL_BRANCHING, ALL_MEETING, ALL_SCOUTING, LATE_MEETING, TINY_RACE, USUAL, TUNING_COUNT };

/* First and last allowance, entries in scouting and in the last turn, and method. */
static const bt_several_tuning TUNINGS[TUNING_COUNT] = {
    [ALL_BRANCHING] = {1, 0, 0, 0, BT_ONLY_BRANCH},
    [ALL_MEETING] = {1, 0, 0, 256, BT_ONLY_MEET},
    [ALL_SCOUTING] = {1, 1 << 20, 16, 16, BT_ONLY_MEET},
    [LATE_MEETING] = {2048, 4096, 64, 256, BT_ONLY_MEET},
    [TINY_RACE] = {8, 256, 8, 4, BT_FASTER_METHOD},
    [USUAL] = {1 << 13, 1 << 23, 1 << 12, 1 << 12, BT_FASTER_METHOD},
};

static several_case drawn;
static const bt_knapsack *const knapsack = &drawn.knapsack;

/* Checks that the one selection handed over fits, and is worth what the result says. */
static bt_result solve_into(collection *found, size_t tuning, bt_search search) {
    bt_result result = {0};
    search.goal = BT_BEST;
    search.output = collect_into(found);
    search.threads = BT_MAX(search.threads, 1);
    if (bt_several_best_tuned(knapsack, &TUNINGS[tuning], &search, &result) == BT_FAILED)
        fail_msg("%s", result.error.message);
    assert_int_equal(found->count, 1);
    assert_int_equal(value_of_picks(knapsack, collected(found, 0)), result.value);
    return result;
}

static bt_result solve(size_t tuning, bt_search search) {
    collection found = {0};
    const bt_result result = solve_into(&found, tuning, search);
    collection_free(&found);
    return result;
}

static void expect_from_every_tuning(int64_t optimum, bt_search search, uint64_t seed) {
    for (size_t i = 0; i < TUNING_COUNT; i++) {
        const bt_result result = solve(i, search);
        if (result.status != BT_COMPLETE || result.value != optimum || result.bound != optimum)
            fail_msg("seed %llu, tuning %zu: %lld, not %lld", (unsigned long long)seed, i,
                     (long long)result.value, (long long)optimum);
    }
}

TEST(small_cases_agree_with_brute_force) {
    for (uint64_t seed = 0; seed < 600; seed++) {
        int64_t room[SEVERAL_LIMITS + 1];
        draw_small_case(&drawn, seed);
        whole_room(knapsack, room);
        const bt_search search = {.isa = (bt_isa)(seed % 4), .memory_limit = seed % 5 == 0};
        expect_from_every_tuning(best_of_all_selections(knapsack, drawn.stocks, room), search,
                                 seed);
    }
}

TEST(sparse_cases_agree_with_brute_force) {
    for (uint64_t seed = 0; seed < 150; seed++) {
        int64_t room[SEVERAL_LIMITS + 1];
        draw_sparse_case(&drawn, seed, 14, 2 + seed % 11);
        whole_room(knapsack, room);
        const int64_t optimum = best_of_all_selections(knapsack, drawn.stocks, room);
        expect_from_every_tuning(optimum, (bt_search){0}, seed);
    }
}

/* Each limit lets two of its three items in, and the relaxation nearly all. Branching alone would
 * have to try each combination of the limits' answers. */
TEST(cuts_settle_separate_limits_at_once) {
    const size_t limits = SEVERAL_LIMITS;
    const size_t items = 3 * limits;
    draw_dense_case(&drawn, 0, items, limits, 1, 3);
    for (size_t limit = 0; limit < limits; limit++) {
        for (size_t item = 0; item < items; item++)
            drawn.weights[limit * items + item] = item / 3 == limit ? 50 + (int64_t)item % 3 : 0;
        drawn.capacities[limit] = 150;
    }
    const bt_result result = solve(ALL_BRANCHING, (bt_search){0});
    assert_int_equal(result.status, BT_COMPLETE);
    assert_in_range(result.prunes, 0, 200);
}

TEST(many_items_agree_with_a_table) {
    for (uint64_t seed = 0; seed < 30; seed++) {
        const bool counted = seed % 3 == 0;
        const size_t items = 40 + 2 * seed;
        draw_dense_case(&drawn, seed, items, 2 - counted, counted ? 40 : 3 + (int64_t)seed % 5,
                        seed % 2 ? 30 : 300);
        drawn.knapsack.has_max_items = counted;
        drawn.knapsack.max_items = (int64_t)(items / 2 + seed % 7);
        expect_from_every_tuning(best_from_table(knapsack), (bt_search){0}, seed);
    }
}

/* Here the grid has many cells and a real staircase, and the methods share only the root. */
TEST(the_methods_agree_on_wide_weights) {
    for (uint64_t seed = 0; seed < 30; seed++) {
        draw_dense_case(&drawn, seed, 18, 2 + seed % 5, seed % 2 ? 1000 : INT64_C(1) << 50,
                        seed % 2 ? 700 : INT64_C(1) << 50);
        expect_from_every_tuning(solve(ALL_BRANCHING, (bt_search){0}).value, (bt_search){0}, seed);
    }
}

static void expect_same_picks(size_t tuning, bt_search search, const collection *expected) {
    collection found = {0};
    assert_int_equal(solve_into(&found, tuning, search).status, BT_COMPLETE);
    assert_same_collection(&found, expected);
    collection_free(&found);
}

TEST(ties_fall_the_same_way_on_any_threads_and_instruction_set) {
    const size_t tunings[] = {ALL_BRANCHING, LATE_MEETING};
    for (uint64_t seed = 0; seed < 4; seed++) {
        const size_t tuning = tunings[seed % 2];
        collection expected = {0};
        draw_dense_case(&drawn, seed, 50, 4, 30, 8);
        solve_into(&expected, tuning, (bt_search){0});
        FOR_EACH_ISA(isa)
        expect_same_picks(tuning, (bt_search){.isa = isa, .threads = 1 + isa}, &expected);
        collection_free(&expected);
    }
}

TEST(branching_without_memory_takes_the_same_path) {
    collection expected = {0};
    draw_dense_case(&drawn, 1, 26, 10, 1000, 5000);
    const bt_result roomy = solve_into(&expected, ALL_BRANCHING, (bt_search){0});
    for (size_t bytes = 1; bytes < 100000; bytes *= 20) {
        const bt_search search = {.memory_limit = bytes};
        assert_int_equal(solve(ALL_BRANCHING, search).prunes, roomy.prunes);
        expect_same_picks(ALL_BRANCHING, search, &expected);
    }
    collection_free(&expected);
}

TEST(a_stopped_search_brackets_the_optimum) {
    for (uint64_t seed = 0; seed < 4 * TUNING_COUNT; seed++) {
        const size_t tuning = seed % TUNING_COUNT;
        draw_dense_case(&drawn, seed, 36, 3, 1000, 900);
        const bt_result whole = solve(tuning, (bt_search){0});
        for (uint64_t nodes = 1; nodes < whole.nodes / 2; nodes += nodes / 2 + 1) {
            const bt_result part = solve(tuning, (bt_search){.node_limit = nodes});
            assert_int_equal(part.status, BT_OUT_OF_NODES);
            assert_in_range(whole.value, part.value, part.bound);
            assert_true(nodes < 2000 || part.bound < whole.value + whole.value / 20);
        }
    }
}

static void resume_until_done(size_t tuning, uint64_t nodes, const collection *expected) {
    scratch_reset();
    bt_search search = {.checkpoint = scratch_path("saved"), .node_limit = nodes / 8};
    size_t stops = 0;
    for (; solve(tuning, search).status != BT_COMPLETE; stops++)
        search.node_limit += nodes / 8;
    assert_true(stops > 0);
    search.node_limit = 0;
    expect_same_picks(tuning, search, expected);
}

static void merge_shards(size_t tuning, const collection *expected) {
    char folder[4096];
    assert_true(snprintf(folder, sizeof folder, "%s", scratch_reset()) > 0);
    for (unsigned shard = 1; shard <= 3; shard++)
        solve(tuning, (bt_search){.checkpoint = scratch_path((char[]){(char)('0' + shard), 0}),
                                  .shard = shard,
                                  .shards = 3,
                                  .threads = shard,
                                  .memory_limit = (size_t)1 << 6 * shard});
    expect_same_picks(tuning, (bt_search){.merge = folder}, expected);
}

TEST(checkpoints_and_shards_end_on_the_same_answer) {
    const size_t tunings[] = {ALL_BRANCHING, LATE_MEETING};
    for (uint64_t seed = 0; seed < 4; seed++) {
        collection expected = {0};
        draw_dense_case(&drawn, seed, 30, 4, 100000, 100000);
        const bt_result whole = solve_into(&expected, tunings[seed % 2], (bt_search){0});
        resume_until_done(tunings[seed % 2], whole.nodes, &expected);
        merge_shards(tunings[seed % 2], &expected);
        collection_free(&expected);
    }
}

TEST(a_shard_that_is_stopped_early_is_not_finished) {
    draw_dense_case(&drawn, 1, 60, 4, 1000, 1000);
    for (uint64_t nodes = 1; nodes < 2000; nodes *= 3) {
        const bt_search search = {.node_limit = nodes, .shard = 2, .shards = 2};
        assert_int_equal(solve(USUAL, search).status, BT_OUT_OF_NODES);
    }
}

/* 6 and 10 alone never make an odd total, however long a search shaves them. */
TEST(huge_stocks_cost_their_logarithm) {
    for (int64_t stock = 100; stock <= INT64_C(10000000000000000); stock *= 100) {
        const int64_t capacity = 7 * stock + 1;
        drawn.knapsack = (bt_knapsack){
            .item_count = 3,
            .limit_count = 2,
            .weights = (int64_t[]){6, 10, 15, 3, 1, 2},
            .values = (int64_t[]){6, 10, 15},
            .stocks = (int64_t[]){stock, stock, stock},
            .capacities = (int64_t[]){capacity, 2 * stock},
        };
        const bt_result result = solve(USUAL, (bt_search){.node_limit = 100000});
        assert_int_equal(result.status, BT_COMPLETE);
        assert_int_equal(result.value, capacity);
    }
}

TEST(a_total_of_2_to_the_63_is_refused) {
    const int64_t half = INT64_C(1) << 62;
    const bt_knapsack too_rich = {
        .item_count = 2,
        .limit_count = 2,
        .weights = (int64_t[]){1, 2, 2, 1},
        .values = (int64_t[]){half, half},
        .capacities = (int64_t[]){2, 2},
    };
    bt_result result = {0};
    assert_int_equal(bt_several_best(&too_rich, &(bt_search){.goal = BT_BEST}, &result), BT_FAILED);
    assert_non_null(strstr(result.error.message, "2^63"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_cases_agree_with_brute_force),
        cmocka_unit_test(sparse_cases_agree_with_brute_force),
        cmocka_unit_test(cuts_settle_separate_limits_at_once),
        cmocka_unit_test(many_items_agree_with_a_table),
        cmocka_unit_test(the_methods_agree_on_wide_weights),
        cmocka_unit_test(ties_fall_the_same_way_on_any_threads_and_instruction_set),
        cmocka_unit_test(branching_without_memory_takes_the_same_path),
        cmocka_unit_test(a_stopped_search_brackets_the_optimum),
        cmocka_unit_test(checkpoints_and_shards_end_on_the_same_answer),
        cmocka_unit_test(a_shard_that_is_stopped_early_is_not_finished),
        cmocka_unit_test(huge_stocks_cost_their_logarithm),
        cmocka_unit_test(a_total_of_2_to_the_63_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
