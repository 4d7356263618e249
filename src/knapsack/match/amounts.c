#include "knapsack/match/amounts.h"

#include "knapsack/keyed.h"
#include "search/allocation.h"
#include "support/memory.h"

enum { ARRAYS = 5 };

static uint64_t common_factor(uint64_t factor, int64_t number) {
    return factor == 1 ? 1 : bt_gcd((uint64_t)(number < 0 ? -number : number), factor);
}

static void lay_out(bt_amounts *amounts, const bt_keyed *sorted, bt_worker *worker) {
    const size_t count = amounts->count;
    amounts->items = amounts->amounts + count + 1;
    amounts->units_before = amounts->items + count + 1;
    amounts->sum_before = amounts->units_before + count + 1;
    amounts->steps = amounts->sum_before + count + 1;
    for (size_t i = 0; i < count; i++) {
        const int64_t amount = -sorted[i].key / amounts->divisor;
        const int64_t stock = amounts->question->stocks[sorted[i].tag];
        amounts->amounts[i] = amount;
        amounts->items[i] = sorted[i].tag;
        amounts->units_before[i + 1] = amounts->units_before[i] + stock;
        amounts->sum_before[i + 1] = amounts->sum_before[i] + stock * amount;
        amounts->positive_count += amount > 0;
        amounts->negative_start += amount >= 0;
        if (!bt_continue(worker, 1))
            return;
    }
    amounts->sums.high = amounts->sum_before[amounts->positive_count];
    amounts->sums.low = amounts->sum_before[count] - amounts->sums.high;
    amounts->all_single = amounts->units_before[count] == (int64_t)count;
    for (size_t i = count; i > 1 && bt_continue(worker, 1); i--)
        amounts->steps[i - 2] = (int64_t)common_factor(
            (uint64_t)amounts->steps[i - 1], amounts->amounts[i - 2] - amounts->amounts[i - 1]);
}

void bt_amounts_sort(void *context, bt_worker *worker) {
    bt_amounts *amounts = context;
    const bt_knapsack *knapsack = &amounts->question->knapsack;
    bt_keyed *sorted = bt_allocate_table(knapsack->item_count, sizeof *sorted);
    amounts->amounts = bt_allocate(ARRAYS * (knapsack->item_count + 1), sizeof(int64_t));
    bool going = bt_allocated(sorted && amounts->amounts, worker);
    const int64_t sign = knapsack->target < 0 ? -1 : 1;
    amounts->target = (bt_int128)sign * knapsack->target;
    uint64_t divisor = 0;
    for (size_t item = 0; going && item < knapsack->item_count; item++) {
        if (knapsack->stocks[item] > 0) {
            sorted[amounts->count++] = (bt_keyed){-sign * knapsack->weights[item], (int64_t)item};
            divisor = common_factor(divisor, knapsack->weights[item]);
        }
        going = bt_continue(worker, 1);
    }
    amounts->divisor = (int64_t)BT_MAX(divisor, 1);
    if (going && bt_keyed_sort(sorted, amounts->count, worker))
        lay_out(amounts, sorted, worker);
    free(sorted);
}

bt_window bt_amounts_window(const bt_amounts *amounts, int64_t reach) {
    const bt_int128 low = -bt_divide_down(reach - amounts->target, amounts->divisor);
    const bt_int128 high = bt_divide_down(
        amounts->target + (amounts->question->never_over ? 0 : reach), amounts->divisor);
    if (low > high || low > amounts->sums.high)
        return (bt_window){1, 0};
    return (bt_window){(int64_t)BT_MAX(low, amounts->sums.low),
                       (int64_t)BT_MIN(high, amounts->sums.high)};
}

size_t bt_amounts_position_of(const bt_amounts *amounts, int64_t unit) {
    size_t position = 0;
    for (size_t span = amounts->count; span > 1; span -= span / 2)
        position += amounts->units_before[position + span / 2] <= unit ? span / 2 : 0;
    return position;
}

bool bt_window_meets(bt_window window, bt_int128 start, int64_t step) {
    if (step > 1)
        start += bt_divide_down(window.high - start, step) * step;
    return step == 1 ? window.low <= window.high : window.low <= start && start <= window.high;
}

bool bt_amounts_in_step(const bt_amounts *amounts, size_t position, int64_t units,
                        bt_window window) {
    return bt_window_meets(window, (bt_int128)units * amounts->amounts[position],
                           amounts->steps[position]);
}
