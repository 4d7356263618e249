/* The counter as callers see it: its answers, its limits, and long runs. */
#include "harness/scratch.h"
#include "harness/test.h"
#include "queens/count/count.h"

#include <stdio.h>
#include <string.h>

/* OEIS A000170 and A002562, from size 0. */
static const uint64_t ALL[] = {1,   1,   0,    0,     2,     10,     4,       40,       92,
                               352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512, 95815104};
static const uint64_t UNIQUE[] = {1,  1,  0,   0,    1,    2,     1,      6,       12,
                                  46, 92, 341, 1787, 9233, 45752, 285053, 1846955, 11977939};

static uint64_t count_of(unsigned size, bool unique, bt_search search) {
    bt_result result;
    assert_int_equal(bt_queens_count(size, unique, &search, &result), BT_COMPLETE);
    return (uint64_t)result.count;
}

static void expect_refusal(unsigned size, bool unique, bt_search search, const char *fragment) {
    bt_result result;
    assert_int_equal(bt_queens_count(size, unique, &search, &result), BT_FAILED);
    assert_non_null(strstr(result.error.message, fragment));
}

TEST(counts_are_the_known_ones) {
    FOR_EACH_ISA(isa) {
        for (unsigned size = 1; size <= 15; size++) {
            const bt_search search = {.isa = isa, .threads = 1 + size % 4};
            assert_int_equal(count_of(size, false, search), ALL[size]);
            assert_int_equal(count_of(size, true, search), UNIQUE[size]);
        }
    }
    assert_int_equal(count_of(16, false, (bt_search){.threads = 3}), ALL[16]);
    assert_int_equal(count_of(17, true, (bt_search){.threads = 2}), UNIQUE[17]);
}

TEST(what_cannot_be_counted_is_refused) {
    expect_refusal(0, false, (bt_search){0}, "from 1 to 30");
    expect_refusal(31, false, (bt_search){0}, "from 1 to 30");
    expect_refusal(30, false, (bt_search){.memory_limit = 64 << 10}, "memory limit of at least");
    expect_refusal(8, true, (bt_search){.shard = 1, .shards = 2}, "merge");
}

TEST(a_tight_memory_limit_runs_fewer_threads) {
    const bt_search search = {.threads = 8, .memory_limit = 512 << 10};
    bt_result result;
    assert_int_equal(bt_queens_count(16, false, &search, &result), BT_COMPLETE);
    assert_int_equal(result.count, ALL[16]);
    assert_int_equal(result.threads, 1);
}

TEST(small_boards_run_in_the_smallest_memory_limit) {
    for (unsigned size = 1; size <= 13; size++) {
        const bt_search search = {.threads = 2, .memory_limit = 64 << 10};
        assert_int_equal(count_of(size, false, search), ALL[size]);
        assert_int_equal(count_of(size, true, search), UNIQUE[size]);
    }
}

TEST(large_counts_stop_at_their_limits) {
    for (unsigned size = 23; size <= 30; size++) {
        const size_t memory = size % 4 < 2 ? 16 << 20 : 640 << 10;
        const bt_search search = {.threads = 1, .node_limit = 100000, .memory_limit = memory};
        bt_result result;
        assert_int_equal(bt_queens_count(size, size % 3 == 0, &search, &result), BT_OUT_OF_NODES);
    }
}

TEST(shards_add_up) {
    static const unsigned splits[][2] = {{1, 3}, {5, 7}, {8, 300}, {12, 7}, {13, 40}};
    for (size_t i = 0; i < sizeof splits / sizeof *splits; i++) {
        const unsigned size = splits[i][0];
        bt_search search = {.threads = 1, .shards = splits[i][1]};
        uint64_t sum = 0;
        for (search.shard = 1; search.shard <= search.shards; search.shard++)
            sum += count_of(size, false, search);
        assert_int_equal(sum, ALL[size]);
    }
}

TEST(shards_of_a_unique_count_merge) {
    const char *folder = scratch_reset();
    for (unsigned shard = 1; shard <= 7; shard++) {
        char name[16];
        (void)snprintf(name, sizeof name, "%u", shard);
        const bt_search search = {.shard = shard, .shards = 7, .checkpoint = scratch_path(name)};
        count_of(13, true, search);
    }
    assert_int_equal(count_of(13, true, (bt_search){.merge = folder}), UNIQUE[13]);
    expect_refusal(13, false, (bt_search){.merge = folder}, "another problem");
}

TEST(a_count_resumes_with_other_settings) {
    uint64_t seed = 1;
    for (unsigned size = 14; size <= 15; size++) {
        scratch_reset();
        bt_result result;
        unsigned runs = 0;
        do {
            runs++;
            const bt_search search = {
                .checkpoint = scratch_path("count"),
                .node_limit = 5000 * runs,
                .threads = 1 + runs % 3,
                .isa = (bt_isa)bt_random_below(&seed, 4),
                .memory_limit = runs % 2 ? 256 << 10 : 0,
            };
            bt_queens_count(size, true, &search, &result);
        } while (result.status == BT_OUT_OF_NODES);
        assert_int_equal(result.status, BT_COMPLETE);
        assert_int_equal(result.count, UNIQUE[size]);
        assert_true(runs > 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_are_the_known_ones),
        cmocka_unit_test(what_cannot_be_counted_is_refused),
        cmocka_unit_test(a_tight_memory_limit_runs_fewer_threads),
        cmocka_unit_test(small_boards_run_in_the_smallest_memory_limit),
        cmocka_unit_test(large_counts_stop_at_their_limits),
        cmocka_unit_test(shards_add_up),
        cmocka_unit_test(shards_of_a_unique_count_merge),
        cmocka_unit_test(a_count_resumes_with_other_settings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
