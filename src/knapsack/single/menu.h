/* The flips that an improving selection can afford, cheapest first. */
#ifndef BACKTRACK_KNAPSACK_SINGLE_MENU_H
#define BACKTRACK_KNAPSACK_SINGLE_MENU_H

#include "knapsack/single/prices.h"
#include "knapsack/single/states.h"

enum { BT_ADD, BT_REMOVE, BT_MENU_SIDES };

/* The flips in one direction. Those from `next` to `end` are unused, and still affordable. */
typedef struct bt_menu_side {
    bt_item_flip *flips;
    uint64_t *slopes; /* the least loss for weight from each flip on, times 2^32 */
    size_t next;
    size_t end;
    int64_t weight; /* the totals of the unused flips */
    int64_t value;
} bt_menu_side;

typedef struct bt_menu {
    bt_prices prices;
    unsigned shift;      /* losses are gains divided by 2^shift, rounded down */
    uint64_t idle_slope; /* the loss for unused capacity, times 2^32 */
    uint32_t budget;
    uint32_t allowance; /* the part of it that flips may lose */
    int64_t target;     /* for which those two hold */

    bool *start; /* the selection that loses nothing */
    int64_t value;
    int64_t room; /* the capacity that it leaves, which may be negative */

    bt_menu_side sides[BT_MENU_SIDES];
} bt_menu;

/* The allowance at these prices must not be negative. Free the menu even if this fails. */
bool bt_menu_write(bt_solver *solver, bt_menu *menu, const bt_prices *prices);
void bt_menu_free(bt_menu *menu);

/* Catches up with the best selection. False if these prices leave no way to improve on it. */
bool bt_menu_update(const bt_solver *solver, bt_menu *menu);

/* Marks the next flip of a side as used. */
const bt_item_flip *bt_menu_take(bt_menu_side *side);

/* How many flips are unused and affordable: on one side, and on both. */
static inline size_t bt_menu_side_left(const bt_menu_side *side) {
    return side->end - side->next;
}

static inline size_t bt_menu_left(const bt_menu *menu) {
    return bt_menu_side_left(&menu->sides[BT_ADD]) + bt_menu_side_left(&menu->sides[BT_REMOVE]);
}

#endif
