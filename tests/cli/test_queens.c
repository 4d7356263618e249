/* `backtrack queens` as a user meets it. */
#include "backtrack/queens.h"
#include "cli/queens/boards.h"
#include "harness/program.h"
#include "harness/scratch.h"
#include "harness/test.h"
#include "support/text.h"

#include <stdio.h>

#define BOARD "queens --board - "
#define VERIFY "queens --verify - "

static void expect_no_solution(const char *arguments, const char *input, const char *reason) {
    const outcome run = run_program(arguments, input);
    assert_int_equal(run.status, 1);
    assert_string_equal(run.out, "");
    assert_string_equal(run.err, reason);
}

/* The caller frees it. */
static char *output_of(const char *arguments) {
    const outcome run = run_program(arguments, NULL);
    assert_int_equal(run.status, 0);
    char *copy = strdup(run.out);
    require(copy);
    return copy;
}

TEST(the_plain_questions) {
    expect_output("queens", NULL, "1 5 8 6 3 7 2 4\n");
    expect_output("queens -n 1 --all", NULL, "1\n");
    expect_output("queens -n 10 --limit 2", NULL, "1 3 6 8 10 5 9 2 4 7\n1 3 6 9 7 10 4 2 5 8\n");
    expect_output("queens -n 5 --unique --all", NULL, "1 3 5 2 4\n2 5 3 1 4\n");
    expect_output("queens --unique --count", NULL, "12\n");
    expect_output("queens -n 3 --count", NULL, "0\n");
    expect_no_solution("queens -n 2", NULL, "");
    expect_no_solution("queens -n 3 --all", NULL, "");
}

TEST(each_format) {
    expect_output("queens -n 4 -a -f csv", NULL, "row1,row2,row3,row4\n2,4,1,3\n3,1,4,2\n");
    expect_output("queens -n 4 -f json", NULL,
                  "{\"type\":\"solution\",\"columns\":[2,4,1,3]}\n"
                  "{\"type\":\"summary\",\"status\":\"complete\",\"count\":1}\n");
    expect_output("queens -n 4 -a -f pretty", NULL,
                  ". Q . .    . . Q .\n"
                  ". . . Q    Q . . .\n"
                  "Q . . .    . . . Q\n"
                  ". . Q .    . Q . .\n"
                  "\n2 solutions; proved to be all\n");
    assert_contains(run_program("queens -n 600 -f pretty", NULL).out, " 599\n1 solution; there");
    const char *picture = run_program("queens -n 4 --queen 1,2 -f svg", NULL).out;
    assert_contains(picture, "<use href=\"#queen\" x=\"1\" y=\"0\" fill=");
    assert_contains(picture, "<use href=\"#queen\" x=\"3\" y=\"1\"/>");
    assert_contains(picture, "</svg>\n");
    assert_contains(run_program("queens -n 4 --trace", NULL).out,
                    "choose row 1, column 1\n  choose row 2, column 3\n  prune row 2, column 3\n");
}

TEST(a_frame_shows_what_is_attacked) {
    const uint32_t given[] = {BT_NO_QUEEN, BT_NO_QUEEN, BT_NO_QUEEN, BT_NO_QUEEN, 1};
    bt_buffer frame = {0};
    put_search_frame(&(bt_queens){.size = 5, .given = given}, false, BT_STEP_CHOOSE,
                     (bt_choice[]){2}, 1, &frame);
    bt_put_char(&frame, '\0');
    assert_string_equal(frame.data, ". . Q . .\n"
                                    ". x x x x\n"
                                    "x x x x x\n"
                                    "x x x . .\n"
                                    "x Q x x x\n");
    bt_buffer_free(&frame);
}

/* The sizes at which numbers change how they are spelt, and at which streaming starts. */
TEST(constructed_solutions_are_spelt_right) {
    static const uint32_t sizes[] = {33, 9999, 10000, 10001, 20000, 100003};
    for (size_t i = 0; i < BT_LENGTH(sizes); i++) {
        const uint32_t size = sizes[i];
        bt_buffer expected = {0};
        for (uint32_t row = 0; row < size; row++)
            bt_buffer_printf(&expected, "%u%c", bt_queens_construct(size, row) + 1,
                             row + 1 < size ? ' ' : '\n');
        char arguments[32];
        (void)snprintf(arguments, sizeof arguments, "queens -n %u", size);
        expect_output(arguments, NULL, expected.data);
        expect_output(VERIFY, expected.data, "");
        bt_buffer_free(&expected);
    }
    assert_contains(run_program("queens -n 10002 -f csv", NULL).out, ",row10002\n2,4,6,");
    assert_contains(run_program("queens -n 10002 -f json", NULL).out, ",10001]}\n{\"type\":\"sum");
}

TEST(boards_as_people_save_them) {
    static const char *const boards[] = {
        ".#..\n....\n....\n....\n",
        "\xef\xbb\xbf. X . .\r\n. . . .\r\n. . . .\r\n. . . .\r\n\r\n",
        "\n  *x**\r  ----\r  ....\r  ....",
        ".\t.\tq\t.\n.\xc2\xa0. . .\n....\n....\n",
    };
    for (size_t i = 0; i < BT_LENGTH(boards); i++)
        expect_output(BOARD "--all", boards[i], "3 1 4 2\n");
    expect_output(BOARD "--queen 2,1 -n 4 --count", boards[0], "1\n");
    expect_output("queens --queen 4,2 --queen 5,4 --count", NULL, "2\n");
}

TEST(a_pretty_board_reads_back) {
    char *drawn = output_of("queens --queen 1,4 -f pretty --color always");
    char *plain = output_of("queens --queen 1,4");
    expect_output(BOARD "--all", drawn, plain);
    free(drawn);
    free(plain);
}

TEST(given_queens_that_clash_are_named) {
    expect_no_solution("queens --queen 1,1 --queen 3,3", NULL,
                       "backtrack: the queens at 1,1 and 3,3 share a diagonal\n");
    expect_no_solution("queens -n 99 --queen 7,2 --queen 3,2 --all", NULL,
                       "backtrack: the queens at 3,2 and 7,2 share a column\n");
    expect_no_solution(BOARD, ".Q.Q\n....\n....\n....\n",
                       "backtrack: the queens at 1,2 and 1,4 share a row\n");
    expect_no_solution(BOARD "--queen 1,1", "#\n",
                       "backtrack: the queen at 1,1 is on a blocked square\n");
    expect_output("queens --queen 1,1 --queen 1,1 --count", NULL, "4\n");
}

TEST(bad_boards_get_one_line) {
    expect_error(BOARD, "", "the board is empty");
    expect_error(BOARD, " \n\n", "the board is empty");
    expect_error(BOARD, "...\n..\n...\n", ":2: row 2 is 2 wide, but row 1 is 3");
    expect_error(BOARD, "..\n..#Q\n", ":2: row 2 is 4 wide");
    expect_error(BOARD, "..\n..\nQ#\n", ":3: row 3 is one too many");
    expect_error(BOARD, "...\n...\n", "3 wide but 2 high");
    expect_error(BOARD, "..\n.\xe2\x99\x9b\n", ":2: \"\xe2\x99\x9b\" is not a square");
    expect_error(BOARD "-n 3", ".\n", "of size 1, not 3");
    bt_buffer wide = {0};
    bt_put_repeated(&wide, ".", BT_QUEENS_MAX_SEARCHED + 1);
    bt_put_char(&wide, '\0');
    expect_error(BOARD, wide.data, "at most 10000 a side");
    bt_buffer_free(&wide);
}

TEST(bad_options_get_one_line) {
    static const char *const cases[][2] = {
        {"queens 8", "give a size as -n N"},
        {"queens --queen 1", "is not ROW,COL"},
        {"queens --queen 1,2,3", "is not ROW,COL"},
        {"queens --queen 0,1", "run from 1 to 8"},
        {"queens --queen 1,9", "run from 1 to 8"},
        {"queens --queen 1,4294967297", "run from 1 to 8"},
        {"queens --queen 1,1 --unique", "cannot go together"},
        {"queens -n 10001 --queen 1,1", "up to 10000"},
        {"queens -n 10001 --all", "1 to 10000"},
        {"queens -n 31 --count", "up to 30"},
        {"queens -n 33 --unique", "up to 32"},
        {"queens -n 33 --trace", "up to 32"},
        {"queens -n 1001 -f svg", "at most 1000"},
        {"queens --all --checkpoint saved", "needs --count"},
        {"queens --shard 1/2", "needs --all"},
        {"queens --encoding UTF-16", "needs a file"},
        {"queens --verify - --all", "cannot go together"},
    };
    for (size_t i = 0; i < BT_LENGTH(cases); i++)
        expect_error(cases[i][0], NULL, cases[i][1]);
}

TEST(verifying) {
    char *all = output_of("queens --all");
    expect_output(VERIFY "-f pretty", all, "92 placements checked; no two queens clash\n");
    free(all);
    expect_output(VERIFY, "\xef\xbb\xbf 2\t4 1 3 \r\n\r\n1", "");
    expect_no_solution(VERIFY, "2 4 1 3\n\n2 4 3 1\n",
                       "backtrack: standard input:3: the queens at 2,4 and 3,3 share a diagonal\n");
    expect_no_solution(VERIFY "-n 5", "2 4 1 3\n",
                       "backtrack: standard input:1: the placement is of size 4, not 5\n");
    assert_contains(run_program(VERIFY, "1 3 0 2\n").err, "row 3 is off the board");
    assert_contains(run_program(VERIFY, "2 4 1 5\n").err, "row 4 is off the board");
    assert_contains(run_program(VERIFY "-f json", "1 1\n").out, "\"invalid\",\"line\":1,");
    expect_error(VERIFY, "\n", "nothing to verify");
    expect_error(VERIFY, "2 4x 1 3\n", ":1: \"4x\" is not a column");
    expect_error(VERIFY, "2 -4 1 3\n", ":1: \"-4\" is not a column");
}

TEST(shards_of_a_given_board_merge) {
    scratch_reset();
    assert_int_equal(
        run_program("queens -c --queen 1,4 --shard 1/2 --checkpoint $SCRATCH/a", NULL).status, 0);
    assert_int_equal(
        run_program("queens -c --queen 1,4 --shard 2/2 --checkpoint $SCRATCH/b", NULL).status, 0);
    expect_output("queens -c --queen 1,4 --merge $SCRATCH", NULL, "18\n");
    expect_error("queens -c --queen 1,3 --checkpoint $SCRATCH/a", NULL, "another problem");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_plain_questions),
        cmocka_unit_test(each_format),
        cmocka_unit_test(a_frame_shows_what_is_attacked),
        cmocka_unit_test(constructed_solutions_are_spelt_right),
        cmocka_unit_test(boards_as_people_save_them),
        cmocka_unit_test(a_pretty_board_reads_back),
        cmocka_unit_test(given_queens_that_clash_are_named),
        cmocka_unit_test(bad_boards_get_one_line),
        cmocka_unit_test(bad_options_get_one_line),
        cmocka_unit_test(verifying),
        cmocka_unit_test(shards_of_a_given_board_merge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
