/* Seeded random trees, as a problem for the engine and as a plain recursion to hold it to. It uses
 * the public header alone. */
#ifndef BACKTRACK_TESTS_SEARCH_TREE_H
#define BACKTRACK_TESTS_SEARCH_TREE_H

#include "harness/collect.h"

typedef struct tree {
    uint64_t seed;
    uint64_t height;
    uint64_t width;        /* a node has up to this many children, numbered with gaps */
    uint64_t spine;        /* if not 0, only child `spine` - 1 of each node has children */
    uint64_t rarity;       /* one node in this many is a solution */
    uint64_t kernel_depth; /* if not 0, a kernel takes the subtrees from here down */
    uint64_t padding;      /* bytes added to each solution, to fill buffers */
    uint64_t toll;         /* if not 0, `prune` charges this much work at every node */
} tree;

/* A solution starts with this. */
typedef struct tree_solution {
    uint64_t node;
    int64_t value;
} tree_solution;

/* Its states are slow to make, so that even a small search starts its threads. They abort if a
 * choice is undone out of turn, or is still made at the end. */
extern const bt_problem tree_problem;

/* Trees of every shape, in turn: bushy, deep, wide, lopsided, empty, and with kernels. */
tree tree_sample(uint64_t index);

/* By plain recursion, in search order. */
collection tree_solutions(const tree *shape);

/* The `count` best of them, a tie going to the earlier. */
collection tree_best(const collection *solutions, size_t count);

#endif
