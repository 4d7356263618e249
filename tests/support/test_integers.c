/* The integer and bit helpers, against their definitions. */
#include "harness/test.h"
#include "support/bits.h"

TEST(division_rounds_as_it_says) {
    for (int divisor = 1; divisor < 9; divisor++) {
        for (int number = -20; number <= 20; number++) {
            const bt_int128 rest = bt_modulo(number, divisor);
            assert_true(rest >= 0 && rest < divisor);
            assert_true(bt_divide_down(number, divisor) * divisor + rest == number);
        }
        for (size_t number = 0, unit = (size_t)divisor; number <= 20; number++) {
            assert_in_range(bt_round_up(number, unit), number, number + unit - 1);
            assert_int_equal(bt_round_up(number, unit) % unit, 0);
        }
    }
    assert_true(bt_magnitude(INT64_MIN) == (bt_int128)INT64_MAX + 1);
}

TEST(lengths_change_at_each_power_of_two) {
    assert_int_equal(bt_power_of_two_within(0), 1);
    for (size_t bit = 0; bit < 64; bit++) {
        const uint64_t power = UINT64_C(1) << bit;
        assert_int_equal(bt_bit_length(power - 1), bit);
        assert_int_equal(bt_bit_length(power), bit + 1);
        assert_int_equal(bt_power_of_two_within(power + (power - 1)), power);
    }
}

TEST(a_set_holds_what_an_array_of_flags_does) {
    uint64_t set[3] = {0};
    bool flags[3 * 64] = {0};
    uint64_t seed = 0;
    for (int step = 0; step < 2000; step++) {
        const size_t member = bt_random_below(&seed, BT_LENGTH(flags));
        assert_int_equal(bt_set_claim(set, member), !flags[member]);
        flags[member] = step % 2;
        if (!flags[member])
            bt_set_remove(set, member);
        assert_int_equal(bt_set_has(set, member), flags[member]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(division_rounds_as_it_says),
        cmocka_unit_test(lengths_change_at_each_power_of_two),
        cmocka_unit_test(a_set_holds_what_an_array_of_flags_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
