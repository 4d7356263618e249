/* Exact bounds for the last levels, under one limit. All threads share them.
 *
 * A level's *layer* lists the ways to decide that level and all later ones, by rising weight. It
 * leaves out a way if a lighter one is worth as much, or if the earlier bundles could not make it
 * good enough. So it says whether a node has a solution below it, and the search never goes into a
 * dead end there. With layers for half the levels, this is meeting in the middle. */
#ifndef BACKTRACK_KNAPSACK_NEAR_LAYERS_H
#define BACKTRACK_KNAPSACK_NEAR_LAYERS_H

#include "knapsack/keyed.h"
#include "knapsack/near/greedy.h"
#include "knapsack/savings.h"

typedef struct bt_layer {
    bt_keyed *ways; /* the key is the weight, and the tag the value */
    size_t count;
} bt_layer;

typedef struct bt_layers {
    const bt_plan *plan;
    bt_layer *by_level;
    _Atomic size_t first; /* this level and all later ones have a layer */
    bt_savings savings;
    size_t bytes_left;
    bt_greedy earlier; /* the bundles of the levels before `first` */
} bt_layers;

/* False means stopped or failed. Free the layers either way. */
bool bt_layers_start(bt_layers *layers, const bt_plan *plan, size_t bytes, bt_worker *worker);
void bt_layers_free(bt_layers *layers);

/* Adds the layers that `dead_ends` pay for. From now on, the open bundles must yield `needed`. */
void bt_layers_grow(bt_layers *layers, int64_t dead_ends, int64_t needed, bt_worker *worker);

/* Whether some way in the layer fits in `room` and is worth `needed`. */
static inline bool bt_layer_reaches(const bt_layer *layer, int64_t room, int64_t needed) {
    const size_t fitting = bt_keyed_up_to(layer->ways, layer->count, room);
    return fitting > 0 && layer->ways[fitting - 1].tag >= needed;
}

#endif
