#include "search/engine.h"

#include "search/allocation.h"
#include "support/integer.h"
#include "support/memory.h"

#include <string.h>

enum {
    PARTS_PER_SHARD = 16,   /* then no shard is more than about a sixteenth over the mean */
    NODES_PER_PART = 32,    /* without costs, it takes many nodes to average out */
    ENOUGH_NODES = 1 << 20, /* no further level is added after this many */
    OVERSHOOT = 4,          /* a level that is this many times larger than need be is given up */
    DEEPEST = 64,           /* a tree that is still narrow here is not worth cutting */
};

void bt_frontier_free(bt_frontier *frontier) {
    free(frontier->nodes);
    free(frontier->choices);
    *frontier = (bt_frontier){0};
}

static void add_node(bt_frontier *frontier, bt_runner *probe, bt_path path, bt_frontier_node node) {
    if (!BT_RESERVE(frontier->nodes, frontier->node_capacity, frontier->count + 1) ||
        !BT_RESERVE(frontier->choices, frontier->choice_capacity,
                    frontier->choice_count + path.depth + 1)) {
        bt_out_of_memory(&probe->worker);
        return;
    }
    node.start = frontier->choice_count;
    node.depth = path.depth;
    for (size_t depth = 0; depth < path.depth; depth++)
        frontier->choices[frontier->choice_count++] = path.choices[depth];
    frontier->nodes[frontier->count++] = node;
}

/* Adds the node that the probe stands on, unless it is pruned. */
static void add_current(bt_frontier *frontier, bt_runner *probe) {
    const bt_problem *problem = probe->engine->problem;
    void *state = probe->worker.state;
    if (problem->prune && problem->prune(state, INT64_MIN))
        return;
    const bt_frontier_node node = {.cost = problem->cost ? problem->cost(state) : 1};
    add_node(frontier, probe, bt_runner_path(probe), node);
}

static bool may_go_on(bt_runner *probe, double give_up_at) {
    return bt_continue(&probe->worker, 1) && (give_up_at <= 0 || probe->checked_at < give_up_at);
}

static void add_children(bt_frontier *next, bt_runner *probe, bt_path path, bt_frontier_node node,
                         double give_up_at) {
    if (!bt_runner_go_to(probe, path))
        return;
    const bt_problem *problem = probe->engine->problem;
    const bool solved = problem->is_solution && problem->is_solution(probe->worker.state);
    bt_choice first = 0;
    while (may_go_on(probe, give_up_at) && bt_runner_choose(probe, first)) {
        if (solved && first == 0)
            add_node(next, probe, path, (bt_frontier_node){.leaf = true, .alone = true});
        add_current(next, probe);
        first = probe->worker.path[path.depth] + 1;
        bt_runner_back_to(probe, path.depth);
    }
    node.leaf = true;
    if (first == 0 && (solved || problem->kernel))
        add_node(next, probe, path, node);
}

/* Goes one level down wherever a node is too large. Returns whether it did. */
static bool deepen(bt_frontier *frontier, bt_runner *probe, size_t parts, double give_up_at) {
    const bool has_costs = probe->engine->problem->cost;
    const size_t enough = BT_MIN(parts * NODES_PER_PART, ENOUGH_NODES);
    if (frontier->count >= enough)
        return false;
    const size_t most = OVERSHOOT * (frontier->count < parts ? ENOUGH_NODES : enough);
    bt_uint128 total = 0;
    for (size_t i = 0; i < frontier->count; i++)
        total += frontier->nodes[i].cost;

    bt_frontier next = {0};
    bool deepened = false;
    for (size_t i = 0; i < frontier->count && next.count <= most && may_go_on(probe, give_up_at);
         i++) {
        const bt_frontier_node node = frontier->nodes[i];
        if (node.leaf || (has_costs && (bt_uint128)node.cost * parts <= total)) {
            add_node(&next, probe, bt_frontier_path(frontier, i), node);
        } else {
            add_children(&next, probe, bt_frontier_path(frontier, i), node, give_up_at);
            deepened = true;
        }
    }
    if ((next.count > most && frontier->count > 1) || !may_go_on(probe, give_up_at)) {
        bt_frontier_free(&next);
        return false;
    }
    bt_frontier_free(frontier);
    *frontier = next;
    return deepened;
}

void bt_frontier_refine(bt_frontier *frontier, bt_runner *probe, size_t parts, double give_up_at) {
    for (int level = 0; level < DEEPEST && deepen(frontier, probe, parts, give_up_at); level++)
        continue;
}

static int compare_places(const void *left, const void *right) {
    const bt_frontier_node *a = left;
    const bt_frontier_node *b = right;
    return BT_COMPARE(a->start, b->start);
}

static int compare_costs(const void *left, const void *right) {
    const bt_frontier_node *a = left;
    const bt_frontier_node *b = right;
    return a->cost != b->cost ? BT_COMPARE(b->cost, a->cost) : compare_places(a, b);
}

/* Deals the nodes out, dearest first, to shards 1 to N, then N to 1, and so on. Keeps one hand. */
static void deal(bt_frontier *frontier, unsigned shard, size_t shards, uint64_t *partition) {
    qsort(frontier->nodes, frontier->count, sizeof *frontier->nodes, compare_costs);
    size_t kept = 0;
    for (size_t i = 0; i < frontier->count; i++) {
        const bt_path path = bt_frontier_path(frontier, i);
        *partition = bt_hash(*partition, &path.depth, sizeof path.depth);
        *partition = bt_hash(*partition, path.choices, path.depth * sizeof *path.choices);
        const size_t seat = i % (2 * shards);
        if ((seat < shards ? seat + 1 : 2 * shards - seat) == shard)
            frontier->nodes[kept++] = frontier->nodes[i];
    }
    frontier->count = kept;
    qsort(frontier->nodes, frontier->count, sizeof *frontier->nodes, compare_places);
}

bool bt_frontier_of_shard(bt_frontier *frontier, bt_runner *probe, uint64_t *partition) {
    const bt_search *search = probe->engine->search;
    *partition = BT_HASH_START;
    if (!bt_runner_go_to(probe, (bt_path){0}))
        return false;
    add_current(frontier, probe);
    if (search->shards > 1) {
        bt_frontier_refine(frontier, probe, (size_t)PARTS_PER_SHARD * search->shards, 0);
        if (frontier->count > 0)
            deal(frontier, search->shard, search->shards, partition);
    }
    return !probe->halted;
}
