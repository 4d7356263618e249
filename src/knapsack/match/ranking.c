#include "knapsack/match/ranking.h"

#include "support/integer.h"
#include "support/memory.h"

static int compare_places(const void *left, const void *right) {
    const struct bt_place *a = left;
    const struct bt_place *b = right;
    return a->distance != b->distance ? BT_COMPARE(a->distance, b->distance)
                                      : BT_COMPARE(a->start, b->start);
}

bool bt_ranking_add(void *context, bt_bytes picks) {
    bt_ranking *ranking = context;
    const bt_knapsack *knapsack = &ranking->question->knapsack;
    const int64_t sum = bt_picks_total(picks, knapsack->weights);
    const struct bt_place place = {llabs(sum - knapsack->target), ranking->picks.size, picks.size};
    bt_buffer_append(&ranking->picks, picks.data, picks.size);
    ranking->picks.failed |= !BT_RESERVE(ranking->places, ranking->capacity, ranking->count + 1);
    if (ranking->picks.failed)
        return false;
    ranking->in_order &=
        ranking->count == 0 || ranking->places[ranking->count - 1].distance <= place.distance;
    ranking->places[ranking->count++] = place;
    return true;
}

int64_t bt_ranking_settle(bt_ranking *ranking, int64_t reach) {
    if (!ranking->in_order && ranking->count > 1)
        qsort(ranking->places, ranking->count, sizeof *ranking->places, compare_places);
    ranking->in_order = true;
    if (ranking->count < ranking->question->places)
        return reach;
    ranking->count = ranking->question->places;
    return ranking->places[ranking->count - 1].distance - 1;
}

uint64_t bt_ranking_places_beyond(const bt_ranking *ranking, int64_t distance) {
    size_t close = ranking->count;
    while (close > 0 && ranking->places[close - 1].distance > distance)
        close--;
    return ranking->question->places - close;
}

bt_bytes bt_ranking_picks(const bt_ranking *ranking, size_t place) {
    const struct bt_place *held = &ranking->places[place];
    return (bt_bytes){.data = held->size ? ranking->picks.data + held->start : NULL,
                      .size = held->size};
}

void bt_ranking_free(bt_ranking *ranking) {
    free(ranking->places);
    bt_buffer_free(&ranking->picks);
}
