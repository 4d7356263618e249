/* How `backtrack wordpath` shows its answer, in each format and step by step. */
#include "cli/wordpath/steps.h"
#include "harness/program.h"
#include "harness/test.h"
#include "support/text.h"

#define EXERCISE "wordpath -g ABCE/SFCS/ADEE "

TEST(json) {
    const outcome run = run_program(EXERCISE "ABCB SEE abcb -f json", NULL);
    assert_int_equal(run.status, 1);
    assert_string_equal(run.out,
                        "{\"type\":\"solution\",\"word\":\"SEE\",\"path\":[[2,4],[3,4],[3,3]]}\n"
                        "{\"type\":\"missing\",\"word\":\"ABCB\"}\n"
                        "{\"type\":\"summary\",\"status\":\"complete\",\"count\":1}\n");
    expect_output(
        "wordpath -g aba aba --boggle --all -f json", NULL,
        "{\"type\":\"solution\",\"word\":\"aba\",\"path\":[[1,1],[1,2],[1,3]],\"score\":1}\n"
        "{\"type\":\"solution\",\"word\":\"aba\",\"path\":[[1,3],[1,2],[1,1]],\"score\":1}\n"
        "{\"type\":\"summary\",\"status\":\"complete\",\"count\":2,\"score\":1}\n");
}

TEST(csv) {
    expect_output(EXERCISE "SEE -f csv", NULL, "word,path\nSEE,\"2,4 3,4 3,3\"\n");
    expect_output("wordpath -g =a1 =a1 --boggle -f csv", NULL,
                  "word,path,score\n'=a1,\"1,1 1,2 1,3\",1\n");
}

TEST(control_characters_are_spelt_out) {
    static const char *const options[] = {"-f plain", "-f pretty", "-f json",    "-f csv",
                                          "-f svg",   "--trace",   "--trace=dot"};
    for (size_t i = 0; i < BT_LENGTH(options); i++) {
        bt_buffer arguments = {0};
        bt_buffer_printf(&arguments, "wordpath -g '\033c' '\033c' %s", options[i]);
        const outcome run = run_program(arguments.data, NULL);
        assert_int_equal(run.status, 0);
        assert_null(strchr(run.out, '\033'));
        assert_contains(run.out, "1bc");
        bt_buffer_free(&arguments);
    }
}

static void narrow_the_terminal(void) {
    setenv("COLUMNS", "32", 1);
}

static const char *narrow_output(const char *arguments, const char *input) {
    return finish_program(start_program(arguments, input, narrow_the_terminal)).out;
}

TEST(pretty_numbers_each_path) {
    assert_string_equal(narrow_output(EXERCISE "ABCCED SEE ABCB F -f pretty", NULL),
                        "ABCCED         SEE\n"
                        "A1 B2 C3 E     A  B  C  E\n"
                        "S  F  C4 S     S  F  C  S1\n"
                        "A  D6 E5 E     A  D  E3 E2\n\n"
                        "F\n"
                        "A  B  C  E\n"
                        "S  F1 C  S\n"
                        "A  D  E  E\n\n"
                        "ABCB has no path.\n"
                        "3 words found; the search is complete.\n");
    assert_contains(run_program("wordpath -g 12 21 -f pretty", NULL).out, "1:2 2:1\n");
    assert_contains(run_program("wordpath -g ab a -f pretty --color always", NULL).out, "\033[");
    assert_contains(run_program("wordpath -g aa a --limit 1 -f pretty", NULL).out,
                    "1 path of 1 word found; that is the limit");
}

TEST(pretty_lines_up_wide_characters) {
    expect_output("wordpath -g '回 a/e\u0301 th' 回a ath -f pretty", NULL,
                  "回a        ath\n"
                  "回1 a2     回  a1\n"
                  "e\u0301   th     e\u0301   th2\n\n"
                  "2 words found; the search is complete.\n");
}

TEST(pretty_prints_the_plain_line_for_a_wide_grid) {
    assert_string_equal(narrow_output("wordpath -g abcdefghijkl ab gh -f pretty", NULL),
                        "ab\t1,1 1,2\ngh\t1,7 1,8\n\n2 words found; the search is complete.\n");
    assert_contains(narrow_output("wordpath -g abcdefghijk ab -f pretty", NULL), "a1 b2 c ");
}

TEST(pretty_sets_many_words_out_by_length) {
    const char *const words =
        "tie\nquit\nqui\nite\ntei\neit\neti\niet\nquite\nquiet\nque\nqut\nequi\n";
    assert_string_equal(narrow_output("wordpath -g qite --boggle -d - -f pretty", words),
                        "qu i\nt  e\n\n"
                        "5 letters: 2 words at 2 points = 4\n  quite  quiet\n\n"
                        "4 letters: 2 words at 1 point = 2\n  quit  equi\n\n"
                        "3 letters: 9 words at 1 point = 9\n  tie  qui  ite  tei  eit  eti\n"
                        "  iet  que  qut\n\n"
                        "13 words found, for a total of 15 points; the search is complete.\n");
    assert_contains(run_program("wordpath -g abcde -m line -d - -f pretty",
                                "a\nb\nc\nd\ne\nab\nbc\ncd\nde\nba\ncb\ndc\nedc\n")
                        .out,
                    "3 letters: 1 word\n  edc 1,5-1,3\n");
}

static size_t occurrences(const char *text, const char *fragment) {
    size_t count = 0;
    for (; (text = strstr(text, fragment)); text++)
        count++;
    return count;
}

TEST(svg) {
    const char *picture = run_program("wordpath -g '<&/#a' '<&a' a -f svg", NULL).out;
    assert_contains(picture, ">&lt;&amp;a</text>");
    assert_contains(picture, "d=\"M20 20 60 20 60 60\"");
    assert_int_equal(occurrences(picture, "<use href=\"#letters\"/>"), 2);
    assert_int_equal(occurrences(picture, "<g"), occurrences(picture, "</g>"));
    picture = run_program("wordpath -g abc ab cb -m line -f svg", NULL).out;
    assert_int_equal(occurrences(picture, "<use href=\"#letters\"/>"), 1);
    assert_int_equal(occurrences(picture, "<circle"), 2);
    const outcome none = run_program("wordpath -g abc x -f svg", NULL);
    assert_int_equal(none.status, 1);
    assert_contains(none.out, "</svg>\n");
}

TEST(the_largest_picture_and_one_cell_more) {
    bt_buffer row = {0};
    bt_buffer_printf(&row, "%01001d", 0);
    expect_error("wordpath -G - 0 -f svg", row.data, "at most 1000 cells a side");
    expect_error("wordpath -G - --cols 1 0 -f svg", row.data, "at most 1000 cells a side");
    expect_error("wordpath -G - 0 00 --limit 1001 -f svg", row.data + 1, "at most 1000 solutions");
    assert_int_equal(run_program("wordpath -G - 0 --all -f svg", row.data + 1).status, 0);
    bt_buffer_free(&row);
}

TEST(trace) {
    outcome run = run_program("wordpath -g ab -d - --trace", "\nba\nx\n");
    assert_string_equal(run.out, "choose word ba\n"
                                 "  choose a at 1,1\n  prune a at 1,1\n  undo a at 1,1\n"
                                 "  choose b at 1,2\n"
                                 "    choose a at 1,1\n    solution a at 1,1\n    undo a at 1,1\n"
                                 "  undo b at 1,2\n"
                                 "undo word ba\n"
                                 "choose word x\n"
                                 "  choose a at 1,1\n  prune a at 1,1\n  undo a at 1,1\n"
                                 "  choose b at 1,2\n  prune b at 1,2\n  undo b at 1,2\n"
                                 "undo word x\n");
    assert_int_equal(run.status, 0);
    run = run_program(EXERCISE "SEE ABCB --trace=dot", NULL);
    assert_contains(run.out, "[label=\"word ABCB\"]");
    assert_int_equal(run.status, 1);
}

TEST(a_frame_of_the_animation) {
    const bt_wordpath puzzle = {.grid = {.rows = 2, .columns = 2, .text = "abcd"},
                                .words = (const char *const[]){"zoo", "bad"},
                                .word_count = 2};
    const session run = {0};
    step_view steps;
    require(steps_open(&steps, &(word_report){.run = &run, .puzzle = &puzzle}, &(bt_error){0}));
    bt_buffer frame = {0};
    steps_view(&steps).frame(&steps, BT_STEP_PRUNE, (const bt_choice[]){1, 1, 0, 2}, 4, &frame);
    bt_put_char(&frame, '\0');
    assert_string_equal(frame.data, "word  bad\npath  bac\n\na2 b1\nc3 d\n");
    bt_buffer_free(&frame);
    steps_close(&steps);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json),
        cmocka_unit_test(csv),
        cmocka_unit_test(control_characters_are_spelt_out),
        cmocka_unit_test(pretty_numbers_each_path),
        cmocka_unit_test(pretty_lines_up_wide_characters),
        cmocka_unit_test(pretty_prints_the_plain_line_for_a_wide_grid),
        cmocka_unit_test(pretty_sets_many_words_out_by_length),
        cmocka_unit_test(svg),
        cmocka_unit_test(the_largest_picture_and_one_cell_more),
        cmocka_unit_test(trace),
        cmocka_unit_test(a_frame_of_the_animation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
