/* Any text is a number or not, and a number reads back from its plain form. */
#include "fuzz/fuzz.h"
#include "input/knapsack/amount.h"
#include "support/text.h"

#include <stdlib.h>

static void check_reading(bt_bytes text, decimal_marks mark) {
    amount read;
    if (amount_read(text, mark, &read) != BT_DECIMAL_OK)
        return;
    bt_buffer plain = {0};
    bt_put_decimal(&plain, read.number.digits, read.number.scale, read.number.shown);
    bt_put_char(&plain, '\0');
    const char *end = plain.data;
    bt_decimal again;
    if (!(amount_marks(text) & mark) || bt_decimal_scan(&end, &again) != BT_DECIMAL_OK || *end ||
        again.digits != read.number.digits || again.scale != read.number.scale)
        abort();
    bt_buffer_free(&plain);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = strndup((const char *)data, size);
    check_reading(bt_string_bytes(text), MARK_POINT);
    check_reading(bt_string_bytes(text), MARK_COMMA);
    free(text);
    return 0;
}
