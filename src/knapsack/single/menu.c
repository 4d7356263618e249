/* Describes selections by how they differ from the one that takes just the items that gain.
 *
 * Each difference is a flip, and loses the size of its item's gain (see prices.c). Losses are
 * scaled so that the budget fills 31 bits. They are rounded down, so a set of flips that is within
 * the true budget is within the scaled one. */
#include "knapsack/single/menu.h"

#include "support/memory.h"

enum { LOSS_BITS = 31, DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS };

/* A stable radix sort. Its passes are even in number, so the result is back in `flips`. */
static void sort_by_loss(bt_solver *solver, bt_flip *flips, bt_flip *spare, size_t count) {
    for (unsigned low = 0; low < LOSS_BITS && bt_single_charge(solver, count); low += DIGIT_BITS) {
        uint32_t place[DIGITS + 1] = {0};
        for (size_t i = 0; i < count; i++)
            place[(flips[i].loss >> low) % DIGITS + 1]++;
        for (size_t digit = 1; digit < DIGITS; digit++)
            place[digit] += place[digit - 1];
        for (size_t i = 0; i < count; i++)
            spare[place[(flips[i].loss >> low) % DIGITS]++] = flips[i];
        bt_flip *sorted = spare;
        spare = flips;
        flips = sorted;
    }
}

static bool arrange(bt_solver *solver, bt_menu_side *side) {
    bt_flip *spare = bt_allocate_table(side->end, sizeof *spare);
    if (bt_single_require(solver, spare != NULL))
        sort_by_loss(solver, side->flips, spare, side->end);
    free(spare);
    side->slopes = bt_allocate_table(side->end, sizeof *side->slopes);
    if (!bt_single_require(solver, side->slopes != NULL))
        return false;
    uint64_t least = UINT64_MAX;
    for (size_t i = side->end; i-- > 0;) {
        const bt_flip *flip = &side->flips[i];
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
    if (loss >> menu->shift > menu->budget)
        return;
    bt_menu_side *side = &menu->sides[taken ? BT_REMOVE : BT_ADD];
    side->flips[side->end++] = (bt_flip){.weight = taken ? -item->weight : item->weight,
                                         .value = taken ? -item->value : item->value,
                                         .loss = (uint32_t)(loss >> menu->shift),
                                         .id = item->id};
}

/* Items that neither gain nor lose may start on either side, so they fill what room is left. */
static void list_items(bt_menu *menu, const bt_bag *bag) {
    for (size_t i = 0; i < bag->count; i++) {
        const bt_int128 gain = bt_single_gain(&menu->prices, &bag->items[i]);
        if (gain != 0)
            list_item(menu, &bag->items[i], gain > 0, gain > 0 ? gain : -gain);
    }
    for (size_t i = 0; i < bag->count; i++) {
        if (bt_single_gain(&menu->prices, &bag->items[i]) == 0)
            list_item(menu, &bag->items[i], bag->items[i].weight <= menu->room, 0);
    }
}

bool bt_menu_write(bt_solver *solver, bt_menu *menu, const bt_prices *prices) {
    const bt_bag *bag = &solver->bag;
    *menu = (bt_menu){.prices = *prices,
                      .start = bt_duplicate(bag->packed, solver->problem->count, sizeof(bool)),
                      .value = bag->value,
                      .room = bag->capacity,
                      .sides[BT_ADD].flips = bt_allocate_table(bag->count, sizeof(bt_flip)),
                      .sides[BT_REMOVE].flips = bt_allocate_table(bag->count, sizeof(bt_flip))};
    if (!bt_single_require(solver, menu->start && menu->sides[BT_ADD].flips &&
                                       menu->sides[BT_REMOVE].flips))
        return false;

    const bt_int128 budget = bt_single_budget(solver, prices);
    while (budget >> menu->shift >> LOSS_BITS)
        menu->shift++;
    menu->budget = (uint32_t)(budget >> menu->shift);
    const bt_uint128 idle_slope = ((bt_uint128)prices->rate << 32) >> menu->shift;
    menu->idle_slope = (uint64_t)BT_MIN(idle_slope, UINT64_MAX);

    list_items(menu, bag);
    return arrange(solver, &menu->sides[BT_ADD]) && arrange(solver, &menu->sides[BT_REMOVE]);
}

void bt_menu_free(bt_menu *menu) {
    free(menu->start);
    for (size_t i = 0; i < BT_SIDES; i++) {
        free(menu->sides[i].flips);
        free(menu->sides[i].slopes);
    }
}

bool bt_menu_update(const bt_solver *solver, bt_menu *menu) {
    const bt_int128 budget = bt_single_budget(solver, &menu->prices);
    if (budget < 0)
        return false;
    menu->budget = (uint32_t)(budget >> menu->shift);
    for (bt_menu_side *side = menu->sides; side < menu->sides + BT_SIDES; side++) {
        while (side->end > side->next && side->flips[side->end - 1].loss > menu->budget) {
            side->end--;
            side->weight -= side->flips[side->end].weight;
            side->value -= side->flips[side->end].value;
        }
    }
    return true;
}

const bt_flip *bt_menu_take(bt_menu_side *side) {
    const bt_flip *flip = &side->flips[side->next++];
    side->weight -= flip->weight;
    side->value -= flip->value;
    return flip;
}
