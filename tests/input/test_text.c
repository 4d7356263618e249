/* Files into UTF-8 text, and text into lines. */
#include "harness/program.h"
#include "harness/scratch.h"
#include "harness/test.h"
#include "input/text.h"
#include "support/text.h"

/* `expected` is the text or, if the file is refused, part of the message. */
static void expect_load(const char *contents, const char *encoding, size_t limit, bool loads,
                        const char *expected) {
    text_file file;
    bt_error error;
    assert_int_equal(text_load(scratch_write("text", contents), encoding, limit, &file, &error),
                     loads);
    if (loads)
        assert_string_equal(file.data, expected);
    else
        assert_contains(error.message, expected);
    text_free(&file);
}

TEST(encodings_and_marks) {
    expect_load("\xef\xbb\xbfé", NULL, 99, true, "é");
    expect_load("\xef\xbb\xbfé", "utf-8", 99, true, "é");
    expect_load("\xef\xbb\xbfé", "CP1252", 99, true, "é");
    expect_load("\xff\xfe\xde\x56", NULL, 99, false, "add --encoding UTF-16");
    expect_load("PK\3\4\x80", NULL, 99, false, "save it as CSV");
    expect_load("\x1f\x8b", NULL, 99, false, "zcat");
    expect_load("", NULL, 99, true, "");
    expect_load("\x80 \xe9", "CP1252", 99, true, "€ é");
    expect_load("\xff\xfe\xde\x56", "UTF-16", 99, true, "回");
    expect_load("a\r\nb\rc\n\xe9", NULL, 99, false, "text:4: byte 0xe9 is not UTF-8");
    expect_load("a\n\x81", "CP1252", 99, false, "text:2: this is not CP1252");
}

TEST(a_file_past_the_limit_is_refused) {
    expect_load("1234", NULL, 4, true, "1234");
    expect_load("12345", NULL, 4, false, "larger than the limit");
    text_file file;
    bt_error error;
    assert_false(text_load("/dev/zero", NULL, 1 << 20, &file, &error));
    assert_contains(error.message, "larger than the limit");
    text_free(&file);
}

TEST(a_bad_byte_is_found_wherever_it_stands) {
    char bytes[400];
    for (size_t at = 0; at < 2 * sizeof bytes; at++) {
        memset(bytes, 'a', sizeof bytes);
        bytes[at / 2] = at % 2 ? '\0' : '\x80';
        text_file file;
        bt_error error;
        assert_false(text_from_bytes("x", (bt_bytes){bytes, sizeof bytes}, &file, &error));
        text_free(&file);
    }
}

TEST(lines_end_in_any_way) {
    text_file file;
    bt_error error;
    require(text_from_bytes("x", bt_string_bytes("a\r\n\nbc\rd"), &file, &error));
    bt_buffer joined = {0};
    for (text_line line = {0}; text_next_line(&file, &line);)
        bt_buffer_printf(&joined, "%zu:%.*s|", line.number, (int)line.size, line.data);
    assert_string_equal(joined.data, "1:a|2:|3:bc|4:d|");
    bt_buffer_free(&joined);
    text_free(&file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(encodings_and_marks),
        cmocka_unit_test(a_file_past_the_limit_is_refused),
        cmocka_unit_test(a_bad_byte_is_found_wherever_it_stands),
        cmocka_unit_test(lines_end_in_any_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
