/* The lattice bound.
 *
 * The totals (weight, value) of a selection are a sum of the items' pairs, so they lie in the
 * lattice that those pairs generate. They also lie left of the capacity and under the line of the
 * relaxation. So the highest lattice point there is a bound:
 *
 *     value |    o      _.-|       When each value is its weight plus 100, say, value - weight is a
 *           |      _.-'    |       multiple of 100 all over the lattice. The bound then counts
 *           | _.-'   *     |       whole items where the relaxation counts a fraction.
 *           |   o          o
 *           +--------------+-- weight
 *
 * How far a selection lies under the line is what its flips have lost. An improving one also lies
 * at or above the target, so the lattice point there that is farthest under the line limits those
 * losses, often to a small part of the budget.
 */
#include "knapsack/single/lattice.h"

typedef struct point {
    int64_t weight;
    bt_int128 value;
} point;

/* The points i * slant + j * (0, period), for all integers i and j. */
typedef struct lattice {
    point slant;
    int64_t period; /* 0 while all the points are on one line */
} lattice;

/* Extends the lattice by Euclid's algorithm on the weights. False if the period is too large. */
static bool include(lattice *grid, const bt_open_item *item) {
    point larger = {.weight = item->weight, .value = item->value};
    point smaller = grid->slant;
    while (smaller.weight != 0) {
        const int64_t times = larger.weight / smaller.weight;
        const point rest = {.weight = larger.weight - times * smaller.weight,
                            .value = larger.value - times * smaller.value};
        larger = smaller;
        smaller = rest;
    }
    const bt_int128 upright = grid->period ? smaller.value % grid->period : smaller.value;
    if (upright > INT64_MAX || upright < -INT64_MAX)
        return false;
    if (upright != 0) {
        grid->period = (int64_t)bt_gcd((uint64_t)grid->period, (uint64_t)bt_magnitude(upright));
    }
    grid->slant = larger;
    if (grid->period && (larger.value < 0 || larger.value >= grid->period))
        grid->slant.value %= grid->period;
    return true;
}

/* The least of (start + k * stride) % modulus + k * cost, over k >= 0.
 *
 * Some number of steps lowers the remainder by `fall`, and another raises it by `rise`. Euclid's
 * algorithm on the two yields ever smaller falls that take ever more steps. Use each while it
 * fits, and stop at the first that costs more than it saves. */
static bt_int128 least_loss(bt_int128 start, bt_int128 stride, bt_int128 modulus, bt_int128 cost) {
    bt_int128 remainder = bt_modulo(start, modulus);
    bt_int128 spent = 0;
    bt_int128 fall = modulus;
    bt_int128 fall_steps = 0;
    bt_int128 rise = bt_modulo(stride, modulus);
    bt_int128 rise_steps = 1;
    while (remainder > 0 && fall_steps <= fall / cost) {
        if (fall <= remainder) {
            spent += remainder / fall * fall_steps * cost;
            remainder %= fall;
        } else if (rise == 0) {
            break;
        } else if (fall > rise) {
            const bt_int128 times = BT_MIN(fall - 1, fall - remainder + rise - 1) / rise;
            fall -= times * rise;
            fall_steps += times * rise_steps;
        } else {
            rise_steps += rise / fall * fall_steps;
            rise %= fall;
        }
    }
    return remainder + spent;
}

void bt_single_find_lattice(bt_solver *solver) {
    const bt_bag *bag = &solver->bag;
    lattice grid = {0};
    for (size_t i = 0; i < bag->count; i++) {
        if (!include(&grid, &bag->items[i]) || !bt_single_tick(solver, i) || grid.period == 1)
            return;
    }
    if (grid.period != 0) {
        solver->lattice = (bt_sum_lattice){
            .stride = grid.slant.weight, .slant = (int64_t)grid.slant.value, .period = grid.period};
    }
}

/* The column of points at the capacity, from which both searches go left. Times `scale`. */
typedef struct column {
    bt_int128 value; /* of one of its points */
    bt_int128 period;
    bt_int128 slant;
    bt_int128 cost; /* by which the line drops from one column to the next */
} column;

static column last_column(const bt_solver *solver, const bt_prices *prices) {
    const bt_sum_lattice *grid = &solver->lattice;
    const bt_int128 columns = solver->bag.capacity / grid->stride;
    return (column){.value =
                        (solver->bag.value + columns * grid->slant) % grid->period * prices->scale,
                    .period = (bt_int128)grid->period * prices->scale,
                    .slant = (bt_int128)grid->slant * prices->scale,
                    .cost = (bt_int128)grid->stride * prices->rate};
}

bt_int128 bt_single_ceiling(const bt_solver *solver, const bt_prices *prices) {
    if (solver->lattice.period == 0 || prices->rate == 0)
        return prices->bound / prices->scale;
    const column last = last_column(solver, prices);
    const bt_int128 under_line =
        least_loss(prices->bound - last.value, last.slant - last.cost, last.period, last.cost);
    return (prices->bound - under_line) / prices->scale;
}

bt_int128 bt_single_allowance(const bt_solver *solver, const bt_prices *prices) {
    const bt_int128 budget = bt_single_budget(solver, prices);
    if (solver->lattice.period == 0 || prices->rate == 0 || budget < 0)
        return budget;
    const column last = last_column(solver, prices);
    const bt_int128 target = (bt_int128)solver->target * prices->scale;
    return budget - least_loss(last.value - target, -last.slant, last.period, last.cost);
}
