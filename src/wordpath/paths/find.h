/* One path for one word, however hard. */
#ifndef BACKTRACK_WORDPATH_PATHS_FIND_H
#define BACKTRACK_WORDPATH_PATHS_FIND_H

#include "wordpath/paths/attempt.h"

/* One thread's tools. It allocates nothing until it is used. */
typedef struct bt_finder {
    bt_trail trail;
    bt_judge judge;
    bt_letter *backwards; /* the word, last letter first */
    size_t capacity;

    uint32_t path_length; /* of the last path found, which starts `trail.places` */
} bt_finder;

/* Its tables stay within `memory`, and its work is charged to `worker`. */
bt_finder bt_finder_new(const bt_planes *planes, size_t memory, bt_worker *worker);
void bt_finder_free(bt_finder *finder);

/* The most that a finder with this `memory` takes for words up to this long: from 1 to `memory`. */
size_t bt_finder_memory(const bt_letter_grid *grid, uint32_t letter_count, size_t memory);

/* The path depends only on the grid, the word and the memory. BT_UNSETTLED means that the search is
 * stopping. */
bt_path_verdict bt_find_path(bt_finder *finder, const bt_word *word);

#endif
