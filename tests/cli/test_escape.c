/* Users' text stays text in each format. */
#include "cli/escape.h"
#include "harness/test.h"
#include "support/text.h"

static void expect(void (*put)(bt_buffer *, bt_bytes), const char *text, const char *expected) {
    bt_buffer out = {0};
    put(&out, bt_string_bytes(text));
    bt_put_char(&out, '\0');
    assert_string_equal(out.data, expected);
    bt_buffer_free(&out);
}

/* An escape, a tab, a C1 control, a line separator and a stray byte. */
#define UNSAFE "\033\t\xc2\x9b\xe2\x80\xa8\xff"

TEST(controls_are_spelt_out) {
    expect(put_terminal_text, "é" UNSAFE "回", "é\\x1b\\x09\\x9b\\u2028\\xff回");
    expect(put_json_string, "\"\\" UNSAFE, "\"\\\"\\\\\\u001b\\t\\u009b\\u2028\\u00ff\"");
    expect(put_xml_text, "<a b=\"&\">\001", "&lt;a b=&quot;&amp;&quot;&gt;\\x01");
    expect(put_dot_string, "\\N\"&\n", "\"\\\\N\\\"&amp;\\\\x0a\"");
}

TEST(formulas_are_neutralised_and_numbers_are_not) {
    static const char *const cases[][2] = {
        {"stove", "stove"},
        {"", ""},
        {"=1+1", "'=1+1"},
        {" @SUM(A1)", "' @SUM(A1)"},
        {"-2+3", "'-2+3"},
        {"+cmd", "'+cmd"},
        {"--1", "'--1"},
        {"-45.00", "-45.00"},
        {"-", "-"},
        {"a,b", "\"a,b\""},
        {"=\"", "\"'=\"\"\""},
        {"\t=1", "\\x09=1"},
        {"a;=1", "\"a;=1\""},
    };
    for (size_t i = 0; i < BT_LENGTH(cases); i++)
        expect(put_csv_field, cases[i][0], cases[i][1]);
}

TEST(width_is_what_a_terminal_shows) {
    assert_int_equal(terminal_text_width(bt_string_bytes("abc")), 3);
    assert_int_equal(terminal_text_width(bt_string_bytes("回溯")), 4);
    assert_int_equal(terminal_text_width(bt_string_bytes("e\xcc\x81")), 1);
    assert_int_equal(terminal_text_width(bt_string_bytes("👩‍🚀")), 2);
    assert_int_equal(terminal_text_width(bt_string_bytes("a\033")), 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(controls_are_spelt_out),
        cmocka_unit_test(formulas_are_neutralised_and_numbers_are_not),
        cmocka_unit_test(width_is_what_a_terminal_shows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
