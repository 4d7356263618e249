/* Coded puzzles for the path search, made without the rest of the library, and a brute force. */
#ifndef BACKTRACK_TESTS_WORDPATH_PATH_CASES_H
#define BACKTRACK_TESTS_WORDPATH_PATH_CASES_H

#include "harness/collect.h"
#include "wordpath/paths/paths.h"

enum { MOST_CASE_WORDS = 6 };

typedef struct path_case {
    bt_wordpath puzzle;
    bt_letter_grid grid;
    bt_word words[MOST_CASE_WORDS];
    bt_paths paths;
} path_case;

/* A byte a cell: a small letter, '#', '?', or one of the runs 'A' "ab", 'B' "aa" and 'C' "bab". */
void path_case_open(path_case *made, const char *cells, size_t columns, bt_moves moves);
void path_case_add_word(path_case *made, const char *word);
void path_case_close(path_case *made);

/* Mostly one letter, with words that were walked on it and then perhaps spoilt. */
void path_case_random(path_case *made, uint64_t *seed, size_t most_cells, size_t longest_word);

/* Counts the paths of a word that begin with these places, up to `most`. Unless `found` is NULL it
 * gets each as a bt_word_path, in reading order. */
uint64_t brute_force_paths(const path_case *made, const bt_word *word, const uint32_t *beginning,
                           uint32_t length, uint64_t most, collection *found);

/* Checks that the solution is a path of the word. */
void assert_is_path(const path_case *made, const bt_word *word, bt_bytes solution);

#endif
