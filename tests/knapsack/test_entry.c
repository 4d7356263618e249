/* What the entry point promises for every method: refusals, checks, stops, checkpoints and traces.
 */
#include "knapsack/oracle.h"

#include "harness/scratch.h"
#include "harness/test.h"
#include "knapsack/outlet.h"

#include <string.h>

static sample made;

typedef enum kind { ONE_LIMIT, TWO_LIMITS, FILLING, TARGET, KINDS } kind;

static const bt_search QUESTIONS[] = {
    {.goal = BT_BEST, .threads = 1},
    {.goal = BT_BEST, .limit = 9, .threads = 1},
    {.goal = BT_ALL, .limit = 50, .threads = 1},
    {.goal = BT_COUNT, .threads = 1},
};

static void draw(kind which, size_t items, int64_t largest) {
    uint64_t seed = which;
    sample_start(&made, items, which == TWO_LIMITS ? 2 : 1);
    for (size_t i = 0; i < made.knapsack.limit_count * items; i++) {
        made.weights[i] = bt_random_between(&seed, 1, largest);
        made.values[i % items] += made.weights[i] + largest / 10;
    }
    made.capacities[0] = made.capacities[1] = made.knapsack.target = (int64_t)items * largest / 5;
    made.knapsack.has_target = which == TARGET;
    made.knapsack.tolerance = 3;
    made.knapsack.has_max_items = which == FILLING;
    made.knapsack.max_items = (int64_t)items / 3;
    made.knapsack.values = which == FILLING ? NULL : made.values;
}

static bt_result solve(bt_search search, collection *found) {
    search.output = collect_into(found);
    bt_result result;
    bt_knapsack_solve(&made.knapsack, &search, &result);
    return result;
}

static void assert_refused(bt_search search, const char *cause) {
    bt_result result;
    assert_int_equal(bt_knapsack_solve(&made.knapsack, &search, &result), BT_FAILED);
    assert_non_null(strstr(result.error.message, cause));
}

static void assert_refused_with(kind which, int64_t *number, int64_t wrong, const char *cause) {
    draw(which, 6, 100);
    *number = wrong;
    assert_refused(QUESTIONS[0], cause);
}

TEST(bad_questions_are_refused) {
    assert_refused_with(ONE_LIMIT, &made.weights[1], -1, "item 2 has a negative weight");
    assert_refused_with(ONE_LIMIT, &made.stocks[2], -1, "item 3 has a negative quantity");
    assert_refused_with(TWO_LIMITS, &made.capacities[1], -1, "capacity cannot be negative");
    assert_refused_with(FILLING, &made.knapsack.max_items, -1, "cannot be negative");
    assert_refused_with(TARGET, &made.knapsack.tolerance, -1, "tolerance cannot be negative");
    assert_refused_with(ONE_LIMIT, &made.values[0], INT64_MAX, "values add up to 2^63");

    draw(ONE_LIMIT, 6, 100);
    assert_refused((bt_search){.goal = BT_ALL, .shard = 1, .shards = 2}, "only the one best");
    made.weights[3] = 0;
    made.stocks[3] = BT_KNAPSACK_UNBOUNDED;
    assert_refused(QUESTIONS[0], "item 4 is unbounded and weighs nothing");
    made.knapsack.has_target = true;
    assert_refused(QUESTIONS[3], "the matches may never end");
    made.knapsack.item_count = BT_KNAPSACK_MAX_ITEMS + 1;
    assert_refused(QUESTIONS[0], "the limit is");
}

TEST(a_wrong_answer_is_never_handed_over) {
    const bt_pick answers[][2] = {
        {{0, 1}, {1, 1}}, /* right */
        {{1, 1}, {0, 1}}, {{0, 1}, {0, 1}}, {{0, 1}, {4, 1}}, {{0, 2}, {1, 1}},
        {{0, 1}, {1, 0}}, {{0, 1}, {2, 1}}, {{0, 1}, {3, 1}},
    };
    const bt_knapsack bag = {.item_count = 4,
                             .limit_count = 1,
                             .weights = (int64_t[]){1, 2, 5, 1},
                             .capacities = (int64_t[]){5}};
    bt_question question;
    bt_result result = {0};
    require(bt_question_pose(&question, &bag, &QUESTIONS[2], &result));
    for (size_t i = 0; i < BT_LENGTH(answers); i++) {
        collection found = {0};
        bt_outlet outlet = {.question = &question, .output = collect_into(&found), .least = 3};
        bt_outlet_hand_over(&outlet, (bt_bytes){answers[i], sizeof answers[i]}, &result);
        assert_int_equal(found.count, i == 0);
        assert_int_equal(outlet.found_fault, i != 0);
        collection_free(&found);
    }
    bt_question_free(&question);
}

static void check_stopped(bt_search search, const bt_result *whole, const collection *all) {
    collection found = {0};
    const bt_result result = solve(search, &found);
    if (result.status == BT_COMPLETE) {
        assert_same_collection(&found, all);
        assert_true(result.count == whole->count);
    } else {
        assert_int_equal(result.status, search.interrupt    ? BT_INTERRUPTED
                                        : search.node_limit ? BT_OUT_OF_NODES
                                                            : BT_OUT_OF_TIME);
        assert_true(result.count <= whole->count);
    }
    assert_true(search.goal == BT_COUNT || result.count == found.count);
    assert_true(search.goal != BT_BEST || made.knapsack.has_target || found.count > 0);
    assert_true(result.value <= whole->value && whole->value <= result.bound);
    assert_true(result.bound < INT64_MAX);
    collection_free(&found);
}

TEST(a_stopped_search_gives_its_best_and_a_true_bound) {
    static const int raised = 1;
    for (kind which = 0; which < KINDS; which++) {
        draw(which, which == TWO_LIMITS ? 12 : 20, 3000);
        for (size_t i = 0; i < BT_LENGTH(QUESTIONS); i++) {
            collection all = {0};
            bt_search search = QUESTIONS[i];
            const bt_result whole = solve(search, &all);
            assert_int_equal(whole.status, BT_COMPLETE);
            for (search.node_limit = 1; search.node_limit < whole.nodes;
                 search.node_limit += 1 + search.node_limit / 4)
                check_stopped(search, &whole, &all);
            search.node_limit = 0;
            search.deadline = bt_now();
            check_stopped(search, &whole, &all);
            search.interrupt = &raised;
            check_stopped(search, &whole, &all);
            collection_free(&all);
        }
    }
}

enum { LARGE = 1 << 19 };

/* Each item weighs 1 to 1000 under each limit. */
static bt_knapsack draw_large(size_t limits) {
    static const int64_t capacities[] = {125 * (int64_t)LARGE, 100 * (int64_t)LARGE};
    static int64_t numbers[3 * LARGE];
    uint64_t seed = limits;
    for (size_t i = 0; i < BT_LENGTH(numbers); i++)
        numbers[i] = bt_random_between(&seed, 1, 1000);
    return (bt_knapsack){.item_count = LARGE / limits,
                         .limit_count = limits,
                         .values = numbers,
                         .weights = numbers + LARGE,
                         .capacities = capacities};
}

/* Returns the result of a search that hands over one selection, which has the result's value. */
static bt_result stop_large(const bt_knapsack *bag, uint64_t places, uint64_t nodes) {
    collection found = {0};
    const bt_search search = {.goal = BT_BEST,
                              .limit = places,
                              .output = collect_into(&found),
                              .threads = 1,
                              .deadline = bt_now() + 1e6,
                              .node_limit = nodes};
    bt_result result;
    assert_int_equal(bt_knapsack_solve(bag, &search, &result), BT_OUT_OF_NODES);
    require(found.count == 1 && result.count == 1);
    assert_int_equal(bt_picks_total(collected(&found, 0), bag->values), result.value);
    collection_free(&found);
    return result;
}

TEST(the_check_of_a_large_input_can_stop) {
    const bt_knapsack bag = draw_large(1);
    for (uint64_t nodes = 1; nodes < 4 * (uint64_t)LARGE; nodes += LARGE) {
        const bt_result result = stop_large(&bag, 1, nodes);
        assert_true(result.value == 0 && result.bound == INT64_MAX);
    }
}

TEST(a_large_search_soon_has_a_good_selection) {
    for (size_t limits = 1; limits <= 2; limits++) {
        const bt_knapsack bag = draw_large(limits);
        bt_result optimum;
        bt_knapsack_solve(&bag, &(bt_search){.goal = BT_BEST, .threads = 1}, &optimum);
        for (uint64_t places = 1; places <= 2; places++) {
            const bt_result result = stop_large(&bag, places, 8 * (uint64_t)LARGE);
            assert_in_range(optimum.value, result.value, result.bound);
            assert_true(result.bound - result.value < optimum.value / 50);
        }
    }
}

static bool take_two(void *calls, bt_bytes picks) {
    (void)picks;
    return ++*(int *)calls < 2;
}

TEST(the_caller_can_end_a_search) {
    for (kind which = 0; which < KINDS; which++) {
        draw(which, 12, 100);
        int calls = 0;
        bt_search search = QUESTIONS[1];
        search.output = (bt_output){.receive = take_two, .context = &calls};
        assert_true(solve_fully(&made.knapsack, search, NULL).count == 2);
        assert_int_equal(calls, 2);
    }
}

static void assert_gives(bt_search search, const collection *expected) {
    collection found = {0};
    solve_fully(&made.knapsack, search, &found);
    assert_same_collection(&found, expected);
    collection_free(&found);
}

TEST(resumed_and_merged_searches_give_the_same_answer) {
    for (kind which = 0; which < KINDS; which++) {
        draw(which, 20, 30000);
        collection best = {0};
        bt_search search = QUESTIONS[0];
        const bt_result whole = solve_fully(&made.knapsack, search, &best);

        scratch_reset();
        search.checkpoint = scratch_path("saved");
        search.node_limit = whole.nodes / 2;
        check_stopped(search, &whole, &best);
        search.node_limit = 0;
        assert_gives(search, &best);
        search.node_limit = which == TWO_LIMITS ? 0 : 1; /* a finished one is not searched again */
        assert_gives(search, &best);
        search.node_limit = 0;
        made.weights[0]++;
        assert_refused(search, "for another problem");
        made.weights[0]--;

        scratch_reset();
        for (search.shards = 3, search.shard = 1; search.shard <= 3; search.shard++) {
            search.checkpoint = scratch_path((char[]){(char)('0' + search.shard), 0});
            solve_fully(&made.knapsack, search, NULL);
        }
        assert_gives((bt_search){.goal = BT_BEST, .merge = scratch_path("")}, &best);
        collection_free(&best);
    }
}

static bool count_step(void *steps, bt_step step, const bt_choice *path, size_t depth) {
    (void)step;
    (void)path;
    *(size_t *)steps += depth > 0;
    return true;
}

TEST(the_textbook_search_agrees) {
    for (kind which = 0; which < KINDS; which++) {
        draw(which, 9, 20);
        made.stocks[2] = 3;
        for (size_t i = 0; i < BT_LENGTH(QUESTIONS); i++) {
            size_t steps = 0;
            bt_search search = QUESTIONS[i];
            const bt_result fast = solve_fully(&made.knapsack, search, NULL);
            search.observer = (bt_observer){.on_step = count_step, .context = &steps};
            const bt_result traced = solve_fully(&made.knapsack, search, NULL);
            assert_true(steps > 0 && traced.count == fast.count && traced.value == fast.value);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_questions_are_refused),
        cmocka_unit_test(a_wrong_answer_is_never_handed_over),
        cmocka_unit_test(a_stopped_search_gives_its_best_and_a_true_bound),
        cmocka_unit_test(the_check_of_a_large_input_can_stop),
        cmocka_unit_test(a_large_search_soon_has_a_good_selection),
        cmocka_unit_test(the_caller_can_end_a_search),
        cmocka_unit_test(resumed_and_merged_searches_give_the_same_answer),
        cmocka_unit_test(the_textbook_search_agrees),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
