/* What a search finds: counts, best values, and solutions, which go out in search order.
 *
 * The runner that leads hands its solutions straight over. The others keep theirs in their piece,
 * as records: a size, the bytes, and padding up to a multiple of 8. */
#include "search/engine.h"

#include "search/allocation.h"
#include "support/error.h"
#include "support/integer.h"
#include "support/text.h"

/* A kernel cannot be set aside half done, so past this many bytes it waits for its turn. */
enum { KERNEL_MUST_WAIT = 4 * BT_PIECE_FULL };

static size_t padded(size_t size) {
    return bt_round_up(size, 8);
}

/* ---- Delivery, by whoever leads ---- */

void bt_findings_satisfy(bt_engine *engine) {
    engine->satisfied = true;
    bt_engine_stop(engine, BT_COMPLETE, "");
}

static void deliver(bt_engine *engine, bt_bytes solution) {
    const bt_output *output = &engine->search->output;
    if (engine->satisfied)
        return;
    const bool more = !output->receive || output->receive(output->context, solution);
    if (++engine->delivered == engine->wanted || !more)
        bt_findings_satisfy(engine);
}

static void format_and_deliver(bt_engine *engine, bt_bytes solution, bt_buffer *text) {
    const bt_output *output = &engine->search->output;
    if (output->format && !engine->satisfied) {
        text->size = 0;
        output->format(output->context, solution, text);
        solution = bt_buffer_bytes(text);
    }
    if (text->failed)
        bt_engine_stop(engine, BT_FAILED, BT_NO_MEMORY);
    else
        deliver(engine, solution);
}

void bt_findings_deliver_records(bt_engine *engine, bt_piece *piece) {
    const char *record = piece->records.data;
    for (uint64_t i = 0; i < piece->record_count; i++) {
        bt_bytes solution = {.data = record + sizeof solution.size};
        memcpy(&solution.size, record, sizeof solution.size);
        deliver(engine, solution);
        record += sizeof solution.size + padded(solution.size);
    }
    bt_buffer_free(&piece->records);
    piece->record_count = 0;
}

void bt_findings_deliver_rest(bt_engine *engine) {
    for (bt_piece *piece = engine->ledger.pieces.first; piece; piece = piece->next)
        bt_findings_deliver_records(engine, piece);

    bt_podium *podium = &engine->ledger.podium;
    bt_buffer text = {0};
    bt_podium_sort(podium);
    for (size_t i = 0; i < podium->count; i++)
        format_and_deliver(engine, podium->entries[i].solution, &text);
    bt_buffer_free(&text);
}

void bt_findings_try_to_lead(bt_runner *runner) {
    if (runner->leads || runner->engine->earliest != runner->piece)
        return;
    runner->leads = true;
    bt_findings_deliver_records(runner->engine, runner->piece);
}

/* ---- Listing and counting ---- */

static void hold(bt_runner *runner, bt_bytes solution) {
    const bt_output *output = &runner->engine->search->output;
    bt_buffer *records = &runner->piece->records;
    const size_t header = records->size;
    const size_t start = header + sizeof solution.size;
    if (bt_buffer_reserve(records, sizeof solution.size))
        records->size = start;
    if (output->format)
        output->format(output->context, solution, records);
    else
        bt_buffer_append(records, solution.data, solution.size);

    if (!bt_buffer_reserve(records, 8) || records->failed) {
        bt_out_of_memory(&runner->worker);
        return;
    }
    const size_t size = records->size - start;
    memcpy(records->data + header, &size, sizeof size);
    records->size = start + padded(size);

    if (++runner->piece->record_count == runner->engine->wanted) {
        bt_runner_halt(runner); /* no more of this piece can be wanted */
    } else if (records->size >= KERNEL_MUST_WAIT) {
        bt_schedule_wait_to_lead(runner);
        bt_findings_try_to_lead(runner);
    }
}

static void add_to(bt_runner *runner, bt_count *total, bt_count count) {
    if (__builtin_add_overflow(*total, count, total))
        bt_fail(&runner->worker, BT_COUNT_OVERFLOW);
}

void bt_add_count(bt_worker *worker, bt_count count) {
    bt_runner *runner = bt_runner_of(worker);
    if (!runner->halted)
        add_to(runner, runner->in_kernel ? &runner->kernel_count : &runner->count, count);
}

bool bt_emit(bt_worker *worker, bt_bytes solution) {
    bt_runner *runner = bt_runner_of(worker);
    bt_engine *engine = runner->engine;
    if (runner->halted)
        return false;
    if (engine->search->goal == BT_COUNT) {
        bt_add_count(worker, 1);
        return !runner->halted;
    }
    if (runner->leads)
        format_and_deliver(engine, solution, &runner->text);
    else
        hold(runner, solution);
    if (engine->stopping)
        bt_runner_halt(runner);
    return !runner->halted;
}

/* ---- Optimising ---- */

static void refresh_best_locked(bt_runner *runner) {
    runner->offers_seen = runner->engine->offers;
    runner->worker.best = bt_podium_bar(&runner->engine->ledger.podium, bt_runner_path(runner));
}

void bt_findings_refresh_best(bt_runner *runner) {
    pthread_mutex_lock(&runner->engine->lock);
    refresh_best_locked(runner);
    pthread_mutex_unlock(&runner->engine->lock);
}

/* A kernel that was told to stop may still offer the best that it has. */
void bt_offer(bt_worker *worker, int64_t value, bt_bytes solution) {
    bt_runner *runner = bt_runner_of(worker);
    bt_engine *engine = runner->engine;
    if (value <= worker->best)
        return;
    bt_entry entry = {.value = value, .path = bt_runner_path(runner), .solution = solution};
    pthread_mutex_lock(&engine->lock);
    entry.arrival = engine->offers++;
    const bool stored = bt_podium_offer(&engine->ledger.podium, &entry);
    refresh_best_locked(runner);
    pthread_mutex_unlock(&engine->lock);
    if (!stored)
        bt_out_of_memory(worker);
}

void bt_report_bound(bt_worker *worker, int64_t bound) {
    bt_engine *engine = bt_runner_of(worker)->engine;
    pthread_mutex_lock(&engine->lock);
    engine->bound = BT_MIN(engine->bound, bound);
    pthread_mutex_unlock(&engine->lock);
}

/* ---- Called by the loop ---- */

static bt_bytes describe(const bt_problem *problem, bt_worker *worker) {
    if (problem->describe)
        return problem->describe(worker->state);
    return (bt_bytes){.data = worker->path, .size = worker->depth * sizeof *worker->path};
}

void bt_walk_solution(bt_worker *worker, size_t depth) {
    const bt_runner *runner = bt_runner_of(worker);
    const bt_problem *problem = runner->engine->problem;
    const bt_goal goal = runner->engine->search->goal;
    worker->depth = depth;
    if (runner->halted)
        return;
    if (goal == BT_COUNT) {
        bt_add_count(worker, 1);
    } else if (goal == BT_BEST) {
        const int64_t value = problem->value(worker->state);
        if (value > worker->best)
            bt_offer(worker, value, describe(problem, worker));
    } else {
        bt_emit(worker, describe(problem, worker));
    }
}

void bt_walk_kernel(bt_worker *worker, size_t depth) {
    bt_runner *runner = bt_runner_of(worker);
    worker->depth = depth;
    if (runner->halted)
        return;
    runner->in_kernel = true;
    runner->kernel_count = 0;
    runner->engine->problem->kernel(worker->state, worker);
    runner->in_kernel = false;
    bt_add_count(worker, runner->kernel_count);
}
