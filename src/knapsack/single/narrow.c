/* Takes a first selection from the relaxation, and decides every item that needs no search.
 *
 * No improving selection goes against a gain that exceeds the budget (see prices.c), so such an
 * item is packed or dropped for good. Common factors of the rest round the capacity and the bound
 * down, and the target up. */
#include "knapsack/single/narrow.h"

/* The items before the break, with the best single change: one more that fits, or the break item
 * in place of one of them. */
static void take_greedily(bt_solver *solver, const bt_relaxation *relaxation) {
    const bt_bag *bag = &solver->bag;
    const bt_open_item *added = NULL;
    const bt_open_item *removed = NULL;
    int64_t extra = 0;
    for (size_t i = relaxation->whole; i < bag->count; i++) {
        const bt_open_item *item = &bag->items[i];
        if ((item->weight <= relaxation->slack) & (item->value > extra)) {
            extra = item->value;
            added = item;
        }
    }
    for (size_t i = 0; i < relaxation->whole && relaxation->whole < bag->count; i++) {
        const bt_open_item *item = &bag->items[i];
        const bt_open_item *break_item = &bag->items[relaxation->whole];
        if ((break_item->weight - item->weight <= relaxation->slack) &
            (break_item->value - item->value > extra)) {
            extra = break_item->value - item->value;
            added = break_item;
            removed = item;
        }
    }

    const int64_t value = bag->value + relaxation->value + extra;
    if (value <= solver->best)
        return;
    bool *taken = bt_single_adopt(solver, bag->packed, value);
    for (size_t i = 0; i < relaxation->whole; i++)
        taken[bag->items[i].id] = &bag->items[i] != removed;
    if (added)
        taken[added->id] = true;
}

/* Items that gain come before the break, so the capacity is final when the others are weighed. */
static void fix_items(bt_solver *solver, const bt_prices *prices) {
    bt_bag *bag = &solver->bag;
    const bt_int128 budget = bt_single_budget(solver, prices);
    size_t open = 0;
    for (size_t i = 0; i < bag->count; i++) {
        const bt_open_item item = bag->items[i];
        const bt_int128 gain = bt_single_gain(prices, &item);
        if (gain > budget) {
            bag->packed[item.id] = true;
            bag->capacity -= item.weight;
            bag->value += item.value;
        } else if (gain >= -budget && item.weight <= bag->capacity) {
            bag->items[open++] = item;
        }
    }
    bag->count = open;
}

static void use_common_factors(bt_solver *solver, bt_prices *prices) {
    bt_bag *bag = &solver->bag;
    uint64_t weight_factor = 0;
    uint64_t value_factor = 0;
    for (size_t i = 0; i < bag->count && (weight_factor != 1 || value_factor != 1); i++) {
        weight_factor = bt_gcd((uint64_t)bag->items[i].weight, weight_factor);
        value_factor = bt_gcd((uint64_t)bag->items[i].value, value_factor);
    }
    if (weight_factor == 0 || value_factor == 0) {
        bt_single_tighten(solver, bag->value); /* nothing is open */
        return;
    }
    const int64_t unusable = bag->capacity % (int64_t)weight_factor;
    bag->capacity -= unusable;
    prices->bound -= (bt_int128)unusable * prices->rate;
    bt_single_quantise(solver, bag->value, (int64_t)value_factor);
    bt_single_tighten(solver, prices->bound / prices->scale);
}

bt_prices bt_single_narrow(bt_solver *solver) {
    bt_relaxation relaxation = bt_single_relax(solver, &solver->bag);
    if (solver->stopped)
        return relaxation.prices;
    take_greedily(solver, &relaxation);
    bt_single_tighten(solver, relaxation.prices.bound / relaxation.prices.scale);
    if (bt_single_charge(solver, solver->bag.count)) {
        fix_items(solver, &relaxation.prices);
        use_common_factors(solver, &relaxation.prices);
    }
    return relaxation.prices;
}
