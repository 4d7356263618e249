/* The best selection under several limits: who searches when.
 *
 * 1. Solve the linear relaxation (root.h), and put the ways to depart from it in order (flips.h).
 * 2. Scout. If a first short turn does not settle it, tighten the root (cuts.h). Branching and
 * meeting in the middle take turns at the steps, each going on from where the other stopped, in
 * rounds of doubling length. The faster gets most of the next round.
 * 3. If steps are left after that, the faster method has the last turn, on every thread.
 *
 * Scouting counts work and not time, so it ends in the same place on every run. That makes the last
 * turn's tree the same for each shard, and after each restart. */
#include "knapsack/several/several.h"

#include "knapsack/several/cuts.h"
#include "knapsack/several/grid.h"
#include "knapsack/several/methods.h"
#include "knapsack/several/tuning.h"
#include "search/phase.h"
#include "support/bits.h"
#include "support/memory.h"

static const bt_several_tuning USUAL_TUNING = {
    .first_allowance = 1 << 13,
    .last_allowance = 1 << 23,
    .scouting_entries = 1 << 19,
    .last_entries = 1 << 23,
};

enum {
    TRAILING_SHARE = 16, /* the slower method gets this many times less of a round */
    WORK_PER_ENTRY = 4,  /* of a turn at meeting, for each entry of its grid */
    FLIPS_AHEAD = 64,    /* a scout's list has this many more than twice those that are done, */
    WORK_PER_FLIP = 64,  /* and one more for this much of its allowance */
};

typedef struct campaign {
    const bt_several_tuning *tuning;
    const bt_search *search;
    bt_result *result;
    bt_root root;
    bt_flips flips;
    bt_flip_grid grid;
    bt_standing standing;
    bt_turn turn;
    size_t flips_wanted, entries_wanted; /* for the next turn; no entries for branching */
    bool no_memory;
} campaign;

/* ---- The standing ---- */

static bool keep(void *context, bt_bytes moves) {
    campaign *run = context;
    bt_standing *standing = &run->standing;
    if (!standing->quantities)
        standing->quantities = bt_allocate_table(run->root.model.good_count, sizeof(int64_t));
    if (standing->quantities)
        bt_apply_moves(&run->root, moves, standing->quantities);
    run->no_memory = !standing->quantities;
    return true;
}

static void advance(campaign *run, size_t step) {
    bt_standing *standing = &run->standing;
    const int64_t bound = BT_MIN(standing->bound, bt_flips_bound(&run->flips, step));
    standing->step = step;
    standing->bound = BT_MAX(bound, standing->best);
}

static bool is_open(const campaign *run) {
    return run->result->status == BT_COMPLETE && run->standing.best < run->standing.bound;
}

/* ---- Tasks ---- */

/* Home is the one selection that belongs to no step. */
static void start_steps(campaign *run, bt_worker *worker) {
    const int64_t *room = run->root.node.room;
    const int64_t value = bt_model_value(&run->root.model, room);
    if (value > run->standing.best && bt_root_fits(&run->root, room)) {
        keep(run, (bt_bytes){0});
        run->standing.best = value;
    }
    if (run->no_memory)
        bt_out_of_memory(worker);
    else if (bt_flips_start(&run->flips, &run->root, worker))
        advance(run, 0);
}

static void solve_root(void *context, bt_worker *worker) {
    campaign *run = context;
    if (bt_root_solve(&run->root, run->turn.knapsack, run->search->isa, worker))
        start_steps(run, worker);
}

/* The first turn has found a selection to measure against, and shown that the problem is hard. */
static void tighten_root(void *context, bt_worker *worker) {
    campaign *run = context;
    bt_standing *standing = &run->standing;
    const bool cut = bt_cuts_add(&run->root, standing->best, worker);
    if (!bt_continue(worker, 1))
        return;
    const int64_t bound = bt_root_split_count(&run->root, standing->best, worker);
    if ((!cut && bound == INT64_MAX) || run->root.simplex.stopped)
        return;
    standing->bound = BT_MAX(BT_MIN(standing->bound, bound), standing->best);
    if (standing->best < standing->bound)
        start_steps(run, worker);
}

static void prepare_turn(void *context, bt_worker *worker) {
    campaign *run = context;
    const int64_t best = run->standing.best;
    bt_grid_free(&run->grid);
    if (bt_flips_extend(&run->flips, run->flips_wanted, bt_flips_budget(&run->flips, best),
                        worker) &&
        run->entries_wanted > 0)
        bt_grid_build(&run->grid, &run->flips, best, run->entries_wanted, worker);
}

/* ---- Turns ---- */

static size_t entries_within(size_t entries, size_t bytes) {
    return bt_power_of_two_within(BT_MIN(entries, bytes / BT_GRID_ENTRY_BYTES));
}

/* The grid's size moves the end of scouting, which shards and restarts must agree on. */
static size_t scouting_entries(const campaign *run, uint64_t allowance) {
    const bt_search *search = run->search;
    const bool must_agree = search->shards || search->checkpoint;
    return entries_within(BT_MIN(allowance / WORK_PER_ENTRY, run->tuning->scouting_entries),
                          must_agree ? SIZE_MAX : bt_memory_limit(search));
}

/* Returns the steps that it finished for each unit of work. */
static double scout(campaign *run, const bt_problem *method, uint64_t allowance) {
    bt_standing *standing = &run->standing;
    const size_t start = standing->step;
    run->flips_wanted = 2 * start + FLIPS_AHEAD + allowance / WORK_PER_FLIP;
    run->entries_wanted = method == &bt_meeting ? scouting_entries(run, allowance) : 0;
    if (!is_open(run) || bt_run_task(prepare_turn, run, run->search, run->result) != BT_COMPLETE)
        return 0;

    bt_scouting scouting = {.allowance = allowance, .step = start};
    bt_turn turn = run->turn;
    turn.scouting = &scouting;
    turn.memory_each = bt_memory_limit(run->search);
    bt_search search = bt_phase(run->search, BT_BEST);
    search.threads = 1;
    search.output = (bt_output){.receive = keep, .context = run};
    if (bt_run_phase(method, &turn, &search, run->result) == BT_FAILED)
        return 0;
    if (run->no_memory)
        return BT_REFUSE(run->result, BT_NO_MEMORY), 0;
    standing->best = bt_turn_best(&turn, run->result->value);
    advance(run, scouting.step);
    return (double)(scouting.step - start) / (double)(scouting.work + 1);
}

/* Returns the method for the last turn. */
static const bt_problem *race(campaign *run) {
    const bt_several_tuning *tuning = run->tuning;
    scout(run, &bt_branching, tuning->first_allowance);
    if (is_open(run))
        bt_run_task(tighten_root, run, run->search, run->result);
    if (!is_open(run) || tuning->method == BT_ONLY_BRANCH || !bt_grid_suits(&run->root)) {
        uint64_t allowance = tuning->first_allowance;
        while (is_open(run) && (allowance *= 4) <= tuning->last_allowance)
            scout(run, &bt_branching, allowance);
        return &bt_branching;
    }
    const bt_problem *leader = &bt_meeting;
    const bt_problem *trailer = &bt_branching;
    for (uint64_t allowance = 2 * tuning->first_allowance;
         is_open(run) && allowance <= tuning->last_allowance; allowance *= 2) {
        const double pace = scout(run, leader, allowance);
        if (tuning->method == BT_FASTER_METHOD &&
            scout(run, trailer, allowance / TRAILING_SHARE) > pace)
            BT_SWAP(leader, trailer);
    }
    return leader;
}

/* A limit has struck, so the last turn's tree is not settled and must not be walked. A turn that is
 * interrupted from the start still delivers the best so far, and keeps the checkpoint. */
static void hand_over(campaign *run) {
    static const int interrupted = 1;
    const bt_status cause = run->result->status;
    bt_search search = *run->search;
    search.interrupt = &interrupted;
    if (bt_run_phase(&bt_branching, &run->turn, &search, run->result) == BT_INTERRUPTED)
        run->result->status = cause;
}

/* The last turn runs even if no step is left, as it delivers the answer. */
static void finish(campaign *run, const bt_problem *method) {
    const size_t memory = bt_memory_limit(run->search);
    run->flips_wanted = SIZE_MAX;
    run->entries_wanted =
        method == &bt_meeting ? entries_within(run->tuning->last_entries, memory) : 0;
    if (is_open(run))
        bt_run_task(prepare_turn, run, run->search, run->result);
    run->turn.memory_each = memory / bt_thread_limit(run->search);
    if (run->result->status == BT_COMPLETE)
        bt_run_phase(method, &run->turn, run->search, run->result);
    else if (run->result->status != BT_FAILED)
        hand_over(run);
}

bt_status bt_several_best_tuned(const bt_knapsack *knapsack, const bt_several_tuning *tuning,
                                const bt_search *search, bt_result *result) {
    campaign run = {
        .tuning = tuning,
        .search = search,
        .result = result,
        .flips.root = &run.root,
        .standing.bound = INT64_MAX,
        .turn = {.knapsack = knapsack,
                 .flips = &run.flips,
                 .standing = &run.standing,
                 .grid = &run.grid},
    };
    if (search->merge)
        return bt_run_phase(&bt_branching, &run.turn, search, result);
    bt_run_task(solve_root, &run, search, result);
    finish(&run, race(&run));
    bt_grid_free(&run.grid);
    bt_flips_free(&run.flips);
    bt_root_free(&run.root);
    free(run.standing.quantities);
    return result->status;
}

bt_status bt_several_best(const bt_knapsack *knapsack, const bt_search *search, bt_result *result) {
    return bt_several_best_tuned(knapsack, &USUAL_TUNING, search, result);
}
