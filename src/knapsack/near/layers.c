#include "knapsack/near/layers.h"

#include "search/allocation.h"
#include "support/memory.h"

/* A dead end costs three nodes, which take as long as this many steps of a merge. */
enum { STEPS_PER_DEAD_END = 8 };

bool bt_layers_start(bt_layers *layers, const bt_plan *plan, size_t bytes, bt_worker *worker) {
    *layers = (bt_layers){.plan = plan, .first = plan->level_count, .bytes_left = bytes};
    layers->by_level = bt_allocate(plan->level_count + 1, sizeof *layers->by_level);
    if (!bt_allocated(layers->by_level, worker))
        return false;
    bt_layer *last = &layers->by_level[plan->level_count];
    *last = (bt_layer){.ways = bt_allocate(1, sizeof *last->ways), .count = 1};
    return bt_allocated(last->ways, worker) &&
           bt_greedy_start(&layers->earlier, plan, BT_BY_WEIGHT, worker);
}

void bt_layers_free(bt_layers *layers) {
    for (size_t i = layers->first; layers->by_level && i <= layers->plan->level_count; i++)
        free(layers->by_level[i].ways);
    free(layers->by_level);
    free(layers->earlier.totals);
}

/* Merges the next level's ways without this level's bundle, and with it. */
static bool merge(const bt_layers *layers, size_t level, int64_t needed, bt_layer *layer,
                  bt_worker *worker) {
    const bt_bundle *bundle = &layers->plan->bundles[level];
    const bt_layer *next = &layers->by_level[level + 1];
    const int64_t room = layers->plan->ranges.room[0];
    const size_t fitting = bt_keyed_up_to(next->ways, next->count, room - bundle->weight);
    int64_t richest = INT64_MIN;
    for (size_t left = 0, taken = 0; left < next->count || taken < fitting;) {
        const bool takes =
            taken < fitting &&
            (left == next->count || next->ways[taken].key + bundle->weight < next->ways[left].key);
        const bt_keyed way = takes ? (bt_keyed){next->ways[taken].key + bundle->weight,
                                                next->ways[taken].tag + bundle->value}
                                   : next->ways[left];
        taken += takes;
        left += !takes;
        if (way.tag > richest &&
            bt_greedy_reaches(&layers->earlier, room - way.key, needed - way.tag)) {
            layer->count -= layer->count > 0 && layer->ways[layer->count - 1].key == way.key;
            layer->ways[layer->count++] = way;
        }
        richest = BT_MAX(richest, way.tag);
        if (!bt_continue(worker, 1))
            return false;
    }
    return true;
}

/* False means that no more layers will come. */
static bool add_layer(bt_layers *layers, int64_t needed, bt_worker *worker) {
    const size_t first = layers->first;
    const size_t most = 2 * layers->by_level[first].count + 1;
    if (first == 0 || most > layers->bytes_left / sizeof(bt_keyed))
        return false;
    bt_layer layer = {.ways = bt_allocate_table(most, sizeof *layer.ways)};
    bt_greedy_add(&layers->earlier, first - 1, -1);
    if (!layer.ways || !merge(layers, first - 1, needed, &layer, worker)) {
        free(layer.ways);
        return false;
    }
    bt_keyed *shrunk = realloc(layer.ways, (layer.count + 1) * sizeof *layer.ways);
    layer.ways = shrunk ? shrunk : layer.ways;
    layers->bytes_left -= (shrunk ? layer.count : most) * sizeof *layer.ways;
    layers->by_level[first - 1] = layer;
    layers->first = first - 1;
    return true;
}

void bt_layers_grow(bt_layers *layers, int64_t dead_ends, int64_t needed, bt_worker *worker) {
    for (int64_t work = dead_ends * STEPS_PER_DEAD_END;
         bt_savings_afford(&layers->savings, work) && add_layer(layers, needed, worker); work = 0)
        layers->savings.price = 2 * (int64_t)layers->by_level[layers->first].count + 1;
}
