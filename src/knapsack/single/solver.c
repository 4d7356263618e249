/* Keeps the best selection, the bound and the target in step. */
#include "knapsack/single/solver.h"

#include <string.h>

enum { FLAGS_PER_STEP = 64 }; /* that can be copied in the time of a step */

static void aim(bt_solver *solver) {
    if (solver->best < solver->bound)
        solver->target = solver->best + 1 + (solver->bound - solver->best - 1) % solver->step;
}

bool *bt_single_adopt(bt_solver *solver, const bool *taken, int64_t value) {
    memcpy(solver->best_taken, taken, solver->problem->count * sizeof *taken);
    solver->best = value;
    solver->published = false;
    aim(solver);
    bt_single_charge(solver, solver->problem->count / FLAGS_PER_STEP);
    return solver->best_taken;
}

void bt_single_try_items(bt_solver *solver, const bt_open_item *items, size_t count,
                         int64_t value) {
    if (value <= solver->best || solver->stopped)
        return;
    bool *taken = bt_single_adopt(solver, solver->bag.packed, value);
    for (size_t i = 0; i < count; i++)
        taken[items[i].id] = true;
}

void bt_single_report_bound(const bt_solver *solver) {
    bt_report_bound(solver->worker, solver->problem->banked + solver->bound);
}

void bt_single_tighten(bt_solver *solver, bt_int128 bound) {
    if (bound >= solver->bound || solver->best >= solver->bound)
        return;
    if (bound < solver->target)
        solver->bound = solver->best;
    else
        solver->bound = (int64_t)bound - ((int64_t)bound - solver->target) % solver->step;
    bt_single_report_bound(solver);
}

void bt_single_quantise(bt_solver *solver, int64_t base, int64_t step) {
    const int64_t above = solver->bound - base;
    const int64_t bound = above < 0 ? solver->best : solver->bound - above % step;
    solver->step = step;
    solver->bound = BT_MAX(bound, solver->best);
    aim(solver);
    bt_single_report_bound(solver);
}
