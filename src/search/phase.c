#include "search/phase.h"

bt_search bt_phase(const bt_search *whole, bt_goal goal) {
    return (bt_search){
        .goal = goal,
        .threads = whole->threads,
        .deadline = whole->deadline,
        .node_limit = whole->node_limit,
        .interrupt = whole->interrupt,
        .memory_limit = whole->memory_limit,
        .isa = whole->isa,
    };
}

typedef struct task_call {
    void (*task)(void *context, bt_worker *worker);
    void *context;
} task_call;

static void call_task(void *state, bt_worker *worker) {
    const task_call *call = state;
    call->task(call->context, worker);
}

bt_status bt_run_task(void (*task)(void *context, bt_worker *worker), void *context,
                      const bt_search *whole, bt_result *result) {
    static const bt_problem problem = {.input_size = sizeof(task_call), .kernel = call_task};
    const task_call call = {.task = task, .context = context};
    const bt_search search = bt_phase(whole, BT_COUNT);
    return bt_run_phase(&problem, &call, &search, result);
}
