/* What the views of one grid's answer share. */
#ifndef BACKTRACK_CLI_WORDPATH_REPORT_H
#define BACKTRACK_CLI_WORDPATH_REPORT_H

#include "backtrack/wordpath.h"
#include "cli/session.h"

typedef struct word_report {
    const session *run;
    const bt_wordpath *puzzle;
    bt_wordpath_summary summary; /* the solver's, once the search has ended */

    /* Of the solutions that report_tally has seen. */
    const char *last_word;
    uint64_t words, score;
} word_report;

/* Notes a solution. They come in order. */
void report_tally(word_report *report, const bt_word_path *path);

/* Whether the search proved that WORD argument `index` has no path. */
bool report_is_missing(const word_report *report, const bt_result *result, size_t index);

static inline bt_bytes word_text(const bt_word_path *path) {
    return (bt_bytes){.data = path->word, .size = path->word_size};
}

static inline bt_bytes cell_text(const bt_grid *grid, size_t cell) {
    const size_t start = grid->starts ? grid->starts[cell] : cell;
    const size_t end = grid->starts ? grid->starts[cell + 1] : cell + 1;
    return (bt_bytes){.data = grid->text + start, .size = end - start};
}

/* The same as people should see it: Boggle's "q" is "qu". */
bt_bytes cell_face(const bt_wordpath *puzzle, size_t cell);

/* "ROW,COL" */
void put_position(bt_buffer *out, const bt_grid *grid, uint32_t cell);

/* The word, and its score if it has one. It is not escaped. */
void put_path_title(bt_buffer *out, const bt_wordpath *puzzle, const bt_word_path *path);

/* A solution as one line of `plain`, `json` or `csv`. */
void put_path_line(bt_buffer *out, const bt_wordpath *puzzle, const bt_word_path *path,
                   output_format format);

#endif
