/* Tries, within a budget, at finding a path for a trail's word. The trail is empty, with its starts
 * found, and the judge is charged for all the work. What a try finds depends on nothing but its
 * arguments. With BT_FOUND the trail is empty again, but the path is still the first `length` of
 * its places. */
#ifndef BACKTRACK_WORDPATH_PATHS_ATTEMPT_H
#define BACKTRACK_WORDPATH_PATHS_ATTEMPT_H

#include "wordpath/paths/judge.h"

typedef enum bt_path_verdict { BT_UNSETTLED, BT_FOUND, BT_NO_PATH } bt_path_verdict;

typedef struct bt_attempt {
    bt_trail *trail;
    bt_judge *judge;
    uint64_t budget;
    uint64_t seed; /* for bt_attempt_pruned: it varies the first cell and breaks ties */
} bt_attempt;

/* Cells in reading order, and no prunes. It costs nothing to start, since every word tries it. */
bt_path_verdict bt_attempt_plain(const bt_attempt *attempt, uint32_t *length);

/* A search of its own on the engine, on the calling thread, with the costly prunes. It tries first
 * the cell with the fewest exits (Warnsdorff's rule), which leaves few cells stranded. It is for
 * moves that may turn. */
bt_path_verdict bt_attempt_pruned(const bt_attempt *attempt, uint32_t *length);

#endif
