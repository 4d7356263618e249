/* The linear relaxation: take items in order of value for weight, and a fraction of the first that
 * does not fit, the *break item*.
 *
 * Its ratio is a price for weight. Call an item's value less that price its *gain*. Then for every
 * selection that fits, exactly,
 *
 *     value = bound - the |gain| of each item that it treats against its sign
 *                   - the price of the capacity that it leaves unused
 *
 * These terms are its *losses*, and an improving selection can afford only `bound - target` of
 * them, the *budget*. Prices are kept as fractions, so nothing is rounded.
 *
 * Finding the break item takes no sorting: quickselect goes by weight in place of rank. */
#include "knapsack/single/prices.h"

#include "support/random.h"

/* Of one ratio the heavier goes first, so that the lighter are left to fill the gap. Then ties go
 * by id, so that thousands of equal items still split evenly. */
static inline bool precedes(const bt_open_item *first, const bt_open_item *second) {
    const bool wins_tie = first->weight - second->weight > -(first->id < second->id);
    return bt_single_richer(first, second) + wins_tie > 0;
}

/* The median of three at random. */
static bt_open_item *pick_pivot(bt_solver *solver, bt_open_item *items, size_t count) {
    bt_open_item *a = &items[bt_random_below(&solver->seed, count)];
    bt_open_item *b = &items[bt_random_below(&solver->seed, count)];
    bt_open_item *c = &items[bt_random_below(&solver->seed, count)];
    if (precedes(a, b) == precedes(b, c))
        return b;
    return precedes(a, b) == precedes(a, c) ? c : a;
}

/* Moves the items that precede a pivot to the front, then the pivot, and returns its place. */
static size_t partition(bt_solver *solver, bt_open_item *items, size_t count, int64_t *weight) {
    BT_SWAP(*pick_pivot(solver, items, count), items[count - 1]);
    const bt_open_item pivot = items[count - 1];
    size_t front = 0;
    int64_t front_weight = 0;
    for (size_t i = 0; i + 1 < count && bt_single_tick(solver, i); i++) {
        const bool ahead = precedes(&items[i], &pivot);
        front_weight += items[i].weight & -(int64_t)ahead;
        BT_SWAP(items[i], items[front]);
        front += ahead;
    }
    BT_SWAP(items[front], items[count - 1]);
    bt_single_charge(solver, count % BT_SINGLE_BATCH);
    *weight = front_weight;
    return front;
}

bt_relaxation bt_single_relax(bt_solver *solver, bt_bag *bag) {
    bt_relaxation result = {.prices.scale = 1, .slack = bag->capacity};
    for (size_t end = bag->count; result.whole < end && !solver->stopped;) {
        int64_t weight = 0;
        const size_t pivot = result.whole + partition(solver, bag->items + result.whole,
                                                      end - result.whole, &weight);
        if (weight + bag->items[pivot].weight > result.slack) {
            end = pivot;
        } else {
            result.slack -= weight + bag->items[pivot].weight;
            result.whole = pivot + 1;
        }
    }
    for (size_t i = 0; i < result.whole; i++)
        result.value += bag->items[i].value;
    if (result.whole < bag->count) {
        result.prices.rate = bag->items[result.whole].value;
        result.prices.scale = bag->items[result.whole].weight;
    }
    result.prices.bound = (bt_int128)(bag->value + result.value) * result.prices.scale +
                          (bt_int128)result.slack * result.prices.rate;
    return result;
}
