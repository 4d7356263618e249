#include "harness/test.h"
#include "support/decimal.h"
#include "support/text.h"

static void expect_scan(const char *text, int64_t digits, unsigned scale, unsigned shown,
                        const char *rest) {
    bt_decimal number;
    assert_int_equal(bt_decimal_scan(&text, &number), BT_DECIMAL_OK);
    assert_int_equal(number.digits, digits);
    assert_int_equal(number.scale, scale);
    assert_int_equal(number.shown, shown);
    assert_string_equal(text, rest);
}

static bt_decimal_status status_of(const char *text) {
    bt_decimal number;
    return bt_decimal_scan(&text, &number);
}

TEST(numbers_are_read_exactly) {
    expect_scan("12 kg", 12, 0, 0, " kg");
    expect_scan("-2.50", -25, 1, 2, "");
    expect_scan("+.5.5", 5, 1, 1, ".5");
    expect_scan("7.", 7, 0, 0, "");
    expect_scan("1.25E+03", 1250, 0, 0, "");
    expect_scan("125e-4", 125, 4, 4, "");
    expect_scan("3eur", 3, 0, 0, "eur");
    expect_scan("0e99999999999999999999", 0, 0, 0, "");
    expect_scan("0000000000000000000001.000000000000000000000", 1, 0, 21, "");
    const char *const malformed[] = {"", "-", ".", "e5", "--1", "nan", " 1"};
    for (size_t i = 0; i < BT_LENGTH(malformed); i++)
        assert_int_equal(status_of(malformed[i]), BT_DECIMAL_MALFORMED);
}

TEST(the_limits_are_2_to_the_63_and_18_decimals) {
    expect_scan("9223372036854775807", INT64_MAX, 0, 0, "");
    expect_scan("-9.223372036854775807", -INT64_MAX, 18, 18, "");
    expect_scan("9e18", 9000000000000000000, 0, 0, "");
    const char *const too_long[] = {
        "9223372036854775808",   "18446744073709551617",  "1e19", "1e-19",
        "0.0000000000000000001", "1e99999999999999999999"};
    for (size_t i = 0; i < BT_LENGTH(too_long); i++)
        assert_int_equal(status_of(too_long[i]), BT_DECIMAL_TOO_LONG);
}

TEST(what_is_written_reads_back) {
    uint64_t seed = 1;
    bt_buffer text = {0};
    for (int round = 0; round < 5000; round++) {
        const int64_t digits = (int64_t)bt_random(&seed) / (2 + (INT64_C(1) << round % 62));
        const unsigned scale = (unsigned)bt_random_below(&seed, BT_MAX_SCALE + 1);
        const unsigned shown = (unsigned)bt_random_below(&seed, 25);
        text.size = 0;
        bt_put_decimal(&text, digits, scale, shown);
        bt_put_char(&text, '\0');
        const char *at = text.data;
        bt_decimal number;
        assert_int_equal(bt_decimal_scan(&at, &number), BT_DECIMAL_OK);
        assert_true(!*at && bt_decimal_scaled(number, scale) == digits);
        assert_int_equal(number.shown, BT_MAX(shown, number.scale));
    }
    text.size = 0;
    bt_put_decimal(&text, -((bt_int128)1 << 100), 2, 3);
    bt_put_char(&text, '\0');
    assert_string_equal(text.data, "-12676506002282294014967032053.760");
    bt_buffer_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_are_read_exactly),
        cmocka_unit_test(the_limits_are_2_to_the_63_and_18_decimals),
        cmocka_unit_test(what_is_written_reads_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
