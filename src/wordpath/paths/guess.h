/* Guessing a whole path from a word's candidates. It may find one, but proves nothing. */
#ifndef BACKTRACK_WORDPATH_PATHS_GUESS_H
#define BACKTRACK_WORDPATH_PATHS_GUESS_H

#include "wordpath/paths/candidates.h"

typedef struct bt_guesser {
    const bt_candidates *table;
    bt_judge *judge;
    struct bt_belief *beliefs; /* by candidate */
    struct bt_demand *demands; /* by place */
    struct bt_stance *stances; /* by position in the word */
    uint64_t guesses, seed;
    int64_t credit; /* work that it may still do */
} bt_guesser;

/* The most candidates that are worth listing, and that fit in `memory` along with a guesser. */
size_t bt_most_candidates(const bt_letter_grid *grid, uint32_t letter_count, size_t memory);

/* The bytes that both would take, given all that they can use. */
size_t bt_guess_memory(const bt_letter_grid *grid, uint32_t letter_count);

/* Goes on guessing for about `budget` more work, and says whether it has written a path to
 * `places`. `guesser` is {.table = ..., .judge = ...} at first. */
bool bt_guess(bt_guesser *guesser, uint64_t budget, uint32_t *places);
void bt_guesser_free(bt_guesser *guesser);

#endif
