/* The best matches of all the sizes so far: the closest first, and then the first found. */
#ifndef BACKTRACK_KNAPSACK_MATCH_RANKING_H
#define BACKTRACK_KNAPSACK_MATCH_RANKING_H

#include "knapsack/question.h"

/* Set `question`, which says how many places there are, and zero the rest. */
typedef struct bt_ranking {
    const bt_question *question;
    struct bt_place {
        int64_t distance;
        size_t start, size; /* in `picks` */
    } * places;
    size_t count, capacity;
    bool in_order;
    bt_buffer picks; /* it also fails if there is no memory for a place */
} bt_ranking;

/* A search's `receive`. */
bool bt_ranking_add(void *ranking, bt_bytes picks);

/* Ranks what was added. Returns how near a later match must be to get a place, at most `reach`. */
int64_t bt_ranking_settle(bt_ranking *ranking, int64_t reach);

/* How many of the places do not have a match as close as `distance`. */
uint64_t bt_ranking_places_beyond(const bt_ranking *ranking, int64_t distance);

/* The match in a place, from 0. It lasts until the next is added. */
bt_bytes bt_ranking_picks(const bt_ranking *ranking, size_t place);
void bt_ranking_free(bt_ranking *ranking);

#endif
