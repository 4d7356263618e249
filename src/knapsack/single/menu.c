/* Describes selections by how they differ from the one that takes just the items that gain.
 *
 * Each difference is a flip, and loses the size of its item's gain (see prices.c). Losses are
 * scaled so that the budget fills 31 bits. They are rounded down, so a set of flips that is within
 * the true budget or allowance is within the scaled one. */
#include "knapsack/single/menu.h"

#include "knapsack/single/lattice.h"
#include "support/bits.h"
#include "support/memory.h"

enum { LOSS_BITS = 31, DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS, SORT_PASSES = 4 };

/* Flips go by loss, and then by the length of their weight: light ones leave no gaps in a list. */
static size_t digit_of(const bt_item_flip *flip, unsigned pass) {
    if (pass == 0)
        return (size_t)bt_top_bit((uint64_t)llabs(flip->weight));
    return (flip->loss >> (pass - 1) * DIGIT_BITS) % DIGITS;
}

/* A radix sort. Its passes are even in number, so the result is back in `flips`. */
static void sort_flips(bt_solver *solver, bt_item_flip *flips, bt_item_flip *spare, size_t count) {
    for (unsigned pass = 0; pass < SORT_PASSES && !solver->stopped; pass++) {
        uint32_t place[DIGITS + 1] = {0};
        for (size_t i = 0; i < count; i++)
            place[digit_of(&flips[i], pass) + 1]++;
        for (size_t digit = 1; digit < DIGITS; digit++)
            place[digit] += place[digit - 1];
        for (size_t i = 0; i < count && bt_single_tick(solver, i); i++)
            spare[place[digit_of(&flips[i], pass)]++] = flips[i];
        bt_single_charge(solver, count % BT_SINGLE_BATCH);
        BT_SWAP(flips, spare);
    }
}

static bool arrange(bt_solver *solver, bt_menu_side *side) {
    bt_item_flip *spare = bt_allocate_table(side->end, sizeof *spare);
    if (bt_single_require(solver, spare != NULL))
        sort_flips(solver, side->flips, spare, side->end);
    free(spare);
    side->slopes = bt_allocate_table(side->end, sizeof *side->slopes);
    if (!bt_single_require(solver, side->slopes != NULL))
        return false;
    uint64_t least = UINT64_MAX;
    for (size_t i = side->end; i-- > 0 && bt_single_tick(solver, i);) {
        const bt_item_flip *flip = &side->flips[i];
        const uint64_t slope = ((uint64_t)flip->loss << 32) / (uint64_t)llabs(flip->weight);
        side->slopes[i] = least = BT_MIN(least, slope);
        side->weight += flip->weight;
        side->value += flip->value;
    }
    return bt_single_running(solver);
}

/* Puts an item in the starting selection or not, and lists the flip that would change that. */
static void list_item(bt_menu *menu, const bt_open_item *item, bool taken, bt_int128 loss) {
    if (taken) {
        menu->start[item->id] = true;
        menu->value += item->value;
        menu->room -= item->weight;
    }
    if (loss >> menu->shift > menu->allowance)
        return;
    bt_menu_side *side = &menu->sides[taken ? BT_REMOVE : BT_ADD];
    side->flips[side->end++] = (bt_item_flip){.weight = taken ? -item->weight : item->weight,
                                              .value = taken ? -item->value : item->value,
                                              .loss = (uint32_t)(loss >> menu->shift),
                                              .id = item->id};
}

/* Items that neither gain nor lose may start on either side, so they fill what room is left. */
static void list_items(bt_solver *solver, bt_menu *menu) {
    const bt_bag *bag = &solver->bag;
    for (size_t i = 0; i < bag->count && bt_single_tick(solver, i); i++) {
        const bt_int128 gain = bt_single_gain(&menu->prices, &bag->items[i]);
        if (gain != 0)
            list_item(menu, &bag->items[i], gain > 0, bt_magnitude(gain));
    }
    for (size_t i = 0; i < bag->count && bt_single_tick(solver, i); i++) {
        if (bt_single_gain(&menu->prices, &bag->items[i]) == 0)
            list_item(menu, &bag->items[i], bag->items[i].weight <= menu->room, 0);
    }
}

bool bt_menu_write(bt_solver *solver, bt_menu *menu, const bt_prices *prices) {
    const bt_bag *bag = &solver->bag;
    *menu =
        (bt_menu){.prices = *prices,
                  .start = bt_duplicate(bag->packed, solver->problem->count, sizeof(bool)),
                  .value = bag->value,
                  .room = bag->capacity,
                  .sides[BT_ADD].flips = bt_allocate_table(bag->count, sizeof(bt_item_flip)),
                  .sides[BT_REMOVE].flips = bt_allocate_table(bag->count, sizeof(bt_item_flip))};
    if (!bt_single_require(solver, menu->start && menu->sides[BT_ADD].flips &&
                                       menu->sides[BT_REMOVE].flips))
        return false;

    const bt_int128 budget = bt_single_budget(solver, prices);
    while (budget >> menu->shift >> LOSS_BITS)
        menu->shift++;
    bt_menu_update(solver, menu);
    const bt_uint128 idle_slope = ((bt_uint128)prices->rate << 32) >> menu->shift;
    menu->idle_slope = (uint64_t)BT_MIN(idle_slope, UINT64_MAX);

    list_items(solver, menu);
    return arrange(solver, &menu->sides[BT_ADD]) && arrange(solver, &menu->sides[BT_REMOVE]);
}

void bt_menu_free(bt_menu *menu) {
    free(menu->start);
    for (size_t i = 0; i < BT_MENU_SIDES; i++) {
        free(menu->sides[i].flips);
        free(menu->sides[i].slopes);
    }
}

bool bt_menu_update(const bt_solver *solver, bt_menu *menu) {
    if (menu->target == solver->target)
        return true;
    const bt_int128 allowance = bt_single_allowance(solver, &menu->prices);
    if (allowance < 0)
        return false;
    menu->target = solver->target;
    menu->allowance = (uint32_t)(allowance >> menu->shift);
    menu->budget = (uint32_t)(bt_single_budget(solver, &menu->prices) >> menu->shift);
    for (bt_menu_side *side = menu->sides; side < menu->sides + BT_MENU_SIDES; side++) {
        while (side->end > side->next && side->flips[side->end - 1].loss > menu->allowance) {
            side->end--;
            side->weight -= side->flips[side->end].weight;
            side->value -= side->flips[side->end].value;
        }
    }
    return true;
}

const bt_item_flip *bt_menu_take(bt_menu_side *side) {
    const bt_item_flip *flip = &side->flips[side->next++];
    side->weight -= flip->weight;
    side->value -= flip->value;
    return flip;
}
