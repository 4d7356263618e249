#include "input/queens/board.h"

#include "input/queens/scan.h"
#include "support/error.h"
#include "support/memory.h"
#include "support/unicode.h"

#include <string.h>

typedef enum mark { MARK_UNKNOWN, MARK_SPACE, MARK_FREE, MARK_BLOCKED, MARK_QUEEN } mark;

static const uint8_t marks[UINT8_MAX + 1] = {
    [' '] = MARK_SPACE, ['\t'] = MARK_SPACE,  ['.'] = MARK_FREE,    ['*'] = MARK_FREE,
    ['-'] = MARK_FREE,  ['#'] = MARK_BLOCKED, ['x'] = MARK_BLOCKED, ['X'] = MARK_BLOCKED,
    ['q'] = MARK_QUEEN, ['Q'] = MARK_QUEEN,
};

bool board_make_empty(uint32_t size, queens_board *board, bt_error *error) {
    *board = (queens_board){.size = size, .given = bt_allocate(size, sizeof *board->given)};
    if (!board->given)
        return BT_ERROR(error, BT_NO_MEMORY);
    for (uint32_t row = 0; row < size; row++)
        board->given[row] = BT_NO_QUEEN;
    return true;
}

void board_free(queens_board *board) {
    free(board->given);
    free(board->blocked);
    *board = (queens_board){0};
}

static bool block(queens_board *board, square place) {
    const size_t words = bt_queens_row_words(board->size);
    if (!board->blocked)
        board->blocked = bt_allocate(board->size * words, sizeof *board->blocked);
    if (board->blocked)
        board->blocked[place.row * words + place.column / 64] |= UINT64_C(1) << place.column % 64;
    return board->blocked;
}

static bool place_queen(queens_board *board, square place) {
    uint32_t *column = &board->given[place.row];
    if (*column == BT_NO_QUEEN)
        *column = place.column;
    if (*column == place.column || board->crowded)
        return true;
    board->crowded = true;
    board->extra = place;
    return block(board, (square){.row = place.row, .column = *column});
}

bool board_add_queen(queens_board *board, const char *place, bt_error *error) {
    const char *at = place;
    uint32_t row = 0;
    uint32_t column = 0;
    if (!scan_number(&at, &row) || *at++ != ',' || !scan_number(&at, &column) || *at)
        return BT_ERROR(error, "--queen: \"%.40s\" is not ROW,COL, such as 1,4", place);
    if (row < 1 || row > board->size || column < 1 || column > board->size)
        return BT_ERROR(error, "--queen: %.40s is off the board; rows and columns run from 1 to %u",
                        place, board->size);
    return place_queen(board, (square){.row = row - 1, .column = column - 1}) ||
           BT_ERROR(error, BT_NO_MEMORY);
}

/* The length of a colour code, such as `pretty` writes, or of a no-break space; otherwise 0. */
static size_t decoration_size(const char *at) {
    if (at[0] == '\033' && at[1] == '[') {
        const size_t end = 2 + strspn(at + 2, "0123456789;");
        return at[end] == 'm' ? end + 1 : 0;
    }
    return at[0] == '\xc2' && at[1] == '\xa0' ? 2 : 0;
}

/* Counts the squares on a line, and records those that fall on the board in this row. */
static bool read_row(const text_file *file, const text_line *line, queens_board *board,
                     uint32_t row, size_t *width, bt_error *error) {
    const size_t on_board = row < board->size ? board->size : 0;
    const char *end = line->data + line->size;
    size_t column = 0;
    for (const char *at = line->data; at < end; at++) {
        const mark found = marks[(uint8_t)*at];
        if (found == MARK_UNKNOWN) {
            if (decoration_size(at) == 0)
                return BT_ERROR(error,
                                "%s:%zu: \"%.*s\" is not a square; use Q for a queen, # or x for a "
                                "blocked square and . for a free one",
                                file->name, line->number,
                                (int)bt_character_size(at, (size_t)(end - at)), at);
            at += decoration_size(at) - 1;
        } else if (found > MARK_FREE && column < on_board) {
            const square place = {.row = row, .column = (uint32_t)column};
            if (!(found == MARK_QUEEN ? place_queen(board, place) : block(board, place)))
                return BT_ERROR(error, BT_NO_MEMORY);
        }
        column += found >= MARK_FREE;
    }
    *width = column;
    return true;
}

/* The line that `pretty` prints under its boards, such as "1 solution; there may be more". */
static bool is_closing_line(const text_line *line) {
    static const char noun[] = "solution";
    const char *at = line->data;
    uint32_t count = 0;
    return scan_number(&at, &count) && strncmp(at, noun, sizeof noun - 1) == 0;
}

/* The first line with squares on it sets the size. */
static bool start_board(const text_file *file, queens_board *board, bt_error *error) {
    size_t width = 0;
    text_line line = {0};
    while (width == 0 && text_next_line(file, &line))
        if (!read_row(file, &line, board, 0, &width, error))
            return false;
    if (width == 0)
        return BT_ERROR(error, "%s: the board is empty; give a line of squares for each row",
                        file->name);
    if (width > BT_QUEENS_MAX_SEARCHED)
        return BT_ERROR(error, "%s:%zu: the row has %zu squares, but a board has at most %d a side",
                        file->name, line.number, width, BT_QUEENS_MAX_SEARCHED);
    return board_make_empty((uint32_t)width, board, error);
}

bool board_parse(const text_file *file, queens_board *board, bt_error *error) {
    *board = (queens_board){0};
    if (!start_board(file, board, error))
        return false;
    uint32_t rows = 0;
    for (text_line line = {0}; text_next_line(file, &line);) {
        size_t width = 0;
        if (!is_closing_line(&line) && !read_row(file, &line, board, rows, &width, error))
            return false;
        if (width == 0)
            continue;
        if (width != board->size)
            return BT_ERROR(error, "%s:%zu: row %u is %zu wide, but row 1 is %u; make them equal",
                            file->name, line.number, rows + 1, width, board->size);
        if (++rows > board->size)
            return BT_ERROR(error, "%s:%zu: row %u is one too many; give one square board",
                            file->name, line.number, rows);
    }
    if (rows < board->size)
        return BT_ERROR(error, "%s: the board is %u wide but %u high; give one square board",
                        file->name, board->size, rows);
    return true;
}
