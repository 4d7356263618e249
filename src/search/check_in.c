/* What a thread does between stretches of the loop: it counts its nodes, looks at the limits,
 * shares work and, if it leads, does the chores. No thread waits on a timer, so a search that uses
 * one thread starts none. */
#include "search/engine.h"

#include "support/integer.h"

#include <time.h>

/* A stretch doubles while check-ins come sooner than this, and shrinks in step when they are late:
 * so cheap nodes seldom read the clock, and costly ones still stop on time. */
static const double CHECK_IN_SECONDS = 50e-6;
enum { LONGEST_STRETCH = 4096 };

static const double PUBLISH_SECONDS = 0.02;
static const double FLUSH_SECONDS = 0.02;
static const double PROGRESS_SECONDS = 0.1;

/* Saves come at half the time run so far, within these: a kill loses little of any run. */
static const double SOONEST_SAVE_SECONDS = 0.05;
static const double LATEST_SAVE_SECONDS = 4;

double bt_now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

uint64_t bt_settle_nodes(bt_runner *runner) {
    const uint64_t spent = (uint64_t)(runner->fuel_given - runner->worker.fuel);
    runner->fuel_given = runner->worker.fuel = runner->worker.credit = 0;
    runner->nodes_since_share += spent;
    return atomic_fetch_add_explicit(&runner->engine->nodes, spent, memory_order_relaxed) + spent;
}

static void pace(bt_runner *runner) {
    const double now = bt_now();
    const double elapsed = now - runner->checked_at;
    runner->checked_at = now;
    if (elapsed < CHECK_IN_SECONDS)
        runner->stretch = BT_MIN(2 * runner->stretch, LONGEST_STRETCH);
    else
        runner->stretch = 1 + (int64_t)((double)runner->stretch * CHECK_IN_SECONDS / elapsed);
}

/* Returns whether the search goes on, and if so refuels. A probe's work is not counted. */
static bool within_limits(bt_runner *runner) {
    bt_engine *engine = runner->engine;
    const bt_search *search = engine->search;
    const uint64_t nodes = runner->piece ? bt_settle_nodes(runner) : 0;
    const uint64_t node_limit = search->node_limit ? search->node_limit : UINT64_MAX;
    pace(runner);
    if (search->interrupt && __atomic_load_n(search->interrupt, __ATOMIC_RELAXED))
        bt_engine_stop(engine, BT_INTERRUPTED, "");
    else if (nodes > node_limit)
        bt_engine_stop(engine, BT_OUT_OF_NODES, "");
    else if (search->deadline > 0 && runner->checked_at >= search->deadline)
        bt_engine_stop(engine, BT_OUT_OF_TIME, "");
    if (engine->stopping)
        return false;
    runner->fuel_given = (int64_t)BT_MIN((uint64_t)runner->stretch, node_limit - nodes);
    runner->worker.fuel = runner->fuel_given;
    return true;
}

void bt_engine_save(bt_engine *engine) {
    bt_buffer text = {0};
    pthread_mutex_lock(&engine->lock);
    const bool balanced = engine->status != BT_FAILED;
    bt_ledger_write(&engine->ledger, &text);
    pthread_mutex_unlock(&engine->lock);

    bt_error error;
    if (balanced && !bt_checkpoint_save(&engine->checkpoint, &text, &error))
        bt_engine_stop(engine, BT_FAILED, error.message);
    bt_buffer_free(&text);
}

static void do_chores(bt_engine *engine, double now) {
    const bt_search *search = engine->search;
    if (search->output.flush && now >= engine->flush_at) {
        engine->flush_at = now + FLUSH_SECONDS;
        if (!search->output.flush(search->output.context))
            bt_findings_satisfy(engine);
    }
    if (search->observer.on_progress && now >= engine->progress_at) {
        bt_progress_report(engine, now);
        engine->progress_at = bt_now() + PROGRESS_SECONDS;
    }
    if (search->checkpoint && now >= engine->save_at) {
        bt_engine_save(engine);
        const double pause = BT_MIN((now - engine->started_at) / 2, LATEST_SAVE_SECONDS);
        engine->save_at = bt_now() + BT_MAX(pause, SOONEST_SAVE_SECONDS);
    }
}

/* A runner is `at_node` when it stands on a node that is not yet done, as the loop and kernels do.
 * Inside other callbacks it may be between nodes, so it cannot say what is left of its piece. */
static bool check_in(bt_runner *runner, bool at_node) {
    bt_engine *engine = runner->engine;
    if (runner->halted)
        return false;
    if (!within_limits(runner)) {
        if (at_node)
            bt_schedule_publish(runner);
        bt_runner_halt(runner);
        return false;
    }
    if (!runner->piece)
        return true;

    if (at_node) {
        bt_schedule_share(runner);
        if (runner->checked_at - runner->published_at >= PUBLISH_SECONDS)
            bt_schedule_publish(runner);
        if (engine->offers != runner->offers_seen)
            bt_findings_refresh_best(runner);
    }
    bt_findings_try_to_lead(runner);
    if (runner->leads)
        do_chores(engine, runner->checked_at);
    return true;
}

/* A callback gets its fuel as credit, which the loop cannot spend. So the loop checks in at its
 * next node, where it can share work and make room in the path. */
bool bt_walk_refuel(bt_worker *worker) {
    bt_runner *runner = bt_runner_of(worker);
    if (!check_in(runner, runner->in_kernel))
        return false;
    worker->credit = worker->fuel;
    runner->fuel_given = worker->fuel = 0;
    return true;
}

bool bt_walk_check_in(bt_worker *worker, size_t depth) {
    bt_runner *runner = bt_runner_of(worker);
    worker->depth = depth;
    if (check_in(runner, true) && bt_runner_reserve(runner, depth + LONGEST_STRETCH + 1)) {
        if (runner->piece->records.size < BT_PIECE_FULL)
            return true;
        bt_schedule_set_aside(runner);
    }
    worker->fuel++; /* this node was charged for, but is not visited */
    return false;
}
