/* Small integer helpers. */
#ifndef BACKTRACK_SUPPORT_INTEGER_H
#define BACKTRACK_SUPPORT_INTEGER_H

#include <stdint.h>

__extension__ typedef __int128 bt_int128;
__extension__ typedef unsigned __int128 bt_uint128;

/* These evaluate an argument twice. */
#define BT_MIN(a, b) ((a) < (b) ? (a) : (b))
#define BT_MAX(a, b) ((a) > (b) ? (a) : (b))
#define BT_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

#define BT_LENGTH(array) (sizeof(array) / sizeof *(array))

static inline uint64_t bt_gcd(uint64_t a, uint64_t b) {
    while (b) {
        const uint64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

#endif
