/* A thread's state, and moving it about the tree. */
#include "search/engine.h"

#include "search/allocation.h"
#include "support/memory.h"

bt_runner bt_runner_new(bt_engine *engine) {
    return (bt_runner){
        .worker.best = INT64_MIN,
        .engine = engine,
        .stretch = 1,
        .checked_at = bt_now(),
    };
}

void bt_runner_halt(bt_runner *runner) {
    runner->halted = true;
    runner->fuel_given -= runner->worker.fuel; /* so that the nodes spent still add up */
    runner->worker.fuel = 0;
    runner->worker.credit = -1; /* so that bt_continue says no even to no work */
}

void bt_fail(bt_worker *worker, const char *message) {
    bt_runner *runner = bt_runner_of(worker);
    bt_engine_stop(runner->engine, BT_FAILED, message);
    bt_runner_halt(runner);
}

bool bt_runner_reserve(bt_runner *runner, size_t depth) {
    return BT_RESERVE(runner->worker.path, runner->path_capacity, depth) ||
           bt_out_of_memory(&runner->worker);
}

void *bt_state_create(const bt_problem *problem, const void *input, bt_worker *worker) {
    return problem->create ? problem->create(input, worker)
                           : bt_duplicate(input, problem->input_size, 1);
}

void bt_state_destroy(const bt_problem *problem, void *state) {
    (problem->destroy ? problem->destroy : free)(state);
}

static bool create_state(bt_runner *runner) {
    const bt_engine *engine = runner->engine;
    runner->worker.state = bt_state_create(engine->problem, engine->input, &runner->worker);
    if (!runner->worker.state && !runner->halted)
        bt_out_of_memory(&runner->worker);
    return !runner->halted;
}

void bt_runner_back_to(bt_runner *runner, size_t depth) {
    bt_worker *worker = &runner->worker;
    while (worker->depth > depth)
        runner->engine->problem->undo(worker->state, worker->path[--worker->depth]);
}

bool bt_runner_choose(bt_runner *runner, bt_choice first) {
    const bt_problem *problem = runner->engine->problem;
    bt_worker *worker = &runner->worker;
    if (!problem->choose || !bt_runner_reserve(runner, worker->depth + 1))
        return false;
    const bt_choice choice = problem->choose(worker->state, first);
    if (choice == BT_NO_CHOICE)
        return false;
    worker->path[worker->depth++] = choice;
    return !runner->halted;
}

/* Undoes only as far as the two paths part, so what the state built above that is kept. */
bool bt_runner_go_to(bt_runner *runner, bt_path path) {
    bt_worker *worker = &runner->worker;
    if (!worker->state && !create_state(runner))
        return false;
    bt_runner_back_to(runner, bt_path_shared(bt_runner_path(runner), path));
    for (size_t depth = worker->depth; depth < path.depth; depth++) {
        const bt_choice wanted = path.choices[depth];
        if (bt_runner_choose(runner, wanted) && worker->path[depth] == wanted)
            continue;
        if (!runner->halted)
            bt_fail(worker, "saved work does not replay: the problem has no such choice");
        return false;
    }
    return true;
}

void bt_runner_free(bt_runner *runner) {
    bt_runner_halt(runner);
    bt_runner_back_to(runner, 0);
    if (runner->worker.state)
        bt_state_destroy(runner->engine->problem, runner->worker.state);
    free(runner->worker.path);
    bt_buffer_free(&runner->text);
}
