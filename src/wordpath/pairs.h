/* A cheap proof that a word has no path: two of its letters are nowhere next to each other. On a
 * Boggle board it rules out all but a few words in a hundred. */
#ifndef BACKTRACK_WORDPATH_PAIRS_H
#define BACKTRACK_WORDPATH_PAIRS_H

#include "wordpath/letters.h"

/* Which letters may follow which on a grid. Letters are told apart only by their low five bits, so
 * it may allow a pair that the grid does not have, but never the reverse. */
enum { BT_PAIR_CLASSES = 32 };
typedef struct bt_pairs {
    uint32_t after[BT_PAIR_CLASSES];
} bt_pairs;

/* For a large grid, or NULL, it allows every pair. */
bt_pairs bt_pairs_of(const bt_letter_grid *grid);

/* False is a proof that `second` never follows `first`. */
static inline bool bt_pair_allowed(const bt_pairs *pairs, bt_letter first, bt_letter second) {
    return pairs->after[first % BT_PAIR_CLASSES] >> second % BT_PAIR_CLASSES & 1;
}

/* False is a proof that the word has no path. */
static inline bool bt_pairs_allow(const bt_pairs *pairs, const bt_letter *letters, size_t length) {
    for (size_t i = 1; i < length; i++)
        if (!bt_pair_allowed(pairs, letters[i - 1], letters[i]))
            return false;
    return true;
}

#endif
