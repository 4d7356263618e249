/* The engine against plain recursion, on trees of many shapes and 1 to 8 threads. */
#include "harness/test.h"
#include "search/tree.h"

#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

enum { SAMPLES = 40, MOST_THREADS = 8 };

static unsigned threads_for(uint64_t sample) {
    return 1 + (unsigned)((sample + sample / MOST_THREADS) % MOST_THREADS);
}

static void expect_solutions(const tree *shape, bt_search search, const collection *expected) {
    collection found = {0};
    bt_result result;
    search.output = collect_into(&found);
    assert_int_equal(bt_run(&tree_problem, shape, &search, &result), BT_COMPLETE);
    assert_same_collection(&found, expected);
    assert_int_equal(result.count, expected->count);
    collection_free(&found);
}

TEST(lists_and_counts_as_recursion_does) {
    unsigned most_threads_seen = 0;
    for (uint64_t sample = 0; sample < SAMPLES; sample++) {
        const tree shape = tree_sample(sample);
        const unsigned threads = threads_for(sample);
        collection all = tree_solutions(&shape);
        expect_solutions(&shape, (bt_search){.goal = BT_ALL, .threads = threads}, &all);

        bt_result result;
        const bt_search counting = {.goal = BT_COUNT, .threads = threads};
        assert_int_equal(bt_run(&tree_problem, &shape, &counting, &result), BT_COMPLETE);
        assert_int_equal(result.count, all.count);
        most_threads_seen = BT_MAX(most_threads_seen, result.threads);

        const uint64_t limit = all.count / 2 + 1;
        all.count = BT_MIN(all.count, limit);
        expect_solutions(&shape, (bt_search){.goal = BT_ALL, .limit = limit, .threads = threads},
                         &all);
        all.count = BT_MIN(all.count, 1);
        expect_solutions(&shape, (bt_search){.goal = BT_FIRST, .threads = threads}, &all);
        collection_free(&all);
    }
    assert_int_equal(most_threads_seen, MOST_THREADS);
}

TEST(ties_for_best_go_to_the_earlier) {
    for (uint64_t sample = 0; sample < SAMPLES; sample++) {
        tree shape = tree_sample(sample);
        shape.kernel_depth = 0;
        collection all = tree_solutions(&shape);
        for (uint64_t places = 1; places < 100; places *= 30) {
            collection best = tree_best(&all, places);
            const bt_search search = {
                .goal = BT_BEST, .limit = places, .threads = threads_for(sample)};
            expect_solutions(&shape, search, &best);
            collection_free(&best);
        }
        collection_free(&all);
    }
}

/* Keeps only the start of each solution, and notes how far the workers ran ahead of it. */
typedef struct slow_reader {
    collection starts;
    atomic_size_t formatted;
    size_t furthest_ahead;
} slow_reader;

static void format_slowly(void *context, bt_bytes solution, bt_buffer *text) {
    slow_reader *reader = context;
    reader->formatted++;
    for (int copy = 0; copy < 2; copy++)
        bt_buffer_append(text, solution.data, solution.size);
}

static bool read_slowly(void *context, bt_bytes text) {
    slow_reader *reader = context;
    if (reader->starts.count % 2000 == 100)
        usleep(10000);
    collection_add(&reader->starts, (bt_bytes){text.data, sizeof(tree_solution)});
    const size_t ahead = (reader->formatted - reader->starts.count) * text.size;
    reader->furthest_ahead = BT_MAX(reader->furthest_ahead, ahead);
    return true;
}

TEST(a_slow_reader_holds_the_workers_back) {
    for (uint64_t kernel_depth = 0; kernel_depth < 2; kernel_depth++) {
        tree shape = {.seed = 1, .height = 8, .width = 7, .rarity = 1};
        collection all = tree_solutions(&shape);
        shape.kernel_depth = kernel_depth;
        shape.padding = 4001;
        slow_reader reader = {0};
        const bt_search search = {
            .goal = BT_ALL,
            .threads = 4,
            .output = {.receive = read_slowly, .format = format_slowly, .context = &reader}};
        bt_result result;
        assert_int_equal(bt_run(&tree_problem, &shape, &search, &result), BT_COMPLETE);
        assert_same_collection(&reader.starts, &all);
        assert_true(all.count * 2 * shape.padding > 100 << 20);
        assert_true(reader.furthest_ahead < 48 << 20);
        collection_free(&reader.starts);
        collection_free(&all);
    }
}

TEST(depth_is_bounded_only_by_memory) {
    for (uint64_t toll = 0; toll <= 5000; toll += 5000) {
        const tree shape = {.height = 300000, .width = 1, .spine = 1, .rarity = 1, .toll = toll};
        bt_result result;
        bt_run(&tree_problem, &shape, &(bt_search){.goal = BT_COUNT, .threads = 2}, &result);
        assert_int_equal(result.count, shape.height + 1);
    }
}

static const tree endless = {.seed = 1, .height = 60, .width = 9, .rarity = 50};

TEST(a_node_limit_is_repeatable_on_one_thread) {
    collection found[2] = {0};
    for (int i = 0; i < 2; i++) {
        const bt_search search = {
            .goal = BT_ALL, .threads = 1, .node_limit = 5000, .output = collect_into(&found[i])};
        bt_result result;
        assert_int_equal(bt_run(&tree_problem, &endless, &search, &result), BT_OUT_OF_NODES);
        assert_in_range(result.nodes, 5000, 5005);
    }
    assert_true(found[0].count > 0);
    assert_same_collection(&found[0], &found[1]);
    collection_free(&found[0]);
    collection_free(&found[1]);
}

TEST(deadlines_and_interrupts_stop_an_endless_search) {
    bt_result result;
    tree in_kernel = endless;
    in_kernel.kernel_depth = 1;
    bt_search search = {.goal = BT_COUNT, .threads = 3, .deadline = bt_now() + 0.02};
    assert_int_equal(bt_run(&tree_problem, &in_kernel, &search, &result), BT_OUT_OF_TIME);

    const int raised = 1;
    search = (bt_search){.goal = BT_BEST, .interrupt = &raised};
    assert_int_equal(bt_run(&tree_problem, &endless, &search, &result), BT_INTERRUPTED);
    assert_true(result.bound == INT64_MAX);
}

static void count_too_many(void *state, bt_worker *worker) {
    (void)state;
    bt_add_count(worker, ~(bt_count)0);
    bt_add_count(worker, 1);
}

TEST(a_count_never_wraps) {
    const bt_problem problem = {.kernel = count_too_many};
    bt_result result;
    assert_int_equal(bt_run(&problem, NULL, &(bt_search){.goal = BT_COUNT}, &result), BT_FAILED);
    assert_non_null(strstr(result.error.message, "128 bits"));
}

TEST(misuse_is_refused) {
    const bt_search searches[] = {
        {.goal = BT_ALL, .checkpoint = "x"},
        {.goal = BT_COUNT, .shard = 3, .shards = 2},
        {.goal = BT_COUNT, .merge = "x", .shard = 1, .shards = 2},
    };
    bt_result result;
    for (size_t i = 0; i < BT_LENGTH(searches); i++)
        assert_int_equal(bt_run(&tree_problem, &endless, &searches[i], &result), BT_FAILED);
}

static void fail_and_poll(void *state, bt_worker *worker) {
    bool *went_on = *(bool **)state;
    bt_fail(worker, "failed");
    *went_on = bt_continue(worker, 0) || bt_continue(worker, 1);
}

TEST(a_stopped_kernel_is_refused_any_amount_of_work) {
    bool went_on = true;
    const bool *input = &went_on;
    const bt_problem problem = {.kernel = fail_and_poll, .input_size = sizeof input};
    bt_result result;
    assert_int_equal(bt_run(&problem, &input, &(bt_search){0}, &result), BT_FAILED);
    assert_false(went_on);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lists_and_counts_as_recursion_does),
        cmocka_unit_test(ties_for_best_go_to_the_earlier),
        cmocka_unit_test(a_slow_reader_holds_the_workers_back),
        cmocka_unit_test(depth_is_bounded_only_by_memory),
        cmocka_unit_test(a_node_limit_is_repeatable_on_one_thread),
        cmocka_unit_test(deadlines_and_interrupts_stop_an_endless_search),
        cmocka_unit_test(a_count_never_wraps),
        cmocka_unit_test(misuse_is_refused),
        cmocka_unit_test(a_stopped_kernel_is_refused_any_amount_of_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
