/* Exact decimal numbers, to and from text. No floating point and no locale is involved. */
#ifndef BACKTRACK_SUPPORT_DECIMAL_H
#define BACKTRACK_SUPPORT_DECIMAL_H

#include "backtrack/base.h"
#include "support/integer.h"

enum { BT_MAX_SCALE = 18 }; /* 10^18 is the largest power of ten below 2^63 */

/* The number digits / 10^scale. "2.50" is {.digits = 25, .scale = 1, .shown = 2}: closing zeros
 * change how it is written, and cost none of the 63 bits. */
typedef struct bt_decimal {
    int64_t digits;
    unsigned scale, shown;
} bt_decimal;

typedef enum bt_decimal_status {
    BT_DECIMAL_OK,
    BT_DECIMAL_MALFORMED,
    BT_DECIMAL_TOO_LONG, /* its digits pass 2^63, or its scale BT_MAX_SCALE */
} bt_decimal_status;

/* Reads a number such as 12, -0.5, .5 or 1.2e3 from the start of a string, and moves past it. */
bt_decimal_status bt_decimal_scan(const char **text, bt_decimal *number);

/* 10^exponent, up to BT_MAX_SCALE. */
int64_t bt_power_of_ten(unsigned exponent);

/* The number times 10^scale, with any fraction that remains cut off. */
bt_int128 bt_decimal_scaled(bt_decimal number, unsigned scale);

/* Appends digits / 10^scale with `shown` decimals, or with more if it has more. */
void bt_put_decimal(bt_buffer *out, bt_int128 digits, unsigned scale, unsigned shown);

static inline bool bt_is_digit(char character) {
    return character >= '0' && character <= '9';
}

#endif
