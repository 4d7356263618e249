/* A file of many grids, one a line. Only the lines are found here: each is read as a grid when the
 * search asks for it, on the thread that does. */
#ifndef BACKTRACK_INPUT_WORDPATH_BOARDS_H
#define BACKTRACK_INPUT_WORDPATH_BOARDS_H

#include "input/wordpath/grid.h"

typedef struct board_line {
    uint32_t start, size;
} board_line;

typedef struct board_file {
    text_file text;
    grid_request request;
    board_line *lines; /* those that are not blank */
    size_t count;
} board_file;

/* `boards` has its text and request set. The caller frees it in any case. */
bool boards_index(board_file *boards, bt_error *error);

/* What bt_wordpath_score takes. */
bt_boards boards_source(board_file *boards);

/* A board as it was written. */
static inline bt_bytes board_text(const board_file *boards, size_t index) {
    const board_line line = boards->lines[index];
    return (bt_bytes){.data = boards->text.data + line.start, .size = line.size};
}

void boards_free(board_file *boards);

#endif
