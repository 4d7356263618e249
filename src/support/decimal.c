#include "support/decimal.h"

#include "support/text.h"

enum {
    MOST_SHOWN = 40,      /* decimals; databases pad to 38 at most */
    FAR_EXPONENT = 10000, /* any exponent past this is as hopeless as this one */
};

int64_t bt_power_of_ten(unsigned exponent) {
    static const int64_t powers[] = {1,      10,      100,      1000,      10000,
                                     100000, 1000000, 10000000, 100000000, 1000000000};
    const unsigned half = exponent / 2;
    return powers[half] * powers[exponent - half];
}

/* Multiplies by 10^places. False if that overflows. */
static bool shift_left(int64_t *digits, int64_t places) {
    for (; places > 0 && *digits != 0; places--)
        if (__builtin_mul_overflow(*digits, 10, digits))
            return false;
    return true;
}

static int64_t scan_exponent(const char **text) {
    const char *at = *text;
    if (*at != 'e' && *at != 'E')
        return 0;
    const bool negative = *++at == '-';
    at += negative || *at == '+';
    int64_t exponent = 0;
    for (; bt_is_digit(*at); *text = ++at)
        exponent = BT_MIN(exponent * 10 + (*at - '0'), FAR_EXPONENT);
    return negative ? -exponent : exponent;
}

/* Any number, from after its sign. Zeros wait until another digit follows them, so that closing
 * zeros never overflow. */
static bt_decimal_status scan_in_full(const char **text, bt_decimal *number) {
    const char *at = *text;
    int64_t digits = 0, zeros = 0, decimals = 0;
    bool fits = true, past_point = false;
    for (; bt_is_digit(*at) || (*at == '.' && !past_point); at++) {
        decimals += past_point;
        past_point |= *at == '.';
        zeros += *at == '0';
        if (*at > '0') {
            fits = fits && shift_left(&digits, zeros + 1) &&
                   !__builtin_add_overflow(digits, *at - '0', &digits);
            zeros = 0;
        }
    }
    if (at - *text == past_point)
        return BT_DECIMAL_MALFORMED;
    decimals -= scan_exponent(&at);
    *text = at;

    const int64_t scale = digits == 0 ? 0 : decimals - zeros;
    if (!fits || scale > BT_MAX_SCALE || !shift_left(&digits, -scale))
        return BT_DECIMAL_TOO_LONG;
    *number = (bt_decimal){.digits = digits,
                           .scale = (unsigned)BT_MAX(scale, 0),
                           .shown = (unsigned)BT_MIN(BT_MAX(decimals, 0), MOST_SHOWN)};
    return BT_DECIMAL_OK;
}

bt_decimal_status bt_decimal_scan(const char **text, bt_decimal *number) {
    const bool negative = **text == '-';
    const char *start = *text + (negative || **text == '+');

    /* Most numbers are whole and too short to overflow. */
    const char *at = start;
    uint64_t whole = 0;
    for (; bt_is_digit(*at); at++)
        whole = whole * 10 + (uint64_t)(*at - '0');
    if (at > start && at - start <= BT_MAX_SCALE && *at != '.' && *at != 'e' && *at != 'E') {
        *number = (bt_decimal){.digits = negative ? -(int64_t)whole : (int64_t)whole};
        *text = at;
        return BT_DECIMAL_OK;
    }

    *text = start;
    const bt_decimal_status status = scan_in_full(text, number);
    if (status == BT_DECIMAL_OK && negative)
        number->digits = -number->digits;
    return status;
}

bt_int128 bt_decimal_scaled(bt_decimal number, unsigned scale) {
    if (scale < number.scale)
        return number.digits / bt_power_of_ten(number.scale - scale);
    return (bt_int128)number.digits * bt_power_of_ten(scale - number.scale);
}

void bt_put_decimal(bt_buffer *out, bt_int128 digits, unsigned scale, unsigned shown) {
    const bt_uint128 magnitude = digits < 0 ? -(bt_uint128)digits : (bt_uint128)digits;
    uint64_t unit = (uint64_t)bt_power_of_ten(scale);
    const bt_uint128 whole = magnitude / unit;
    uint64_t fraction = (uint64_t)(magnitude - whole * unit);
    if (digits < 0)
        bt_put_char(out, '-');
    if (whole <= UINT64_MAX)
        bt_put_number(out, (uint64_t)whole);
    else
        bt_buffer_count(out, whole);

    for (unsigned place = 0; place < shown || fraction > 0; place++) {
        if (place == 0)
            bt_put_char(out, '.');
        unit = BT_MAX(unit / 10, 1);
        bt_put_char(out, (char)('0' + fraction / unit));
        fraction %= unit;
    }
}
