/* Prepares the items for the interval passes: sorts them, drops the outclassed, and scales them.
 *
 * An item *dominates* another if it weighs no more and is worth no less. Exchanging the two never
 * hurts, so some optimum takes an item only with all that dominate it. An item that does not fit
 * beside all of those can be left out. */
#include "knapsack/single/ladder.h"

#include "knapsack/single/sorting.h"
#include "support/memory.h"

/* Scaled totals stay near this, so that sums of a few of them cannot overflow. */
static const int64_t SCALED_TOTAL = INT64_C(1) << 59;

static bool lighter(const bt_open_item *first, const bt_open_item *second) {
    return first->weight != second->weight ? first->weight < second->weight
                                           : first->value > second->value;
}

static bool worth_more(const bt_open_item *first, const bt_open_item *second) {
    return first->value > second->value;
}

/* Goes down the values, with a Fenwick tree that sums the weights met so far by their rung. */
static bool drop_outclassed(bt_solver *solver, bt_ladder *ladder, bt_open_item *by_weight) {
    for (size_t i = 0; i < ladder->count && bt_single_tick(solver, i); i++)
        by_weight[i].id = (uint32_t)i;
    const bt_bag numbered = {.items = by_weight, .count = ladder->count};
    bt_open_item *by_value = bt_single_sorted(solver, &numbered, worth_more);
    int64_t *tree = bt_allocate(ladder->count + 1, sizeof *tree);
    const bool ready = by_value && bt_single_require(solver, tree != NULL);
    for (size_t i = 0; ready && i < ladder->count && bt_single_tick(solver, i); i++) {
        const bt_open_item *item = &by_value[i];
        int64_t weight = item->weight;
        for (size_t node = item->id; node > 0; node &= node - 1)
            weight += tree[node];
        if (weight > ladder->capacity)
            ladder->rungs[item->id].verdict = BT_LEFT;
        for (size_t node = (size_t)item->id + 1; node <= ladder->count; node += node & -node)
            tree[node] += item->weight;
    }
    free(by_value);
    free(tree);
    return bt_single_running(solver);
}

/* Any two scales are valid. Envelopes are tightest if their ratio is the price of weight. */
static bool choose_scales(const bt_bag *bag, bt_ladder *ladder, const bt_prices *prices) {
    const bt_int128 most_value = prices->bound / prices->scale - bag->value + 1;
    ladder->value_scale = (int64_t)(SCALED_TOTAL / most_value);
    const bt_int128 weight_scale = (bt_int128)ladder->value_scale * prices->rate / prices->scale;
    if (weight_scale == 0 || weight_scale > SCALED_TOTAL)
        return false;
    ladder->weight_scale = (int64_t)weight_scale;

    bt_int128 highest = weight_scale * bag->capacity;
    for (size_t i = 0; i < bag->count; i++) {
        const bt_int128 gain = (bt_int128)bag->items[i].value * ladder->value_scale -
                               weight_scale * bag->items[i].weight;
        highest += BT_MAX(gain, 0);
    }
    return highest <= 2 * (bt_int128)SCALED_TOTAL;
}

bool bt_ladder_build(bt_solver *solver, bt_ladder *ladder, const bt_prices *prices) {
    const bt_bag *bag = &solver->bag;
    *ladder = (bt_ladder){.value = bag->value, .capacity = bag->capacity};
    if (!choose_scales(bag, ladder, prices))
        return false;
    ladder->rungs = bt_allocate(bag->count, sizeof *ladder->rungs);
    ladder->packed = bt_duplicate(bag->packed, solver->problem->count, sizeof *bag->packed);
    if (!bt_single_require(solver, ladder->rungs && ladder->packed))
        return false;
    bt_open_item *by_weight = bt_single_sorted(solver, bag, lighter);
    if (!by_weight)
        return false;
    for (; ladder->count < bag->count && bt_single_tick(solver, ladder->count); ladder->count++)
        ladder->rungs[ladder->count].item = by_weight[ladder->count];
    const bool built = drop_outclassed(solver, ladder, by_weight);
    free(by_weight);
    return built;
}

size_t bt_ladder_catch_up(bt_solver *solver, bt_ladder *ladder) {
    const bt_bag *bag = &solver->bag;
    bool *open = bt_allocate(solver->problem->count, sizeof *open);
    if (!bt_single_require(solver, open != NULL))
        return 0;
    for (size_t i = 0; i < bag->count && bt_single_tick(solver, i); i++)
        open[bag->items[i].id] = true;
    size_t undecided = 0;
    for (size_t i = 0; i < ladder->count && bt_single_tick(solver, i); i++) {
        bt_rung *rung = &ladder->rungs[i];
        if (rung->verdict == BT_UNDECIDED && !open[rung->item.id])
            rung->verdict = bag->packed[rung->item.id] ? BT_TAKEN : BT_LEFT;
        undecided += rung->verdict == BT_UNDECIDED;
    }
    free(open);
    return undecided;
}

void bt_ladder_free(bt_ladder *ladder) {
    for (size_t i = 0; i < ladder->count; i++)
        free(ladder->rungs[i].rest.spans);
    free(ladder->rungs);
    free(ladder->packed);
    *ladder = (bt_ladder){0};
}
