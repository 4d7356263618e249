#include "knapsack/near/prices.h"

#include "knapsack/keyed.h"
#include "knapsack/several/several.h"
#include "search/allocation.h"
#include "support/memory.h"

/* Under one limit, the price is the value for weight of the best item that no longer fits. */
static bool price_by_break_item(bt_near_prices *prices, bt_worker *worker) {
    const bt_knapsack *knapsack = &prices->question->knapsack;
    bt_keyed *ratios = bt_allocate_table(knapsack->item_count, sizeof *ratios);
    bool going = bt_allocated(ratios, worker);
    size_t count = 0;
    for (size_t item = 0; going && item < knapsack->item_count; item++) {
        const double value = (double)knapsack->values[item];
        const double weight = (double)knapsack->weights[item];
        if (value > 0 && weight > 0)
            ratios[count++] = (bt_keyed){bt_key_falling(value / weight), (int64_t)item};
        going = bt_continue(worker, 1);
    }
    going = going && bt_keyed_sort(ratios, count, worker);
    int64_t room = knapsack->capacities[0];
    for (size_t i = 0; going && i < count && room >= 0; i++) {
        const int64_t item = ratios[i].tag;
        room -= knapsack->stocks[item] * knapsack->weights[item];
        if (room < 0) {
            prices->by_row[0] = knapsack->values[item];
            prices->scale = knapsack->weights[item];
        }
        going = bt_continue(worker, 1);
    }
    free(ratios);
    return going;
}

/* With the scale and the prices' sum both near 2^62 at most, no total passes 2^127. */
static void round_prices(bt_near_prices *prices, const double *proposed, size_t rows) {
    const double most = 0x1p62 / (double)rows;
    double dearest = 1;
    for (size_t row = 0; row < rows; row++)
        dearest = BT_MAX(proposed[row], dearest);
    while (2 * dearest * (double)prices->scale <= most)
        prices->scale *= 2;
    for (size_t row = 0; row < rows; row++)
        if (proposed[row] > 0)
            prices->by_row[row] = (int64_t)BT_MIN(proposed[row] * (double)prices->scale, most);
}

static bool price_by_simplex(bt_near_prices *prices, size_t rows, bt_worker *worker) {
    bt_several_bound *bound = bt_several_bound_new(&prices->question->knapsack, worker);
    double *proposed = bt_allocate(rows, sizeof *proposed);
    const bool going = bound && bt_allocated(proposed, worker);
    if (going) {
        bt_several_prices(bound, proposed);
        round_prices(prices, proposed, rows);
    }
    bt_several_bound_free(bound);
    free(proposed);
    return going;
}

bool bt_near_find_prices(bt_near_prices *prices, bt_worker *worker) {
    const size_t rows = bt_row_count(&prices->question->knapsack);
    prices->scale = 1;
    prices->by_row = bt_allocate(rows, sizeof *prices->by_row);
    if (!bt_allocated(prices->by_row, worker))
        return false;
    return rows == 1 ? price_by_break_item(prices, worker) : price_by_simplex(prices, rows, worker);
}

bool bt_near_add_up_ceiling(bt_near_prices *prices, bt_worker *worker) {
    const bt_knapsack *knapsack = &prices->question->knapsack;
    const size_t rows = bt_row_count(knapsack);
    for (size_t row = 0; row < rows; row++)
        prices->ceiling += (bt_int128)prices->by_row[row] * bt_row_capacity(knapsack, row);
    for (size_t item = 0; item < knapsack->item_count; item++) {
        if (!bt_continue(worker, rows))
            return false;
        const bt_int128 gain = bt_near_gain(prices, item);
        prices->ceiling += BT_MAX(gain, 0) * knapsack->stocks[item];
    }
    return true;
}

void bt_near_set_prices(void *context, bt_worker *worker) {
    if (bt_near_find_prices(context, worker))
        bt_near_add_up_ceiling(context, worker);
}

bt_int128 bt_near_gain(const bt_near_prices *prices, size_t item) {
    const bt_knapsack *knapsack = &prices->question->knapsack;
    bt_int128 gain = (bt_int128)knapsack->values[item] * prices->scale;
    for (size_t row = 0; row < bt_row_count(knapsack); row++)
        gain -= (bt_int128)prices->by_row[row] * bt_row_weight(knapsack, row, item);
    return gain;
}
