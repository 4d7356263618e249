/* A search from start to end: decide what work there is, run it, and hand over the result. */
#include "search/engine.h"
#include "search/phase.h"
#include "search/trace.h"

#include "support/integer.h"

#include <sched.h>

static const size_t DEFAULT_MEMORY_LIMIT = (size_t)2 << 30;
static const double SECONDS_BEFORE_PROGRESS = 0.5;

size_t bt_memory_limit(const bt_search *search) {
    return search->memory_limit ? search->memory_limit : DEFAULT_MEMORY_LIMIT;
}

unsigned bt_thread_limit(const bt_search *search) {
    if (search->observer.on_step)
        return 1;
    if (search->threads)
        return BT_MIN(search->threads, BT_MAX_THREADS);
    cpu_set_t cpus[BT_MAX_THREADS / CPU_SETSIZE];
    if (sched_getaffinity(0, sizeof cpus, cpus) != 0)
        return 1;
    return (unsigned)CPU_COUNT_S(sizeof cpus, cpus);
}

/* What is wrong with the request, or NULL. */
static const char *misuse(const bt_problem *problem, const bt_search *search) {
    const bool saves = search->checkpoint || search->merge;
    if (problem->choose && !problem->undo)
        return "a problem with `choose` needs `undo`";
    if (search->goal == BT_BEST && problem->is_solution && !problem->value)
        return "the goal BT_BEST needs the problem's `value`";
    if (search->shard > search->shards || search->shards > BT_MAX_SHARDS ||
        (search->shards > 0 && search->shard == 0))
        return "a shard is numbered from 1 to the number of shards, which is at most 100000";
    if (saves && search->goal != BT_COUNT && (search->goal != BT_BEST || search->limit > 1))
        return "only a count or one best answer can be saved or merged";
    if (saves && !problem->fingerprint && problem->input_size == 0)
        return "checkpoints need the problem's `input_size` or `fingerprint`";
    if (search->merge && (search->checkpoint || search->shards))
        return "a merge has no checkpoint or shard of its own";
    if (search->observer.on_step && (saves || search->shards))
        return "a traced search cannot be saved, merged or sharded";
    return NULL;
}

static void fail(bt_engine *engine, const char *message) {
    bt_engine_stop(engine, BT_FAILED, message);
}

/* Fills the ledger with all the work of the search, or of its shard. */
static void plan_afresh(bt_engine *engine) {
    bt_ledger *ledger = &engine->ledger;
    bt_pieces *pieces = &ledger->pieces;
    if (ledger->shards == 1) {
        if (!bt_pieces_insert(pieces, NULL, (bt_path){0}, 0))
            fail(engine, BT_NO_MEMORY);
        return;
    }
    bt_runner probe = bt_runner_new(engine);
    bt_frontier frontier = {0};
    bt_frontier_of_shard(&frontier, &probe, &ledger->partition);
    ledger->partition += ledger->tree_version; /* equal paths in other trees are other work */
    for (size_t i = 0; i < frontier.count && !engine->stopping; i++) {
        const bt_path path = bt_frontier_path(&frontier, i);
        if (!bt_pieces_insert(pieces, pieces->last, path, path.depth + frontier.nodes[i].alone))
            fail(engine, BT_NO_MEMORY);
    }
    bt_frontier_free(&frontier);
    bt_runner_free(&probe);
}

static bool continues(const bt_ledger *saved, const bt_ledger *wanted, const char *name,
                      bt_error *error) {
    if (saved->fingerprint != wanted->fingerprint || saved->goal != wanted->goal)
        return BT_ERROR(error, "%s: the checkpoint is for another problem", name);
    if (saved->shard != wanted->shard || saved->shards != wanted->shards)
        return BT_ERROR(error, "%s: the checkpoint is for shard %u/%u, not %u/%u", name,
                        saved->shard, saved->shards, wanted->shard, wanted->shards);
    return true;
}

/* Paths mean nothing in another version of the tree, so only the best solution carries over. */
static void resume(bt_engine *engine, const bt_ledger *saved) {
    bt_ledger *ledger = &engine->ledger;
    const unsigned version = ledger->tree_version;
    *ledger = *saved;
    if (ledger->tree_version == version || !ledger->pieces.first)
        return;
    ledger->tree_version = version;
    ledger->count = 0;
    bt_pieces_free(&ledger->pieces);
    plan_afresh(engine);
}

static void plan_from_checkpoint(bt_engine *engine, const char *name) {
    bt_error error;
    if (!bt_checkpoint_claim(&engine->checkpoint, name, &error)) {
        fail(engine, error.message);
        return;
    }
    bt_ledger saved;
    const bt_load outcome = bt_checkpoint_load(name, &saved, &error);
    if (outcome == BT_LOADED && continues(&saved, &engine->ledger, name, &error)) {
        resume(engine, &saved);
        return;
    }
    bt_ledger_free(&saved);
    if (outcome == BT_ABSENT) {
        plan_afresh(engine);
    } else {
        bt_error_format(&error, "%s; it is left as it is, so name another file", error.message);
        fail(engine, error.message);
    }
}

static void plan(bt_engine *engine) {
    const bt_problem *problem = engine->problem;
    const bt_search *search = engine->search;
    if (search->checkpoint || search->merge)
        engine->ledger.fingerprint =
            problem->fingerprint ? problem->fingerprint(engine->input)
                                 : bt_hash(BT_HASH_START, engine->input, problem->input_size);
    bt_error error;
    if (search->checkpoint)
        plan_from_checkpoint(engine, search->checkpoint);
    else if (!search->merge)
        plan_afresh(engine);
    else if (!bt_checkpoint_merge(search->merge, &engine->ledger, &error))
        fail(engine, error.message);
}

static void search_tree(bt_engine *engine) {
    bt_schedule_run(engine);
    /* A limit that struck as the last piece ended has cut nothing short. */
    if (engine->status != BT_FAILED && (engine->satisfied || !engine->ledger.pieces.first))
        engine->status = BT_COMPLETE;
    if (engine->search->checkpoint)
        bt_engine_save(engine);
}

static void conclude(bt_engine *engine, bt_result *result) {
    engine->stopping = true;
    if (engine->status != BT_FAILED)
        bt_findings_deliver_rest(engine);
    const int64_t value = bt_podium_top_value(&engine->ledger.podium);
    *result = (bt_result){
        .status = engine->status,
        .count = engine->ledger.count + engine->delivered,
        .value = value,
        .bound = engine->status == BT_COMPLETE ? value : BT_MAX(value, engine->bound),
        .nodes = engine->nodes,
        .prunes = result->prunes + engine->prunes,
        .threads = BT_MAX(result->threads, engine->thread_count + 1),
        .error = engine->error,
    };
}

static uint64_t solutions_wanted(const bt_search *search) {
    if (search->goal == BT_FIRST)
        return 1;
    return search->limit ? search->limit : UINT64_MAX;
}

bt_status bt_run_phase(const bt_problem *problem, const void *input, const bt_search *search,
                       bt_result *result) {
    const char *mistake = misuse(problem, search);
    if (mistake)
        return BT_REFUSE(result, "%s", mistake);

    const bt_traced traced = {.problem = problem, .input = input};
    const bt_problem tracing = bt_trace_problem(problem);
    const double now = bt_now();
    bt_engine engine = {
        .problem = search->observer.on_step ? &tracing : problem,
        .input = search->observer.on_step ? &traced : input,
        .search = search,
        .wanted = solutions_wanted(search),
        .started_at = now,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .changed = PTHREAD_COND_INITIALIZER,
        .ledger = {.goal = search->goal,
                   .shard = BT_MAX(search->shard, 1),
                   .shards = BT_MAX(search->shards, 1),
                   .tree_version = problem->tree_version,
                   .podium.places = BT_MAX(search->limit, 1)},
        .bound = INT64_MAX,
        .nodes = result->nodes,
        .progress_at = now + SECONDS_BEFORE_PROGRESS,
    };
    plan(&engine);
    if (!engine.stopping)
        search_tree(&engine);
    conclude(&engine, result);

    bt_checkpoint_release(&engine.checkpoint);
    bt_frontier_free(&engine.estimate.frontier);
    bt_ledger_free(&engine.ledger);
    pthread_cond_destroy(&engine.changed);
    pthread_mutex_destroy(&engine.lock);
    return result->status;
}

bt_status bt_run(const bt_problem *problem, const void *input, const bt_search *search,
                 bt_result *result) {
    *result = (bt_result){0};
    return bt_run_phase(problem, input, search, result);
}
