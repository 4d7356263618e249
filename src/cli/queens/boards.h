/* Boards drawn for a terminal, in the marks that --board reads. */
#ifndef BACKTRACK_CLI_QUEENS_BOARDS_H
#define BACKTRACK_CLI_QUEENS_BOARDS_H

#include "backtrack/queens.h"

/* Solutions wait here until there are enough to stand side by side. */
typedef struct shelf {
    const bt_queens *board;
    bool color;
    size_t places; /* 0 if even one board is too wide */
    size_t count;
    uint32_t *columns;
} shelf;

/* False if memory runs out. */
bool shelf_open(shelf *boards, const bt_queens *board, size_t width, bool color);
void shelf_add(shelf *boards, const uint32_t *columns, bt_buffer *out);

/* Draws the boards that are waiting, with a blank line under them. */
void shelf_empty(shelf *boards, bt_buffer *out);
void shelf_close(shelf *boards);

/* A node of the textbook search: its queens, and the squares below that they attack. */
void put_search_frame(const bt_queens *board, bool color, bt_step step, const bt_choice *path,
                      size_t depth, bt_buffer *out);

#endif
