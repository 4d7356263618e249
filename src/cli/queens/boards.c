#include "cli/queens/boards.h"

#include "cli/terminal.h"
#include "support/memory.h"
#include "support/text.h"

enum { GAP = 4 }; /* columns between two boards */

bool shelf_open(shelf *boards, const bt_queens *board, size_t width, bool color) {
    const size_t board_width = 2 * (size_t)board->size - 1;
    const size_t places = (width + GAP) / (board_width + GAP);
    *boards = (shelf){.board = board,
                      .color = color,
                      .places = places,
                      .columns = bt_allocate(places * board->size, sizeof *boards->columns)};
    return boards->columns;
}

void shelf_close(shelf *boards) {
    free(boards->columns);
}

static void put_square(bt_buffer *out, uint32_t column, char mark, bool color, text_style style) {
    if (column > 0)
        bt_put_char(out, ' ');
    put_style(out, color && style != STYLE_PLAIN, style);
    bt_put_char(out, mark);
    put_style(out, color && style != STYLE_PLAIN, STYLE_PLAIN);
}

static bool is_given(const bt_queens *board, uint32_t row, uint32_t column) {
    return board->given && board->given[row] == column;
}

static char empty_mark(const bt_queens *board, uint32_t row, uint32_t column) {
    return bt_queens_is_blocked(board, row, column) ? '#' : '.';
}

static void put_row(const shelf *boards, uint32_t row, uint32_t queen, bt_buffer *out) {
    const bt_queens *board = boards->board;
    const text_style style = is_given(board, row, queen) ? STYLE_BOLD : STYLE_ACCENT;
    for (uint32_t column = 0; column < board->size; column++) {
        if (column == queen)
            put_square(out, column, 'Q', boards->color, style);
        else
            put_square(out, column, empty_mark(board, row, column), false, STYLE_PLAIN);
    }
}

void shelf_empty(shelf *boards, bt_buffer *out) {
    const uint32_t size = boards->board->size;
    if (boards->count == 0)
        return;
    for (uint32_t row = 0; row < size; row++) {
        for (size_t i = 0; i < boards->count; i++) {
            bt_put_repeated(out, " ", i > 0 ? GAP : 0);
            put_row(boards, row, boards->columns[i * size + row], out);
        }
        bt_put_char(out, '\n');
    }
    bt_put_char(out, '\n');
    boards->count = 0;
}

void shelf_add(shelf *boards, const uint32_t *columns, bt_buffer *out) {
    const size_t size = boards->board->size;
    memcpy(boards->columns + boards->count * size, columns, size * sizeof *columns);
    if (++boards->count == boards->places)
        shelf_empty(boards, out);
}

/* By a queen of the path, or by one that is given further down. */
static bool is_attacked(const bt_queens *board, const bt_choice *path, size_t depth, uint32_t row,
                        uint32_t column) {
    for (size_t other = 0; other < board->size; other++) {
        const uint32_t given = board->given ? board->given[other] : BT_NO_QUEEN;
        const bt_choice queen = other < depth ? path[other] : given;
        if (queen != BT_NO_QUEEN &&
            (other == row || queen == column || queen + other == column + row ||
             queen + row == column + other))
            return true;
    }
    return false;
}

static text_style queen_style(bt_step step, bool is_latest) {
    if (step == BT_STEP_SOLUTION)
        return STYLE_GOOD;
    if (!is_latest)
        return STYLE_BOLD;
    return step == BT_STEP_CHOOSE ? STYLE_ACCENT : STYLE_BAD;
}

void put_search_frame(const bt_queens *board, bool color, bt_step step, const bt_choice *path,
                      size_t depth, bt_buffer *out) {
    for (uint32_t row = 0; row < board->size; row++) {
        const bool is_latest = row + 1 == depth;
        const text_style attack = step == BT_STEP_PRUNE && row == depth ? STYLE_BAD : STYLE_FAINT;
        for (uint32_t column = 0; column < board->size; column++) {
            const char mark = empty_mark(board, row, column);
            if (row < depth && path[row] == column)
                put_square(out, column, is_latest && step == BT_STEP_UNDO ? 'q' : 'Q', color,
                           queen_style(step, is_latest));
            else if (is_given(board, row, column))
                put_square(out, column, 'Q', color, STYLE_BOLD);
            else if (mark == '.' && row >= depth && is_attacked(board, path, depth, row, column))
                put_square(out, column, 'x', color, attack);
            else
                put_square(out, column, mark, color, STYLE_PLAIN);
        }
        bt_put_char(out, '\n');
    }
}
