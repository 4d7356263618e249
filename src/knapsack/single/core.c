/* The expanding core.
 *
 * An optimum differs from the relaxation in a few items, mostly ones that cost little to flip. So
 * take the flips cheapest first, and keep the list of undominated states that they can reach.
 *
 * Each state is tried as a selection when it is made. It is then kept only if it could still lead
 * to an improving one. A state that is too heavy must yet remove something, and one that fits can
 * only be bettered by adding something; either loses at least the next loss on that side, and at
 * least the distance to the capacity times the lowest loss for weight. When the list or the menu
 * runs out, no improving selection is left. */
#include "knapsack/single/core.h"

#include "knapsack/single/lattice.h"
#include "knapsack/single/pairs.h"

enum {
    SETTLED_GROWTH = 4, /* a list has settled if a flip adds no more than one state in this many */
    OVERRUN = 16,       /* times its effort */
    LOOKUP_WORK = 4     /* for a binary search of the list */
};

/* A state with one more flip. */
typedef struct candidate {
    const bt_state *state;
    const bt_item_flip *flip;
    int64_t value;
} candidate;

/* Raises `best` to the best state that fits after this flip, if that is better. */
static void consider(const bt_menu *menu, const bt_states *core, const bt_item_flip *flip,
                     candidate *best) {
    const size_t fitting = bt_states_within(core, menu->room - flip->weight);
    if (fitting == 0)
        return;
    const bt_state *state = &core->states[fitting - 1];
    const int64_t value = menu->value + state->value + flip->value;
    if (value > best->value)
        *best = (candidate){.state = state, .flip = flip, .value = value};
}

static void adopt(bt_solver *solver, const bt_menu *menu, const bt_states *core,
                  const candidate *best) {
    if (!best->state)
        return;
    bool *taken = bt_single_adopt(solver, menu->start, best->value);
    bt_states_apply(core, best->state, taken);
    taken[best->flip->id] = !taken[best->flip->id];
}

/* The side with the cheaper flip. On a tie, the one that moves the list towards the capacity. */
static bt_menu_side *cheaper_side(bt_menu *menu, const bt_states *core) {
    bt_menu_side *add = &menu->sides[BT_ADD];
    bt_menu_side *remove = &menu->sides[BT_REMOVE];
    if (bt_menu_side_left(add) == 0 || bt_menu_side_left(remove) == 0)
        return bt_menu_side_left(add) ? add : remove;
    if (add->flips[add->next].loss != remove->flips[remove->next].loss)
        return add->flips[add->next].loss < remove->flips[remove->next].loss ? add : remove;
    return core->states[core->count / 2].weight <= menu->room ? add : remove;
}

static bt_outlook look_ahead(const bt_solver *solver, const bt_menu *menu) {
    bt_outlook outlook = {.room = menu->room,
                          .heaviest = menu->room - menu->sides[BT_REMOVE].weight,
                          .least_value = solver->target - menu->value - menu->sides[BT_ADD].value,
                          .budget = {menu->budget, menu->allowance}};
    for (size_t i = 0; i < BT_MENU_SIDES; i++) {
        const bt_menu_side *side = &menu->sides[i];
        const bool open = bt_menu_side_left(side) > 0;
        outlook.most_loss[i] = open ? (int64_t)menu->allowance - side->flips[side->next].loss : -1;
        outlook.slope[i] = open ? side->slopes[side->next] : 0;
    }
    outlook.slope[BT_ADD] = BT_MIN(outlook.slope[BT_ADD], menu->idle_slope);
    return outlook;
}

/* Whether nothing improving is left. */
static bool exhausted(const bt_solver *solver, bt_menu *menu, const bt_states *core) {
    return !solver->stopped &&
           (!bt_menu_update(solver, menu) || core->count == 0 || bt_menu_left(menu) == 0);
}

/* A list that has stopped growing may overrun its effort, if that should see it to the end. */
static bool expand(bt_solver *solver, bt_menu *menu, bt_states *core, uint64_t effort) {
    const uint64_t start = solver->work;
    size_t last_count = 0;
    while (!exhausted(solver, menu, core)) {
        const uint64_t spent = solver->work - start;
        const bool settled = core->count <= last_count + last_count / SETTLED_GROWTH;
        const bool in_sight = spent + core->count * bt_menu_left(menu) <= OVERRUN * effort;
        last_count = core->count;
        if ((spent >= effort && !(settled && in_sight)) || !bt_states_reserve(solver, core))
            return false;
        const bt_item_flip *flip = bt_menu_take(cheaper_side(menu, core));
        candidate best = {.value = solver->best};
        consider(menu, core, flip, &best);
        adopt(solver, menu, core, &best);
        const bt_outlook outlook = look_ahead(solver, menu);
        bt_states_extend(solver, core, flip, &outlook);
    }
    return true;
}

/* An optimum often has just one flip from far outside the core. */
static void try_each_flip(bt_solver *solver, const bt_menu *menu, const bt_states *core) {
    candidate best = {.value = solver->best};
    for (const bt_menu_side *side = menu->sides; side < menu->sides + BT_MENU_SIDES; side++) {
        for (size_t i = side->next;
             i < side->end && best.value < solver->bound && bt_single_charge(solver, LOOKUP_WORK);
             i++)
            consider(menu, core, &side->flips[i], &best);
    }
    adopt(solver, menu, core, &best);
}

static bool search(bt_solver *solver, bt_menu *menu, bt_states *core, uint64_t effort) {
    if (menu->room >= 0 && menu->value > solver->best)
        bt_single_adopt(solver, menu->start, menu->value);
    if (expand(solver, menu, core, effort))
        return true;
    try_each_flip(solver, menu, core);
    if (exhausted(solver, menu, core))
        return true;
    return bt_single_running(solver) && bt_single_uses(solver, BT_SINGLE_PAIRS) &&
           bt_single_pair(solver, menu, core, effort);
}

bool bt_single_search_core(bt_solver *solver, const bt_prices *prices, uint64_t effort) {
    if (bt_single_allowance(solver, prices) < 0)
        return true;
    bt_menu menu = {0};
    bt_states core = {0};
    const bool proved = bt_menu_write(solver, &menu, prices) &&
                        bt_states_start(solver, &core, bt_single_list_memory(solver)) &&
                        search(solver, &menu, &core, effort);
    bt_states_free(&core);
    bt_menu_free(&menu);
    return proved;
}
