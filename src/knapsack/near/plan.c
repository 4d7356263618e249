/* Puts the most clear-cut decisions first, so that the search backtracks among the close ones.
 *
 * A bundle is clear-cut if going against its gain costs much of the budget, or if it is heavy. The
 * bundles of large stocks are ordered one by one. With equal gains that settles all the high bits
 * of the quantities before the low ones, and few different rooms can be left at each level. */
#include "knapsack/near/plan.h"

#include "knapsack/keyed.h"
#include "search/allocation.h"
#include "support/bits.h"
#include "support/memory.h"

/* Items whose bundles are decided one after another can all use the same mark. */
enum { SHARED_MARK = 1 };

static int64_t top_power(int64_t units) {
    return (int64_t)bt_power_of_two_within((uint64_t)units);
}

static bool gather_open_items(bt_plan *plan, bt_worker *worker) {
    const bt_ranges *ranges = &plan->ranges;
    const bt_knapsack *whole = &ranges->prices->question->knapsack;
    size_t count = 0;
    for (size_t i = 0; i < ranges->count; i++) {
        count += ranges->ranges[i].open > 0;
        plan->level_count += bt_bit_length((uint64_t)ranges->ranges[i].open);
    }
    plan->columns = bt_allocate_table(count * (whole->limit_count + 2), sizeof *plan->columns);
    plan->ranges_of = bt_allocate_table(count, sizeof *plan->ranges_of);
    if (!bt_allocated(plan->columns && plan->ranges_of, worker))
        return false;
    int64_t *values = plan->columns;
    int64_t *stocks = values + count;
    int64_t *weights = stocks + count;
    for (size_t i = 0, open = 0; open < count; i++) {
        const bt_range *range = &ranges->ranges[i];
        plan->ranges_of[open] = (uint32_t)i;
        values[open] = whole->values[range->item];
        stocks[open] = range->open;
        for (size_t limit = 0; limit < whole->limit_count; limit++)
            weights[limit * count + open] = bt_weight(whole, limit, range->item);
        open += range->open > 0;
        if (!bt_continue(worker, plan->rows))
            return false;
    }
    plan->open = (bt_knapsack){
        .item_count = count,
        .limit_count = whole->limit_count,
        .weights = weights,
        .capacities = ranges->room,
        .values = values,
        .stocks = stocks,
        .has_max_items = whole->has_max_items,
        .max_items = ranges->room[plan->rows - 1],
    };
    return true;
}

/* A bundle on its way to its level. */
typedef struct draft {
    bt_bundle bundle;
    int64_t keys[2]; /* the weaker first */
} draft;

/* The bundle of an item that comes before the powers of two below `power`. */
static bt_bundle bundle_before(int64_t power, int64_t stock, uint64_t mark) {
    const int64_t top = top_power(stock);
    const int64_t most = stock - top; /* that a marked item may have */
    const bool ends_mark = (~most & (power - 1)) == 0;
    if (power == top)
        return (bt_bundle){.units = most + 1, .marks = ends_mark ? 0 : mark};
    return (bt_bundle){.units = power,
                       .barred_by = most & power ? 0 : mark,
                       .clears = {ends_mark || most & power ? mark : 0, ends_mark ? mark : 0}};
}

static draft *draft_item(const bt_plan *plan, uint32_t item, uint64_t *last_mark, draft *next) {
    const bt_near_prices *prices = plan->ranges.prices;
    const bt_int128 gain = bt_near_gain(prices, plan->ranges.ranges[plan->ranges_of[item]].item);
    const bt_int128 regret = bt_magnitude(gain);
    const int64_t value = plan->open.values[item];
    const double price = (double)((bt_int128)value * prices->scale - gain);

    const int64_t stock = plan->open.stocks[item];
    const int64_t top = top_power(stock);
    const bool needs_mark = stock - top != top - 1;
    const bool by_turns = stock > BT_FEW_UNITS && (!needs_mark || *last_mark << 1);
    const uint64_t mark = !needs_mark ? 0 : by_turns ? *last_mark <<= 1 : SHARED_MARK;
    for (int64_t power = top; power > 0; power /= 2, next++) {
        bt_bundle *bundle = &next->bundle;
        *bundle = bundle_before(power, stock, mark);
        bundle->regret = regret * bundle->units;
        bundle->value = bundle->units * value;
        bundle->weight = bundle->units * plan->open.weights[item];
        bundle->item = item;
        bundle->take_first = gain >= 0;

        const double size = (double)(by_turns ? power : top);
        const double bulk = BT_MIN(size * price, (double)plan->ranges.budget);
        next->keys[0] = bt_key_falling(size * price);
        next->keys[1] = bt_key_falling(size * (double)regret + bulk);
    }
    return next;
}

/* An item's keys never fall from one bundle to the next, and sorting keeps the order of equal
 * keys. So each item's bundles stay in order, and those with one key stay together. */
static bool order_bundles(bt_plan *plan, bt_keyed *order, bt_worker *worker) {
    const size_t count = plan->level_count;
    draft *drafts = bt_allocate_table(count, sizeof *drafts);
    plan->bundles = bt_allocate_table(count, sizeof *plan->bundles);
    bool going = bt_allocated(drafts && plan->bundles, worker);
    uint64_t last_mark = SHARED_MARK;
    draft *next = drafts;
    for (uint32_t item = 0; going && item < plan->open.item_count; item++) {
        next = draft_item(plan, item, &last_mark, next);
        going = bt_continue(worker, plan->rows);
    }
    for (size_t pass = 0; pass < BT_LENGTH(drafts->keys); pass++) {
        for (size_t i = 0; going && i < count; i++, going = bt_continue(worker, 1)) {
            const int64_t tag = pass == 0 ? (int64_t)i : order[i].tag;
            order[i] = (bt_keyed){drafts[tag].keys[pass], tag};
        }
        going = going && bt_keyed_sort(order, count, worker);
    }
    for (size_t i = 0; going && i < count; i++, going = bt_continue(worker, 1))
        plan->bundles[i] = drafts[order[i].tag].bundle;
    free(drafts);
    return going;
}

/* Two different ratios differ by more than 2^-126, so a whole part and two 64-bit digits after the
 * point order them exactly. */
enum { RATIO_DIGITS = 3 };

static int64_t ratio_key(int64_t value, int64_t weight, int digit) {
    if (value <= 0 || weight == 0)
        return value <= 0 ? INT64_MAX : INT64_MIN;
    bt_uint128 dividend = (uint64_t)value;
    for (int i = 0; i < digit; i++)
        dividend = dividend % (uint64_t)weight << 64;
    return (int64_t)((uint64_t)(dividend / (uint64_t)weight) ^ (uint64_t)INT64_MAX);
}

static bool rank_by_ratio(bt_plan *plan, bt_measure measure, bt_keyed *order, bt_worker *worker) {
    const bt_knapsack *open = &plan->open;
    bt_ratio_order *ranked = &plan->orders[measure];
    ranked->ranks = bt_allocate(open->item_count, sizeof *ranked->ranks);
    ranked->items = bt_allocate(open->item_count, sizeof *ranked->items);
    bool going = bt_allocated(ranked->ranks && ranked->items, worker);
    for (int digit = RATIO_DIGITS - 1; digit >= 0; digit--) {
        for (size_t i = 0; going && i < open->item_count; i++, going = bt_continue(worker, 1)) {
            const int64_t item = digit == RATIO_DIGITS - 1 ? (int64_t)i : order[i].tag;
            const int64_t size = bt_plan_measure(plan, measure, (size_t)item);
            order[i] = (bt_keyed){ratio_key(open->values[item], size, digit), item};
        }
        going = going && bt_keyed_sort(order, open->item_count, worker);
    }
    for (uint32_t i = 0; going && i < open->item_count; i++, going = bt_continue(worker, 1)) {
        ranked->items[i] = (uint32_t)order[i].tag;
        ranked->ranks[order[i].tag] = i;
    }
    return going;
}

/* The lightest units are the most that fit. */
static bool count_most_units(bt_plan *plan, bt_keyed *order, bt_worker *worker) {
    const bt_knapsack *open = &plan->open;
    bool going = true;
    for (size_t i = 0; going && i < open->item_count; i++, going = bt_continue(worker, 1))
        order[i] = (bt_keyed){open->weights[i], open->stocks[i]};
    going = going && bt_keyed_sort(order, open->item_count, worker);
    int64_t room = open->capacities[0];
    for (size_t i = 0; going && i < open->item_count; i++, going = bt_continue(worker, 1)) {
        const int64_t units = bt_units_within(order[i].tag, order[i].key, room);
        plan->most_units += units;
        room -= units * order[i].key;
    }
    return going;
}

static bool prepare_greedy_bounds(bt_plan *plan, bt_keyed *order, bt_worker *worker) {
    return rank_by_ratio(plan, BT_BY_WEIGHT, order, worker) &&
           rank_by_ratio(plan, BT_BY_UNITS, order, worker) && count_most_units(plan, order, worker);
}

bool bt_plan_make(bt_plan *plan, bt_worker *worker) {
    plan->rows = bt_row_count(&plan->ranges.prices->question->knapsack);
    if (!bt_ranges_narrow(&plan->ranges, worker))
        return false;
    if (plan->ranges.budget < 0)
        return true;
    if (!gather_open_items(plan, worker))
        return false;
    bt_keyed *order = bt_allocate_table(plan->level_count, sizeof *order);
    const bool made = bt_allocated(order, worker) && order_bundles(plan, order, worker) &&
                      (plan->rows > 1 || prepare_greedy_bounds(plan, order, worker));
    free(order);
    return made;
}

void bt_plan_free(bt_plan *plan) {
    bt_ranges_free(&plan->ranges);
    free(plan->columns);
    free(plan->ranges_of);
    free(plan->bundles);
    for (size_t measure = 0; measure < BT_MEASURES; measure++) {
        free(plan->orders[measure].items);
        free(plan->orders[measure].ranks);
    }
}
