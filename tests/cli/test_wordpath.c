/* `backtrack wordpath`: its options, answers, statuses and errors. */
#include "harness/program.h"
#include "harness/scratch.h"
#include "harness/test.h"
#include "support/text.h"

#define EXERCISE "wordpath -g ABCE/SFCS/ADEE "
#define ABCCED "ABCCED\t1,1 1,2 1,3 2,3 3,3 3,2\n"
#define SEE "SEE\t2,4 3,4 3,3\n"

static void expect_missing(const char *arguments, const char *input, const char *output) {
    const outcome run = run_program(arguments, input);
    assert_string_equal(run.err, "");
    assert_string_equal(run.out, output);
    assert_int_equal(run.status, 1);
}

TEST(words_as_arguments) {
    expect_output("wordpath -g ABCESFCSADEE --rows 3 --cols 4 ABCCED SEE", NULL, ABCCED SEE);
    expect_missing("wordpath -g ABCESFCSADEE --rows 3 --cols 4 ABCB", NULL, "");
    expect_missing(EXERCISE "SEE ABCB ABCCED", NULL, SEE ABCCED);
    expect_missing(EXERCISE "-q SEE ABCB", NULL, "");
    expect_output(EXERCISE "SEE see SEE", NULL, SEE);
    expect_output("wordpath -G - SEE", "A B C E\r\nS F C S\r\nA D E E\r\n", SEE);
    expect_missing(EXERCISE "--min-length 4 SEE ABCCED", NULL, ABCCED);
    expect_missing(EXERCISE "--case-sensitive see SEE", NULL, SEE);
}

TEST(small_cases_give_each_path_once) {
    expect_output("wordpath -g a a a --all", NULL, "a\t1,1\n");
    expect_output("wordpath -g aba a --all -m line", NULL, "a\t1,1\na\t1,3\n");
    expect_output("wordpath -g aba aba -m line", NULL, "aba\t1,1 1,2 1,3\n");
    expect_output("wordpath -g aba aba -m line --all", NULL,
                  "aba\t1,1 1,2 1,3\naba\t1,3 1,2 1,1\n");
    expect_missing("wordpath -g a aa", NULL, "");
}

TEST(moves_holes_and_wildcards) {
    expect_missing("wordpath -g ab/cd ad", NULL, "");
    expect_output("wordpath -g ab/cd -m 8 adb", NULL, "adb\t1,1 2,2 1,2\n");
    expect_missing("wordpath -g ab/cd -m line adb da", NULL, "da\t2,2 1,1\n");
    expect_missing("wordpath -g 'a#b/.?c' ab 'a#b' bcx", NULL, "bcx\t1,3 2,3 2,2\n");
}

TEST(any_script) {
    expect_output("wordpath -g 回溯/法算 回溯算法", NULL, "回溯算法\t1,1 1,2 2,2 2,1\n");
    expect_output("wordpath -g \u00e9t e\u0301t", NULL, "e\u0301t\t1,1 1,2\n");
    expect_output("wordpath -g e\u0301t \u00c9T", NULL, "\u00c9T\t1,1 1,2\n");
    expect_output("wordpath -g str/eßa STRASSE", NULL, "STRASSE\t1,1 1,2 1,3 2,3 2,2 2,1\n");
    expect_output("wordpath -g ΟΔ/ΣΟ οδος -c", NULL, "1\n");
    expect_missing("wordpath -g 'ij s/ll a' ijs all is al", NULL, "ijs\t1,1 1,2\nall\t2,2 2,1\n");
    expect_missing("wordpath -g мой мои", NULL, "");
    expect_missing("wordpath -g café cafe", NULL, "");
    expect_output("wordpath -g café cafe --ignore-accents", NULL, "cafe\t1,1 1,2 1,3 1,4\n");
}

TEST(dictionaries_as_people_save_them) {
    expect_output(EXERCISE "-d -", "\xef\xbb\xbfSEE\r\n\r\nzoo\r\n see \r\nABCCED", SEE ABCCED);
    expect_output(EXERCISE "-d -", "SEE\rABCCED\r", SEE ABCCED);
    expect_output(EXERCISE "-d -", "a, b\nSEE\n", SEE);
    expect_missing(EXERCISE "-d -", "zoo\n", "");
    expect_missing(EXERCISE "-d -", "", "");
    expect_missing(EXERCISE "-d - ABCB", "SEE\n", SEE);
    scratch_reset();
    scratch_write("more", "see\nABCCED\n");
    expect_output(EXERCISE "-d - -d $SCRATCH/more", "SEE\n", SEE ABCCED);
    expect_output("wordpath -g é -d - --encoding CP1252", "\xc9\r\n", "É\t1,1\n");
    expect_error(EXERCISE "-d -", "see\ncaf\xe9\n", "standard input:2: byte 0xe9 is not UTF-8");
    expect_error(EXERCISE "-d -", "\nsee,10\nfee,3\n", "standard input:2: this is a table");
    expect_error(EXERCISE "-d $SCRATCH/none", NULL, "No such file");
}

TEST(a_dictionary_is_not_misread_in_silence) {
    expect_output(EXERCISE "-d -", "\u3000SEE\u00a0\n\ufeffABCCED\n\u00a0\n\ufeff", SEE ABCCED);
    static const char *const tables[] = {
        "Words\nsee,1\nfee,2\n", "word\n\"see\"\n\"fee\"\n", "2\nsee/S\nfee/MS\n",
        "see 120\nfee 45\n",     "[\n \"see\"\n]\n",         "see fee\n",
    };
    for (size_t i = 0; i < BT_LENGTH(tables); i++)
        expect_error(EXERCISE "-d -", tables[i], "this is a table or a list");
}

TEST(a_file_name_is_no_grid_and_no_word) {
    scratch_write("see.txt", "see\n");
    expect_error("wordpath -g $SCRATCH/see.txt see", NULL, "read it with --grid-file");
    expect_error("wordpath -g - see", "see\n", "read it with --grid-file");
    expect_error(EXERCISE "$SCRATCH/see.txt", NULL, "read it with --dict");
    expect_output("wordpath -g see.txt see", NULL, "see\t1,1 1,2 1,3\n");
}

TEST(all_limit_and_count) {
    expect_output("wordpath -g ab/ba aba zz b --count", NULL, "2\n");
    expect_output("wordpath -g ab/ba aba zz b --all --count", NULL, "6\n");
    expect_output("wordpath -g ab/ba zz --count", NULL, "0\n");
    expect_output("wordpath -g ab/ba b a --limit 3", NULL, "b\t1,2\nb\t2,1\na\t1,1\n");
    expect_output("wordpath -g ab/ba b a zz --limit 1", NULL, "b\t1,2\n");
    expect_missing("wordpath -g ab/ba zz b --limit 1", NULL, "b\t1,2\n");
    expect_missing("wordpath -g ab b zz --limit 2", NULL, "b\t1,2\n");
}

TEST(a_stopped_search_calls_no_word_missing) {
    const outcome run = run_program("wordpath -g aaaaa/aaaaa/aaaaa/aaaaa aaaaaaaaaaaaaaa b --all "
                                    "--node-limit 2000 -j 1 -f json",
                                    NULL);
    assert_int_equal(run.status, 3);
    assert_contains(run.out, "\"status\":\"stopped\"");
    assert_null(strstr(run.out, "missing"));
}

TEST(boggle) {
    assert_contains(run_program("wordpath -g qite --boggle it zoo -f pretty", NULL).out,
                    "it has no path of 3 letters or more.\nzoo has no path.\n");
    expect_output("wordpath -g qite --boggle -d -", "it\nquite\ntie\nqit\n",
                  "quite\t1,1 1,2 2,1 2,2\t2\ntie\t2,1 1,2 2,2\t1\n");
    expect_output("wordpath -g qite --boggle -m 4 --min-length 2 -d -", "quite\nqui\nte\n",
                  "qui\t1,1 1,2\t1\nte\t2,1 2,2\t0\n");
    expect_output("wordpath -g abc/fed/ghi --boggle abc abcd abcde abcdef abcdefg abcdefgh "
                  "abcdefghi -c -f json",
                  NULL,
                  "{\"type\":\"summary\",\"status\":\"complete\",\"count\":7,\"score\":34}\n");
}

TEST(boards) {
    const char *const boards = "\xef\xbb\xbftea/xxx\r\n\r\n TEAS \r\nt e/a th\r\nzz";
    expect_output("wordpath --boards - --boggle tea seat teeth", boards,
                  "tea/xxx\t1\t1\nTEAS\t2\t2\nt e/a th\t1\t1\nzz\t0\t0\n");
    expect_output("wordpath --boards - tea", boards, "tea/xxx\t1\nTEAS\t1\nt e/a th\t0\nzz\t0\n");
    expect_output("wordpath --boards - --cols 2 ta", "teas\n", "teas\t1\n");
    expect_output("wordpath --boards - tea", "\n", "");
    expect_output("wordpath --boards - --boggle tea -f csv", "t,e,a\n",
                  "grid,words,score\n\"t,e,a\",1,1\n");
    expect_output("wordpath --boards - --boggle tea -f json", "tea\n",
                  "{\"type\":\"solution\",\"grid\":\"tea\",\"words\":1,\"score\":1}\n"
                  "{\"type\":\"summary\",\"status\":\"complete\",\"count\":1}\n");
    assert_contains(run_program("wordpath --boards - --boggle tea seat -f pretty", boards).out,
                    "4 boards, searched in full; the best is TEAS, with 2 points.\n");
    const outcome run = run_program("wordpath --boards - tea", "tea\n\nte/a\n");
    assert_int_equal(run.status, 2);
    assert_contains(run.err, "standard input:3: row 2 has 1 cell, but row 1 has 2");
}

TEST(a_word_of_a_million_letters) {
    bt_buffer letters = {0};
    bt_put_repeated(&letters, "aaaaaaaaaa", 100000);
    bt_put_char(&letters, '\0');
    scratch_reset();
    scratch_write("letters", letters.data);
    const outcome run = run_program("wordpath -G - --rows 1000 -d $SCRATCH/letters", letters.data);
    assert_int_equal(run.status, 0);
    size_t cells = 0;
    for (const char *next = run.out; *next; next++)
        cells += *next == ',';
    assert_int_equal(cells, 1000000);
    bt_buffer_free(&letters);
}

TEST(bad_usage_gets_one_line) {
    static const char *const cases[][2] = {
        {"wordpath cat", "no grid"},
        {"wordpath -g cat", "no words"},
        {"wordpath -g '' cat", "--grid: the grid is empty"},
        {"wordpath -g ab/c a", "--grid: row 2 has 1 cell, but row 1 has 2"},
        {"wordpath -g 'a\xff' a", "byte 0xff is not UTF-8"},
        {"wordpath -g a a 'b\xff'", "word 2: byte 0xff is not UTF-8"},
        {"wordpath -g a ''", "word 1 is empty"},
        {"wordpath -g a -G b a", "--grid and --grid-file"},
        {"wordpath -g a --boards b a", "--grid and --boards"},
        {"wordpath -g a -m 6 a", "4|8|line"},
        {"wordpath -g a --rows 0 a", "out of range"},
        {"wordpath -g a --encoding UTF-16 a", "--encoding is for files"},
        {"wordpath -g a a --count --checkpoint c", "--checkpoint goes only with --all --count"},
        {"wordpath -g a a --all --merge c", "--merge goes only with --all --count"},
        {"wordpath --boards b a --count", "--boards and --count"},
        {"wordpath --boards b a -f svg", "--boards and --format svg"},
    };
    for (size_t i = 0; i < BT_LENGTH(cases); i++)
        expect_error(cases[i][0], NULL, cases[i][1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(words_as_arguments),
        cmocka_unit_test(small_cases_give_each_path_once),
        cmocka_unit_test(moves_holes_and_wildcards),
        cmocka_unit_test(any_script),
        cmocka_unit_test(dictionaries_as_people_save_them),
        cmocka_unit_test(a_dictionary_is_not_misread_in_silence),
        cmocka_unit_test(a_file_name_is_no_grid_and_no_word),
        cmocka_unit_test(all_limit_and_count),
        cmocka_unit_test(a_stopped_search_calls_no_word_missing),
        cmocka_unit_test(boggle),
        cmocka_unit_test(boards),
        cmocka_unit_test(a_word_of_a_million_letters),
        cmocka_unit_test(bad_usage_gets_one_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
