/* An exact method has no selection until it has solved the whole relaxation. A sample of the items,
 * with its share of each capacity, has much the same prices at a fraction of the cost. One pass
 * then takes what gains at those prices and fits. Any prices give a true bound (see near/prices.h).
 */
#include "knapsack/reserve.h"

#include "knapsack/near/prices.h"
#include "search/allocation.h"
#include "search/phase.h"
#include "support/memory.h"
#include "support/random.h"

enum { SAMPLE = 1 << 14, FEWEST_ITEMS = 4 * SAMPLE };

static int64_t share_of(int64_t capacity, const bt_knapsack *whole) {
    return (int64_t)((bt_int128)capacity * SAMPLE / (bt_int128)whole->item_count);
}

/* One item from each stretch of the input. `numbers` has room for the columns and capacities. */
static bt_knapsack draw_sample(const bt_knapsack *whole, int64_t *numbers, bt_worker *worker) {
    int64_t *values = numbers;
    int64_t *stocks = values + SAMPLE;
    int64_t *weights = stocks + SAMPLE;
    int64_t *capacities = weights + SAMPLE * whole->limit_count;
    for (size_t i = 0; i < SAMPLE && bt_continue(worker, whole->limit_count); i++) {
        const size_t item =
            i * whole->item_count / SAMPLE + bt_mix(i) % (whole->item_count / SAMPLE);
        values[i] = whole->values[item];
        stocks[i] = whole->stocks[item];
        for (size_t limit = 0; limit < whole->limit_count; limit++)
            weights[limit * SAMPLE + i] = bt_weight(whole, limit, item);
    }
    for (size_t limit = 0; limit < whole->limit_count; limit++)
        capacities[limit] = share_of(whole->capacities[limit], whole);
    return (bt_knapsack){
        .item_count = SAMPLE,
        .limit_count = whole->limit_count,
        .weights = weights,
        .capacities = capacities,
        .values = values,
        .stocks = stocks,
        .has_max_items = whole->has_max_items,
        .max_items = share_of(whole->max_items, whole),
    };
}

static void take_gains(bt_reserve *reserve, const bt_near_prices *prices, int64_t *room,
                       bt_worker *worker) {
    const bt_knapsack *knapsack = &reserve->question->knapsack;
    const size_t rows = bt_row_count(knapsack);
    for (size_t row = 0; row < rows; row++)
        room[row] = bt_row_capacity(knapsack, row);
    for (size_t item = 0; item < knapsack->item_count && bt_continue(worker, rows); item++) {
        const bool gains = (knapsack->values[item] > 0) & (bt_near_gain(prices, item) >= 0);
        int64_t units = gains * knapsack->stocks[item];
        for (size_t row = 0; row < rows; row++)
            units = bt_units_within(units, bt_row_weight(knapsack, row, item), room[row]);
        for (size_t row = 0; row < rows; row++)
            room[row] -= units * bt_row_weight(knapsack, row, item);
        reserve->picks[reserve->count] = (bt_pick){.item = (int64_t)item, .quantity = units};
        reserve->count += units > 0;
        reserve->value += units * knapsack->values[item];
    }
}

static void fill(void *context, bt_worker *worker) {
    bt_reserve *reserve = context;
    const bt_knapsack *whole = &reserve->question->knapsack;
    int64_t *numbers = bt_allocate((whole->limit_count + 2) * (SAMPLE + 1), sizeof *numbers);
    int64_t *room = bt_allocate(bt_row_count(whole), sizeof *room);
    reserve->picks = bt_allocate_table(whole->item_count, sizeof *reserve->picks);
    if (bt_allocated(numbers && room && reserve->picks, worker)) {
        const bt_question sample = {.knapsack = draw_sample(whole, numbers, worker)};
        bt_near_prices prices = {.question = &sample};
        if (bt_near_find_prices(&prices, worker)) {
            prices.question = reserve->question;
            take_gains(reserve, &prices, room, worker);
            if (bt_near_add_up_ceiling(&prices, worker))
                reserve->bound = (int64_t)BT_MIN(prices.ceiling / prices.scale, reserve->bound);
        }
        free(prices.by_row);
    }
    free(numbers);
    free(room);
}

bt_reserve bt_reserve_make(const bt_question *question, const bt_search *search,
                           bt_result *result) {
    bt_reserve reserve = {.question = question, .bound = question->highest};
    const bool is_whole_search = !search->shards && !search->checkpoint && !search->merge;
    if (search->deadline > 0 && question->places > 0 && is_whole_search &&
        question->knapsack.item_count >= FEWEST_ITEMS)
        bt_run_task(fill, &reserve, search, result);
    return reserve;
}
