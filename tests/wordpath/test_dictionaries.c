/* Whole dictionaries at their edges: stalls, long words, threads, limits and bad input. */
#include "backtrack/wordpath.h"
#include "harness/collect.h"
#include "harness/test.h"
#include "support/error.h"
#include "support/text.h"

typedef struct sample {
    bt_wordpath puzzle;
    bt_dictionary dictionary;
    bt_buffer cells, words;
} sample;

static const bt_wordpath *puzzle_of(sample *made, size_t columns, bt_moves moves) {
    made->dictionary = (bt_dictionary){.name = "words", .text = bt_buffer_bytes(&made->words)};
    made->puzzle = (bt_wordpath){
        .grid = {.rows = made->cells.size / columns, .columns = columns, .text = made->cells.data},
        .dictionaries = &made->dictionary,
        .dictionary_count = 1,
        .moves = moves};
    return &made->puzzle;
}

static void sample_free(sample *made) {
    bt_buffer_free(&made->cells);
    bt_buffer_free(&made->words);
}

static bool same_grid(void *context, size_t index, bt_buffer *scratch, bt_grid *grid,
                      bt_error *error) {
    (void)index, (void)scratch, (void)error;
    *grid = ((const sample *)context)->puzzle.grid;
    return true;
}

/* Both as one grid and as one of many boards. */
static void expect_words(sample *made, size_t columns, bt_moves moves, uint64_t expected) {
    const bt_wordpath *puzzle = puzzle_of(made, columns, moves);
    FOR_EACH_ISA(isa) {
        collection found = {0};
        bt_search search = {.goal = BT_COUNT, .isa = isa};
        bt_result result;
        assert_int_equal(bt_wordpath_solve(puzzle, &search, NULL, &result), BT_COMPLETE);
        assert_int_equal(result.count, expected);

        const bt_boards boards = {.count = 1, .read = same_grid, .context = made};
        search.goal = BT_ALL;
        search.output = collect_into(&found);
        assert_int_equal(bt_wordpath_score(puzzle, &boards, &search, &result), BT_COMPLETE);
        assert_int_equal(((const bt_board_score *)collected(&found, 0).data)->words, expected);
        collection_free(&found);
    }
    sample_free(made);
}

/* The words are a...a, of every length up to `longest`, and each again with "b" and with "bb". */
static sample runs_of_a(size_t cells, size_t longest) {
    sample made = {0};
    bt_put_repeated(&made.cells, "a", cells - 1);
    bt_put(&made.cells, "b");
    for (size_t length = 1; length <= longest; length++) {
        for (size_t tail = 0; tail <= 2; tail++) {
            bt_put_repeated(&made.words, "a", length);
            bt_put_repeated(&made.words, "b", tail);
            bt_put(&made.words, "\n");
        }
    }
    return made;
}

TEST(words_that_stall_a_sweep_are_handed_over) {
    sample made = runs_of_a(25, 26);
    expect_words(&made, 5, BT_MOVES_8, 2 * 24);
    made = runs_of_a(144, 30);
    expect_words(&made, 12, BT_MOVES_8, 2 * 30);
    made = runs_of_a(144, 30);
    expect_words(&made, 12, BT_MOVES_4, 2 * 30);
}

TEST(words_too_long_for_the_trie_are_found) {
    sample made = runs_of_a(100, 101);
    expect_words(&made, 100, BT_MOVES_LINE, 2 * 99);
    made = runs_of_a(100, 101);
    expect_words(&made, 1, BT_MOVES_4, 2 * 99);
}

/* "aqu" is found first, over the cell that reads "qu". That must not take "aq" out of the trie. */
TEST(a_word_outlives_a_longer_one_that_it_begins) {
    sample made = {0};
    bt_put(&made.cells, "aq");
    bt_put_repeated(&made.cells, "a", 1000);
    bt_put(&made.cells, "?");
    bt_put(&made.words, "aq\naqu\n");
    for (int length = 1; length <= 20; length++) /* enough words for a sweep */
        bt_buffer_printf(&made.words, "%.*s\n", length, made.cells.data + 2);
    bt_wordpath puzzle = *puzzle_of(&made, made.cells.size, BT_MOVES_4);
    puzzle.boggle = true;
    bt_result result;
    assert_int_equal(bt_wordpath_solve(&puzzle, &(bt_search){.goal = BT_COUNT}, NULL, &result),
                     BT_COMPLETE);
    assert_int_equal(result.count, 22);
    sample_free(&made);
}

TEST(no_words_have_no_paths) {
    sample made = runs_of_a(144, 0);
    expect_words(&made, 12, BT_MOVES_8, 0);
    made = runs_of_a(4, 0);
    bt_put(&made.words, "\xef\xbb\xbf \r\n\n");
    expect_words(&made, 2, BT_MOVES_8, 0);
}

static sample random_sample(size_t cells, size_t words) {
    sample made = {0};
    uint64_t seed = 1;
    for (size_t i = 0; i < cells; i++)
        bt_put_char(&made.cells, (char)('a' + bt_random_below(&seed, 12)));
    for (size_t i = 0; i < words; i++) {
        for (int64_t left = bt_random_between(&seed, 3, 20); left > 0; left--)
            bt_put_char(&made.words, (char)('a' + bt_random_below(&seed, 12)));
        bt_put_char(&made.words, '\n');
    }
    return made;
}

static collection list(const bt_wordpath *puzzle, bt_search search, bt_status expected) {
    collection found = {0};
    bt_result result;
    search.goal = BT_ALL;
    search.output = collect_into(&found);
    assert_int_equal(bt_wordpath_solve(puzzle, &search, NULL, &result), expected);
    return found;
}

/* This is large enough for many blocks, and for threads to start. With no memory for a sweep, each
 * word is searched for by itself, and gets the same first path. */
TEST(a_sweep_finds_the_first_path_on_any_number_of_threads) {
    sample made = random_sample(150 * 150, 3000);
    for (bt_moves moves = BT_MOVES_4; moves <= BT_MOVES_LINE; moves++) {
        const bt_wordpath *puzzle = puzzle_of(&made, 150, moves);
        collection expected = list(puzzle, (bt_search){.memory_limit = 150000}, BT_COMPLETE);
        assert_in_range(expected.count, 100, 2900);
        FOR_EACH_ISA(isa) {
            collection found =
                list(puzzle, (bt_search){.isa = isa, .threads = 4 - isa}, BT_COMPLETE);
            assert_same_collection(&found, &expected);
            collection_free(&found);
        }
        collection_free(&expected);
    }
    sample_free(&made);
}

TEST(a_stopped_sweep_hands_over_what_it_found) {
    sample made = random_sample(150 * 150, 3000);
    const bt_wordpath *puzzle = puzzle_of(&made, 150, BT_MOVES_8);
    collection all = list(puzzle, (bt_search){0}, BT_COMPLETE);
    collection some =
        list(puzzle, (bt_search){.node_limit = 100000, .threads = 1}, BT_OUT_OF_NODES);
    assert_in_range(some.count, 1, all.count - 1);
    collection_free(&some);
    collection_free(&all);
    sample_free(&made);
}

static void expect_refusal(const bt_wordpath *puzzle, const char *message) {
    const bt_search search = {.goal = BT_COUNT};
    bt_result result;
    assert_int_equal(bt_wordpath_solve(puzzle, &search, NULL, &result), BT_FAILED);
    assert_string_equal(result.error.message, message);
}

TEST(bad_input_is_refused_with_its_place) {
    sample made = {0};
    bt_put(&made.cells, "abcd");
    bt_put(&made.words, "ab\n\n  \nzz\xe9z\n");
    bt_wordpath puzzle = *puzzle_of(&made, 2, BT_MOVES_4);
    expect_refusal(&puzzle, "words:4: the word is not UTF-8");
    puzzle.words = (const char *[]){"ab", "\xc3"};
    puzzle.word_count = 2;
    expect_refusal(&puzzle, "word 2 is not UTF-8");
    puzzle.grid.starts = (uint32_t[]){0, 1, 1, 2, 3};
    expect_refusal(&puzzle, "the cell at row 1, column 2 is empty");
    puzzle.grid = (bt_grid){.rows = 2, .columns = 2, .text = "ab\xffz"};
    expect_refusal(&puzzle, "the cell at row 2, column 1 is not UTF-8");
    puzzle.grid.rows = 0;
    expect_refusal(&puzzle, "the grid is empty");
    puzzle.grid.rows = BT_WORDPATH_MAX_CELLS / 2 + 1;
    expect_refusal(&puzzle, "the grid has more than 100000000 cells");
    sample_free(&made);
}

TEST(a_dictionary_may_have_ten_million_words_and_no_more) {
    enum { BYTES = 3 * BT_WORDPATH_MAX_WORDS };
    sample made = {0};
    bt_put(&made.cells, "ab");
    require(bt_buffer_reserve(&made.words, BYTES + 3));
    for (bt_put(&made.words, "zz\n"); made.words.size < BYTES;)
        bt_buffer_append(&made.words, made.words.data,
                         BT_MIN(made.words.size, BYTES - made.words.size));
    collection none = list(puzzle_of(&made, 2, BT_MOVES_4), (bt_search){0}, BT_COMPLETE);
    assert_int_equal(none.count, 0);
    bt_put(&made.words, "zz");
    expect_refusal(puzzle_of(&made, 2, BT_MOVES_4),
                   "words: more than 10000000 dictionary words; split the list");
    sample_free(&made);
}

static bool read_badly(void *context, size_t index, bt_buffer *scratch, bt_grid *grid,
                       bt_error *error) {
    return index < 2000 ? same_grid(context, index, scratch, grid, error)
                        : BT_ERROR(error, "board %zu", index);
}

TEST(the_first_bad_board_is_the_one_reported) {
    sample made = random_sample(25, 3000);
    const bt_boards boards = {.count = 70000, .read = read_badly, .context = &made};
    for (unsigned threads = 1; threads <= 4; threads++) {
        const bt_search search = {.goal = BT_ALL, .threads = threads};
        bt_result result;
        assert_int_equal(
            bt_wordpath_score(puzzle_of(&made, 5, BT_MOVES_8), &boards, &search, &result),
            BT_FAILED);
        assert_string_equal(result.error.message, "board 2000");
    }
    sample_free(&made);
}

TEST(words_are_numbered_through_the_dictionaries) {
    sample made = {0};
    bt_put(&made.words, "\xef\xbb\xbf"
                        "one\r\n\n  one \n");
    bt_put_repeated(&made.words, "x\n", 5000);
    bt_put(&made.words, "last");
    bt_wordpath puzzle = *puzzle_of(&made, 1, BT_MOVES_4);
    puzzle.words = (const char *[]){"given"};
    puzzle.word_count = 1;
    static const struct {
        uint64_t number;
        const char *text;
    } cases[] = {{0, "given"}, {1, "one"}, {2, "one"}, {3, "x"}, {5003, "last"}};
    for (size_t i = 0; i < BT_LENGTH(cases); i++) {
        const bt_bytes word = bt_wordpath_word(&puzzle, cases[i].number);
        assert_int_equal(word.size, strlen(cases[i].text));
        assert_memory_equal(word.data, cases[i].text, word.size);
    }
    assert_null(bt_wordpath_word(&puzzle, 5004).data);
    sample_free(&made);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(words_that_stall_a_sweep_are_handed_over),
        cmocka_unit_test(words_too_long_for_the_trie_are_found),
        cmocka_unit_test(a_word_outlives_a_longer_one_that_it_begins),
        cmocka_unit_test(no_words_have_no_paths),
        cmocka_unit_test(a_sweep_finds_the_first_path_on_any_number_of_threads),
        cmocka_unit_test(a_stopped_sweep_hands_over_what_it_found),
        cmocka_unit_test(bad_input_is_refused_with_its_place),
        cmocka_unit_test(a_dictionary_may_have_ten_million_words_and_no_more),
        cmocka_unit_test(the_first_bad_board_is_the_one_reported),
        cmocka_unit_test(words_are_numbered_through_the_dictionaries),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
