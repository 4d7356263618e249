/* One try, within a budget, at finding a path for a trail's word: a search of its own on the
 * engine, on the calling thread. What it finds depends on nothing but its arguments. */
#ifndef BACKTRACK_WORDPATH_PATHS_ATTEMPT_H
#define BACKTRACK_WORDPATH_PATHS_ATTEMPT_H

#include "wordpath/paths/judge.h"

typedef enum bt_verdict { BT_UNDECIDED, BT_FOUND, BT_NO_PATH } bt_verdict;

typedef enum bt_tactic {
    BT_PLAIN,        /* cells in reading order, and no costly prunes */
    BT_FEWEST_EXITS, /* Warnsdorff's rule, which leaves few cells stranded */
} bt_tactic;

typedef struct bt_attempt {
    bt_trail *trail; /* empty, with its starts found */
    bt_judge *judge; /* it is charged for all the work */
    bt_tactic tactic;
    uint64_t seed; /* unless it is 0, it varies the first cell and breaks ties */
    uint64_t budget;
} bt_attempt;

/* With BT_FOUND, the trail is empty again, but the path is still the first `length` of its places.
 */
bt_verdict bt_attempt_run(const bt_attempt *attempt, uint32_t *length);

#endif
