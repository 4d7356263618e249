/* What the methods share: the items still open, the best selection, the bound and the work done.
 *
 * Every method looks only for selections that beat the best so far, called *improving* here. So it
 * may discard whatever provably is not one, and a bound need hold only for those. */
#ifndef BACKTRACK_KNAPSACK_SINGLE_SOLVER_H
#define BACKTRACK_KNAPSACK_SINGLE_SOLVER_H

#include "knapsack/single/single.h"
#include "search/allocation.h"
#include "support/integer.h"

/* Long loops charge their work in batches of this many steps, well under a millisecond. */
enum { BT_SINGLE_BATCH = 1 << 14 };

typedef struct bt_open_item {
    int64_t weight;
    int64_t value;
    uint32_t id;     /* its place in an array of flags */
    uint16_t copies; /* of a smaller item, if it is a bundle; otherwise 1 */
    uint16_t units;  /* what it counts for in a split */
} bt_open_item;

/* A partly packed knapsack. */
typedef struct bt_bag {
    bt_open_item *items; /* not yet decided, in no lasting order */
    size_t count;
    int64_t capacity; /* left for them */
    int64_t value;    /* of the items already packed */
    bool *packed;
} bt_bag;

/* The points i * (stride, slant) + j * (0, period) of weight and value, for all integers i and j.
 */
typedef struct bt_sum_lattice {
    int64_t stride;
    int64_t slant;
    int64_t period; /* 0 if nothing is known */
} bt_sum_lattice;

typedef struct bt_solver {
    const bt_zero_one *problem;
    const bt_single_tuning *tuning;
    bt_worker *worker;
    bt_bag bag;
    bt_sum_lattice lattice; /* holds every open item */

    bool *best_taken;
    int64_t best;
    int64_t bound;
    int64_t step;   /* improving values differ from `bound` by multiples of this */
    int64_t target; /* the least of them */
    bool published; /* whether `improve` has seen the best */

    struct bt_link *links; /* how to undo the merging of chains */
    size_t link_count;

    size_t memory; /* for all tables */
    size_t held;   /* of that, by the intervals between their turns */
    uint64_t work;
    uint64_t seed;
    bool stopped;
} bt_solver;

/* Whether the tuning allows this BT_SINGLE_ method. */
static inline bool bt_single_uses(const bt_solver *solver, unsigned method) {
    return (solver->tuning->methods & method) != 0;
}

/* Whether the best is not yet proved, and the search may go on. */
static inline bool bt_single_running(const bt_solver *solver) {
    return solver->best < solver->bound && !solver->stopped;
}

/* Charges work, and says whether the search is still running. */
static inline bool bt_single_charge(bt_solver *solver, uint64_t work) {
    solver->work += work;
    if (!solver->stopped && !bt_continue(solver->worker, work))
        solver->stopped = true;
    return bt_single_running(solver);
}

/* Charges the steps of a long loop, a batch at a time. */
static inline bool bt_single_tick(bt_solver *solver, size_t step) {
    return (step + 1) % BT_SINGLE_BATCH != 0 || bt_single_charge(solver, BT_SINGLE_BATCH);
}

/* The bytes that a list of states may take. No more than two exist at once. */
static inline size_t bt_single_list_memory(const bt_solver *solver) {
    return (solver->memory - solver->held) / 2;
}

/* Stops the search for want of memory unless `allocated`, which it returns. */
static inline bool bt_single_require(bt_solver *solver, bool allocated) {
    if (!allocated) {
        bt_out_of_memory(solver->worker);
        solver->stopped = true;
    }
    return allocated;
}

/* Records a better selection. It starts as a copy of `taken`; the caller finishes the result. */
bool *bt_single_adopt(bt_solver *solver, const bool *taken, int64_t value);

/* Records the packed items and these open ones, if their `value` is better than the best. */
void bt_single_try_items(bt_solver *solver, const bt_open_item *items, size_t count, int64_t value);

/* Tells the engine the bound, as it now stands. */
void bt_single_report_bound(const bt_solver *solver);

/* Records that no improving selection is worth more than `bound`. */
void bt_single_tighten(bt_solver *solver, bt_int128 bound);

/* Records that each improving selection is worth `base` plus a multiple of `step`. */
void bt_single_quantise(bt_solver *solver, int64_t base, int64_t step);

#endif
