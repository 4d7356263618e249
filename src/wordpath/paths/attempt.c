#include "wordpath/paths/attempt.h"

#include "support/random.h"

/* ---- The plain search ---- */

/* Takes the last cell back, and returns the step to try after the one that led there. */
static bt_choice retreat(bt_trail *trail) {
    const uint32_t left = bt_trail_head(trail);
    bt_trail_pop(trail);
    bt_choice step = 0;
    while (trail->length > 0 && bt_trail_head(trail) + trail->grid.steps[step] != left)
        step++;
    return step + 1;
}

static bt_path_verdict search_from_start(bt_trail *trail, bt_judge *judge, uint64_t give_up_at) {
    for (bt_choice first = 0; trail->length > 0;) {
        if (bt_trail_is_whole(trail))
            return BT_FOUND;
        if (first == 0 && (!bt_judge_charge(judge, 1) || judge->work > give_up_at))
            return BT_UNSETTLED;
        first = bt_trail_step(trail, first) == BT_NO_CHOICE ? retreat(trail) : 0;
    }
    return BT_NO_PATH;
}

bt_path_verdict bt_attempt_plain(const bt_attempt *attempt, uint32_t *length) {
    bt_trail *trail = attempt->trail;
    const uint64_t give_up_at = attempt->judge->work + attempt->budget;
    bt_path_verdict verdict = BT_NO_PATH;
    for (uint32_t place = 0; verdict == BT_NO_PATH && trail->doomed == BT_NOT_DOOMED; place++) {
        place = bt_set_next(trail->starts, place, trail->grid.places);
        if (place == BT_NO_PLACE)
            break;
        if (bt_trail_push(trail, place))
            verdict = search_from_start(trail, attempt->judge, give_up_at);
    }
    for (*length = trail->length; trail->length > 0;)
        bt_trail_pop(trail);
    return verdict;
}

/* ---- The search with prunes ---- */

typedef struct progress {
    bt_attempt plan;
    uint32_t first_place; /* starts are tried from here on, and then from the top */
    uint64_t judge_at, give_up_at;
    bool gave_up;
    uint32_t found_length;
} progress;

static bt_choice choose_start(progress *state, bt_choice first) {
    bt_trail *trail = state->plan.trail;
    const uint32_t places = trail->grid.places;
    /* Choices run on past the last place, and wrap round. */
    for (bt_choice choice = BT_MAX(first, state->first_place);;) {
        const bool wrapped = choice >= places;
        const uint32_t base = wrapped ? places : 0;
        const uint32_t place = bt_set_next(trail->starts, (uint32_t)choice - base,
                                           wrapped ? state->first_place : places);
        if (place == BT_NO_PLACE && wrapped)
            return BT_NO_CHOICE;
        if (place != BT_NO_PLACE && bt_trail_push(trail, place))
            return base + place;
        choice = place == BT_NO_PLACE ? places : base + place + 1;
    }
}

static unsigned count_exits(const bt_trail *trail) {
    unsigned exits = 0;
    for (unsigned step = 0; step < trail->grid.step_count && !bt_trail_is_whole(trail); step++)
        exits += bt_trail_gain(trail, bt_trail_head(trail) + trail->grid.steps[step]) > 0;
    return exits;
}

/* A step's choice number is its rank: its cell's exits, then its place in this attempt's order. */
static bt_choice choose_fewest_exits(progress *state, bt_choice first) {
    bt_trail *trail = state->plan.trail;
    const uint32_t head = bt_trail_head(trail);
    bt_choice best = BT_NO_CHOICE;
    uint32_t best_place = 0;
    for (unsigned step = 0; step < trail->grid.step_count; step++) {
        const uint32_t place = head + trail->grid.steps[step];
        if (!bt_trail_push(trail, place))
            continue;
        const bt_choice rank =
            count_exits(trail) * BT_MAX_STEPS + (step ^ state->plan.seed % BT_MAX_STEPS);
        bt_trail_pop(trail);
        if (rank >= first && rank < best) {
            best = rank;
            best_place = place;
        }
    }
    state->plan.judge->work += trail->grid.step_count / 2;
    if (best != BT_NO_CHOICE)
        bt_trail_push(trail, best_place);
    return best;
}

BT_INLINE bt_choice choose(void *context, bt_choice first) {
    progress *state = context;
    bt_trail *trail = state->plan.trail;
    if (state->gave_up || trail->doomed != BT_NOT_DOOMED || bt_trail_is_whole(trail))
        return BT_NO_CHOICE;
    return trail->length == 0 ? choose_start(state, first) : choose_fewest_exits(state, first);
}

BT_INLINE bool prune(void *context, int64_t best) {
    (void)best;
    progress *state = context;
    bt_judge *judge = state->plan.judge;
    if (bt_judge_charge(judge, 1) && judge->work >= state->judge_at) {
        const uint64_t patience = bt_judge_trail(judge, state->plan.trail);
        state->judge_at = judge->work + patience * state->plan.trail->grid.step_count;
    }
    state->gave_up = judge->stopped || judge->work > state->give_up_at;
    return state->plan.trail->doomed != BT_NOT_DOOMED;
}

BT_INLINE void undo(void *context, bt_choice choice) {
    (void)choice;
    const progress *state = context;
    bt_trail_pop(state->plan.trail);
}

BT_INLINE bool is_solution(void *context) {
    progress *state = context;
    const bt_trail *trail = state->plan.trail;
    if (bt_trail_is_whole(trail))
        state->found_length = trail->length;
    state->gave_up |= state->found_length > 0; /* so that no other cell is written over the path */
    return state->found_length > 0;
}

/* There is one thread, which works on the caller's own state. */
static void *borrow(const void *input, bt_worker *worker) {
    (void)worker;
    return (void *)input;
}

static void give_back(void *state) {
    (void)state;
}

static const bt_problem one_word;

static void walk(bt_worker *worker) {
    bt_walk(&one_word, worker);
}

static const bt_problem one_word = {
    .choose = choose,
    .prune = prune,
    .undo = undo,
    .is_solution = is_solution,
    .create = borrow,
    .destroy = give_back,
    .walk = walk,
};

bt_path_verdict bt_attempt_pruned(const bt_attempt *attempt, uint32_t *length) {
    const bt_trail *trail = attempt->trail;
    bt_judge *judge = attempt->judge;
    const uint64_t first_dive = (uint64_t)trail->letter_count * trail->grid.step_count;
    progress state = {
        .plan = *attempt,
        .first_place = (uint32_t)(bt_mix(attempt->seed) % trail->grid.places),
        .judge_at = judge->work + first_dive,
        .give_up_at = judge->work + attempt->budget,
    };
    bt_result result;
    if (bt_run(&one_word, &state, &(bt_search){.threads = 1}, &result) == BT_FAILED) {
        bt_judge_out_of_memory(judge);
        return BT_UNSETTLED;
    }
    judge->worker->prunes += result.prunes;
    *length = state.found_length;
    return state.found_length > 0 ? BT_FOUND : state.gave_up ? BT_UNSETTLED : BT_NO_PATH;
}
