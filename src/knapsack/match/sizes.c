/* The greatest and the least sum of each size leave one run of sizes to try. A few heavy units
 * among a great many light ones leave long gaps in that run. To jump those, try each quantity of
 * the heavy amounts, and see what sizes the light ones then need. */
#include "knapsack/match/sizes.h"

#include <stdlib.h>

enum { MOST_HEAVY_AMOUNTS = 64 };

static bool spans(const bt_amounts *amounts, size_t position, int64_t size, bt_window window) {
    return bt_amounts_most(amounts, position, size) >= window.low &&
           bt_amounts_least(amounts, size) <= window.high;
}

/* The greatest sum rises until the positive units are used up, and the least falls until the
 * negative ones are. Past those sizes, a window that is out of reach stays so. */
static int64_t first_that_spans(const bt_amounts *amounts, size_t position, bt_window window,
                                int64_t size) {
    const int64_t units = bt_amounts_units_from(amounts, position);
    if (size > units)
        return BT_NO_SIZE;
    const bool too_low = bt_amounts_most(amounts, position, size) < window.low;
    const size_t turn = too_low ? amounts->positive_count : amounts->negative_start;
    const int64_t after_turn = bt_amounts_units_from(amounts, BT_MAX(turn, position));
    int64_t last = too_low ? units - after_turn : after_turn;
    if (spans(amounts, position, size, window))
        return size;
    while (size < last) {
        const int64_t middle = size + (last - size) / 2;
        if (too_low ? bt_amounts_most(amounts, position, middle) >= window.low
                    : bt_amounts_least(amounts, middle) <= window.high)
            last = middle;
        else
            size = middle + 1;
    }
    return spans(amounts, position, size, window) ? size : BT_NO_SIZE;
}

/* The quantities of a positive amount that leave the later ones a sum that they might make. */
static bt_window quantities(const bt_amounts *amounts, size_t position, bt_window window) {
    const int64_t most = amounts->sums.high - amounts->sum_before[position + 1];
    const int64_t amount = amounts->amounts[position];
    const bt_int128 low = -bt_divide_down((bt_int128)most - window.low, amount);
    const bt_int128 high = bt_divide_down((bt_int128)window.high - amounts->sums.low, amount);
    return (bt_window){(int64_t)BT_MAX(low, 0),
                       (int64_t)BT_MIN(high, bt_amounts_stock(amounts, position))};
}

static int64_t next_size(const bt_amounts *amounts, size_t position, bt_window window, int64_t size,
                         int64_t effort) {
    size = first_that_spans(amounts, position, window, size);
    if (size == BT_NO_SIZE || effort == 0)
        return size;
    const uint64_t factor =
        bt_gcd((uint64_t)amounts->steps[position], (uint64_t)llabs(amounts->amounts[position]));
    if (!bt_window_meets(window, 0, (int64_t)factor))
        return BT_NO_SIZE;
    if (position >= BT_MIN(amounts->positive_count, MOST_HEAVY_AMOUNTS))
        return size;
    const bt_window range = quantities(amounts, position, window);
    if (range.high - range.low >= effort)
        return size;
    int64_t first = BT_NO_SIZE;
    for (int64_t quantity = range.high; quantity >= range.low && first > size; quantity--) {
        const int64_t rest = next_size(
            amounts, position + 1, bt_window_less(window, quantity * amounts->amounts[position]),
            BT_MAX(size - quantity, 0), effort / (range.high - range.low + 1));
        if (rest != BT_NO_SIZE)
            first = BT_MIN(first, quantity + rest);
    }
    return first;
}

int64_t bt_next_size(const bt_amounts *amounts, bt_window window, int64_t size, int64_t effort) {
    size = window.low <= window.high ? next_size(amounts, 0, window, size, effort) : BT_NO_SIZE;
    return size <= amounts->question->knapsack.max_items ? size : BT_NO_SIZE;
}
