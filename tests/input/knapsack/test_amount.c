#include "harness/test.h"
#include "input/knapsack/amount.h"
#include "support/text.h"

/* NULL for a text that is no number with that mark. */
static void expect_amount(const char *text, decimal_marks mark, const char *expected) {
    amount read;
    bt_buffer plain = {0};
    if (amount_read(bt_string_bytes(text), mark, &read) == BT_DECIMAL_OK)
        bt_put_decimal(&plain, read.number.digits, read.number.scale, read.number.shown);
    bt_put_char(&plain, '\0');
    if (strcmp(plain.data, expected ? expected : "") != 0)
        fail_msg("\"%s\" with mark %d reads as \"%s\"", text, mark, plain.data);
    assert_int_equal((amount_marks(bt_string_bytes(text)) & mark) != 0, expected != NULL);
    bt_buffer_free(&plain);
}

TEST(each_mark_has_its_reading) {
    static const char *const cases[][3] = {
        {"12", "12", "12"},
        {"1,250", "1250", "1.250"},
        {"1.250", "1.250", "1250"},
        {"12,5", NULL, "12.5"},
        {"0,250", NULL, "0.250"},
        {"1250.000", "1250.000", NULL},
        {"1,2500", NULL, "1.2500"},
        {"1,234,567.80", "1234567.80", NULL},
        {"1.234.567", NULL, "1234567"},
        {"12,34,567", "1234567", NULL},
        {"1 234,5", NULL, "1234.5"},
        {"1\u00a0234\u00a0567", "1234567", "1234567"},
        {"1\u202f234,50\u00a0€", NULL, "1234.50"},
        {"CHF 1'234.50", "1234.50", NULL},
        {"$1,250.00", "1250.00", NULL},
        {"R$ 5,10", NULL, "5.10"},
        {"12EUR", "12", "12"},
        {"-$45.00", "-45.00", NULL},
        {"$-45", "-45", "-45"},
        {"($45.00)", "-45.00", NULL},
        {"£ (45)", "-45", "-45"},
        {"\u221245", "-45", "-45"},
        {"45.10-", "-45.10", NULL},
        {"1.250E+03", "1250", NULL},
        {"1,5e-2", NULL, "0.015"},
    };
    for (size_t i = 0; i < BT_LENGTH(cases); i++) {
        expect_amount(cases[i][0], MARK_POINT, cases[i][1]);
        expect_amount(cases[i][0], MARK_COMMA, cases[i][2]);
    }
}

TEST(anything_else_is_no_number) {
    static const char *const texts[] = {
        "",
        "$",
        "-",
        ".",
        "12 kg",
        "about 3",
        "5%",
        "1 2",
        "1,2,3",
        "1,23,4",
        "1.2.3",
        "31.01.2024",
        "2024-01-31",
        "1/2",
        "(5",
        "5)",
        "-(5)",
        "--5",
        "-5-",
        "$5€",
        "1e",
        "0x10",
        "inf",
        "NaN",
        "1,234 567,890",
        "1,234,56,789",
        "1234,567.8",
        "5k",
        "$5M",
        "１２",
        "1e5e5",
    };
    for (size_t i = 0; i < BT_LENGTH(texts); i++) {
        expect_amount(texts[i], MARK_POINT, NULL);
        expect_amount(texts[i], MARK_COMMA, NULL);
    }
}

TEST(a_long_number_is_refused_and_never_cut) {
    char digits[300] = "$1.";
    memset(digits + 3, '0', 200);
    digits[203] = '1';
    amount read;
    assert_int_equal(amount_read(bt_string_bytes(digits), MARK_POINT, &read), BT_DECIMAL_TOO_LONG);
    expect_amount("9,223,372,036,854,775,807", MARK_POINT, "9223372036854775807");
    assert_int_equal(amount_read(bt_string_bytes("9,223,372,036,854,775,808"), MARK_POINT, &read),
                     BT_DECIMAL_TOO_LONG);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mark_has_its_reading),
        cmocka_unit_test(anything_else_is_no_number),
        cmocka_unit_test(a_long_number_is_refused_and_never_cut),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
