/* Words that defeat the textbook search. Each must be settled within a number of nodes that the
 * textbook search would pass many times over. */
#include "harness/test.h"
#include "support/memory.h"
#include "support/text.h"
#include "wordpath/path_cases.h"

enum { PATIENCE = 30 * 1000 * 1000 };

/* Text made of pieces: "3a" is "aaa". The caller frees it. */
static char *expand(const char *pattern) {
    bt_buffer text = {0};
    for (char *rest = NULL; *pattern; pattern = rest + 1) {
        const size_t times = strtoul(pattern, &rest, 10);
        bt_put_repeated(&text, (const char[]){*rest, '\0'}, BT_MAX(times, 1));
    }
    bt_put_char(&text, '\0');
    require(!text.failed);
    return text.data;
}

static void expect_verdict(path_case *made, bool found) {
    collection paths = {0};
    bt_search search = {.goal = BT_ALL, .output = collect_into(&paths), .node_limit = PATIENCE};
    bt_result result = {0};
    assert_int_equal(bt_paths_solve(&made->paths, &search, &result), BT_COMPLETE);
    assert_int_equal(paths.count, found);
    if (found) {
        assert_is_path(made, made->words, collected(&paths, 0));
    } else {
        made->puzzle.every_path = true;
        assert_int_equal(bt_paths_solve(&made->paths, &search, &result), BT_COMPLETE);
        assert_int_equal(paths.count, 0);
    }
    collection_free(&paths);
    path_case_close(made);
}

static void open_pattern(path_case *made, const char *grid, size_t columns, bt_moves moves,
                         const char *word) {
    char *cells = expand(grid);
    char *letters = expand(word);
    path_case_open(made, cells, columns, moves);
    path_case_add_word(made, letters);
    free(cells);
    free(letters);
}

static void expect(const char *grid, size_t columns, bt_moves moves, const char *word, bool found) {
    path_case made;
    open_pattern(&made, grid, columns, moves, word);
    expect_verdict(&made, found);
}

TEST(too_few_letters) {
    expect("81a", 9, BT_MOVES_4, "80ab", false);
    expect("40ab40a", 9, BT_MOVES_8, "30ab30ab", false);
    expect("40a?39aB", 9, BT_MOVES_8, "30ab30ab", false);
}

TEST(letters_that_are_nowhere_together) {
    expect("bab78a", 9, BT_MOVES_4, "35abb35a", false);
    expect("bab78a", 9, BT_MOVES_8, "35abb35a", false);
}

TEST(the_wrong_colors) {
    expect("a#79a", 9, BT_MOVES_4, "80a", false);
    expect("#98a#", 10, BT_MOVES_4, "98a", false);
    expect("ab79a", 9, BT_MOVES_4, "b80a", false);
    expect("a#79a", 9, BT_MOVES_8, "80a", true);
}

TEST(rooms_off_a_corridor) {
#define ROOMS "6a#6a#6a"
    const char *const house = ROOMS ROOMS ROOMS ROOMS ROOMS ROOMS "a6#a6#a5#20a";
    expect(house, 20, BT_MOVES_4, "89a", true);
    expect(house, 20, BT_MOVES_4, "90a", false);
    expect(house, 20, BT_MOVES_8, "100a", false);
}

TEST(filling_the_grid) {
    expect("78ab65a", 12, BT_MOVES_4, "b143a", true);
    expect("78ab65a", 12, BT_MOVES_4, "143ab", true);
    expect("78ab65a", 12, BT_MOVES_8, "143ab", true);
}

TEST(a_cell_that_is_needed_twice) {
    expect("bc78ab", 9, BT_MOVES_4, "35abcb35a", false);
    expect("bc77acb", 9, BT_MOVES_8, "35abcb35a", false);
}

TEST(a_million_letters) {
    expect("1000000a", 1000, BT_MOVES_4, "1000000a", true);
    expect("1000000a", 1000000, BT_MOVES_LINE, "1000000a", true);
    expect("1000000a", 1000, BT_MOVES_LINE, "1001a", false);
}

/* A walk that backs out of each trap, over random letters. */
static void open_walk(path_case *made, uint64_t *seed, size_t side, size_t letters, size_t length,
                      bt_moves moves) {
    char *cells = bt_allocate(side * side + 1, 1);
    char *word = bt_allocate(length + 1, 1);
    uint32_t *walk = bt_allocate(length, sizeof *walk);
    bool *seen = bt_allocate((side + 3) * (side + 1), sizeof *seen);
    require(cells && word && walk && seen);
    for (size_t cell = 0; cell < side * side; cell++)
        cells[cell] = (char)('a' + bt_random_below(seed, letters));
    path_case_open(made, cells, side, moves);
    const bt_letter_grid *grid = &made->grid;
    walk[0] = (uint32_t)side / 2 * (grid->stride + 1);
    for (size_t size = 1; size > 0 && !word[length - 1];) {
        const uint32_t head = walk[size - 1];
        seen[head] = true;
        word[size - 1] = (char)grid->cells[head];
        uint32_t next = 0;
        for (unsigned step = 0, exits = 0; step < grid->step_count; step++) {
            const uint32_t place = head + grid->steps[step];
            if (!seen[place] && grid->cells[place] != BT_CELL_HOLE &&
                bt_random_below(seed, ++exits) == 0)
                next = place;
        }
        if (next && size < length)
            walk[size++] = next;
        else
            size--;
    }
    require(word[length - 1]);
    path_case_add_word(made, word);
    free(cells);
    free(word);
    free(walk);
    free(seen);
}

TEST(long_walks_over_random_letters) {
    uint64_t seed = 1;
    for (int round = 0; round < 3; round++) {
        path_case made;
        open_walk(&made, &seed, 250, 16, 6000, BT_MOVES_8);
        expect_verdict(&made, true);
        open_walk(&made, &seed, 250, 8, 6000, BT_MOVES_4);
        expect_verdict(&made, true);
    }
}

TEST(a_limit_stops_a_word_that_is_too_hard) {
    uint64_t seed = 2;
    path_case made;
    open_walk(&made, &seed, 40, 2, 700, BT_MOVES_4);
    for (uint64_t limit = 1000; limit < 5000000; limit *= 3) {
        bt_result result = {0};
        made.puzzle.every_path = !made.puzzle.every_path;
        bt_paths_solve(&made.paths,
                       &(bt_search){.goal = BT_COUNT, .threads = 1, .node_limit = limit}, &result);
        assert_int_equal(result.status, BT_OUT_OF_NODES);
        assert_true(result.nodes < limit + 10000);
    }
    path_case_close(&made);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(too_few_letters),
        cmocka_unit_test(letters_that_are_nowhere_together),
        cmocka_unit_test(the_wrong_colors),
        cmocka_unit_test(rooms_off_a_corridor),
        cmocka_unit_test(filling_the_grid),
        cmocka_unit_test(a_cell_that_is_needed_twice),
        cmocka_unit_test(a_million_letters),
        cmocka_unit_test(long_walks_over_random_letters),
        cmocka_unit_test(a_limit_stops_a_word_that_is_too_hard),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
