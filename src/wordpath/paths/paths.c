#include "wordpath/paths/models.h"

#include "search/phase.h"

#include <string.h>

bt_status bt_paths_solve(const bt_paths *paths, const bt_search *search, bt_result *result) {
    if (search->observer.on_step)
        return bt_run(&bt_textbook_paths, paths, search, result);
    return bt_search_words(paths, search, result);
}

bt_word *bt_word_from(const bt_paths *paths, bt_choice number) {
    size_t low = 0;
    for (size_t high = paths->word_count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (paths->words[middle].number < number)
            low = middle + 1;
        else
            high = middle;
    }
    return low < paths->word_count ? &paths->words[low] : NULL;
}

bt_bytes bt_record_path(const bt_paths *paths, const bt_word *word, const uint32_t *places,
                        uint32_t length, void *record) {
    bt_word_path *path = record;
    *path = (bt_word_path){
        .word = word->text,
        .word_size = word->text_size,
        .letters = word->length,
        .score = paths->puzzle->boggle ? bt_boggle_score(word->length) : 0,
        .length = length,
    };
    for (uint32_t i = 0; i < length; i++)
        path->cells[i] = bt_cell_number(paths->grid, places[i]);
    return (bt_bytes){.data = path, .size = sizeof *path + length * sizeof *path->cells};
}

static uint64_t hash_text(uint64_t hash, const void *text, uint64_t size) {
    return bt_hash(bt_hash(hash, &size, sizeof size), text, size);
}

uint64_t bt_puzzle_fingerprint(const bt_wordpath *puzzle) {
    const bt_grid *grid = &puzzle->grid;
    const uint64_t rules[] = {
        grid->rows,     grid->columns,          puzzle->moves,          puzzle->min_length,
        puzzle->boggle, puzzle->case_sensitive, puzzle->ignore_accents, puzzle->word_count};
    uint64_t hash = bt_hash(hash_text(BT_HASH_START, "wordpath", 8), rules, sizeof rules);
    for (size_t cell = 0; cell < grid->rows * grid->columns; cell++) {
        const size_t start = grid->starts ? grid->starts[cell] : cell;
        const size_t end = grid->starts ? grid->starts[cell + 1] : cell + 1;
        hash = bt_hash(bt_hash(hash, grid->text + start, end - start), "", 1);
    }
    for (size_t i = 0; i < puzzle->word_count; i++)
        hash = hash_text(hash, puzzle->words[i], strlen(puzzle->words[i]));
    for (size_t i = 0; i < puzzle->dictionary_count; i++)
        hash =
            hash_text(hash, puzzle->dictionaries[i].text.data, puzzle->dictionaries[i].text.size);
    return hash;
}
