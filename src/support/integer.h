/* Small helpers, mostly for whole numbers. */
#ifndef BACKTRACK_SUPPORT_INTEGER_H
#define BACKTRACK_SUPPORT_INTEGER_H

#include <stddef.h>
#include <stdint.h>

__extension__ typedef __int128 bt_int128;
__extension__ typedef unsigned __int128 bt_uint128;

/* These evaluate an argument twice. */
#define BT_MIN(a, b) ((a) < (b) ? (a) : (b))
#define BT_MAX(a, b) ((a) > (b) ? (a) : (b))
#define BT_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

#define BT_LENGTH(array) (sizeof(array) / sizeof *(array))

/* Exchanges two variables of one type. */
#define BT_SWAP(a, b)                                                                              \
    do {                                                                                           \
        __typeof__(a) *const bt_left = &(a), *const bt_right = &(b);                               \
        const __typeof__(a) bt_held = *bt_left;                                                    \
        *bt_left = *bt_right;                                                                      \
        *bt_right = bt_held;                                                                       \
    } while (0)

/* The absolute value, in a type that holds it for any 64-bit number. */
static inline bt_int128 bt_magnitude(bt_int128 number) {
    return number < 0 ? -number : number;
}

/* How many whole units it takes to cover the number. */
static inline size_t bt_divide_up(size_t number, size_t unit) {
    return (number + unit - 1) / unit;
}

/* The least multiple of `unit` that is at least the number. */
static inline size_t bt_round_up(size_t number, size_t unit) {
    return bt_divide_up(number, unit) * unit;
}

/* Division that rounds down, where C's rounds towards 0. The divisor is positive. */
static inline bt_int128 bt_divide_down(bt_int128 dividend, bt_int128 divisor) {
    const bt_int128 quotient = dividend / divisor;
    return quotient - (quotient * divisor > dividend);
}

/* What that leaves: from 0 to `divisor` - 1. */
static inline bt_int128 bt_modulo(bt_int128 dividend, bt_int128 divisor) {
    const bt_int128 rest = dividend % divisor;
    return rest < 0 ? rest + divisor : rest;
}

/* The greatest common divisor. That of a number and 0 is the number. */
static inline uint64_t bt_gcd(uint64_t a, uint64_t b) {
    while (b) {
        const uint64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

#endif
