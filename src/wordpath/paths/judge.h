/* The costly prunes: proofs that a path cannot be finished, each from a look at the whole grid. */
#ifndef BACKTRACK_WORDPATH_PATHS_JUDGE_H
#define BACKTRACK_WORDPATH_PATHS_JUDGE_H

#include "wordpath/paths/trail.h"

/* What is left to do after some beginning of a trail. */
typedef struct bt_remainder {
    const bt_planes *planes;
    const bt_letter *letters;
    uint32_t letter_count; /* at least 1 */
    uint32_t head;         /* the cell that they follow, or BT_NO_PLACE */
    uint64_t *region;      /* the cells that they may use; each prune may narrow it */
    const uint64_t *ends;  /* holds each cell that may be the last */
} bt_remainder;

/* Tables are allocated when first needed. A prune whose table would not fit is left out. */
typedef struct bt_judge {
    const bt_planes *planes;
    bt_worker *worker;
    size_t memory; /* for each table */
    uint64_t work; /* so far, in nodes' worth */
    bool stopped;  /* the search is stopping, so no answer counts */

    uint64_t *sets;  /* a few to work in */
    uint64_t *reach; /* a set for each letter of the word */
    size_t reach_count;
    struct bt_block_cell *block_cells;
    uint32_t *block_stack;
} bt_judge;

/* Looks for the shortest hopeless beginning of the trail, and marks that as doomed. Returns how
 * many cheap nodes the search should try before it asks again. */
uint64_t bt_judge_trail(bt_judge *judge, bt_trail *trail);

void bt_judge_free(bt_judge *judge);

/* The fruitless nodes after which a search first counts as stalled: about what judging costs. */
static inline uint64_t bt_first_patience(const bt_letter_grid *grid, uint32_t letter_count) {
    return 1000 + 2 * (uint64_t)letter_count + grid->places / 2;
}

/* Says whether to go on. */
static inline bool bt_judge_charge(bt_judge *judge, uint64_t work) {
    judge->work += work;
    judge->stopped = !bt_continue(judge->worker, work);
    return !judge->stopped;
}

/* Fails the search, and returns false. */
bool bt_judge_out_of_memory(bt_judge *judge);

/* Passes on a new table, and ends the search if it is NULL. */
void *bt_judge_need(bt_judge *judge, void *table);

/* The prunes. Each is false only if the remainder is hopeless or the search is stopping. */
bool bt_reach_allows(bt_judge *judge, bt_remainder *rest);
bool bt_blocks_allow(bt_judge *judge, bt_remainder *rest);

/* The bytes that their tables would take. */
size_t bt_reach_memory(const bt_letter_grid *grid, uint32_t letter_count);
size_t bt_blocks_memory(const bt_letter_grid *grid);

#endif
