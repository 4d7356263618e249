/* Which thread runs which piece of the search.
 *
 * The pieces form a list in search order, and a free thread takes the earliest that is waiting.
 * When there is none, a running thread splits off its shallowest untried choices. They come after
 * all that it keeps, so they go into the list right behind it, and the order holds.
 *
 * Solutions found ahead of the earliest piece must wait in memory. A piece that holds too many is
 * set aside, and nothing after it is started, so free threads help with the earlier work instead.
 */
#include "search/engine.h"

#include "support/error.h"
#include "support/memory.h"

/* Past this many bytes of waiting solutions in all, only the earliest piece is started. */
enum { MOST_BYTES_HELD = 32 << 20 };

/* A search that is over sooner than this is not worth starting a thread for. */
static const double SECONDS_BEFORE_THREADS = 0.001;

static void stop_locked(bt_engine *engine, bt_status status, const char *message) {
    if (!engine->stopping || (status == BT_FAILED && engine->status != BT_FAILED)) {
        engine->status = status;
        bt_error_format(&engine->error, "%s", message);
    }
    engine->stopping = true;
    pthread_cond_broadcast(&engine->changed);
}

void bt_engine_stop(bt_engine *engine, bt_status status, const char *message) {
    pthread_mutex_lock(&engine->lock);
    stop_locked(engine, status, message);
    pthread_mutex_unlock(&engine->lock);
}

/* ---- These run under the lock. ---- */

/* The earliest piece that is waiting, or is `own`, unless too much output is held up before it. */
static bt_piece *first_open(const bt_engine *engine, const bt_piece *own) {
    bt_piece *piece = engine->ledger.pieces.first;
    if (!piece || piece->stage == BT_WAITING)
        return piece;
    if (engine->bytes_held > MOST_BYTES_HELD)
        return NULL;
    while (piece != own && piece->stage != BT_WAITING) {
        piece = piece->next;
        if (!piece || piece->full)
            return NULL;
    }
    return piece;
}

static void note_records(bt_engine *engine, bt_piece *piece) {
    const size_t held = piece->record_count ? piece->records.capacity + sizeof *piece : 0;
    engine->bytes_held += held - piece->bytes_held;
    piece->bytes_held = held;
    piece->full = piece->records.size >= BT_PIECE_FULL || piece->record_count >= engine->wanted;
}

static void book_count(bt_runner *runner) {
    bt_engine *engine = runner->engine;
    if (__builtin_add_overflow(engine->ledger.count, runner->count, &engine->ledger.count))
        stop_locked(engine, BT_FAILED, BT_COUNT_OVERFLOW);
    runner->count = 0;
}

/* Moves the piece up to where the runner stands, and books what it counted on the way. */
static void publish(bt_runner *runner) {
    if (!bt_piece_move(runner->piece, bt_runner_path(runner), runner->worker.floor))
        stop_locked(runner->engine, BT_FAILED, BT_NO_MEMORY);
    book_count(runner);
    note_records(runner->engine, runner->piece);
    runner->published_at = runner->checked_at;
}

static void split(bt_runner *runner) {
    bt_engine *engine = runner->engine;
    const size_t level = runner->worker.floor;
    const bt_path path = {.choices = runner->worker.path, .depth = level + 1};
    bt_piece *rest = bt_pieces_insert(&engine->ledger.pieces, runner->piece, path, level);
    if (!rest) {
        stop_locked(engine, BT_FAILED, BT_NO_MEMORY);
        return;
    }
    rest->path.choices[level]++;
    runner->worker.floor++;
    publish(runner);
    pthread_cond_broadcast(&engine->changed);
}

static void remove_piece(bt_engine *engine, bt_piece *piece) {
    engine->bytes_held -= piece->bytes_held;
    bt_pieces_remove(&engine->ledger.pieces, piece);
    engine->earliest = engine->ledger.pieces.first;
}

/* If the piece was the earliest, delivers its output and that of the finished ones behind it. */
static void finish_piece(bt_runner *runner) {
    bt_engine *engine = runner->engine;
    bt_piece *piece = runner->piece;
    book_count(runner);
    note_records(engine, piece);
    piece->stage = BT_FINISHED;
    if (piece == engine->ledger.pieces.first) {
        for (; piece && piece->stage == BT_FINISHED; piece = engine->ledger.pieces.first) {
            pthread_mutex_unlock(&engine->lock);
            bt_findings_deliver_records(engine, piece);
            pthread_mutex_lock(&engine->lock);
            remove_piece(engine, piece);
        }
    } else if (piece->record_count == 0) {
        remove_piece(engine, piece);
    }
    pthread_cond_broadcast(&engine->changed);
}

static bt_piece *take_piece(bt_engine *engine) {
    while (!engine->stopping && engine->ledger.pieces.first) {
        bt_piece *piece = first_open(engine, NULL);
        if (piece) {
            piece->stage = BT_RUNNING;
            return piece;
        }
        engine->idle++;
        pthread_cond_wait(&engine->changed, &engine->lock);
        engine->idle--;
    }
    return NULL;
}

/* ---- A thread's life ---- */

static void visit_alone(const bt_problem *problem, bt_worker *worker) {
    if (problem->is_solution && problem->is_solution(worker->state))
        bt_walk_solution(worker, worker->depth);
}

static void run_piece(bt_runner *runner) {
    const bt_problem *problem = runner->engine->problem;
    bt_worker *worker = &runner->worker;
    const bt_path path = runner->piece->path;
    const bt_path parent = {.choices = path.choices, .depth = path.depth - (path.depth > 0)};
    runner->halted = runner->leads = runner->has_shared = false;
    bt_findings_try_to_lead(runner);
    if (!bt_runner_go_to(runner, parent))
        return;

    /* Start at the first legal choice, backing up as the loop would if there is none. */
    worker->floor = runner->piece->floor;
    bt_choice first = path.depth > 0 ? path.choices[parent.depth] : 0;
    while (path.depth > 0 && !bt_runner_choose(runner, first)) {
        if (runner->halted || worker->depth <= worker->floor)
            return;
        first = worker->path[worker->depth - 1] + 1;
        bt_runner_back_to(runner, worker->depth - 1);
    }
    bt_findings_refresh_best(runner);
    bt_settle_nodes(runner); /* with no fuel, the loop begins by checking in */
    if (worker->floor > worker->depth)
        visit_alone(problem, worker);
    else if (problem->walk)
        problem->walk(worker);
    else
        bt_walk(problem, worker);
}

static void *work(void *argument) {
    bt_engine *engine = argument;
    bt_runner runner = bt_runner_new(engine);
    pthread_mutex_lock(&engine->lock);
    while ((runner.piece = take_piece(engine))) {
        pthread_mutex_unlock(&engine->lock);
        run_piece(&runner);
        pthread_mutex_lock(&engine->lock);
        if (runner.piece && (!runner.halted || runner.piece->record_count >= engine->wanted))
            finish_piece(&runner);
    }
    engine->prunes += runner.worker.prunes;
    pthread_mutex_unlock(&engine->lock);
    bt_settle_nodes(&runner);
    bt_runner_free(&runner);
    return NULL;
}

/* If the system gives fewer threads than were asked for, the search runs on those. */
static void start_threads(bt_engine *engine) {
    const unsigned wanted = bt_thread_limit(engine->search) - 1;
    engine->threads_started = true;
    engine->threads = bt_allocate(wanted, sizeof *engine->threads);
    pthread_mutex_lock(&engine->lock); /* holds the new threads until they are all counted */
    while (engine->threads && engine->thread_count < wanted &&
           pthread_create(&engine->threads[engine->thread_count], NULL, work, engine) == 0)
        engine->thread_count++;
    pthread_mutex_unlock(&engine->lock);
}

void bt_schedule_run(bt_engine *engine) {
    engine->earliest = engine->ledger.pieces.first;
    work(engine);
    for (unsigned i = 0; i < engine->thread_count; i++)
        pthread_join(engine->threads[i], NULL);
    free(engine->threads);
}

/* ---- What a runner asks for while it runs ---- */

void bt_schedule_share(bt_runner *runner) {
    bt_engine *engine = runner->engine;
    const bt_worker *worker = &runner->worker;
    const bool can_split = worker->floor < worker->depth;
    if (!engine->threads_started && (can_split || runner->piece->next) &&
        runner->checked_at - engine->started_at >= SECONDS_BEFORE_THREADS)
        start_threads(engine);

    /* A piece sheds its siblings once without being asked, so that a thread which finishes finds
     * work at once. Splitting copies the path, so a deep one is split less often. */
    if (engine->thread_count == 0 || !can_split || (runner->has_shared && engine->idle == 0) ||
        runner->nodes_since_share < worker->depth)
        return;
    pthread_mutex_lock(&engine->lock);
    if (!first_open(engine, NULL) && first_open(engine, runner->piece))
        split(runner);
    pthread_mutex_unlock(&engine->lock);
    runner->has_shared = true;
    runner->nodes_since_share = 0;
}

void bt_schedule_publish(bt_runner *runner) {
    pthread_mutex_lock(&runner->engine->lock);
    publish(runner);
    pthread_mutex_unlock(&runner->engine->lock);
}

void bt_schedule_set_aside(bt_runner *runner) {
    pthread_mutex_lock(&runner->engine->lock);
    publish(runner);
    runner->piece->stage = BT_WAITING;
    runner->piece = NULL;
    pthread_mutex_unlock(&runner->engine->lock);
    bt_runner_halt(runner);
}

void bt_schedule_wait_to_lead(bt_runner *runner) {
    bt_engine *engine = runner->engine;
    pthread_mutex_lock(&engine->lock);
    note_records(engine, runner->piece);
    while (!engine->stopping && engine->ledger.pieces.first != runner->piece)
        pthread_cond_wait(&engine->changed, &engine->lock);
    pthread_mutex_unlock(&engine->lock);
}
