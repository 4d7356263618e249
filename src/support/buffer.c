/* Growing byte buffers. */
#include "support/memory.h"
#include "support/text.h"

#include <stdarg.h>
#include <stdio.h>

char *bt_buffer_grow(bt_buffer *buffer, size_t extra) {
    if (extra >= SIZE_MAX - buffer->size ||
        !BT_RESERVE(buffer->data, buffer->capacity, buffer->size + extra + 1)) {
        buffer->failed = true;
        return NULL;
    }
    return buffer->data + buffer->size;
}

void bt_buffer_append(bt_buffer *buffer, const void *data, size_t size) {
    char *to = bt_buffer_reserve(buffer, size);
    if (to && size > 0) {
        memcpy(to, data, size);
        buffer->size += size;
    }
}

void bt_buffer_printf(bt_buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);

    char *to = bt_buffer_reserve(buffer, size);
    if (!to)
        return;
    va_start(arguments, format);
    buffer->size += (size_t)vsnprintf(to, size + 1, format, arguments);
    va_end(arguments);
}

void bt_buffer_count(bt_buffer *buffer, bt_count count) {
    char digits[2 * BT_MAX_DIGITS];
    size_t first = sizeof digits;
    do {
        digits[--first] = (char)('0' + (int)(count % 10));
        count /= 10;
    } while (count > 0);
    bt_buffer_append(buffer, digits + first, sizeof digits - first);
}

void bt_buffer_free(bt_buffer *buffer) {
    free(buffer->data);
    *buffer = (bt_buffer){0};
}
