/* The library's entry: poses the question, picks the method for it, and checks every answer against
 * the input on its way out. */
#include "knapsack/best.h"
#include "knapsack/textbook.h"

#include "search/phase.h"
#include "support/integer.h"

#include <stdatomic.h>

/* Stands between the methods and the caller's output. */
typedef struct inspector {
    const bt_question *question;
    bt_output output;
    atomic_bool found_fault;
} inspector;

static bool passes(inspector *guard, bt_bytes picks) {
    int64_t value = 0;
    if (!bt_question_admits(guard->question, picks, &value))
        guard->found_fault = true;
    return !guard->found_fault;
}

static void inspect_and_format(void *context, bt_bytes picks, bt_buffer *text) {
    inspector *guard = context;
    if (passes(guard, picks))
        guard->output.format(guard->output.context, picks, text);
}

static bool inspect_and_receive(void *context, bt_bytes solution) {
    inspector *guard = context;
    if (guard->output.format ? guard->found_fault : !passes(guard, solution))
        return false;
    return !guard->output.receive || guard->output.receive(guard->output.context, solution);
}

static bool flush(void *context) {
    const inspector *guard = context;
    return guard->output.flush(guard->output.context);
}

static bt_output inspected(inspector *guard) {
    return (bt_output){
        .receive = inspect_and_receive,
        .format = guard->output.format ? inspect_and_format : NULL,
        .flush = guard->output.flush ? flush : NULL,
        .context = guard,
    };
}

/* A search that stopped before it found anything can still take nothing. */
static void hand_over_empty(const bt_output *output, bt_result *result) {
    static const bt_pick none;
    bt_bytes solution = {.data = &none};
    bt_buffer text = {0};
    if (output->format) {
        output->format(output->context, solution, &text);
        solution = (bt_bytes){.data = text.data, .size = text.size};
    }
    if (text.failed)
        BT_REFUSE(result, BT_NO_MEMORY);
    else
        output->receive(output->context, solution);
    result->count = 1;
    result->value = 0;
    bt_buffer_free(&text);
}

static bt_status trace(const bt_question *question, const bt_search *search, bt_result *result) {
    if (question->places || question->knapsack.has_target)
        return bt_knapsack_textbook(question, INT64_MIN, search, result);
    const bt_search optimise = bt_phase(search, BT_BEST);
    if (bt_knapsack_best(question, &optimise, result) != BT_COMPLETE) {
        result->count = 0;
        return result->status;
    }
    const int64_t optimum = result->value;
    bt_knapsack_textbook(question, optimum, search, result);
    result->value = result->bound = optimum;
    return result->status;
}

static void answer(const bt_question *question, const bt_search *search, bt_result *result) {
    const bool has_target = question->knapsack.has_target;
    if (search->observer.on_step || has_target || question->places != 1)
        trace(question, search, result);
    else
        bt_knapsack_best(question, search, result);

    const bool stopped = result->status != BT_COMPLETE && result->status != BT_FAILED;
    if (stopped && question->places == 1 && !has_target && result->count == 0)
        hand_over_empty(&search->output, result);
    result->bound = BT_MIN(result->bound, has_target ? 0 : question->highest);
}

bt_status bt_knapsack_solve(const bt_knapsack *knapsack, const bt_search *search,
                            bt_result *result) {
    *result = (bt_result){.status = BT_FAILED, .value = INT64_MIN, .bound = INT64_MAX};
    bt_question question;
    inspector guard = {.question = &question, .output = search->output};
    bt_search checked = *search;
    checked.output = inspected(&guard);
    if (search->goal == BT_FIRST) {
        checked.goal = BT_BEST;
        checked.limit = 0;
    }
    if (bt_question_pose(&question, knapsack, &checked, &result->error)) {
        if (question.places != 1 && (search->checkpoint || search->merge || search->shards))
            BT_REFUSE(result, "only the one best selection can be saved, merged or sharded");
        else
            answer(&question, &checked, result);
    }
    if (guard.found_fault)
        BT_REFUSE(result, BT_WRONG_ANSWER);
    bt_question_free(&question);
    return result->status;
}
