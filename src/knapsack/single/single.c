/* Shares the work among the methods.
 *
 * No one method suits every instance, and nothing about an instance says for sure which will. So
 * they take turns, in rounds of growing effort, until one has a proof. They share the best
 * selection and the bound, so each starts its turn with what the others have found. Effort is
 * counted in steps, never in time, so the same problem always gets the same answer. */
#include "knapsack/single/single.h"

#include "knapsack/single/chains.h"
#include "knapsack/single/core.h"
#include "knapsack/single/intervals.h"
#include "knapsack/single/lattice.h"
#include "knapsack/single/narrow.h"
#include "knapsack/single/split.h"
#include "support/memory.h"

/* The core starts afresh in each round, so the rounds before its last add a third to its work. */
enum { EFFORT_GROWTH = 4 };

/* What it costs to start these methods, in units of the tuning's patience. */
enum { SPLIT_COST = 1, CHAINS_COST = 2, LATE_SPLIT_COST = 4, INTERVALS_COST = 8 };

/* While the intervals lead, the lists get this many times less effort. */
enum { LEAD = 16 };

/* One byte in this many of the memory limit is left for what the allocator wastes. */
enum { RESERVE = 4 };

/* More than any search will do, and far from overflow. */
static const uint64_t MAX_EFFORT = UINT64_C(1) << 54;

static const bt_single_tuning DEFAULT_TUNING = {.methods = BT_SINGLE_ALL,
                                                .first_effort = 2048,
                                                .patience = 20,
                                                .first_width = 16,
                                                .trail_allowance = 1 << 18};

static bool fill_bag(bt_solver *solver) {
    const bt_zero_one *problem = solver->problem;
    if (problem->count > UINT32_MAX) {
        bt_fail(solver->worker, "too many items");
        return false;
    }
    bt_bag *bag = &solver->bag;
    *bag = (bt_bag){.items = bt_allocate_table(problem->count, sizeof *bag->items),
                    .count = problem->count,
                    .capacity = problem->capacity,
                    .packed = bt_allocate(problem->count, sizeof *bag->packed)};
    solver->best_taken = bt_allocate(problem->count, sizeof *solver->best_taken);
    if (!bt_single_require(solver, bag->items && bag->packed && solver->best_taken))
        return false;
    for (size_t i = 0; i < problem->count; i++)
        solver->bound += problem->values[i];
    bt_single_report_bound(solver);
    for (size_t i = 0; i < problem->count && bt_single_tick(solver, i); i++) {
        bag->items[i] = (bt_open_item){.weight = problem->weights[i],
                                       .value = problem->values[i],
                                       .id = (uint32_t)i,
                                       .copies = 1};
    }
    return true;
}

static void publish(bt_solver *solver) {
    if (solver->published)
        return;
    bt_single_unmerge_chains(solver, solver->best_taken);
    solver->problem->improve(solver->problem->context, solver->best_taken);
    solver->published = true;
}

static bool turn_of(const bt_solver *solver, unsigned method) {
    return bt_single_uses(solver, method) && bt_single_running(solver);
}

/* A method that is costly to start waits until the others have spent as much. */
static bool due(const bt_solver *solver, unsigned method, uint64_t cost) {
    return turn_of(solver, method) &&
           solver->work >= cost * solver->tuning->patience * solver->bag.count;
}

/* How many open items an improving selection could flip. */
static size_t count_affordable(bt_solver *solver, const bt_prices *prices) {
    const bt_int128 allowance = bt_single_allowance(solver, prices);
    size_t count = 0;
    for (size_t i = 0; i < solver->bag.count && bt_single_tick(solver, i); i++) {
        const bt_int128 gain = bt_single_gain(prices, &solver->bag.items[i]);
        count += gain <= allowance && gain >= -allowance;
    }
    return count;
}

/* Searches the two cases of a split, and returns the effort that the plain prices then deserve.
 * Whichever prices leave fewer flips to choose from are the more likely to finish. */
static uint64_t search_cases(bt_solver *solver, uint64_t effort) {
    bt_prices cases[BT_CASES];
    if (!bt_single_split(solver, cases))
        return effort;
    const size_t flips = count_affordable(solver, &cases[0]) + count_affordable(solver, &cases[1]);
    const bool favoured = flips <= solver->bag.count;
    const uint64_t lesser_effort = effort / EFFORT_GROWTH;
    bool proved = true;
    for (size_t i = 0; i < BT_CASES; i++) {
        proved &= bt_single_running(solver) &&
                  bt_single_search_core(solver, &cases[i], favoured ? effort : lesser_effort);
    }
    if (proved)
        bt_single_tighten(solver, solver->best);
    return favoured ? lesser_effort : effort;
}

static void search_lists(bt_solver *solver, const bt_prices *prices, uint64_t effort) {
    /* A lattice often counts whole items already, and then a split has less to add. */
    if (due(solver, BT_SINGLE_SPLIT, solver->lattice.period ? LATE_SPLIT_COST : SPLIT_COST))
        effort = search_cases(solver, effort);
    if (turn_of(solver, BT_SINGLE_CORE) && bt_single_search_core(solver, prices, effort))
        bt_single_tighten(solver, solver->best);
}

/* Merging chains changes what ids stand for, and the intervals keep items from round to round. So
 * chains must come first: both fall due by the same count, taken before the round alters it. */
_Static_assert(CHAINS_COST <= INTERVALS_COST, "chains come before intervals");

static void run_round(bt_solver *solver, bt_intervals *intervals, uint64_t effort) {
    const bool intervals_due = due(solver, BT_SINGLE_INTERVALS, INTERVALS_COST);
    if (due(solver, BT_SINGLE_CHAINS, CHAINS_COST) && !solver->links)
        bt_single_merge_chains(solver);
    const bt_prices prices = bt_single_narrow(solver);
    search_lists(solver, &prices, intervals->leading ? effort / LEAD + 1 : effort);
    if (intervals_due && bt_single_running(solver))
        bt_single_refine_intervals(solver, intervals, &prices, 2 * effort);
}

void bt_knapsack_single_tuned(const bt_zero_one *problem, bt_worker *worker,
                              const bt_single_tuning *tuning) {
    bt_solver solver = {.problem = problem,
                        .tuning = tuning,
                        .worker = worker,
                        .step = 1,
                        .target = 1,
                        .memory = problem->memory_limit - problem->memory_limit / RESERVE};
    bt_intervals intervals = {0};
    if (fill_bag(&solver)) {
        uint64_t effort = BT_MAX(tuning->first_effort, problem->count / 4);
        do {
            run_round(&solver, &intervals, effort);
            publish(&solver);
            effort = BT_MIN(effort * EFFORT_GROWTH, MAX_EFFORT);
        } while (bt_single_running(&solver));
    }
    bt_ladder_free(&intervals.ladder);
    free(solver.bag.items);
    free(solver.bag.packed);
    free(solver.best_taken);
    free(solver.links);
}

void bt_knapsack_single(const bt_zero_one *problem, bt_worker *worker) {
    bt_knapsack_single_tuned(problem, worker, &DEFAULT_TUNING);
}
