/* The searches for one path and for every path, and their prunes, against brute force. */
#include "harness/scratch.h"
#include "harness/test.h"
#include "search/phase.h"
#include "wordpath/path_cases.h"
#include "wordpath/paths/guess.h"

#include <string.h>

enum { LEAST_MEMORY = 64 };

static bt_result solve(path_case *made, bt_search search, collection *found) {
    for (size_t i = 0; i < made->paths.word_count; i++)
        made->words[i].found = false;
    if (found)
        search.output = collect_into(found);
    bt_result result = {0};
    bt_paths_solve(&made->paths, &search, &result);
    assert_int_not_equal(result.status, BT_FAILED);
    return result;
}

static bool go_on(void *context, bt_step step, const bt_choice *path, size_t depth) {
    (void)context, (void)step, (void)path, (void)depth;
    return true;
}

static void expect_listing(path_case *made, bt_search search, const collection *expected) {
    collection found = {0};
    search.goal = BT_ALL;
    solve(made, search, &found);
    assert_same_collection(&found, expected);
    collection_free(&found);
}

static void list_by_brute_force(path_case *made, uint64_t most_each, collection *expected) {
    made->puzzle.every_path = most_each > 1;
    for (size_t i = 0; i < made->paths.word_count; i++)
        brute_force_paths(made, &made->words[i], NULL, 0, most_each, expected);
}

TEST(every_path_is_listed_in_reading_order) {
    uint64_t seed = 1;
    for (unsigned round = 0; round < 300; round++) {
        path_case made;
        path_case_random(&made, &seed, 18, 20);
        collection expected = {0};
        list_by_brute_force(&made, UINT64_MAX, &expected);
        expect_listing(&made, (bt_search){.threads = 1 + round % 3}, &expected);
        expect_listing(&made, (bt_search){.memory_limit = LEAST_MEMORY}, &expected);
        assert_true(solve(&made, (bt_search){.goal = BT_COUNT}, NULL).count == expected.count);
        collection_free(&expected);
        path_case_close(&made);
    }
}

TEST(the_textbook_model_finds_the_first_path_or_all) {
    uint64_t seed = 2;
    for (unsigned round = 0; round < 300; round++) {
        path_case made;
        path_case_random(&made, &seed, 12, 8);
        collection expected = {0};
        list_by_brute_force(&made, round % 2 ? 1 : UINT64_MAX, &expected);
        expect_listing(&made, (bt_search){.observer.on_step = go_on}, &expected);
        collection_free(&expected);
        path_case_close(&made);
    }
}

TEST(one_path_is_found_for_each_word_that_has_any) {
    uint64_t seed = 3;
    for (unsigned round = 0; round < 400; round++) {
        path_case made;
        path_case_random(&made, &seed, 22, 30);
        collection found = {0};
        const size_t memory = round % 8 ? 0 : LEAST_MEMORY;
        solve(&made, (bt_search){.goal = BT_ALL, .threads = 1, .memory_limit = memory}, &found);
        size_t next = 0;
        for (size_t i = 0; i < made.paths.word_count; i++) {
            const bt_word *word = &made.words[i];
            assert_int_equal(word->found, brute_force_paths(&made, word, NULL, 0, 1, NULL));
            if (word->found)
                assert_is_path(&made, word, collected(&found, next++));
        }
        assert_int_equal(found.count, next);
        expect_listing(&made, (bt_search){.threads = 3, .memory_limit = memory}, &found);
        collection_free(&found);
        path_case_close(&made);
    }
}

typedef struct trial {
    uint64_t seed;
    size_t doomed, spared, ruled_out, guessed;
} trial;

static void wander(bt_trail *trail, uint64_t *seed) {
    const uint64_t wanted = bt_random_below(seed, trail->letter_count);
    for (int tries = 0; tries < 200 && trail->length < wanted && !bt_trail_is_whole(trail); tries++)
        if (trail->length == 0)
            bt_trail_push(trail, (uint32_t)bt_random_below(seed, trail->grid.places));
        else
            bt_trail_step(trail, bt_random_below(seed, trail->grid.step_count));
}

static void check_candidates(const path_case *made, const bt_word *word, bt_trail *trail,
                             bt_judge *judge, trial *tally) {
    bt_trail_find_starts(trail, judge->worker);
    bt_candidates table;
    bt_guesser guesser = {.table = &table, .judge = judge};
    const size_t most = bt_most_candidates(&made->grid, word->length, SIZE_MAX);
    if (!bt_candidates_find(&table, trail, most, judge)) {
        assert_int_equal(brute_force_paths(made, word, NULL, 0, 1, NULL), 0);
        tally->ruled_out++;
    } else if (bt_guess(&guesser, 500, trail->places)) {
        assert_int_equal(brute_force_paths(made, word, trail->places, word->length, 1, NULL), 1);
        tally->guessed++;
    }
    bt_guesser_free(&guesser);
    bt_candidates_free(&table);
}

/* The search calls on the prunes only when it stalls; here they see all kinds of beginnings. */
static void judge_random_trails(void *context, bt_worker *worker) {
    trial *tally = context;
    path_case made;
    path_case_random(&made, &tally->seed, 20, 24);
    bt_planes planes;
    const size_t memory = bt_random_below(&tally->seed, 4) ? SIZE_MAX : LEAST_MEMORY;
    require(bt_planes_build(&planes, &made.grid, made.words, made.paths.word_count, true, memory,
                            worker));
    bt_judge judge = {.planes = &planes, .worker = worker, .memory = SIZE_MAX / 2};
    bt_trail trail = {.planes = &planes};
    for (size_t i = 0; i < made.paths.word_count; i++) {
        const bt_word *word = &made.words[i];
        require(bt_trail_begin(&trail, word->letters, word->length));
        check_candidates(&made, word, &trail, &judge, tally);
        wander(&trail, &tally->seed);
        bt_judge_trail(&judge, &trail);
        if (trail.doomed != BT_NOT_DOOMED)
            assert_int_equal(brute_force_paths(&made, word, trail.places, trail.doomed, 1, NULL),
                             0);
        tally->doomed += trail.doomed != BT_NOT_DOOMED;
        tally->spared += trail.doomed == BT_NOT_DOOMED;
        while (trail.length > 0)
            bt_trail_pop(&trail);
    }
    bt_trail_free(&trail);
    bt_judge_free(&judge);
    bt_planes_free(&planes);
    path_case_close(&made);
}

TEST(no_beginning_that_can_be_finished_is_pruned) {
    trial tally = {.seed = 4};
    for (int round = 0; round < 4000; round++)
        assert_int_equal(bt_run_task(judge_random_trails, &tally, &(bt_search){0}, &(bt_result){0}),
                         BT_COMPLETE);
    assert_true(tally.doomed > 2000 && tally.spared > 2000);
    assert_true(tally.ruled_out > 1000 && tally.guessed > 1000);
}

TEST(shards_hold_each_path_once) {
    uint64_t seed = 5;
    for (unsigned round = 0; round < 40; round++) {
        path_case made;
        path_case_random(&made, &seed, 16, 10);
        collection expected = {0};
        list_by_brute_force(&made, round % 4 ? UINT64_MAX : 1, &expected);
        collection found = {0};
        const unsigned shards = (const unsigned[]){1, 7, 40}[round % 3];
        for (unsigned shard = 1; shard <= shards; shard++) {
            for (bt_word *word = made.words; word < made.words + made.paths.word_count; word++)
                word->absent = shard % 3 == 0 && !brute_force_paths(&made, word, NULL, 0, 1, NULL);
            const size_t memory = shard % 2 ? 0 : LEAST_MEMORY;
            solve(&made,
                  (bt_search){
                      .goal = BT_ALL, .shard = shard, .shards = shards, .memory_limit = memory},
                  &found);
        }
        collection_sort(&found);
        collection_sort(&expected);
        assert_int_equal(found.count, expected.count);
        if (made.puzzle.every_path)
            assert_same_collection(&found, &expected);
        collection_free(&found);
        collection_free(&expected);
        path_case_close(&made);
    }
}

TEST(a_count_resumes_wherever_it_stopped) {
    path_case made;
    path_case_open(&made, "aaaaaaaaaaaabaaaaaaa", 5, BT_MOVES_4);
    path_case_add_word(&made, "aaaaaaaaaabaaaaaaaaa");
    path_case_add_word(&made, "aaaaaaaaaaaaaaaaaaaa");
    path_case_add_word(&made, "aaaaaaab");
    collection expected = {0};
    list_by_brute_force(&made, UINT64_MAX, &expected);
    scratch_reset();
    bt_search search = {.goal = BT_COUNT, .checkpoint = scratch_path("count"), .node_limit = 4000};
    bt_result result = {.status = BT_OUT_OF_NODES};
    unsigned runs = 0;
    for (; result.status != BT_COMPLETE; runs++) {
        search.threads = 1 + runs % 3;
        search.memory_limit = runs % 2 ? 0 : LEAST_MEMORY;
        search.node_limit += 500;
        result = solve(&made, search, NULL);
    }
    assert_true(runs > 3 && result.count == expected.count);
    collection_free(&expected);
    path_case_close(&made);
}

/* With memory, a survey rules out the words that need two b's. Without, the search goes in. */
TEST(a_count_resumes_with_another_memory_limit) {
    enum { SIDE = 10, ABSENT_WORDS = 16, PATHS = 4 };
    char cells[SIDE * SIDE];
    memset(cells, 'a', sizeof cells);
    cells[SIDE + 1] = 'b';
    static const char endings[] = "aaaaaaaaaaaaaaaa";
    bt_buffer words = {0};
    for (int i = 0; i < ABSENT_WORDS; i++)
        bt_buffer_printf(&words, "bab%.*s\n", i, endings);
    bt_buffer_printf(&words, "ba\n");
    const bt_wordpath puzzle = {
        .grid = {.rows = SIDE, .columns = SIDE, .text = cells},
        .dictionaries = &(bt_dictionary){.text = {.data = words.data, .size = words.size}},
        .dictionary_count = 1,
        .every_path = true,
    };
    for (uint64_t nodes = 1;; nodes += 7) {
        scratch_reset();
        const bt_search ample = {.goal = BT_COUNT, .checkpoint = scratch_path("count")};
        bt_search scarce = ample;
        scarce.memory_limit = LEAST_MEMORY;
        scarce.node_limit = nodes;
        bt_result result;
        const bt_status first_run = bt_wordpath_solve(&puzzle, &scarce, NULL, &result);
        assert_int_equal(bt_wordpath_solve(&puzzle, &ample, NULL, &result), BT_COMPLETE);
        assert_int_equal(result.count, PATHS);
        if (first_run == BT_COMPLETE)
            break;
        assert_int_equal(first_run, BT_OUT_OF_NODES);
    }
    bt_buffer_free(&words);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_path_is_listed_in_reading_order),
        cmocka_unit_test(the_textbook_model_finds_the_first_path_or_all),
        cmocka_unit_test(one_path_is_found_for_each_word_that_has_any),
        cmocka_unit_test(no_beginning_that_can_be_finished_is_pruned),
        cmocka_unit_test(shards_hold_each_path_once),
        cmocka_unit_test(a_count_resumes_wherever_it_stopped),
        cmocka_unit_test(a_count_resumes_with_another_memory_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
