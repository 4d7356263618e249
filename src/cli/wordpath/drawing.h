/* The grid for a terminal, with each cell of a path followed by its number:
 *
 *     A1 B2 C3 E
 *     S  F  C4 S
 *     A  D6 E5 E                                                                                 */
#ifndef BACKTRACK_CLI_WORDPATH_DRAWING_H
#define BACKTRACK_CLI_WORDPATH_DRAWING_H

#include "cli/terminal.h"
#include "cli/wordpath/report.h"

typedef struct grid_drawing {
    const bt_wordpath *puzzle;
    bool color;
    size_t rows, columns; /* that are drawn, from the top left */
    size_t face_width;    /* of the widest cell */
    bool has_digits;      /* so a colon parts a cell from its number */

    uint32_t *numbers; /* by row and column: the cell's place on the path, from 1, or 0 */
    size_t number_width;
    size_t length;
    text_style style, last_style; /* of the path, and of its last cell */
} grid_drawing;

/* For as much of the grid as lies within `most`, in cells. The caller closes it in any case. */
bool drawing_open(grid_drawing *drawing, const word_report *report, extent most);
void drawing_close(grid_drawing *drawing);

/* Whether all of the grid is drawn. */
bool drawing_is_whole(const grid_drawing *drawing);

/* Starts on a path, leaving room for numbers up to `longest`. */
void drawing_clear(grid_drawing *drawing, size_t longest);

/* Adds the path's next cell. */
void drawing_extend(grid_drawing *drawing, size_t cell);

/* The terminal columns that a row takes at most. */
size_t drawing_width(const grid_drawing *drawing);

/* Draws one row, without spaces or a line end after it. Returns the columns that it took. */
size_t put_drawn_row(bt_buffer *out, const grid_drawing *drawing, size_t row);

/* Draws every row. */
void put_drawing(bt_buffer *out, const grid_drawing *drawing);

#endif
