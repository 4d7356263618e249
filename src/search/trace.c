#include "search/trace.h"

#include "search/engine.h"
#include "support/error.h"
#include "support/memory.h"

typedef struct tracer {
    const bt_problem *problem;
    void *state;
    bt_runner *runner;
    size_t depth;
} tracer;

static void report(tracer *trace, bt_step step) {
    bt_runner *runner = trace->runner;
    const bt_observer *observer = &runner->engine->search->observer;
    if (runner->halted ||
        observer->on_step(observer->context, step, runner->worker.path, trace->depth))
        return;
    bt_findings_satisfy(runner->engine);
    bt_runner_halt(runner);
}

static bt_choice choose(void *state, bt_choice first) {
    tracer *trace = state;
    const bt_choice choice = trace->problem->choose(trace->state, first);
    if (choice != BT_NO_CHOICE) {
        trace->runner->worker.path[trace->depth++] = choice; /* as the loop is about to */
        report(trace, BT_STEP_CHOOSE);
    }
    return choice;
}

static bool prune(void *state, int64_t best) {
    tracer *trace = state;
    const bool pruned = trace->problem->prune(trace->state, best);
    if (pruned)
        report(trace, BT_STEP_PRUNE);
    return pruned;
}

static void undo(void *state, bt_choice choice) {
    tracer *trace = state;
    report(trace, BT_STEP_UNDO);
    trace->problem->undo(trace->state, choice);
    trace->depth--;
}

static bool is_solution(void *state) {
    tracer *trace = state;
    const bool solved = trace->problem->is_solution(trace->state);
    if (solved)
        report(trace, BT_STEP_SOLUTION);
    return solved;
}

static int64_t value(void *state) {
    const tracer *trace = state;
    return trace->problem->value(trace->state);
}

static bt_bytes describe(void *state) {
    const tracer *trace = state;
    return trace->problem->describe(trace->state);
}

static void kernel(void *state, bt_worker *worker) {
    const tracer *trace = state;
    trace->problem->kernel(trace->state, worker);
}

static void *create(const void *input, bt_worker *worker) {
    const bt_traced *traced = input;
    tracer *trace = bt_allocate(1, sizeof *trace);
    if (!trace)
        return NULL;
    *trace = (tracer){.problem = traced->problem, .runner = bt_runner_of(worker)};
    trace->state = bt_state_create(traced->problem, traced->input, worker);
    if (trace->state)
        return trace;
    free(trace);
    return NULL;
}

static void destroy(void *state) {
    tracer *trace = state;
    bt_state_destroy(trace->problem, trace->state);
    free(trace);
}

bt_problem bt_trace_problem(const bt_problem *problem) {
    return (bt_problem){
        .choose = problem->choose ? choose : NULL,
        .prune = problem->prune ? prune : NULL,
        .undo = undo,
        .is_solution = problem->is_solution ? is_solution : NULL,
        .value = value,
        .describe = problem->describe ? describe : NULL,
        .create = create,
        .destroy = destroy,
        .kernel = problem->kernel ? kernel : NULL,
    };
}
