#include "harness/test.h"
#include "support/text.h"
#include "support/unicode.h"

#include <utf8proc.h>

static bool match(const char *a, const char *b, bt_folding folding) {
    bt_buffer first = {0}, second = {0};
    bt_fold(&first, a, strlen(a), folding);
    bt_fold(&second, b, strlen(b), folding);
    require(!first.failed && !second.failed);
    const bool same = first.size == second.size && memcmp(first.data, second.data, first.size) == 0;
    bt_buffer_free(&first);
    bt_buffer_free(&second);
    return same;
}

TEST(case_and_composition_are_folded) {
    const bt_folding usual = {0}, cased = {.keep_case = true};
    assert_true(match("é", "E\u0301", usual));
    assert_true(match("straße", "STRASSE", usual));
    assert_true(match("λόγος", "ΛΌΓΟΣ", usual));
    assert_true(match("α\u0345\u0301", "α\u0301\u0345", usual));
    assert_true(match("한", "\u1112\u1161\u11ab", usual));
    assert_false(match("й", "и", usual));
    assert_true(match("é", "e\u0301", cased));
    assert_false(match("é", "É", cased));
    assert_false(match("ß", "ss", cased));
}

TEST(only_accents_are_dropped) {
    const bt_folding bare = {.drop_accents = true};
    assert_true(match("Łódź", "lodz", bare));
    assert_true(match("İı", "ii", bare));
    assert_true(match("Việt", "viet", bare));
    assert_true(match("й", "и", bare));
    assert_true(match("ש\u05b8\u05c1", "ש", bare));
    assert_false(match("कि", "क", bare));
    assert_false(match("が", "か", bare));
    assert_false(match("\u0301", "\u0300", bare));
}

/* bt_fold's room for a decomposition rests on this. */
TEST(no_byte_decomposes_into_more_than_three_code_points) {
    for (utf8proc_int32_t point = 0; point < 0x30000; point++) {
        utf8proc_uint8_t bytes[4];
        int boundary = 0;
        assert_true(utf8proc_decompose_char(point, (utf8proc_int32_t[1]){0}, 0,
                                            UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD,
                                            &boundary) <= 3 * utf8proc_encode_char(point, bytes));
    }
}

TEST(characters_are_what_a_reader_sees) {
    static const struct {
        const char *text;
        size_t first, width;
    } cases[] = {
        {"ab", 1, 2},   {"e\u0301x", 3, 2},   {"回溯", 3, 4},  {"\u1112\u1161\u11abx", 9, 3},
        {"🇫🇷🇩🇪", 8, 4}, {"👩\u200d🔬!", 11, 3}, {"\xffz", 1, 2}, {"a\xcc", 1, 2},
    };
    for (size_t i = 0; i < BT_LENGTH(cases); i++) {
        const size_t size = strlen(cases[i].text);
        assert_int_equal(bt_character_size(cases[i].text, size), cases[i].first);
        assert_int_equal(bt_text_width(cases[i].text, size), cases[i].width);
    }
    assert_int_equal(bt_character_size("\r\n", 2), 1);
}

TEST(the_first_bad_byte_is_found_at_any_place) {
    static const char *const faults[] = {"\x80", "\xc0\xaf", "\xed\xa0\x80", "\xf4\x90\x80\x80",
                                         "\xe2\x82"};
    for (size_t length = 0; length < 80; length++) {
        bt_buffer text = {0};
        bt_put_repeated(&text, "a", length);
        bt_put(&text, "é€");
        assert_int_equal(bt_utf8_prefix(text.data, text.size), text.size);
        bt_put(&text, faults[length % BT_LENGTH(faults)]);
        bt_put_repeated(&text, "a", length % 2 * 40);
        assert_int_equal(bt_ascii_prefix(text.data, text.size), length);
        assert_int_equal(bt_utf8_prefix(text.data, text.size), length + 5);
        bt_buffer_free(&text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(case_and_composition_are_folded),
        cmocka_unit_test(only_accents_are_dropped),
        cmocka_unit_test(no_byte_decomposes_into_more_than_three_code_points),
        cmocka_unit_test(characters_are_what_a_reader_sees),
        cmocka_unit_test(the_first_bad_byte_is_found_at_any_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
