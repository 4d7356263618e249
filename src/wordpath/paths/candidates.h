/* For each letter of a word, a list of the cells where it could stand if cells could be reused.
 *
 * This is what reach.c computes, but as lists, which suit a long word that fits in few places. It
 * is for grids without runs, and for moves that may turn. */
#ifndef BACKTRACK_WORDPATH_PATHS_CANDIDATES_H
#define BACKTRACK_WORDPATH_PATHS_CANDIDATES_H

#include "wordpath/paths/attempt.h"

typedef struct bt_candidate_list {
    uint32_t first, end; /* in `places` */
} bt_candidate_list;

/* Each candidate lies on some walk that spells the whole word. */
typedef struct bt_candidates {
    const bt_letter_grid *grid;
    uint32_t letter_count;
    bt_candidate_list *lists; /* by position in the word; NULL if there are too many candidates */
    uint32_t *places;
    uint32_t size; /* of `places`, with the gaps between lists */
} bt_candidates;

/* For an empty trail whose starts are found. Gives up past `most` candidates. False if the word has
 * no path, or if the search is stopping. The caller frees `table` in any case. */
bool bt_candidates_find(bt_candidates *table, const bt_trail *trail, size_t most, bt_judge *judge);
void bt_candidates_free(bt_candidates *table);

#endif
