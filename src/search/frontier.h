/* A cut across the top of the tree: nodes, in search order, that between them hold every
 * solution once. Shards are dealt from it, and progress is measured against it. */
#ifndef BACKTRACK_SEARCH_FRONTIER_H
#define BACKTRACK_SEARCH_FRONTIER_H

#include "search/path.h"

struct bt_runner;

typedef struct bt_frontier_node {
    size_t start, depth; /* its path, within the frontier's `choices` */
    uint64_t cost;
    bool leaf;  /* it cannot be cut further */
    bool alone; /* it is a solution whose children are listed after it */
} bt_frontier_node;

typedef struct bt_frontier {
    bt_frontier_node *nodes;
    size_t count, node_capacity;
    bt_choice *choices;
    size_t choice_count, choice_capacity;
} bt_frontier;

static inline bt_path bt_frontier_path(const bt_frontier *frontier, size_t index) {
    const bt_frontier_node *node = &frontier->nodes[index];
    return (bt_path){.choices = frontier->choices + node->start, .depth = node->depth};
}

/* Fills an empty frontier with the nodes of the search's shard. They depend only on the problem
 * and on the shard's two numbers; `partition` becomes a hash of the whole deal. If this returns
 * false, the search is stopping. */
bool bt_frontier_of_shard(bt_frontier *frontier, struct bt_runner *probe, uint64_t *partition);

/* Replaces nodes by their children until there are about `parts` parts of like cost, or until
 * `give_up_at` on the clock, if that is not 0. */
void bt_frontier_refine(bt_frontier *frontier, struct bt_runner *probe, size_t parts,
                        double give_up_at);

void bt_frontier_free(bt_frontier *frontier);

#endif
