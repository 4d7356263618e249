/* The beam: exact states, guided by the envelopes of the last interval pass.
 *
 * A state's promise is its value plus the envelope's bound on the remaining items in the remaining
 * capacity. States whose promise misses the target go, and then all but the most promising. If the
 * second cut was never needed, the search was complete and the best selection is optimal. */
#include "knapsack/single/beam.h"

#include "knapsack/single/states.h"
#include "support/memory.h"
#include "support/random.h"

#include <string.h>

typedef struct beam {
    bt_solver *solver;
    const bt_ladder *ladder;
    size_t width;
    bt_states list;
    int64_t room;  /* left by the items so far that must be taken */
    int64_t value; /* of those */
    int64_t *promises;
    size_t promise_capacity;
    bool complete;
} beam;

/* The number that would be at `rank` in descending order. It reorders the array. */
static int64_t select_rank(int64_t *numbers, size_t count, size_t rank) {
    while (count > 1) {
        const int64_t pivot = numbers[bt_mix(count) % count];
        size_t greater = 0;
        size_t equal = 0;
        for (size_t i = 0; i < count; i++) {
            greater += numbers[i] > pivot;
            equal += numbers[i] == pivot;
        }
        if (rank >= greater && rank < greater + equal)
            return pivot;
        const bool above = rank < greater;
        size_t kept = 0;
        for (size_t i = 0; i < count; i++) {
            const int64_t number = numbers[i];
            numbers[kept] = number;
            kept += above ? number > pivot : number < pivot;
        }
        count = kept;
        rank -= above ? 0 : greater + equal;
    }
    return numbers[0];
}

/* Drops the states that miss the target, and notes the promise of the others. */
static void rate_states(beam *ray, const bt_envelope *rest) {
    const bt_ladder *ladder = ray->ladder;
    const int64_t target = bt_ladder_goal(ray->solver, ladder).target;
    size_t fitting = rest->count;
    size_t kept = 0;
    for (size_t i = 0; i < ray->list.count; i++) {
        const bt_state state = ray->list.states[i];
        const int64_t room = (ray->room - state.weight) * ladder->weight_scale;
        while (fitting > 0 && rest->spans[fitting - 1].low > room)
            fitting--;
        if (fitting == 0)
            break;
        const bt_span *span = &rest->spans[fitting - 1];
        ray->promises[kept] = (ray->value + state.value) * ladder->value_scale + span->gain +
                              BT_MIN(room, span->high);
        ray->list.states[kept] = state;
        kept += ray->promises[kept] >= target;
    }
    ray->list.count = kept;
}

static void keep_most_promising(beam *ray) {
    const size_t count = ray->list.count;
    int64_t *copy = memcpy(ray->promises + count, ray->promises, count * sizeof *copy);
    const int64_t least = select_rank(copy, count, ray->width - 1);
    size_t ties = ray->width;
    for (size_t i = 0; i < count; i++)
        ties -= ray->promises[i] > least;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const bool tie = ray->promises[i] == least && ties > 0;
        ties -= tie;
        ray->list.states[kept] = ray->list.states[i];
        kept += tie || ray->promises[i] > least;
    }
    ray->list.count = kept;
    ray->complete = false;
}

static bool climb(beam *ray, const bt_rung *rung) {
    bt_solver *solver = ray->solver;
    if (rung->verdict == BT_TAKEN) {
        ray->room -= rung->item.weight;
        ray->value += rung->item.value;
        ray->list.count = bt_states_within(&ray->list, ray->room);
    } else if (rung->verdict == BT_UNDECIDED) {
        if (!bt_states_reserve(solver, &ray->list))
            return false;
        const bt_item_flip flip = {
            .weight = rung->item.weight, .value = rung->item.value, .id = rung->item.id};
        bt_states_extend(solver, &ray->list, &flip, &(bt_outlook){.heaviest = ray->room});
    }
    if (rung->rest.spans) {
        if (!bt_single_require(
                solver, BT_RESERVE(ray->promises, ray->promise_capacity, 2 * ray->list.count)))
            return false;
        bt_single_charge(solver, ray->list.count + rung->rest.count / 4);
        rate_states(ray, &rung->rest);
        if (ray->list.count > ray->width)
            keep_most_promising(ray);
    }
    return bt_single_running(solver);
}

static void adopt_best_state(const beam *ray) {
    const bt_ladder *ladder = ray->ladder;
    const bt_state *state = &ray->list.states[ray->list.count - 1];
    const int64_t value = ladder->value + ray->value + state->value;
    if (value <= ray->solver->best)
        return;
    bool *taken = bt_single_adopt(ray->solver, ladder->packed, value);
    for (size_t i = 0; i < ladder->count; i++)
        taken[ladder->rungs[i].item.id] = ladder->rungs[i].verdict == BT_TAKEN;
    bt_states_apply(&ray->list, state, taken);
}

void bt_single_beam(bt_solver *solver, const bt_ladder *ladder, size_t width) {
    beam ray = {.solver = solver,
                .ladder = ladder,
                .width = width,
                .room = ladder->capacity,
                .complete = true};
    bool going = bt_states_start(solver, &ray.list, bt_single_list_memory(solver));
    for (size_t i = 0; going && i < ladder->count && ray.list.count > 0; i++)
        going = climb(&ray, &ladder->rungs[i]);
    if (going && ray.list.count > 0)
        adopt_best_state(&ray);
    if (going && ray.complete)
        bt_single_tighten(solver, solver->best);
    bt_states_free(&ray.list);
    free(ray.promises);
}
