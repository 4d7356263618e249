/* Boards with given queens and blocked squares. */
#include "harness/scratch.h"
#include "harness/test.h"
#include "queens/complete/lines.h"
#include "queens/methods.h"
#include "queens/model.h"

#include <string.h>

static uint64_t count_of(const bt_queens *board, bt_search search) {
    bt_result result;
    search.goal = BT_COUNT;
    assert_int_equal(bt_queens_solve(board, &search, &result), BT_COMPLETE);
    return (uint64_t)result.count;
}

static void expect_same_set(collection *found, collection *expected) {
    collection_sort(found);
    collection_sort(expected);
    assert_same_collection(found, expected);
    collection_free(found);
}

/* The same order on each instruction set and thread count, and the one answer comes first in it. */
static collection steady_listing(const bt_queens *board) {
    collection listed = solver_solutions(board, (bt_search){.goal = BT_ALL, .threads = 1});
    FOR_EACH_ISA(isa) {
        collection again =
            solver_solutions(board, (bt_search){.goal = BT_ALL, .isa = isa, .threads = 4});
        assert_same_collection(&again, &listed);
        collection_free(&again);
        assert_int_equal(count_of(board, (bt_search){.isa = isa}), listed.count);
    }
    collection one = solver_solutions(board, (bt_search){.goal = BT_FIRST});
    assert_int_equal(one.count, listed.count > 0);
    if (one.count > 0)
        assert_memory_equal(one.bytes.data, listed.bytes.data, one.bytes.size);
    collection_free(&one);
    return listed;
}

/* The search for large boards, on one that would not go to it. */
static collection large_board_solutions(const bt_queens *board) {
    static const uint32_t starts[BT_QUEENS_MAX_SMALL];
    const bt_completion input = {.board = board, .start = {starts, starts}};
    collection found = {0};
    const bt_search search = {.goal = BT_ALL, .output = collect_into(&found)};
    bt_result result;
    assert_int_equal(bt_run(bt_large_board_problem(), &input, &search, &result), BT_COMPLETE);
    return found;
}

/* The given queens fall anywhere, so they often clash or stand on a blocked square. */
TEST(small_boards_agree_with_brute_force) {
    uint64_t seed = 1;
    size_t solvable = 0;
    for (int trial = 0; trial < 500; trial++) {
        const uint32_t size = (uint32_t)bt_random_between(&seed, 1, 9);
        random_board random = random_board_new(size, (unsigned)bt_random_below(&seed, 40), &seed);
        for (uint64_t queens = bt_random_below(&seed, 3); queens > 0; queens--) {
            const uint64_t row = bt_random_below(&seed, size);
            random.given[row] = (uint32_t)bt_random_below(&seed, size);
        }
        collection expected = model_solutions(&random.board);
        solvable += expected.count > 0;

        collection found = {0};
        bt_result result;
        bt_queens_textbook(&random.board,
                           &(bt_search){.goal = BT_ALL, .output = collect_into(&found)}, &result);
        expect_same_set(&found, &expected);
        found = steady_listing(&random.board);
        expect_same_set(&found, &expected);
        if (expected.count > 0) {
            found = large_board_solutions(&random.board);
            expect_same_set(&found, &expected);
        }
        collection_free(&expected);
        random_board_free(&random);
    }
    assert_in_range(solvable, 100, 400);
}

/* Gives all but about `missing` queens of some solution. */
static void give_most_of_a_solution(random_board *random, unsigned missing, uint64_t *seed) {
    const uint32_t size = random->board.size;
    collection one = solver_solutions(&random->board, (bt_search){.node_limit = 10000000});
    require(one.count == 1);
    memcpy(random->given, one.bytes.data, one.bytes.size);
    for (unsigned i = 0; i < missing; i++)
        random->given[bt_random_below(seed, size)] = BT_NO_QUEEN;
    collection_free(&one);
}

TEST(wide_boards_agree_with_brute_force) {
    static const uint32_t sizes[] = {31, 32, 33, 47, 63, 64, 65, 66, 100, 128, 129};
    uint64_t seed = 2;
    size_t solutions = 0;
    for (size_t i = 0; i < 2 * BT_LENGTH(sizes); i++) {
        random_board random = random_board_new(sizes[i / 2], 5, &seed);
        give_most_of_a_solution(&random, 14, &seed);
        collection expected = model_solutions(&random.board);
        collection found = steady_listing(&random.board);
        solutions += expected.count;
        expect_same_set(&found, &expected);
        collection_free(&expected);
        random_board_free(&random);
    }
    assert_true(solutions > 2 * BT_LENGTH(sizes));
}

/* Too hard for brute force, and long enough to start threads. */
TEST(the_two_searches_agree_on_sparse_boards) {
    uint64_t seed = 3;
    size_t solvable = 0;
    for (int trial = 0; trial < 12; trial++) {
        random_board random = random_board_new(23, 71, &seed);
        collection expected = large_board_solutions(&random.board);
        collection found = steady_listing(&random.board);
        solvable += expected.count > 0;
        expect_same_set(&found, &expected);
        collection_free(&expected);
        random_board_free(&random);
    }
    assert_in_range(solvable, 2, 10);
}

/* The node limit stands for "promptly". */
TEST(roomy_boards_are_completed_promptly) {
    uint64_t seed = 4;
    for (uint32_t size = 12; size < 900; size += 1 + size / 80 * 29) {
        random_board random = random_board_new(size, 0, &seed);
        random.given[size / 3] = (uint32_t)bt_random_below(&seed, size);
        collection one =
            solver_solutions(&random.board, (bt_search){.threads = 1, .node_limit = 200000});
        require(one.count == 1);
        assert_true(model_accepts(&random.board, collected(&one, 0).data));
        collection_free(&one);
        random_board_free(&random);
    }
}

TEST(forced_queens_take_no_choices) {
    uint64_t seed = 6;
    random_board random = random_board_new(BT_QUEENS_MAX_SMALL, 0, &seed);
    give_most_of_a_solution(&random, 6, &seed);
    FOR_EACH_ISA(isa) {
        bt_result result;
        bt_queens_solve(&random.board, &(bt_search){.isa = isa}, &result);
        assert_true(result.count == 1 && result.nodes == 1);
    }
    random_board_free(&random);
}

/* The free squares of a line, on a board of one word a row. A line that has its queen has many. */
static unsigned room_in(const bt_queens *board, unsigned side, uint32_t line) {
    unsigned room = 0;
    for (uint32_t row = 0; row < board->size; row++) {
        const uint64_t in_line =
            side == BT_COLUMNS ? UINT64_C(1) << line : -(uint64_t)(row == line);
        const uint64_t squares = bt_queens_open_squares(board, row) & in_line;
        if (squares && board->given[row] != BT_NO_QUEEN)
            return board->size;
        room += (unsigned)__builtin_popcountll(squares);
    }
    return room;
}

/* Wrong counts would lose no solution, but would make the search slow. */
TEST(the_large_search_takes_the_tightest_line) {
    static const uint32_t starts[BT_QUEENS_MAX_SMALL];
    const bt_problem *problem = bt_large_board_problem();
    uint64_t seed = 7;
    for (int trial = 0; trial < 10; trial++) {
        random_board random = random_board_new(15, 10, &seed);
        const bt_completion input = {.board = &random.board, .start = {starts, starts}};
        bt_worker worker = {.fuel = 1000};
        void *state = problem->create(&input, &worker);
        require(state);
        for (bt_branch taken; bt_branch_from(problem->choose(state, 0), 15, &taken);) {
            const unsigned room = room_in(&random.board, taken.side, taken.number);
            for (uint32_t line = 0; line < 2 * 15; line++)
                assert_true(room <= room_in(&random.board, line / 15, line % 15));
            const bool in_row = taken.side == BT_ROWS;
            random.given[in_row ? taken.number : taken.rank] = in_row ? taken.rank : taken.number;
        }
        free(state);
        random_board_free(&random);
    }
}

static void expect_shards_to_make_the_whole(const bt_queens *board) {
    static const unsigned cuts[] = {1, 7, 40};
    collection whole = solver_solutions(board, (bt_search){.goal = BT_ALL});
    assert_true(whole.count > 1);
    for (size_t i = 0; i < BT_LENGTH(cuts); i++) {
        collection joined = {0};
        for (unsigned shard = 1; shard <= cuts[i]; shard++) {
            const bt_search search = {
                .goal = BT_ALL, .shard = shard, .shards = cuts[i], .output = collect_into(&joined)};
            bt_result result;
            assert_int_equal(bt_queens_solve(board, &search, &result), BT_COMPLETE);
        }
        expect_same_set(&joined, &whole);
    }
    collection_free(&whole);
}

/* Each run gets a few nodes further, on another instruction set. */
static void expect_stopped_counts_to_add_up(const bt_queens *board) {
    scratch_reset();
    bt_search search = {.goal = BT_COUNT, .threads = 1, .checkpoint = scratch_path("count")};
    bt_result result;
    assert_int_equal(bt_queens_solve(board, &(bt_search){.goal = BT_COUNT}, &result), BT_COMPLETE);
    const bt_count whole = result.count;
    search.node_limit = result.nodes / 5 + 1;
    unsigned runs = 1;
    for (; bt_queens_solve(board, &search, &result) == BT_OUT_OF_NODES && runs < 100; runs++)
        search.isa = (bt_isa)(BT_ISA_PORTABLE + runs % 3);
    assert_int_equal(result.status, BT_COMPLETE);
    assert_true(runs > 3 && result.count == whole);
}

TEST(shards_and_checkpoints_lose_nothing) {
    expect_shards_to_make_the_whole(&(bt_queens){.size = 4});
    expect_shards_to_make_the_whole(&(bt_queens){.size = 9});
    expect_shards_to_make_the_whole(&(bt_queens){.size = 9, .unique = true});
    uint64_t seed = 5;
    for (uint32_t size = 10; size <= 70; size += 60) {
        random_board random = random_board_new(size, 5, &seed);
        if (size > BT_QUEENS_MAX_SMALL)
            give_most_of_a_solution(&random, 23, &seed);
        expect_shards_to_make_the_whole(&random.board);
        expect_stopped_counts_to_add_up(&random.board);
        random_board_free(&random);
    }
}

/* A saved choice may name any line, whichever the search would pick today. */
static void expect_documented_choices(const bt_problem *problem) {
    static const uint32_t starts[8];
    const bt_completion input = {.board = &(bt_queens){.size = 8}, .start = {starts, starts}};
    bt_worker worker = {.fuel = 1000};
    void *state = problem->create(&input, &worker);
    require(state);
    assert_int_equal(problem->choose(state, 10000300005), 10000300005); /* 3,5 */
    assert_int_equal(problem->choose(state, 20000400002), 20000400005); /* 5,4 */
    assert_int_equal(problem->choose(state, 10000100009), BT_NO_CHOICE);
    assert_int_equal(problem->choose(state, 30000100001), BT_NO_CHOICE);
    free(state);
}

TEST(choices_mean_what_the_manual_says) {
    expect_documented_choices(bt_small_board_problem_portable());
    expect_documented_choices(bt_large_board_problem());
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_boards_agree_with_brute_force),
        cmocka_unit_test(wide_boards_agree_with_brute_force),
        cmocka_unit_test(the_two_searches_agree_on_sparse_boards),
        cmocka_unit_test(roomy_boards_are_completed_promptly),
        cmocka_unit_test(forced_queens_take_no_choices),
        cmocka_unit_test(the_large_search_takes_the_tightest_line),
        cmocka_unit_test(shards_and_checkpoints_lose_nothing),
        cmocka_unit_test(choices_mean_what_the_manual_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
