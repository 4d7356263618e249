/* How far a search has come.
 *
 * The first report surveys the top of the tree (see frontier.h). From then on, the share done is
 * the cost of the frontier's nodes that no unfinished piece touches. A search that may end at any
 * moment, or that prunes harder as it goes, has no honest share, and reports none. */
#include "search/engine.h"

#include "support/integer.h"

enum {
    SURVEY_PARTS = 512,
    FEWEST_NODES = 16, /* with fewer, the share would move in leaps */
};
static const double SURVEY_SECONDS = 0.2;

/* Time left is withheld until the rate rests on this much of the search, or this much time. */
static const double STEADY_SHARE = 0.01;
static const double STEADY_SECONDS = 30;

static void survey(bt_engine *engine, double now) {
    bt_frontier *frontier = &engine->estimate.frontier;
    bt_runner probe = bt_runner_new(engine);
    uint64_t partition = 0;
    if (bt_frontier_of_shard(frontier, &probe, &partition))
        bt_frontier_refine(frontier, &probe, SURVEY_PARTS, now + SURVEY_SECONDS);
    if (probe.halted || frontier->count < FEWEST_NODES)
        bt_frontier_free(frontier);
    bt_runner_free(&probe);
}

static bool ends_before(const bt_piece *piece, bt_path node) {
    const bt_path stem = {.choices = piece->path.choices,
                          .depth = BT_MIN(piece->floor, piece->path.depth)};
    return piece->stage == BT_FINISHED || bt_path_side(stem, node) < 0;
}

static double share_done(const bt_frontier *frontier, const bt_piece *piece) {
    double done = 0;
    double total = 0;
    for (size_t i = 0; i < frontier->count; i++) {
        const bt_path node = bt_frontier_path(frontier, i);
        while (piece && ends_before(piece, node))
            piece = piece->next;
        total += (double)frontier->nodes[i].cost;
        if (!piece || bt_path_side(node, piece->path) < 0)
            done += (double)frontier->nodes[i].cost;
    }
    return total > 0 ? done / total : -1;
}

static double seconds_left(const bt_estimate *estimate, double share, double now) {
    const double gained = share - estimate->first_share;
    const double elapsed = now - estimate->first_time;
    if (share < 0 || gained <= 0 || (gained < STEADY_SHARE && elapsed < STEADY_SECONDS))
        return -1;
    return (1 - share) * elapsed / gained;
}

void bt_progress_report(bt_engine *engine, double now) {
    const bt_search *search = engine->search;
    bt_estimate *estimate = &engine->estimate;
    const bool first = !estimate->surveyed;
    estimate->surveyed = true;
    if (first && engine->problem->choose &&
        (search->goal == BT_COUNT || (search->goal == BT_ALL && search->limit == 0)))
        survey(engine, now);

    pthread_mutex_lock(&engine->lock);
    bt_progress progress = {
        .share_done = share_done(&estimate->frontier, engine->ledger.pieces.first),
        .count = engine->ledger.count + engine->delivered,
        .value = bt_podium_top_value(&engine->ledger.podium),
        .bound = engine->bound,
    };
    pthread_mutex_unlock(&engine->lock);

    if (first) {
        estimate->first_share = progress.share_done;
        estimate->first_time = now;
    }
    progress.seconds_left = seconds_left(estimate, progress.share_done, now);
    progress.nodes_per_second = (double)engine->nodes / (now - engine->started_at);
    search->observer.on_progress(search->observer.context, &progress);
}
