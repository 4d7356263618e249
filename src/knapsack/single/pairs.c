/* Paired lists.
 *
 * Where bounds and dominance drop little, as in a subset sum, the core's list doubles with each
 * flip. Then build a second list from other flips, and find the best pair of states in one sweep,
 * up one list and down the other. Lists of a thousand states try a million selections. The second
 * list's flips are drawn at random, so that its weights reach where the core's do not.
 *
 * Once the lists hold every flip, this is meet-in-the-middle, and exact. If a few flips are left
 * over, or memory lets the lists grow no more, a depth-first search goes through the sets of
 * leftover flips and sweeps for each. That is exact too, in whatever memory there is. */
#include "knapsack/single/pairs.h"

#include "support/memory.h"
#include "support/random.h"

/* A sweep takes no memory and streams through the cache, so its steps are given more freely. */
enum { SWEEP_STEPS_PER_EFFORT = 64 };

/* Pairing pays where lists grow fast, and there this much work builds one as long as the core. */
enum { BUILD_STEPS_PER_STATE = 4 };

typedef struct pairing {
    bt_solver *solver;
    bt_menu *menu;
    const bt_states *core;
    bt_states second;

    bt_flip *leftovers; /* removals first */
    size_t leftover_count;
    size_t *path; /* the leftovers now flipped, in rising order */
    size_t depth;
    bt_state shift; /* their totals */
} pairing;

/* Draws from the side that keeps the sums of the two lists around the capacity. */
static const bt_flip *draw(pairing *pair) {
    bt_menu *menu = pair->menu;
    const int64_t middle = pair->core->states[pair->core->count / 2].weight +
                           pair->second.states[pair->second.count / 2].weight;
    const bool add = middle <= menu->room ? bt_menu_side_left(&menu->sides[BT_ADD]) > 0
                                          : bt_menu_side_left(&menu->sides[BT_REMOVE]) == 0;
    bt_menu_side *side = &menu->sides[add ? BT_ADD : BT_REMOVE];
    bt_flip *next = &side->flips[side->next];
    bt_flip *drawn = next + bt_random_below(&pair->solver->seed, bt_menu_side_left(side));
    const bt_flip held = *next;
    *next = *drawn;
    *drawn = held;
    return bt_menu_take(side);
}

static void build_second_list(pairing *pair, uint64_t effort) {
    bt_solver *solver = pair->solver;
    const bt_menu *menu = pair->menu;
    const bt_state *lightest = &pair->core->states[0];
    const bt_state *richest = &pair->core->states[pair->core->count - 1];
    const uint64_t deadline =
        solver->work + BT_MIN(effort, BUILD_STEPS_PER_STATE * pair->core->count);
    while (solver->work < deadline && pair->second.count > 0 && bt_menu_left(menu) > 0) {
        if (!bt_states_reserve(solver, &pair->second))
            return;
        const bt_flip *flip = draw(pair);
        const bt_outlook outlook = {
            .room = menu->room,
            .heaviest = menu->room - menu->sides[BT_REMOVE].weight - lightest->weight,
            .least_value =
                solver->target - menu->value - menu->sides[BT_ADD].value - richest->value,
            .budget = menu->budget};
        bt_states_extend(solver, &pair->second, flip, &outlook);
    }
}

static void adopt(const pairing *pair, const bt_state *first, const bt_state *second) {
    const int64_t value = pair->menu->value + pair->shift.value + first->value + second->value;
    bool *taken = bt_single_adopt(pair->solver, pair->menu->start, value);
    bt_states_apply(pair->core, first, taken);
    bt_states_apply(&pair->second, second, taken);
    for (size_t i = 0; i < pair->depth; i++) {
        const uint32_t id = pair->leftovers[pair->path[i]].id;
        taken[id] = !taken[id];
    }
}

/* Tries each state of the core with the heaviest, and so best, partner that fits. */
static void sweep(const pairing *pair) {
    const bt_state *first = pair->core->states;
    const bt_state *second = pair->second.states;
    const int64_t room = pair->menu->room - pair->shift.weight;
    const int64_t base = pair->menu->value + pair->shift.value;
    const size_t end = bt_states_within(pair->core, room - second[0].weight);
    size_t up = 0;
    size_t down = bt_states_within(&pair->second, room - first[0].weight);
    int64_t to_beat = pair->solver->best - base;
    size_t steps = 0;
    while (bt_single_charge(pair->solver, steps + 1) && up < end && down > 0) {
        steps = BT_MIN(BT_MIN(end - up, down), (size_t)BT_SINGLE_BATCH);
        for (size_t i = 0; i < steps; i++) {
            const bool fits = first[up].weight + second[down - 1].weight <= room;
            const int64_t value = first[up].value + second[down - 1].value;
            if (fits & (value > to_beat)) {
                adopt(pair, &first[up], &second[down - 1]);
                to_beat = value;
            }
            up += fits;
            down -= !fits;
        }
    }
}

/* Whether a leftover can join those now flipped. After an addition, only additions follow. */
static bool allowed(const pairing *pair, const bt_flip *flip) {
    const bt_menu *menu = pair->menu;
    const bt_int128 loss = (bt_int128)(pair->shift.loss + flip->loss) << menu->shift;
    const int64_t least_weight = pair->shift.weight + flip->weight + pair->core->states[0].weight +
                                 pair->second.states[0].weight;
    return loss <= bt_single_budget(pair->solver, &menu->prices) &&
           (flip->weight < 0 || least_weight <= menu->room);
}

/* Sweeps for each affordable set of leftovers but the empty one. True if it gets through them. */
static bool enumerate(pairing *pair, uint64_t steps) {
    const uint64_t deadline = pair->solver->work + steps;
    size_t next = 0;
    while (bt_single_charge(pair->solver, 1) && pair->solver->work < deadline) {
        if (next == pair->leftover_count) {
            if (pair->depth == 0)
                return true;
            next = pair->path[--pair->depth];
            pair->shift.weight -= pair->leftovers[next].weight;
            pair->shift.value -= pair->leftovers[next].value;
            pair->shift.loss -= pair->leftovers[next].loss;
        } else if (allowed(pair, &pair->leftovers[next])) {
            pair->path[pair->depth++] = next;
            pair->shift.weight += pair->leftovers[next].weight;
            pair->shift.value += pair->leftovers[next].value;
            pair->shift.loss += pair->leftovers[next].loss;
            sweep(pair);
        }
        next++;
    }
    return false;
}

static bool search_leftovers(pairing *pair, uint64_t effort) {
    const size_t count = bt_menu_left(pair->menu);
    const uint64_t steps = SWEEP_STEPS_PER_EFFORT * effort;
    const uint64_t sweeps = steps / (pair->core->count + pair->second.count);
    const bool within_reach = count < 64 && sweeps >> count > 0;
    if (!within_reach && !pair->core->full)
        return false;

    pair->leftovers = bt_allocate(count, sizeof *pair->leftovers);
    pair->path = bt_allocate(count, sizeof *pair->path);
    if (!bt_single_require(pair->solver, pair->leftovers && pair->path))
        return false;
    for (size_t side = BT_SIDES; side-- > 0;) {
        while (bt_menu_side_left(&pair->menu->sides[side]) > 0)
            pair->leftovers[pair->leftover_count++] = *bt_menu_take(&pair->menu->sides[side]);
    }
    return enumerate(pair, within_reach ? 2 * steps : effort);
}

static bool search(pairing *pair, uint64_t effort) {
    build_second_list(pair, effort);
    if (pair->solver->stopped)
        return false;
    if (pair->second.count == 0)
        return true;
    sweep(pair);
    return bt_single_running(pair->solver) && search_leftovers(pair, effort);
}

bool bt_single_pair(bt_solver *solver, bt_menu *menu, const bt_states *core, uint64_t effort) {
    pairing pair = {.solver = solver, .menu = menu, .core = core};
    const bool proved =
        bt_states_start(solver, &pair.second, solver->memory / 2) && search(&pair, effort);
    bt_states_free(&pair.second);
    free(pair.leftovers);
    free(pair.path);
    return proved;
}
