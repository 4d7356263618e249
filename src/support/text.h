/* Appending to buffers on hot paths. */
#ifndef BACKTRACK_SUPPORT_TEXT_H
#define BACKTRACK_SUPPORT_TEXT_H

#include "backtrack/base.h"

#include <string.h>

enum { BT_MAX_DIGITS = 20 }; /* of a 64-bit number */

/* Writes `number` in decimal, and returns the end of it. */
static inline char *bt_write_digits(char *to, uint64_t number) {
    char *end = to + 1;
    for (uint64_t rest = number; rest >= 10; rest /= 10)
        end++;
    for (char *digit = end; digit != to; number /= 10)
        *--digit = (char)('0' + number % 10);
    return end;
}

/* These append, and leave a failure in the buffer as bt_buffer_append does. */
static inline void bt_put_number(bt_buffer *buffer, uint64_t number) {
    char *to = bt_buffer_reserve(buffer, BT_MAX_DIGITS);
    if (to)
        buffer->size += (size_t)(bt_write_digits(to, number) - to);
}

static inline void bt_put_char(bt_buffer *buffer, char character) {
    char *to = bt_buffer_reserve(buffer, 1);
    if (to) {
        *to = character;
        buffer->size++;
    }
}

static inline void bt_put(bt_buffer *buffer, const char *string) {
    bt_buffer_append(buffer, string, strlen(string));
}

static inline void bt_put_repeated(bt_buffer *buffer, const char *string, size_t times) {
    for (size_t i = 0; i < times; i++)
        bt_put(buffer, string);
}

/* These copy nothing, and last as long as their argument is unchanged. */
static inline bt_bytes bt_buffer_bytes(const bt_buffer *buffer) {
    return (bt_bytes){.data = buffer->data, .size = buffer->size};
}

static inline bt_bytes bt_string_bytes(const char *string) {
    return (bt_bytes){.data = string, .size = strlen(string)};
}

#endif
