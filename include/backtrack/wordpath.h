/* Word paths: tracing words through the neighbouring cells of a grid, each cell at most once.
 *
 * All text is UTF-8. A letter is one character as a reader sees it, composed or not. Lengths are
 * counted after case is folded, so that "straße" and "STRASSE" are one word of seven letters. */
#ifndef BACKTRACK_WORDPATH_H
#define BACKTRACK_WORDPATH_H

#include "backtrack/search.h"

#define BT_WORDPATH_MAX_CELLS 100000000
#define BT_WORDPATH_MAX_WORDS 10000000

/* Cells row by row. A cell is "#" or "." for a hole, "?" for any one letter, or else one or more
 * letters, which a word uses whole or not at all. */
typedef struct bt_grid {
    size_t rows, columns;
    const char *text;
    const uint32_t *starts; /* cell i is text[starts[i]..starts[i + 1]); if NULL, it is text[i] */
} bt_grid;

typedef enum bt_moves {
    BT_MOVES_4,    /* up, down, left and right */
    BT_MOVES_8,    /* diagonals too */
    BT_MOVES_LINE, /* straight on, in one of the eight directions */
} bt_moves;

/* Words, one a line, in any order. A byte order mark, blank lines, and spaces, tabs and carriage
 * returns round a word are skipped. */
typedef struct bt_dictionary {
    const char *name; /* for errors, which read "NAME:LINE: ..." */
    bt_bytes text;
} bt_dictionary;

typedef struct bt_wordpath {
    bt_grid grid;

    /* The words to look for: `words` first, then each dictionary. Spellings that match each other
     * are one word, which has the place and the spelling of the first. */
    const char *const *words;
    size_t word_count;
    const bt_dictionary *dictionaries;
    size_t dictionary_count;

    bt_moves moves;
    size_t min_length; /* shorter words are skipped */
    bool boggle;       /* a "q" cell reads "qu", and words have scores */
    bool case_sensitive;
    bool ignore_accents;
    bool every_path; /* a solution is any path of a word; otherwise each word has at most one */
} bt_wordpath;

/* The spelling of a word, by the number that traces and checkpoints know it by. Numbers start at 0
 * and run through `words`, then every line of the dictionaries that is not blank. Past the last,
 * `data` is NULL. It scans the dictionaries. */
bt_bytes bt_wordpath_word(const bt_wordpath *puzzle, uint64_t number);

/* A solution. They come in the order of the words. */
typedef struct bt_word_path {
    const char *word; /* as it was given: it points into the puzzle, and has no zero byte after */
    uint32_t word_size;
    uint32_t letters;
    uint32_t score;   /* 0 unless `boggle` is set */
    uint32_t length;  /* of `cells` */
    uint32_t cells[]; /* row * columns + column, from 0 */
} bt_word_path;

/* What is known of the words when a search ends. It is whole only if the search saw the whole
 * tree: no stop, `limit`, shard or checkpoint. */
typedef struct bt_wordpath_summary {
    uint64_t words; /* how many have a path */
    uint64_t score; /* their total, each word once */

    /* The caller's array of `word_count` flags, or NULL. Each says that words[i] has no path. Of
     * several spellings only the first is flagged; a word that is skipped as too short is too. */
    bool *missing;
} bt_wordpath_summary;

/* The goal is BT_ALL, which hands each bt_word_path to the output, BT_FIRST or BT_COUNT. A
 * checkpoint or a merge needs BT_COUNT and `every_path`. `summary` may be NULL. */
bt_status bt_wordpath_solve(const bt_wordpath *puzzle, const bt_search *search,
                            bt_wordpath_summary *summary, bt_result *result);

/* Many grids. They are read on demand, so that reading is spread over the threads too. */
typedef struct bt_boards {
    size_t count;

    /* Fills in grid `index`, or says why it cannot. Calls come from many threads at once. The grid
     * may point into `scratch`, which is this thread's own, and need last only to its next call. */
    bool (*read)(void *context, size_t index, bt_buffer *scratch, bt_grid *grid, bt_error *error);
    void *context;
} bt_boards;

/* A solution of bt_wordpath_score. */
typedef struct bt_board_score {
    uint64_t index;
    uint64_t words; /* how many have a path */
    uint64_t score;
} bt_board_score;

/* Hands the output a bt_board_score for each board, in order; the goal is BT_ALL. The words and
 * rules are those of `puzzle`, whose `grid` and `every_path` are not used. If some boards cannot be
 * read, the search fails with the error of the first. */
bt_status bt_wordpath_score(const bt_wordpath *puzzle, const bt_boards *boards,
                            const bt_search *search, bt_result *result);

#endif
