/* Lists of undominated states.
 *
 * A state that weighs no less than another and is worth no more can be dropped: whatever completes
 * it completes the other at least as well. So a list sorted by weight is also sorted by value, and
 * taking in one more flip is a merge of the list with a shifted copy of itself.
 *
 * Each new state records one step, its flip and the step before, so the steps form a tree from
 * which any state's items can be read. Steps that no state leads to are collected now and then. */
#include "knapsack/single/states.h"

#include "support/memory.h"

enum {
    STEPS_PER_STATE = 3, /* the trail's share of memory */
    LEAST_LIMIT = 4,     /* a list may always hold this many states */
    MOST_LIMIT = 1 << 30 /* steps are numbered in 32 bits */
};

bool bt_states_start(bt_solver *solver, bt_states *list, size_t memory) {
    const size_t bytes_per_state =
        2 * sizeof(bt_state) + STEPS_PER_STATE * (sizeof(bt_trail_step) + sizeof(uint32_t));
    *list = (bt_states){
        .states = bt_allocate(1, sizeof *list->states),
        .count = 1,
        .capacity = 1,
        .limit = BT_MIN(BT_MAX(memory / bytes_per_state, (size_t)LEAST_LIMIT), (size_t)MOST_LIMIT),
        .steps = bt_allocate(1, sizeof *list->steps),
        .step_count = 1,
        .step_capacity = 1};
    return bt_single_require(solver, list->states && list->steps);
}

void bt_states_free(bt_states *list) {
    free(list->states);
    free(list->spare);
    free(list->steps);
}

/* A step comes after the one before it, so one pass backwards marks and one forwards compacts. */
static void collect_steps(bt_solver *solver, bt_states *list) {
    uint32_t *place = bt_allocate(list->step_count, sizeof *place);
    if (!bt_single_require(solver, place != NULL))
        return;
    for (size_t i = 0; i < list->count && bt_single_tick(solver, i); i++)
        place[list->states[i].trail] = 1;
    for (size_t i = list->step_count - 1; i > 0 && bt_single_tick(solver, i); i--) {
        if (place[i])
            place[list->steps[i].previous] = 1;
    }
    place[0] = 0;
    uint32_t kept = 1;
    for (size_t i = 1; i < list->step_count && bt_single_tick(solver, i); i++) {
        if (place[i]) {
            list->steps[kept] = (bt_trail_step){.previous = place[list->steps[i].previous],
                                                .id = list->steps[i].id};
            place[i] = kept++;
        }
    }
    for (size_t i = 0; i < list->count && bt_single_tick(solver, i); i++)
        list->states[i].trail = place[list->states[i].trail];
    list->step_count = list->steps_in_use = kept;
    free(place);
}

static bool reserve_steps(bt_solver *solver, bt_states *list) {
    const size_t most = STEPS_PER_STATE * list->limit;
    const size_t due = solver->tuning->trail_allowance + 4 * (list->steps_in_use + list->count);
    if (list->step_count + list->count > BT_MIN(due, most)) {
        collect_steps(solver, list);
        if (list->step_count + 2 * list->count > most)
            return false;
    }
    return bt_single_require(
        solver, BT_RESERVE(list->steps, list->step_capacity, list->step_count + list->count));
}

bool bt_states_reserve(bt_solver *solver, bt_states *list) {
    list->full = 2 * list->count > list->limit || !reserve_steps(solver, list);
    if (list->full)
        return false;
    if (list->spare_capacity < 2 * list->count) {
        free(list->spare);
        list->spare_capacity = BT_MIN(8 * list->count, list->limit);
        list->spare = bt_allocate_table(list->spare_capacity, sizeof *list->spare);
        bt_single_require(solver, list->spare != NULL);
    }
    return bt_single_running(solver);
}

size_t bt_states_within(const bt_states *list, int64_t weight) {
    size_t low = 0;
    for (size_t length = list->count; length > 0; length /= 2) {
        if (list->states[low + length / 2].weight <= weight)
            low += length - length / 2;
    }
    return low;
}

void bt_states_apply(const bt_states *list, const bt_state *state, bool *taken) {
    for (uint32_t step = state->trail; step != 0; step = list->steps[step].previous)
        taken[list->steps[step].id] = !taken[list->steps[step].id];
}

static inline bool promising(const bt_state *state, const bt_outlook *outlook) {
    const int64_t spare_room = outlook->room - state->weight;
    const bool over = spare_room < 0;
    const uint64_t distance = (uint64_t)(over ? -spare_room : spare_room);
    const bt_uint128 travel = ((bt_uint128)distance * outlook->slope[over]) >> 32;
    return (state->loss <= outlook->most_loss[over]) &
           (state->loss + travel <= outlook->budget[over]);
}

/* The output of a merge. */
typedef struct merger {
    bt_state *next;
    bt_trail_step *steps;
    uint32_t step_count;
    int64_t value; /* to beat */
} merger;

static inline void keep(merger *out, const bt_state *state, const bt_outlook *outlook) {
    if (state->value <= out->value)
        return;
    out->value = state->value;
    *out->next = *state;
    out->next += promising(state, outlook);
}

static inline void keep_flipped(merger *out, const bt_state *from, const bt_item_flip *flip,
                                const bt_outlook *outlook) {
    const bt_state state = {.weight = from->weight + flip->weight,
                            .value = from->value + flip->value,
                            .loss = from->loss + flip->loss,
                            .trail = out->step_count};
    if (state.value <= out->value)
        return;
    out->value = state.value;
    *out->next = state;
    out->steps[out->step_count] = (bt_trail_step){.previous = from->trail, .id = flip->id};
    const bool kept = promising(&state, outlook);
    out->next += kept;
    out->step_count += kept;
}

/* Of two states of one weight, the better goes first, so that the other is dropped. */
static inline bool flipped_first(const bt_state *plain, const bt_state *from,
                                 const bt_item_flip *flip) {
    if (from->weight + flip->weight != plain->weight)
        return from->weight + flip->weight < plain->weight;
    if (from->value + flip->value != plain->value)
        return from->value + flip->value > plain->value;
    return from->loss + flip->loss < plain->loss;
}

void bt_states_extend(bt_solver *solver, bt_states *list, const bt_item_flip *flip,
                      const bt_outlook *outlook) {
    const bt_item_flip shift = *flip; /* copies, which the stores below cannot alias */
    const bt_outlook view = *outlook;
    const bt_state *plain = list->states;
    const bt_state *from = list->states;
    const bt_state *plain_end = plain + bt_states_within(list, view.heaviest);
    const bt_state *from_end = from + bt_states_within(list, view.heaviest - shift.weight);
    merger out = {.next = list->spare,
                  .steps = list->steps,
                  .step_count = (uint32_t)list->step_count,
                  .value = view.least_value - 1};

    size_t done = 0;
    for (; (plain < plain_end || from < from_end) && bt_single_tick(solver, done); done++) {
        if (plain == plain_end || (from < from_end && flipped_first(plain, from, &shift)))
            keep_flipped(&out, from++, &shift, &view);
        else
            keep(&out, plain++, &view);
    }
    bt_single_charge(solver, done % BT_SINGLE_BATCH + 1);

    list->count = (size_t)(out.next - list->spare);
    list->step_count = out.step_count;
    BT_SWAP(list->states, list->spare);
    BT_SWAP(list->capacity, list->spare_capacity);
}
