/* What the parts of the engine share.
 *
 *   run.c        sets a search up, and hands over its result
 *   runner.c     a thread's state, and moving it to a path
 *   schedule.c   which thread runs which piece; splitting pieces; starting threads
 *   check_in.c   what a thread does between stretches of the loop: limits and chores
 *   findings.c   solutions, counts and best values, and the order of output
 *   frontier.c   a cut across the top of the tree, for shards and for progress.c
 *   checkpoint.c the ledger on disk; merge.c combines many
 *   trace.c      wraps a problem so that its steps are seen */
#ifndef BACKTRACK_SEARCH_ENGINE_H
#define BACKTRACK_SEARCH_ENGINE_H

#include "search/checkpoint.h"
#include "search/frontier.h"
#include "search/ledger.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct bt_engine bt_engine;

/* The engine's view of a worker. Only its own thread touches it. */
typedef struct bt_runner {
    bt_worker worker; /* first, so that a pointer to either is a pointer to both */
    bt_engine *engine;
    size_t path_capacity;

    bt_piece *piece; /* NULL for a probe, which only looks at the tree */
    bool leads;      /* its piece is the earliest: it alone delivers output and does the chores */
    bool halted;     /* it must leave its piece; nothing that it reports from now on counts */
    bool in_kernel;
    bool has_shared;

    int64_t fuel_given, stretch; /* nodes between check-ins */
    uint64_t nodes_since_share;
    double checked_at, published_at;

    bt_count count;        /* solutions that are not yet in the ledger */
    bt_count kernel_count; /* the same for the kernel call under way */
    uint64_t offers_seen;
    bt_buffer text; /* for a solution on its way out */
} bt_runner;

typedef struct bt_estimate {
    bool surveyed;
    bt_frontier frontier;
    double first_share, first_time; /* where this run stood when it was first measured */
} bt_estimate;

struct bt_engine {
    const bt_problem *problem;
    const void *input;
    const bt_search *search;
    uint64_t wanted; /* how many solutions to deliver */
    double started_at;

    pthread_mutex_t lock; /* guards the next group */
    pthread_cond_t changed;
    bt_ledger ledger;
    size_t bytes_held;
    int64_t bound;
    bt_status status; /* why it is stopping */
    bt_error error;
    uint64_t prunes;

    _Atomic(bt_piece *) earliest; /* ledger.pieces.first, for reading without the lock */
    atomic_bool stopping;
    atomic_uint idle;
    _Atomic uint64_t nodes, offers;

    /* Only the first thread changes these, and before any other starts. */
    bool threads_started;
    pthread_t *threads;
    unsigned thread_count;

    /* These belong to whichever runner leads. */
    uint64_t delivered;
    bool satisfied; /* no more solutions are wanted */
    double flush_at, progress_at, save_at;
    bt_estimate estimate;
    bt_checkpoint checkpoint;
};

static inline bt_runner *bt_runner_of(bt_worker *worker) {
    return (bt_runner *)worker;
}

static inline bt_path bt_runner_path(const bt_runner *runner) {
    return (bt_path){.choices = runner->worker.path, .depth = runner->worker.depth};
}

/* ---- runner.c. Those that return bool have stopped the search if they return false. ---- */

/* A state at the root, or NULL; and its end. They apply the problem's defaults. */
void *bt_state_create(const bt_problem *problem, const void *input, bt_worker *worker);
void bt_state_destroy(const bt_problem *problem, void *state);

/* A runner with no piece, and no state until it first moves; and its end. */
bt_runner bt_runner_new(bt_engine *engine);
void bt_runner_free(bt_runner *runner);

/* Makes room for a path of this depth. */
bool bt_runner_reserve(bt_runner *runner, size_t depth);

/* Moves the state to a node, by undoing and replaying choices. */
bool bt_runner_go_to(bt_runner *runner, bt_path path);

/* Steps down by the lowest choice from `first` on. It is false too if there is none. */
bool bt_runner_choose(bt_runner *runner, bt_choice first);

/* Undoes the choices below this depth. */
void bt_runner_back_to(bt_runner *runner, size_t depth);

/* Makes the runner leave its piece: the loop and bt_continue both say no from now on. */
void bt_runner_halt(bt_runner *runner);

/* ---- schedule.c. Each takes the lock itself. ---- */

/* Runs pieces until none is left or the search stops, and joins the threads that it started. */
void bt_schedule_run(bt_engine *engine);

/* Splits off the runner's shallowest untried choices, if another thread could use them. */
void bt_schedule_share(bt_runner *runner);

/* Brings the ledger up to where the runner stands. */
void bt_schedule_publish(bt_runner *runner);

/* Publishes, puts the rest of the piece back to wait, and halts the runner. */
void bt_schedule_set_aside(bt_runner *runner);

/* Sleeps until the runner's piece is the earliest, or the search stops. */
void bt_schedule_wait_to_lead(bt_runner *runner);

/* Stops every thread at its next check-in. The first cause stands, unless a failure follows. */
void bt_engine_stop(bt_engine *engine, bt_status status, const char *message);

/* ---- check_in.c ---- */

/* Books the fuel that was spent, takes back the rest, and returns the nodes of all threads. */
uint64_t bt_settle_nodes(bt_runner *runner);

/* Writes the ledger to the checkpoint, unless the search has failed. */
void bt_engine_save(bt_engine *engine);

/* ---- findings.c ---- */

enum { BT_PIECE_FULL = 1 << 20 }; /* bytes of waiting solutions at which a piece is set aside */

/* Sets the worker's `best` from what all threads have found. */
void bt_findings_refresh_best(bt_runner *runner);

/* If the runner's piece has become the earliest, it takes the lead and delivers what it held. */
void bt_findings_try_to_lead(bt_runner *runner);

/* Hands over the solutions that wait in a piece. Only whoever leads may call it. */
void bt_findings_deliver_records(bt_engine *engine, bt_piece *piece);

/* After the threads have ended, hands over the podium, or what a stopped listing had found. */
void bt_findings_deliver_rest(bt_engine *engine);

/* Ends the search as complete, since no more solutions are wanted. */
void bt_findings_satisfy(bt_engine *engine);

/* ---- progress.c ---- */

/* Tells the observer how far the search has come. Only whoever leads may call it. */
void bt_progress_report(bt_engine *engine, double now);

#define BT_COUNT_OVERFLOW "the count does not fit in 128 bits"

#endif
