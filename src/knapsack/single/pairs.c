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

/* Each step of a sweep waits for the one before, so several stretches are swept side by side. */
enum { LANES = 4, STRETCHES = 32 };

typedef struct lane {
    const bt_state *first;
    const bt_state *end;
    size_t partners; /* the states of the second list that may still fit */
} lane;

typedef struct couple {
    const bt_state *first;
    const bt_state *second;
    int64_t value;
} couple;

/* A flip in neither list, with the extremes of the lists and the leftovers before it, together. */
typedef struct leftover {
    bt_item_flip flip;
    int64_t least_weight;
    int64_t most_value;
} leftover;

typedef struct pairing {
    bt_solver *solver;
    bt_menu *menu;
    const bt_states *core;
    bt_states second;

    leftover *leftovers;
    size_t *path; /* the leftovers now flipped, latest first */
    size_t depth;
    bt_state shift; /* their totals */
} pairing;

/* Draws from the side that keeps the sums of the two lists around the capacity. */
static const bt_item_flip *draw(pairing *pair) {
    bt_menu *menu = pair->menu;
    const int64_t middle = pair->core->states[pair->core->count / 2].weight +
                           pair->second.states[pair->second.count / 2].weight;
    const bool add = middle <= menu->room ? bt_menu_side_left(&menu->sides[BT_ADD]) > 0
                                          : bt_menu_side_left(&menu->sides[BT_REMOVE]) == 0;
    bt_menu_side *side = &menu->sides[add ? BT_ADD : BT_REMOVE];
    bt_item_flip *next = &side->flips[side->next];
    bt_item_flip *drawn = next + bt_random_below(&pair->solver->seed, bt_menu_side_left(side));
    BT_SWAP(*next, *drawn);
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
        const bt_item_flip *flip = draw(pair);
        const bt_outlook outlook = {
            .room = menu->room,
            .heaviest = menu->room - menu->sides[BT_REMOVE].weight - lightest->weight,
            .least_value =
                solver->target - menu->value - menu->sides[BT_ADD].value - richest->value,
            .most_loss = {menu->allowance, menu->allowance},
            .budget = {menu->allowance, menu->allowance}};
        bt_states_extend(solver, &pair->second, flip, &outlook);
    }
}

static void adopt(const pairing *pair, const couple *best) {
    const int64_t value = pair->menu->value + pair->shift.value + best->value;
    bool *taken = bt_single_adopt(pair->solver, pair->menu->start, value);
    bt_states_apply(pair->core, best->first, taken);
    bt_states_apply(&pair->second, best->second, taken);
    for (size_t i = 0; i < pair->depth; i++) {
        const uint32_t id = pair->leftovers[pair->path[i]].flip.id;
        taken[id] = !taken[id];
    }
}

/* Deals the next stretch of the core to a lane, with the heaviest partner that fits its first. */
static lane deal(const pairing *pair, size_t *dealt, size_t end, int64_t room) {
    const bt_state *first = pair->core->states + *dealt;
    *dealt = BT_MIN(*dealt + 1 + end / STRETCHES, end);
    return (lane){.first = first,
                  .end = pair->core->states + *dealt,
                  .partners = bt_states_within(&pair->second, room - first->weight)};
}

/* Each step moves a lane to its next state, or to the next lighter partner. */
static void advance(const pairing *pair, lane *lanes, size_t steps, int64_t room, couple *best) {
    const bt_state *second = pair->second.states;
    for (size_t step = 0; step < steps; step++) {
#pragma GCC unroll 4
        for (lane *at = lanes; at < lanes + LANES; at++) {
            const bt_state *partner = &second[at->partners - 1];
            const int64_t spare = room - at->first->weight - partner->weight;
            const int64_t value = at->first->value + partner->value;
            if ((~spare & (best->value - value)) < 0) /* one rare branch for both tests */
                *best = (couple){.first = at->first, .second = partner, .value = value};
            at->first += spare >= 0;
            at->partners -= spare < 0;
        }
    }
}

/* Gives work to each idle lane, and returns how many steps all can take: 0 if none is left. */
static size_t refill(const pairing *pair, lane *lanes, size_t *dealt, size_t end, int64_t room) {
    const lane *busy = NULL;
    size_t steps = BT_SINGLE_BATCH;
    for (lane *at = lanes; at < lanes + LANES; at++) {
        if (at->first == at->end && *dealt < end)
            *at = deal(pair, dealt, end, room);
        if (at->first != at->end) {
            busy = at;
            steps = BT_MIN(steps, (size_t)(at->end - at->first));
        }
    }
    for (lane *at = lanes; busy && at < lanes + LANES; at++)
        *at = at->first == at->end ? *busy : *at; /* repeating another's work does no harm */
    return busy ? steps : 0;
}

/* Tries each state of the core with the heaviest, and so best, partner that fits. The lightest
 * partner fits all that are dealt, so no lane runs out of partners. */
static void sweep(const pairing *pair) {
    bt_solver *solver = pair->solver;
    const int64_t room = pair->menu->room - pair->shift.weight;
    const int64_t base = pair->menu->value + pair->shift.value;
    const size_t end = bt_states_within(pair->core, room - pair->second.states[0].weight);
    couple best = {.value = solver->best - base};
    lane lanes[LANES] = {0};
    size_t dealt = 0;
    size_t steps = 0;
    do {
        steps = refill(pair, lanes, &dealt, end, room);
        advance(pair, lanes, steps, room, &best);
    } while (bt_single_charge(solver, LANES * steps + 1) && steps > 0 &&
             base + best.value < solver->bound);
    if (best.first)
        adopt(pair, &best);
}

/* Whether the leftover, with some before it and a pair of states, could improve on the best. */
static bool promising(const pairing *pair, const leftover *next) {
    const bt_menu *menu = pair->menu;
    return pair->shift.loss + next->flip.loss <= menu->allowance &&
           pair->shift.weight + next->flip.weight + next->least_weight <= menu->room &&
           menu->value + pair->shift.value + next->flip.value + next->most_value >= menu->target;
}

static void choose(pairing *pair, size_t index) {
    const bt_item_flip *flip = &pair->leftovers[index].flip;
    pair->path[pair->depth++] = index;
    pair->shift.weight += flip->weight;
    pair->shift.value += flip->value;
    pair->shift.loss += flip->loss;
}

static size_t undo(pairing *pair) {
    const size_t index = pair->path[--pair->depth];
    const bt_item_flip *flip = &pair->leftovers[index].flip;
    pair->shift.weight -= flip->weight;
    pair->shift.value -= flip->value;
    pair->shift.loss -= flip->loss;
    return index;
}

/* Sweeps for each promising set of leftovers but the empty one. True if it gets through them.
 * Below a leftover come only earlier ones, so the sets come in the order of binary counting. */
static bool enumerate(pairing *pair, size_t count, uint64_t steps) {
    const uint64_t deadline = pair->solver->work + steps;
    size_t next = 0;
    while (bt_single_charge(pair->solver, 1) && pair->solver->work < deadline) {
        if (next == (pair->depth > 0 ? pair->path[pair->depth - 1] : count)) {
            if (pair->depth == 0)
                return true;
            next = undo(pair) + 1;
        } else if (promising(pair, &pair->leftovers[next])) {
            choose(pair, next);
            next = 0;
            sweep(pair);
            if (!bt_menu_update(pair->solver, pair->menu))
                return true;
        } else {
            next++;
        }
    }
    return false;
}

/* Takes them from each side by turns, which keeps the first sets around the capacity. */
static void list_leftovers(pairing *pair, size_t count) {
    const bt_states *core = pair->core;
    const bt_states *second = &pair->second;
    leftover next = {.least_weight = core->states[0].weight + second->states[0].weight,
                     .most_value = core->states[core->count - 1].value +
                                   second->states[second->count - 1].value};
    for (size_t i = 0; i < count && bt_single_tick(pair->solver, i); i++) {
        bt_menu_side *side = &pair->menu->sides[i % BT_MENU_SIDES];
        if (bt_menu_side_left(side) == 0)
            side = &pair->menu->sides[(i + 1) % BT_MENU_SIDES];
        next.flip = *bt_menu_take(side);
        pair->leftovers[i] = next;
        next.least_weight += BT_MIN(next.flip.weight, 0);
        next.most_value += BT_MAX(next.flip.value, 0);
    }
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
    list_leftovers(pair, count);
    return enumerate(pair, count, within_reach ? 2 * steps : effort);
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
    const bool proved = bt_states_start(solver, &pair.second, bt_single_list_memory(solver)) &&
                        search(&pair, effort);
    bt_states_free(&pair.second);
    free(pair.leftovers);
    free(pair.path);
    return proved;
}
