/* Takes a first selection from the relaxation, and decides every item that needs no search.
 *
 * No improving selection goes against a gain that exceeds the allowance (see prices.c and
 * lattice.c), so such an item is packed or dropped for good. Common factors of the rest round the
 * capacity and the bound down, and the target up. */
#include "knapsack/single/narrow.h"

#include "knapsack/single/lattice.h"

/* Enough for the bundles of any stock. The limit keeps the worst case linear. */
enum { MAX_REFILLS = 64 };

/* Moves the items that fit to the front, and leaves the others out of the count. */
static void keep_fitting(bt_solver *solver, bt_bag *bag) {
    size_t fitting = 0;
    for (size_t i = 0; i < bag->count && bt_single_tick(solver, i); i++) {
        const bt_open_item item = bag->items[i];
        bag->items[i] = bag->items[fitting];
        bag->items[fitting] = item;
        fitting += item.weight <= bag->capacity;
    }
    bag->count = fitting;
}

/* The items before the break, then those of the others that fit, in order of value for weight.
 * Each step solves the relaxation of the items that could still fit. */
static void fill_greedily(bt_solver *solver, const bt_relaxation *relaxation) {
    bt_bag rest = solver->bag;
    bt_relaxation step = *relaxation;
    for (int i = 0; i < MAX_REFILLS && step.whole < rest.count && !solver->stopped; i++) {
        rest.items += step.whole;
        rest.count -= step.whole;
        rest.value += step.value;
        rest.capacity = step.slack;
        keep_fitting(solver, &rest);
        step = bt_single_relax(solver, &rest);
    }
    const size_t count = (size_t)(rest.items - solver->bag.items) + step.whole;
    bt_single_try_items(solver, solver->bag.items, count, rest.value + step.value);
}

/* Items that gain come before the break, so the capacity is final when the others are weighed. */
static void fix_items(bt_solver *solver, const bt_prices *prices) {
    bt_bag *bag = &solver->bag;
    const bt_int128 allowance = bt_single_allowance(solver, prices);
    size_t open = 0;
    for (size_t i = 0; i < bag->count && bt_single_tick(solver, i); i++) {
        const bt_open_item item = bag->items[i];
        const bt_int128 gain = bt_single_gain(prices, &item);
        if (gain > allowance) {
            bag->packed[item.id] = true;
            bag->capacity -= item.weight;
            bag->value += item.value;
        } else if (gain >= -allowance && item.weight <= bag->capacity) {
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
        if (!bt_single_tick(solver, i))
            return;
    }
    if (weight_factor == 0 || value_factor == 0) {
        bt_single_tighten(solver, bag->value); /* nothing is open */
        return;
    }
    const int64_t unusable = bag->capacity % (int64_t)weight_factor;
    bag->capacity -= unusable;
    prices->bound -= (bt_int128)unusable * prices->rate;
    bt_single_quantise(solver, bag->value, (int64_t)value_factor);
    if (bt_single_uses(solver, BT_SINGLE_LATTICE))
        bt_single_find_lattice(solver);
    bt_single_tighten(solver, bt_single_ceiling(solver, prices));
}

bt_prices bt_single_narrow(bt_solver *solver) {
    bt_relaxation relaxation = bt_single_relax(solver, &solver->bag);
    if (solver->stopped)
        return relaxation.prices;
    fill_greedily(solver, &relaxation);
    bt_single_tighten(solver, bt_single_ceiling(solver, &relaxation.prices));
    if (bt_single_charge(solver, solver->bag.count % BT_SINGLE_BATCH))
        fix_items(solver, &relaxation.prices);
    if (bt_single_running(solver))
        use_common_factors(solver, &relaxation.prices);
    return relaxation.prices;
}
