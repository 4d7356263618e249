#include "input/knapsack/column.h"

#include "backtrack/knapsack.h"
#include "support/memory.h"

#include <string.h>

const char *column_role(const number_column *column) {
    if (column->kind == COLUMN_QUANTITY)
        return "quantity";
    return column->kind == COLUMN_VALUE ? "value" : "weight";
}

static bool refuse_total(const number_column *column, unsigned scale, const place *at) {
    if (scale == 0)
        return FAIL_AT(at, "the %s total passes the limit of 2^63; use a larger unit",
                       column_role(column));
    return FAIL_AT(at, "with %u decimals, the %s total passes the limit of 2^63; round the numbers",
                   scale, column_role(column));
}

/* The scale only rises, so a column is rewritten at most BT_MAX_SCALE times. */
bool column_rescale(number_column *column, unsigned scale, const place *at) {
    if (scale <= column->scale)
        return true;
    const int64_t factor = bt_power_of_ten(scale - column->scale);
    if (__builtin_mul_overflow(column->magnitude, factor, &column->magnitude))
        return refuse_total(column, scale, at);
    for (size_t i = 0; i < column->count; i++)
        column->numbers[i] *= factor;
    column->scale = scale;
    return true;
}

bool column_append(number_column *column, bt_decimal number, const place *at) {
    if (column->kind == COLUMN_WEIGHT && number.digits < 0)
        return FAIL_AT(at, "item %zu has a negative weight, which goes only with --target",
                       column->count + 1);
    if (column->kind == COLUMN_QUANTITY && (number.digits < 0 || number.scale > 0))
        return FAIL_AT(at, "the quantity must be a whole number, 0 or more");
    if (column->count == BT_KNAPSACK_MAX_ITEMS)
        return FAIL_AT(at, "more items than the limit of %d; leave some out",
                       BT_KNAPSACK_MAX_ITEMS);

    int64_t scaled = number.digits;
    if (number.scale != column->scale) {
        if (!column_rescale(column, number.scale, at))
            return false;
        if (__builtin_mul_overflow(scaled, bt_power_of_ten(column->scale - number.scale), &scaled))
            return refuse_total(column, column->scale, at);
    }
    if (__builtin_add_overflow(column->magnitude, llabs(scaled), &column->magnitude))
        return refuse_total(column, column->scale, at);
    if (!BT_RESERVE(column->numbers, column->capacity, column->count + 1))
        return BT_ERROR(at->error, BT_NO_MEMORY);
    column->numbers[column->count++] = scaled;
    column->shown = BT_MAX(column->shown, number.shown);
    return true;
}

bool column_append_amount(number_column *column, const amount *read, const place *at) {
    if (read->currency.size > 0) {
        char own[sizeof column->currency] = {0};
        memcpy(own, read->currency.data, BT_MIN(read->currency.size, sizeof own - 1));
        if (*column->currency && memcmp(column->currency, own, sizeof own) != 0)
            return FAIL_AT(at, "this %s is in %s, and an earlier one in %s; use one currency",
                           column_role(column), own, column->currency);
        memcpy(column->currency, own, sizeof own);
    }
    return column_append(column, read->number, at);
}

void column_put(bt_buffer *out, const number_column *column, bt_int128 number) {
    bt_put_decimal(out, number, column->scale, column->shown);
}
