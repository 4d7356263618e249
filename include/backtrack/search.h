/* The engine: one depth-first search for any problem.
 *
 * A problem is a tree of partial answers. You keep one mutable state and say how to move in it:
 *
 *                   ( root )
 *          choose  /   |    \            choose   step down, by the next untried choice
 *                 v    v     v           prune    is everything below here hopeless?
 *               (0)   (2)    (5)         undo     step back up, exactly
 *              /   ^  pruned   \
 *             v     \ undo      v
 *           (1)     (3)     solution
 *
 * Choices are numbers, tried in rising order, and which ones exist depends only on the choices
 * made before. So a list of numbers, a *path*, names a node, and replaying it rebuilds the state:
 * on another thread, after a restart or on another machine. That is all the engine needs to give
 * every problem threads, ordered output, limits, progress, checkpoints, shards and tracing.
 *
 * Read on in four parts: the problem, the search that runs it, kernels, and the loop itself. */
#ifndef BACKTRACK_SEARCH_H
#define BACKTRACK_SEARCH_H

#include "backtrack/base.h"

/* ---- 1. The problem ------------------------------------------------------------------------- */

typedef uint64_t bt_choice;
#define BT_NO_CHOICE UINT64_MAX

/* One thread's place in the tree. */
typedef struct bt_worker bt_worker;

/* Set `choose`, `undo`, `is_solution` and `input_size`, and the problem runs. Each thread has a
 * state of its own, so callbacks need no locks. */
typedef struct bt_problem {
    /* Makes the lowest-numbered choice that is at least `first`, and returns its number. If there
     * is none, leaves the state alone and returns BT_NO_CHOICE. `first` may be any number. */
    bt_choice (*choose)(void *state, bt_choice first);

    /* Whether neither this node nor any below it is a solution worth more than `best`. Unless the
     * goal is BT_BEST, and until there is a solution to beat, `best` is INT64_MIN. */
    bool (*prune)(void *state, int64_t best);

    /* Takes back `choice`, the last one made. */
    void (*undo)(void *state, bt_choice choice);

    /* Whether this node is a solution. The search goes on below it if `choose` offers more. */
    bool (*is_solution)(void *state);

    /* For BT_BEST: what this solution is worth, above INT64_MIN. */
    int64_t (*value)(void *state);

    /* This solution as flat data, which the engine copies. Default: its path, bt_choice[depth]. */
    bt_bytes (*describe)(void *state);

    /* By default a state starts as a copy of the `input_size` bytes of the input, and checkpoints
     * know the problem by those bytes. An input that holds pointers sets the next three instead. */
    size_t input_size;
    void *(*create)(const void *input, bt_worker *worker); /* NULL means: out of memory */
    void (*destroy)(void *state);                          /* default: free */
    uint64_t (*fingerprint)(const void *input);            /* see bt_hash */

    /* Raise this when a release changes what choice numbers mean. A checkpoint of another version
     * then keeps its best solution, and the search starts again from there. */
    unsigned tree_version;

    /* Finishes a node by other means. See part 3. */
    void (*kernel)(void *state, bt_worker *worker);

    /* Estimates the work at and below this node, from the input and the path alone, in any one
     * unit. It evens out shards and steadies progress. Default: nodes of one depth are alike. */
    uint64_t (*cost)(void *state);

    /* The loop with these callbacks inlined. See part 4. */
    void (*walk)(bt_worker *worker);
} bt_problem;

/* ---- 2. The search -------------------------------------------------------------------------- */

typedef enum bt_goal {
    BT_FIRST, /* the first solution in search order */
    BT_ALL,   /* every solution, in search order */
    BT_COUNT, /* how many there are */
    BT_BEST,  /* the one of greatest value; a tie goes to the earlier in search order */
} bt_goal;

/* Where solutions go. Their order is the same with any number of threads. */
typedef struct bt_output {
    /* Takes one solution, aligned to 8 bytes and valid during the call. Calls come from any thread
     * but never overlap, and a slow one holds the search back. Returning false ends the search. */
    bool (*receive)(void *context, bt_bytes solution);

    /* If set, `receive` gets what this appends to `text`, in place of the solution. It runs on the
     * thread that found the solution, at the same time as other calls. */
    void (*format)(void *context, bt_bytes solution, bt_buffer *text);

    /* If set, called now and then between calls of `receive`, so that output is not left lying in
     * a buffer while the search goes on. Returning false ends the search. */
    bool (*flush)(void *context);

    void *context;
} bt_output;

typedef enum bt_step { BT_STEP_CHOOSE, BT_STEP_PRUNE, BT_STEP_UNDO, BT_STEP_SOLUTION } bt_step;

typedef struct bt_progress {
    double share_done;   /* 0 to 1; negative if there is no honest estimate */
    double seconds_left; /* likewise negative */
    double nodes_per_second;
    bt_count count; /* solutions so far */
    int64_t value;  /* for BT_BEST: as in bt_result */
    int64_t bound;
} bt_progress;

/* Who watches the search. */
typedef struct bt_observer {
    /* Every step, with the path of the node that it enters, prunes, leaves or reports. A traced
     * search runs on one thread. Returning false ends it. */
    bool (*on_step)(void *context, bt_step step, const bt_choice *path, size_t depth);

    /* About ten times a second after the first half second; never during `receive`. */
    void (*on_progress)(void *context, const bt_progress *progress);

    void *context;
} bt_observer;

#define BT_MAX_SHARDS 100000
#define BT_MAX_THREADS 4096

/* What to look for, and within what limits. Zero is a sound default for every field. */
typedef struct bt_search {
    bt_goal goal;
    uint64_t limit; /* BT_ALL: at most this many solutions. BT_BEST: this many, best first */
    bt_output output;
    bt_observer observer;

    unsigned threads;              /* default: the CPUs that the process may use */
    double deadline;               /* stop when bt_now() passes this */
    uint64_t node_limit;           /* stop after this many nodes; repeatable on one thread */
    const volatile int *interrupt; /* stop when this is not 0; a signal handler may set it */
    size_t memory_limit;           /* for a solver's tables; see bt_memory_limit */
    bt_isa isa;                    /* the widest instruction set that kernels may use */

    /* Search only part `shard`, from 1, of `shards` disjoint parts of the tree. */
    unsigned shard, shards;

    /* For BT_COUNT and one BT_BEST. `checkpoint` is a file to save to while searching, and to
     * resume from if it exists. `merge` is a directory of finished shards' checkpoints, whose
     * combined answer takes the place of a search. */
    const char *checkpoint;
    const char *merge;
} bt_search;

typedef enum bt_status {
    BT_COMPLETE, /* the goal is met, or a callback ended the search */
    BT_OUT_OF_TIME,
    BT_OUT_OF_NODES,
    BT_INTERRUPTED,
    BT_FAILED, /* `error` says why */
} bt_status;

/* A search that stops early still hands over the solutions that it found, or the best so far. */
typedef struct bt_result {
    bt_status status;
    bt_count count; /* solutions counted, or handed over */
    int64_t value;  /* for BT_BEST: the best value found, or INT64_MIN */
    int64_t bound;  /* for BT_BEST: no solution is worth more; INT64_MAX if nothing is proved */
    uint64_t nodes, prunes;
    unsigned threads; /* how many ran */
    bt_error error;
} bt_result;

/* Searches the tree that `problem` grows from `input`. Fills `result`, and returns its status. */
bt_status bt_run(const bt_problem *problem, const void *input, const bt_search *search,
                 bt_result *result);

/* Seconds on the steady clock that deadlines use. */
double bt_now(void);

/* The bytes that a solver's tables may take, on all threads together: by default 2 GiB. */
size_t bt_memory_limit(const bt_search *search);

/* The most threads that this search will run. */
unsigned bt_thread_limit(const bt_search *search);

/* ---- 3. Kernels -----------------------------------------------------------------------------
 *
 * A solver that knows a faster way to finish a subtree (a vectorised batch, a dynamic programme)
 * cuts its tree short there: `choose` offers nothing. At each node that has no choices and is no
 * solution, the engine calls `kernel`, which reports what it finds through the functions below.
 * The engine still walks the top of the tree, so threads, checkpoints and shards keep working.
 * A problem with no `choose` at all is one kernel call at the root. */

/* Charges `work` units, each about as long as a cheap node, and says whether to go on. A kernel
 * calls it at least every millisecond, and returns soon after it says no; so may any other slow
 * callback, whose answer is then ignored. */
static inline bool bt_continue(bt_worker *worker, uint64_t work);

/* Reports the next solution in order, for any goal but BT_BEST. Says whether to go on. */
bool bt_emit(bt_worker *worker, bt_bytes solution);

/* Reports `count` solutions, for BT_COUNT. They count only if the kernel call runs to its end. */
void bt_add_count(bt_worker *worker, bt_count count);

/* Reports a solution for BT_BEST. Only one that is worth more than `worker->best` is kept. */
void bt_offer(bt_worker *worker, int64_t value, bt_bytes solution);

/* Reports a proof that no solution in the whole tree is worth more than `bound`. */
void bt_report_bound(bt_worker *worker, int64_t bound);

/* Ends the whole search with BT_FAILED and this message. */
void bt_fail(bt_worker *worker, const char *message);

/* ---- 4. The loop ----------------------------------------------------------------------------
 *
 * bt_run calls bt_walk through the problem's function pointers. To have the compiler inline the
 * callbacks instead, which is about twice as fast when they are small, give it a constant:
 *
 *     static const bt_problem maze;
 *     static void walk(bt_worker *worker) { bt_walk(&maze, worker); }
 *     static const bt_problem maze = {.choose = choose, .undo = undo, ..., .walk = walk};
 */

/* Callbacks may read `best`. The rest belongs to the loop. */
struct bt_worker {
    void *state;
    bt_choice *path; /* the stack: path[d] is the choice that was made at depth d */
    size_t depth;
    size_t floor;   /* the other choices above this depth are someone else's work */
    int64_t fuel;   /* nodes left before the next check-in */
    int64_t credit; /* how far below zero a callback may run the fuel */
    int64_t best;   /* the value to beat */
    uint64_t prunes;
};

/* The engine's side of the loop. At a check-in it looks at limits, gives the shallowest untried
 * choices to an idle thread by raising `floor`, and makes room in `path` for the next stretch. */
bool bt_walk_check_in(bt_worker *worker, size_t depth);
void bt_walk_solution(bt_worker *worker, size_t depth);
void bt_walk_kernel(bt_worker *worker, size_t depth);
bool bt_walk_refuel(bt_worker *worker);

/* Looks at the node just reached. Returns the choice made below it, or BT_NO_CHOICE. */
BT_INLINE bt_choice bt_visit(const bt_problem *problem, bt_worker *worker, void *state,
                             size_t depth) {
    if (problem->prune && problem->prune(state, worker->best)) {
        worker->prunes++;
        return BT_NO_CHOICE;
    }
    const bool solved = problem->is_solution && problem->is_solution(state);
    if (solved)
        bt_walk_solution(worker, depth);
    const bt_choice choice = problem->choose ? problem->choose(state, 0) : BT_NO_CHOICE;
    if (choice == BT_NO_CHOICE && !solved && problem->kernel)
        bt_walk_kernel(worker, depth);
    return choice;
}

/* Depth-first search from the worker's node, until nothing is left above its floor. */
BT_INLINE void bt_walk(const bt_problem *problem, bt_worker *worker) {
    void *const state = worker->state;
    size_t depth = worker->depth;

    while (--worker->fuel >= 0 || bt_walk_check_in(worker, depth)) {
        bt_choice choice = bt_visit(problem, worker, state, depth);

        while (choice == BT_NO_CHOICE) { /* a dead end: back up to the next untried choice */
            if (depth == worker->floor) {
                worker->depth = depth;
                return;
            }
            const bt_choice tried = worker->path[--depth];
            problem->undo(state, tried);
            choice = problem->choose(state, tried + 1);
        }
        worker->path[depth++] = choice;
    }
}

static inline bool bt_continue(bt_worker *worker, uint64_t work) {
    worker->fuel -= (int64_t)work;
    return worker->fuel + worker->credit >= 0 || bt_walk_refuel(worker);
}

#endif
