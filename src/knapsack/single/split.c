/* Splitting on the number of items.
 *
 * Give each item a whole number of units. If the relaxation takes k units and a fraction, every
 * selection takes at most k, or at least k + 1. In the first case, charge a toll t >= 0 for each
 * unit and refund t * k: no selection of that case is worth less than before, so the relaxation of
 * the tolled items still bounds it. The second case is the same with t <= 0 and k + 1.
 *
 * Any toll is valid. Floating point only proposes a good one; bounds are computed in integers.
 * Where value follows weight closely, they are far below the plain bound, and the tolled prices
 * leave few flips affordable.
 *
 * Two ways to count are tried. One gives each item one unit. The other is Gomory's: it counts an
 * item's weight in break items, so that light ones cannot make up the number. */
#include "knapsack/single/split.h"

#include "knapsack/single/lattice.h"
#include "support/memory.h"

enum {
    MAX_PROBES = 48,
    FIRST_TOLL_SHARE = 16, /* of the break item's value */
    TOLL_GROWTH = 8,
    AMPLE_GAIN = 4,  /* if the first count cuts the budget this many times, the second can wait */
    TOLERANCE = 1024 /* a search ends within this fraction of the budget, and of its own gain */
};

typedef struct splitter {
    bt_solver *solver;
    bt_relaxation plain;
    bt_open_item *tolled;
    int64_t target; /* budgets are for this: the solver's, when the split began */
    int64_t first_toll;
    int64_t max_toll; /* up to which no total overflows */
    int64_t sign;     /* of this case's toll */
    int64_t units;    /* at most or at least this many */
} splitter;

/* The budget at one size of toll. It is convex in that size. */
typedef struct probe {
    bt_prices prices;
    int64_t size;
    double budget;
    double slope;
} probe;

static double budget_of(const splitter *split, const bt_prices *prices) {
    return (double)(prices->bound - (bt_int128)split->target * prices->scale) /
           (double)prices->scale;
}

/* How far the target has risen during the split. */
static double progress(const splitter *split) {
    return (double)(split->solver->target - split->target);
}

/* Reads a probe off the relaxation of a bag in which the toll has been paid. */
static probe measure(const splitter *split, const bt_bag *tolled, const bt_relaxation *relaxation,
                     int64_t size) {
    int64_t whole_units = 0;
    for (size_t i = 0; i < relaxation->whole; i++)
        whole_units += tolled->items[i].units;
    double unused_units = (double)(split->units - whole_units);
    if (relaxation->whole < tolled->count) {
        const bt_open_item *item = &tolled->items[relaxation->whole];
        unused_units -= (double)relaxation->slack * item->units / (double)item->weight;
    }

    bt_prices prices = relaxation->prices;
    prices.toll = split->sign * size;
    prices.bound += (bt_int128)(prices.toll * split->units) * prices.scale;
    return (probe){.prices = prices,
                   .size = size,
                   .budget = budget_of(split, &prices),
                   .slope = (double)split->sign * unused_units};
}

/* The items that a tolled relaxation takes whole are a selection. */
static void try_whole_part(const splitter *split, size_t whole, int64_t toll) {
    bt_solver *solver = split->solver;
    int64_t value = solver->bag.value;
    for (size_t i = 0; i < whole; i++)
        value += split->tolled[i].value + toll * split->tolled[i].units;
    bt_single_try_items(solver, split->tolled, whole, value);
}

static probe try_toll(const splitter *split, int64_t size) {
    const bt_bag *bag = &split->solver->bag;
    bt_bag tolled = {.items = split->tolled, .capacity = bag->capacity, .value = bag->value};
    for (size_t i = 0; i < bag->count && bt_single_tick(split->solver, i); i++) {
        bt_open_item *item = &tolled.items[tolled.count];
        *item = bag->items[i];
        item->value -= split->sign * size * item->units;
        tolled.count += item->value > 0;
    }
    const bt_relaxation relaxation = bt_single_relax(split->solver, &tolled);
    try_whole_part(split, relaxation.whole, split->sign * size);
    return measure(split, &tolled, &relaxation, size);
}

/* The size at which the tangents at two probes cross, or 0 if it promises too little. */
static int64_t between(const probe *low, const probe *high, double best_budget, double stake) {
    const int64_t width = high->size - low->size;
    const double offset =
        (low->budget - high->budget + high->slope * (double)width) / (high->slope - low->slope);
    const double promise = best_budget - low->budget - low->slope * offset;
    if (width < 2 || promise <= stake / TOLERANCE)
        return 0;
    if (offset < 1 || offset >= (double)(width - 1))
        return offset < 1 ? low->size + 1 : high->size - 1;
    return low->size + (int64_t)(offset + 0.5);
}

/* Raises the toll until the budget starts to rise, then closes in on the lowest point. */
static probe best_toll(const splitter *split) {
    probe low = measure(split, &split->solver->bag, &split->plain, 0);
    const double first_budget = low.budget;
    probe high = low;
    probe best = low;
    int64_t size = low.slope < 0 ? BT_MIN(split->first_toll, split->max_toll) : 0;
    for (int i = 0; i < MAX_PROBES && size > 0 && best.budget >= progress(split) &&
                    bt_single_running(split->solver);
         i++) {
        const probe next = try_toll(split, size);
        if (next.budget < best.budget)
            best = next;
        *(next.slope < 0 ? &low : &high) = next;
        const double stake = BT_MIN(best.budget - progress(split), first_budget - best.budget);
        if (high.size > low.size)
            size = between(&low, &high, best.budget, stake);
        else
            size = size <= split->max_toll / TOLL_GROWTH ? size * TOLL_GROWTH : 0;
    }
    return best;
}

/* Gomory's rounding: down for the items before the break, which give up the slack with their
 * weight, and up for the others, which can use it. A bundle counts as its copies would. */
static uint16_t weight_in_break_items(const bt_open_item *item, bool whole, int64_t unit,
                                      int64_t slack) {
    const int64_t weight = item->weight / item->copies;
    const bool up = whole ? weight % unit >= unit - slack : weight % unit > slack;
    return (uint16_t)BT_MIN((weight / unit + up) * item->copies, UINT16_MAX);
}

/* Sets the items' units, and returns how many whole ones the relaxation takes. */
static int64_t count_units(splitter *split, bool by_weight) {
    const bt_bag *bag = &split->solver->bag;
    const bt_relaxation *plain = &split->plain;
    const bt_open_item *break_item = &bag->items[plain->whole];
    const int64_t unit = break_item->weight / break_item->copies;
    int64_t whole_units = plain->slack / unit;
    int64_t all_units = 0;
    int64_t all_value = bag->value;
    for (size_t i = 0; i < bag->count && bt_single_tick(split->solver, i); i++) {
        bt_open_item *item = &bag->items[i];
        const bool whole = i < plain->whole;
        item->units = by_weight ? weight_in_break_items(item, whole, unit, plain->slack % unit)
                                : item->copies;
        whole_units += whole ? item->units : 0;
        all_units += item->units;
        all_value += item->value;
    }
    split->first_toll = break_item->value / break_item->copies / FIRST_TOLL_SHARE + 1;
    split->max_toll = (INT64_MAX - all_value) / (all_units + 1);
    return whole_units;
}

/* Prices both cases. If both their budgets are under `*budget`, it becomes the larger of them and
 * `cases` is set. Otherwise this is false, and changes neither. */
static bool price_cases(splitter *split, bool by_weight, double *budget,
                        bt_prices cases[BT_CASES]) {
    const int64_t whole_units = count_units(split, by_weight);
    probe found[BT_CASES];
    for (int more = 0; more < BT_CASES; more++) {
        split->sign = more ? -1 : 1;
        split->units = whole_units + more;
        found[more] = best_toll(split);
        if (found[more].budget >= *budget)
            return false;
    }
    *budget = BT_MAX(found[0].budget, found[1].budget);
    cases[0] = found[0].prices;
    cases[1] = found[1].prices;
    return true;
}

/* Leaves the items counted in the better way. False if neither is worth having. */
static bool choose_count(splitter *split, bt_prices cases[BT_CASES]) {
    const double plain_budget = budget_of(split, &split->plain.prices);
    double budget = plain_budget;
    const bool by_number = price_cases(split, false, &budget, cases);
    if (by_number && budget - progress(split) < plain_budget / AMPLE_GAIN)
        return true;
    if (price_cases(split, true, &budget, cases))
        return true;
    count_units(split, false);
    return by_number;
}

static void conclude(bt_solver *solver, bt_prices cases[BT_CASES]) {
    const bt_int128 fewer = bt_single_ceiling(solver, &cases[0]);
    const bt_int128 more = bt_single_ceiling(solver, &cases[1]);
    if (more > fewer)
        BT_SWAP(cases[0], cases[1]);
    bt_single_tighten(solver, BT_MAX(fewer, more));
}

bool bt_single_split(bt_solver *solver, bt_prices cases[BT_CASES]) {
    splitter split = {.solver = solver,
                      .target = solver->target,
                      .plain = bt_single_relax(solver, &solver->bag),
                      .tolled = bt_allocate_table(solver->bag.count, sizeof *split.tolled)};
    const bool useful = bt_single_require(solver, split.tolled != NULL) &&
                        split.plain.whole < solver->bag.count &&
                        bt_single_budget(solver, &split.plain.prices) >= 0 &&
                        choose_count(&split, cases) && bt_single_running(solver);
    free(split.tolled);
    if (useful)
        conclude(solver, cases);
    return useful;
}
