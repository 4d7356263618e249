/* --trace: the steps of a search, as lines of text or as a tree for Graphviz. */
#ifndef BACKTRACK_CLI_TRACING_H
#define BACKTRACK_CLI_TRACING_H

#include "cli/view.h"

enum { MOST_TREE_NODES = 2000 }; /* past this, a drawing is slow to lay out and cannot be read */

typedef struct tracing {
    const view *view;
    bool as_tree;
    bt_buffer label;
    size_t node_count;
    size_t line_of_descent[MOST_TREE_NODES + 1]; /* the number of the node at each depth */
} tracing;

/* False if the tree has grown too large. */
bool tracing_step(tracing *trace, bt_step step, const bt_choice *path, size_t depth,
                  bt_buffer *out);

void tracing_end(tracing *trace, bt_buffer *out);

/* One step in words, such as "choose row 2, column 3". `label` is scratch space. */
void put_step(bt_buffer *out, const view *looks, bt_buffer *label, bt_step step,
              const bt_choice *path, size_t depth);

#endif
