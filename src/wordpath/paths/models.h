/* The two trees that bt_paths_solve may search, and what they share. */
#ifndef BACKTRACK_WORDPATH_PATHS_MODELS_H
#define BACKTRACK_WORDPATH_PATHS_MODELS_H

#include "wordpath/paths/paths.h"

/* Its input is a bt_paths. */
extern const bt_problem bt_textbook_paths;

/* The fast search, of words.c. It runs as phases. */
bt_status bt_search_words(const bt_paths *paths, const bt_search *search, bt_result *result);

/* The first word whose number is at least `number`, or NULL. */
bt_word *bt_word_from(const bt_paths *paths, bt_choice number);

static inline void bt_word_mark_found(bt_word *word) {
    if (!atomic_load_explicit(&word->found, memory_order_relaxed))
        atomic_store_explicit(&word->found, true, memory_order_relaxed);
}

/* A bt_word_path, in `record`, which has room for bt_record_size(word) bytes. */
bt_bytes bt_record_path(const bt_paths *paths, const bt_word *word, const uint32_t *places,
                        uint32_t length, void *record);

static inline size_t bt_record_size(const bt_word *word) {
    return sizeof(bt_word_path) + word->length * sizeof(uint32_t);
}

/* For checkpoints: a hash of the puzzle as it was given. */
uint64_t bt_puzzle_fingerprint(const bt_wordpath *puzzle);

#endif
