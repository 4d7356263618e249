/* The depth-first search for the paths of each word in turn. */
#ifndef BACKTRACK_WORDPATH_PATHS_PATHS_H
#define BACKTRACK_WORDPATH_PATHS_PATHS_H

#include "wordpath/letters.h"

typedef struct bt_paths {
    const bt_wordpath *puzzle; /* for `every_path`, `boggle` and the fingerprint */
    const bt_letter_grid *grid;
    bt_word *words; /* all different, by rising `number`; some that have no path are left out */
    size_t word_count;
} bt_paths;

/* Runs `search` as bt_wordpath_solve describes, as its last phase, and sets `found` in each word
 * that has a path. Without `every_path`, a word's known path is its solution. */
bt_status bt_paths_solve(const bt_paths *paths, const bt_search *search, bt_result *result);

/* Whether one word has a path, from inside another search's kernel, which `worker` is charged for.
 * The answer means nothing once bt_continue says no. `memory` bounds its tables. */
bool bt_path_exists(const bt_letter_grid *grid, const bt_word *word, size_t memory,
                    bt_worker *worker);

#endif
