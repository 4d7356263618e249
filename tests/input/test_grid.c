/* Grids as people type and save them. */
#include "harness/program.h"
#include "harness/test.h"
#include "input/wordpath/grid.h"
#include "support/memory.h"
#include "support/text.h"

/* The cells, as "a b/c d"; or the error. Valid until the next call. */
static const char *reading(const char *text, grid_request request) {
    static bt_error result;
    text_file file;
    bt_buffer storage = {0};
    bt_buffer cells = {0};
    bt_grid grid;
    if (text_from_bytes("grid", bt_string_bytes(text), &file, &result) &&
        grid_read(&file, (bt_bytes){file.data, file.size}, &request, &storage, &grid, &result)) {
        for (size_t i = 0; i < grid.rows * grid.columns; i++) {
            bt_put(&cells, i == 0 ? "" : i % grid.columns ? " " : "/");
            bt_buffer_append(&cells, grid.text + (grid.starts ? grid.starts[i] : i),
                             grid.starts ? grid.starts[i + 1] - grid.starts[i] : 1);
        }
        require(cells.data && cells.size < sizeof result.message);
        *(char *)mempcpy(result.message, cells.data, cells.size) = '\0';
    }
    text_free(&file);
    bt_buffer_free(&storage);
    bt_buffer_free(&cells);
    return result.message;
}

static void expect_cells(const char *text, const char *cells) {
    assert_string_equal(reading(text, (grid_request){0}), cells);
}

TEST(one_grid_written_in_many_ways) {
    static const char *const texts[] = {
        "ABC/DEF",
        "ABC/DEF/",
        " ABC / DEF ",
        "ABC／DEF",
        "ABC\nDEF",
        "ABC/\nDEF/\n",
        "\xef\xbb\xbf\r\nABC \r\n\r\nDEF\r\n\r\n",
        "ABC\rDEF\r",
        "ABC DEF",
        "ABC,DEF",
        "ABC;DEF",
        "A B C/D E F",
        "A B C/DEF",
        "A\tB\tC\nD\tE\tF\n",
        "A\u00a0B\u3000C\nD  E F\u00a0",
        "A, B, C,\nD ,E ,F",
        "A，B，C\nD、E、F",
        "A;B;C;;\r\n;;;;\r\nD;E;F;;\r\n",
        "\"A\",\"B\",\"C\"\n\"D\",\"E\",\"F\"",
        "\"ABC\",\n\"DEF\"",
        "| A | B | C |\n|---|---|:--|\n| D | E | F |",
        "+-+--+-+\n|A|B |C|\n|D|E |F|\n+-+--+-+",
        "[[\"A\",\"B\",\"C\"],[\"D\",\"E\",\"F\"]]",
        "board = [\n  ['A', 'B', 'C'],\n  ['D', 'E', 'F'],\n]",
        "char[][] board = {{'A','B','C'},{'D','E','F'}};",
        "[['A' 'B' 'C']\n ['D' 'E' 'F']]",
        "[[“A”,“B”,“C”],[‘D’,‘E’,‘F’]]",
        "((A, B, C), (D, E, F))",
        "[A,B,C]\n[D,E,F]",
        "[A B C; D E F]",
        "[\"ABC\", \"DEF\"]",
        "[\"A B C\", \"D E F\"]",
    };
    for (size_t i = 0; i < BT_LENGTH(texts); i++)
        expect_cells(texts[i], "A B C/D E F");
}

TEST(what_a_cell_may_be) {
    expect_cells("a", "a");
    expect_cells("a#/.?", "a #/. ?");
    expect_cells("ab/回溯/cd", "a b/回 溯/c d");
    expect_cells("e\u0301é/👩‍🚀🇳🇱", "e\u0301 é/👩‍🚀 🇳🇱");
    expect_cells("Qu a/th ij", "Qu a/th ij");
    expect_cells("ab cd", "ab cd");
    expect_cells("abc defg", "abc defg");
    expect_cells("the and/", "the and");
    expect_cells("[[\"the\",\"and\"]]", "the and");
    expect_cells("[\"Qu\",\"a\"]", "Qu a");
    expect_cells("[[\",\",\"]\"],[\"/\",\"'\"]]", ", ]// '");
    expect_cells("<&/>\"", "< &/> \"");
    expect_cells("(=/--", "( =/- -");
    expect_cells("回溯算 算法回", "回 溯 算/算 法 回");
}

TEST(folding) {
    assert_string_equal(reading("abcdef", (grid_request){.rows = 2}), "a b c/d e f");
    assert_string_equal(reading("abcdef", (grid_request){.columns = 2}), "a b/c d/e f");
    assert_string_equal(reading("a qu c d", (grid_request){.rows = 2, .columns = 2}), "a qu/c d");
    assert_string_equal(reading("abc/def", (grid_request){.rows = 2}), "a b c/d e f");
    assert_string_equal(reading("abc def", (grid_request){.rows = 1}), "abc def");
    assert_contains(reading("abcde", (grid_request){.columns = 2}),
                    "5 cells do not fold into 2 col");
    assert_contains(reading("abcd", (grid_request){.rows = 2, .columns = 3}), "2 rows of 3");
    assert_contains(reading("abc/def", (grid_request){.columns = 2}), "--cols 2 is wrong");
}

TEST(boggle_boards) {
    static const char *const cases[][2] = {
        {"abcd", "a b/c d"},
        {"a qu c d", "a qu/c d"},
        {"abcde", "a b c d e"},
        {"abcd/", "a b c d"},
        {"qua/bcd", "q u a/b c d"},
        {"Quab/cde", "Qu a b/c d e"},
        {"abc dQue fgh", "a b c/d Qu e/f g h"},
        {"abcdquefgh", "a b c/d qu e/f g h"},
        {"abcdquefghi", "a b c d q u e f g h i"},
        {"abcdefghijkl/", "a b c d e f g h i j k l"},
    };
    for (size_t i = 0; i < BT_LENGTH(cases); i++)
        assert_string_equal(reading(cases[i][0], (grid_request){.boggle = true}), cases[i][1]);
    assert_contains(reading("perslatgsineter", (grid_request){.boggle = true}),
                    "15 cells do not make a square");
    assert_string_equal(reading("abcdefghijkl", (grid_request){.boggle = true, .rows = 3}),
                        "a b c d/e f g h/i j k l");
}

TEST(mistakes_are_named_with_their_line) {
    static const char *const cases[][2] = {
        {"", "grid:1: the grid is empty"},
        {" \n,,\n", "the grid is empty"},
        {"abc\r\n\r\ndef\r\ngh\r\n", "grid:4: row 3 has 2 cells, but row 1 has 3"},
        {"ab/cde", "row 2 has 3 cells, but row 1 has 2"},
        {"ab//cd", "row 2 is empty"},
        {"/", "row 1 is empty"},
        {"PERS LAT SINE TERS", "row 2 has 3 cells, but row 1 has 4"},
        {"a,b,c\nd,,f", "grid:2: row 2 has an empty cell"},
        {",a/b,", "row 1 has an empty cell"},
        {"a,b;c,d", "both \",\" and \";\""},
        {"ab\\ncd", "put / between rows"},
        {"ab\nc\xe9", "grid:2: byte 0xe9 is not UTF-8"},
        {"[]", "row 1 is empty"},
        {"[[a,b],\n[c]]", "grid:2: row 2 has 1 cell, but"},
        {"[[a,\"\"]]", "empty cell"},
        {"[[a,,b]]", "empty cell"},
        {"[[a,b],[c,d]", "a bracket is not closed"},
        {"[[a,b]]]", "one \"]\" too many"},
        {"[[\"a,b]]", "a quote in row 1 is not closed"},
        {"[[\"\\u00e9\"]]", "escape"},
        {"[ab/cd]", "stray /"},
        {"[a,[b]]", "outside the rows"},
        {"board = [[a]], word = \"a\"", "outside the rows"},
    };
    for (size_t i = 0; i < BT_LENGTH(cases); i++)
        assert_contains(reading(cases[i][0], (grid_request){0}), cases[i][1]);
}

TEST(the_most_cells_and_one_more) {
    char *text = bt_allocate(BT_WORDPATH_MAX_CELLS + 2, 1);
    require(text);
    memset(text, 'a', BT_WORDPATH_MAX_CELLS + 1);
    const text_file file = {.name = "grid", .data = text, .size = BT_WORDPATH_MAX_CELLS + 1};
    const grid_request request = {.rows = 10000, .is_argument = true};
    bt_buffer storage = {0};
    bt_grid grid;
    bt_error error;
    assert_false(grid_read(&file, (bt_bytes){text, file.size}, &request, &storage, &grid, &error));
    assert_string_equal(error.message, "grid: the grid has more cells than the limit of 100000000");
    text[BT_WORDPATH_MAX_CELLS] = '\0';
    assert_true(grid_read(&file, bt_string_bytes(text), &request, &storage, &grid, &error));
    assert_int_equal(grid.columns, 10000);
    bt_buffer_free(&storage);
    free(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_grid_written_in_many_ways),
        cmocka_unit_test(what_a_cell_may_be),
        cmocka_unit_test(folding),
        cmocka_unit_test(boggle_boards),
        cmocka_unit_test(mistakes_are_named_with_their_line),
        cmocka_unit_test(the_most_cells_and_one_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
