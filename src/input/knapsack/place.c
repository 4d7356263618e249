#include "input/knapsack/place.h"

#include <string.h>

void place_prefix(const place *at) {
    if (at->line > 0)
        bt_error_format(at->error, "%s:%zu: %s", at->name, at->line, at->error->message);
    else
        bt_error_format(at->error, "%s: %s", at->name, at->error->message);
}

excerpt excerpt_of(bt_bytes text) {
    static const char ellipsis[] = "...";
    const char *bytes = text.data;
    excerpt cut = {{0}};
    size_t size = text.size;
    if (size >= sizeof cut.text) {
        size = sizeof cut.text - sizeof ellipsis;
        while (size > 0 && (bytes[size] & 0xc0) == 0x80) /* not inside a character */
            size--;
        memcpy(cut.text + size, ellipsis, sizeof ellipsis);
    }
    memcpy(cut.text, bytes, size);
    return cut;
}

void explain_number(const place *at, const char *role, bt_bytes text, bt_decimal_status status) {
    if (text.size == 0)
        bt_error_format(at->error, "the %s is empty; write a number there, 0 for none", role);
    else if (status == BT_DECIMAL_TOO_LONG)
        bt_error_format(at->error,
                        "%s \"%s\" has too many digits: the limits are 2^63 and %d decimals; "
                        "round it, or use another unit",
                        role, excerpt_of(text).text, BT_MAX_SCALE);
    else
        bt_error_format(at->error, "%s \"%s\" is not a number; write a number alone, such as 12.5",
                        role, excerpt_of(text).text);
    place_prefix(at);
}
