/* Solutions as one SVG document. */
#ifndef BACKTRACK_CLI_QUEENS_PICTURE_H
#define BACKTRACK_CLI_QUEENS_PICTURE_H

#include "backtrack/queens.h"

/* With no solution, it draws the board as it was given. */
void put_queens_picture(const bt_queens *board, const bt_bytes *solutions, size_t count,
                        bt_buffer *out);

#endif
