/* Narrows each item's quantity by its gain, by the room that is left, and by the value needed.
 *
 * A range that is wider than it must be loses nothing, and one of 2^k quantities needs no mark,
 * so that more nodes are alike (see plan.h). Wide ranges are rounded up to such a size wherever
 * that is free. */
#include "knapsack/near/ranges.h"

#include "search/allocation.h"
#include "support/memory.h"

static int64_t rounded_up(int64_t units) {
    return units > BT_FEW_UNITS ? (int64_t)(UINT64_MAX >> __builtin_clzll((uint64_t)units)) : units;
}

/* How many of the units `budget` pays for, at `cost` each. */
static int64_t affordable(int64_t units, bt_int128 cost, bt_int128 budget) {
    if (units == 0 || cost > budget)
        return 0;
    if (units == 1 || cost == 0 || budget / cost >= units)
        return units;
    const int64_t paid = rounded_up((int64_t)(budget / cost));
    return BT_MIN(paid, units);
}

static void make_sure(bt_ranges *ranges, bt_range *range, int64_t units) {
    const bt_knapsack *knapsack = &ranges->prices->question->knapsack;
    range->sure += units;
    range->open -= units;
    ranges->value += units * knapsack->values[range->item];
    for (size_t row = 0; row < bt_row_count(knapsack); row++) {
        ranges->room[row] -= units * bt_row_weight(knapsack, row, range->item);
        if (ranges->room[row] < 0)
            ranges->budget = -1;
    }
}

static void narrow_by_gain(bt_ranges *ranges, size_t item) {
    const int64_t stock = ranges->prices->question->stocks[item];
    const bt_int128 gain = bt_near_gain(ranges->prices, item);
    const int64_t open = affordable(stock, bt_magnitude(gain), ranges->budget);
    bt_range *range = &ranges->ranges[ranges->count];
    *range = (bt_range){.item = item, .open = gain > 0 ? stock : open};
    ranges->count += range->open > 0;
    make_sure(ranges, range, range->open - open);
}

static int64_t units_that_fit(const bt_ranges *ranges, size_t item, int64_t most) {
    const bt_knapsack *knapsack = &ranges->prices->question->knapsack;
    for (size_t row = 0; row < bt_row_count(knapsack); row++)
        most = bt_units_within(most, bt_row_weight(knapsack, row, item), ranges->room[row]);
    return most;
}

/* Units that cannot fit may be added at will, even past the stock. */
static void pad(const bt_ranges *ranges, bt_range *range) {
    if (ranges->prices->question->roomy && range->open > BT_FEW_UNITS &&
        units_that_fit(ranges, range->item, range->open + 1) <= range->open)
        range->open = rounded_up(range->open);
}

static bt_int128 narrowed_ceiling(const bt_ranges *ranges) {
    const bt_near_prices *prices = ranges->prices;
    bt_int128 ceiling = (bt_int128)ranges->value * prices->scale;
    for (size_t row = 0; row < bt_row_count(&prices->question->knapsack); row++)
        ceiling += (bt_int128)prices->by_row[row] * ranges->room[row];
    for (const bt_range *range = ranges->ranges; range < ranges->ranges + ranges->count; range++) {
        const bt_int128 gain = range->open > 0 ? bt_near_gain(prices, range->item) : 0;
        ceiling += BT_MAX(gain, 0) * range->open;
    }
    return ceiling;
}

/* Whether the `i`-th step of a pass is still worth taking. */
static bool goes_on(const bt_ranges *ranges, size_t i, size_t count, bool *going,
                    bt_worker *worker) {
    *going = *going && bt_continue(worker, bt_row_count(&ranges->prices->question->knapsack));
    return *going && i < count && ranges->budget >= 0;
}

bool bt_ranges_narrow(bt_ranges *ranges, bt_worker *worker) {
    const bt_near_prices *prices = ranges->prices;
    const bt_knapsack *knapsack = &prices->question->knapsack;
    ranges->budget = prices->ceiling - (bt_int128)ranges->needed * prices->scale;
    ranges->ranges = bt_allocate_table(knapsack->item_count, sizeof *ranges->ranges);
    ranges->room = bt_allocate(bt_row_count(knapsack), sizeof *ranges->room);
    bool going = bt_allocated(ranges->ranges && ranges->room, worker);
    for (size_t row = 0; going && row < bt_row_count(knapsack); row++)
        ranges->room[row] = bt_row_capacity(knapsack, row);
    for (size_t item = 0; goes_on(ranges, item, knapsack->item_count, &going, worker); item++)
        narrow_by_gain(ranges, item);

    int64_t spare = ranges->value - ranges->needed; /* if every open unit of value were taken */
    for (size_t i = 0; goes_on(ranges, i, ranges->count, &going, worker); i++) {
        bt_range *range = &ranges->ranges[i];
        range->open = units_that_fit(ranges, range->item, range->open);
        spare += range->open * BT_MAX(knapsack->values[range->item], 0);
    }
    for (size_t i = 0; goes_on(ranges, i, ranges->count, &going, worker); i++) {
        bt_range *range = &ranges->ranges[i];
        const int64_t value = BT_MAX(knapsack->values[range->item], 0);
        make_sure(ranges, range, range->open - affordable(range->open, value, spare));
        if (spare < 0)
            ranges->budget = -1;
        if (ranges->budget >= 0)
            pad(ranges, range);
    }
    if (going && ranges->budget >= 0)
        ranges->budget = narrowed_ceiling(ranges) - (bt_int128)ranges->needed * prices->scale;
    return going;
}

void bt_ranges_free(bt_ranges *ranges) {
    free(ranges->ranges);
    free(ranges->room);
}
