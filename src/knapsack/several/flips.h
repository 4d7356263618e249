/* The ways to leave home, cheapest first.
 *
 * A *flip* moves one good by 1, 2, 4... units, up or down, and its cost is what that loses against
 * the root's ceiling. Every selection is home and a set of flips, and loses at least their costs.
 * So the search goes in *steps*: step k covers the selections whose last flip is the k-th,
 *
 *     flips    0  1  2 ... k-1  |   k    |  k+1 ...
 *                   free        |  made  |  not made
 *
 * and it ends at the first flip that costs more than the budget. Early steps are small and find
 * good selections, and those keep the later steps small. */
#ifndef BACKTRACK_KNAPSACK_SEVERAL_FLIPS_H
#define BACKTRACK_KNAPSACK_SEVERAL_FLIPS_H

#include "knapsack/several/root.h"

typedef struct bt_flip {
    int64_t cost; /* shifted right by `cost_shift` */
    int64_t amount;
    uint32_t place; /* the good's, in the root */
    union {
        uint32_t lot;  /* while it waits: its turn among equals */
        uint32_t slot; /* in the list: its place if goods join bt_root_open's node in that order */
    };
} bt_flip;

/* Few flips are ever needed, so they wait in a heap, and join the list on demand. */
typedef struct bt_flips {
    const bt_root *root;
    int cost_shift;
    bt_flip *list;
    size_t count, capacity;
    bt_flip *waiting;
    size_t waiting_count;
    uint32_t *slots; /* by place in the root; 0 until the good has one */
    size_t slot_count;
} bt_flips;

/* Starts, or starts again, with an empty list. False means stopped or failed. */
bool bt_flips_start(bt_flips *flips, const bt_root *root, bt_worker *worker);
void bt_flips_free(bt_flips *flips);

/* Lengthens the list to `count` flips, or to all that cost at most `budget`. */
bool bt_flips_extend(bt_flips *flips, size_t count, int64_t budget, bt_worker *worker);

/* What the flips of a selection that is worth more than `best` may cost; negative for none. */
int64_t bt_flips_budget(const bt_flips *flips, int64_t best);

/* No selection of this step or a later one is worth more. */
int64_t bt_flips_bound(const bt_flips *flips, size_t step);

static inline const bt_variable *bt_flip_variable(const bt_flips *flips, const bt_flip *flip) {
    return &flips->root->node.variables[flip->place];
}

#endif
