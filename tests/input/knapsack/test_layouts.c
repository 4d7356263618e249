#include "backtrack/knapsack.h"
#include "harness/program.h"
#include "harness/test.h"
#include "input/knapsack/reading.h"

#define ITEMS "w 10 20 30 <= 50; v 60 100 120"
#define PISINGER(answer)                                                                           \
    "knap_1\nn 3\nc 50\nz " answer "\ntime 0.00\n1,60,10,1\n2,100,20,0\n3,120,30,0\n-----\n\n"

TEST(layouts_are_told_apart_by_shape) {
    expect_reading("3 50\n60 10\n100 20\n120 30\n", ASK(), ITEMS);
    expect_reading("\r\n3\r\n50\r\n\r\n60 10\r\n100 20\r\n120 30", ASK(), ITEMS);
    expect_reading("3\n  0 60 10\n  1 100 20\n  2 120 30\n50\n", ASK(), ITEMS);
    expect_reading("3\n1 60 10\n2 100 20\n3 120 30\n50\n", ASK(), ITEMS);
    expect_reading(" 1\n 3 1 0\n 60 100\n120 10 20 30\n50\n", ASK(), ITEMS);
    expect_reading("1 3 1 0\n60 100 120 10 20 30 50\n", ASK(), ITEMS);
    expect_reading("2\n1 2 0 5 6 7 8 9\n1 1 0 1 2 3\n", ASK(),
                   "w 6 <= 8; w 7 <= 9; v 5 / w 2 <= 3; v 1");
    expect_reading("2 7.5\n3\n4.25\n", ASK(), "w 3.00 4.25 <= 7.5");
    expect_reading("0 5\n", ASK(), "w <= 5");
}

TEST(carried_answers_change_nothing) {
    expect_reading("3 50\n60 10\n100 20\n120 30\n1 1 1\n", ASK(), ITEMS);
    expect_reading(PISINGER("1") PISINGER("999"), ASK(), ITEMS " / " ITEMS);
    expect_reading("1\n3 1 999\n60 100 120\n10 20 30\n50\n", ASK(), ITEMS);
}

TEST(one_instance_can_be_chosen) {
    const char *two = "2\n1 1 0 5 6 7\n1 1 0 1 2 3\n";
    expect_reading(two, ASK(.instance = 2), "w 2 <= 3; v 1");
    expect_reading(PISINGER("1") PISINGER("2"), ASK(.instance = 1), ITEMS);
    expect_refusal(two, ASK(.instance = 3), "--instance: f holds only 2");
}

TEST(two_readings_need_the_format) {
    const char *line = "1 1 1 0 5 6 7\n";
    expect_refusal(line, ASK(), "both list and orlib; choose with --input-format");
    expect_reading(line, ASK(.layout = LAYOUT_ORLIB), "w 6 <= 7; v 5");
    expect_reading(line, ASK(.layout = LAYOUT_LIST), "w 1 1 1 0 5 6 7");
    expect_refusal("2 1\n1 0\n5 6\n7 1\n1 0\n", ASK(), "--input-format");
    expect_refusal("1 2\n1 0\n5 6\n3 4\n", ASK(), "--input-format");
    expect_reading("1\n1\n1\n0\n5\n6\n7\n", ASK(), "w 1 1 1 0 5 6 7");
    expect_reading("2\n10\n3\n4\n", ASK(.layout = LAYOUT_PAIRS), "w 3 4 <= 10");
}

TEST(short_long_and_malformed_files_name_the_line) {
    expect_refusal("3 50\n60 10\n100 20\n", ASK(), "f:3: only 2 of the 3 items");
    expect_refusal("1 50\n60 10\n100 20\n", ASK(), "f:3: the file goes on after its 1 items");
    expect_refusal("2 50\r\n60 10\r\n100\r\n", ASK(), "f:3: the line ends too soon");
    expect_refusal("2 50\n60 10\n100 20 3\n", ASK(), "f:3: the line is too long");
    expect_refusal("2 50\n60 10\n100 2o\n", ASK(), "f:3: weight \"2o\" is not a number");
    expect_refusal("1 -5\n1 1\n", ASK(), "f:1: the capacity must not be negative");
    expect_refusal("2\n0 1 1\n2 1 1\n5\n", ASK(), "f:3: the index is 2, but should be 1");
    expect_refusal("2\n0 1 1\n1 1 1\n", ASK(), "f:3: the file ends too soon: the capacity");
    expect_refusal("a\nn 2\nc 5\nz 1\ntime 0\n1,1,1,0\n-----\n", ASK(), "f:7: only 1 of the 2");
    expect_refusal("a\nn 1\nc 5\nz 1\ntime 0\n1,1,1,0\n2,1,1,0\n", ASK(), "f:7: the file goes on");
    expect_refusal("1\n9999999 99999 0 1\n", ASK(), "f:2: the file is too short");
    expect_refusal(" \n", ASK(), "f is empty");
}

TEST(a_list_is_never_misread) {
    expect_reading("10,20, 30,\n", ASK(), "w 10 20 30");
    expect_reading("100,200,300", ASK(), "w 100 200 300");
    expect_reading("5 100 200", ASK(), "w 5 100 200");
    expect_reading("$5\n\"$1,250.50\"\n\n7;\n", ASK(), "w 5.00 1250.50 7.00");
    expect_refusal("1,5\n2,5\n", ASK(), "f:1: \"1,5\" has two readings");
    expect_refusal("7\n1,250\n", ASK(.layout = LAYOUT_LIST), "f:2: \"1,250\" has two readings");
    expect_reading("1,5\n1.250\n", ASK(.decimal_mark = MARK_COMMA), "w 1.5 1250.0");
    expect_reading("1,250\n7\n", ASK(.decimal_mark = MARK_POINT), "w 1250 7");
    expect_refusal("1,5\n2.5\n", ASK(.decimal_mark = MARK_COMMA), "f:2:");
    expect_refusal("1,2,3\n4,5,6\n", ASK(), "f:1: the line has several numbers; add a header");
    expect_reading("1,2,3\n4 5 6\n", ASK(.layout = LAYOUT_LIST), "w 1 2 3 4 5 6");
    expect_refusal("1\n2\nthree\n", ASK(), "f:3: weight \"three\" is not a number");
}

TEST(a_column_adds_up_to_less_than_2_to_the_63) {
    expect_reading("9223372036854775806\n1\n", ASK(), "w 9223372036854775806 1");
    expect_refusal("9223372036854775806\n2\n", ASK(), "f:2: the weight total passes the limit");
    expect_reading("922337203685477580\n0.7\n", ASK(), "w 922337203685477580.0 0.7");
    expect_refusal("922337203685477580\n0.8\n", ASK(), "f:2: with 1 decimals");
    expect_refusal("922337203685477581\n0.1\n", ASK(), "f:2: with 1 decimals");
    expect_refusal("0.1\n922337203685477581\n", ASK(), "f:2: with 1 decimals");
}

TEST(items_have_a_limit) {
    bt_error error;
    const place at = {.name = "f", .error = &error};
    number_column column = {.kind = COLUMN_WEIGHT};
    while (column_append(&column, (bt_decimal){.digits = 1}, &at))
        require(column.count <= BT_KNAPSACK_MAX_ITEMS);
    assert_int_equal(column.count, 10000000);
    assert_contains(error.message, "more items than the limit of 10000000");
    free(column.numbers);
    expect_refusal("10000000 5\n1 1\n", ASK(), "only 1 of the 10000000");
    expect_refusal("10000001 5\n1 1\n", ASK(), "f:1: the number of items must be");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(layouts_are_told_apart_by_shape),
        cmocka_unit_test(carried_answers_change_nothing),
        cmocka_unit_test(one_instance_can_be_chosen),
        cmocka_unit_test(two_readings_need_the_format),
        cmocka_unit_test(short_long_and_malformed_files_name_the_line),
        cmocka_unit_test(a_list_is_never_misread),
        cmocka_unit_test(a_column_adds_up_to_less_than_2_to_the_63),
        cmocka_unit_test(items_have_a_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
