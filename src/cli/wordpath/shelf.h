/* Drawn paths, set side by side for as long as they fit the terminal. */
#ifndef BACKTRACK_CLI_WORDPATH_SHELF_H
#define BACKTRACK_CLI_WORDPATH_SHELF_H

#include "cli/wordpath/drawing.h"

enum { TALLEST_DRAWN = 100 }; /* rows: a taller grid scrolls its own title away */

typedef struct shelf_line {
    bt_buffer text;
    size_t width;
} shelf_line;

typedef struct path_shelf {
    grid_drawing drawing;
    size_t room;                         /* the terminal's columns */
    size_t used;                         /* by the panels that wait, with the gap after each */
    shelf_line lines[1 + TALLEST_DRAWN]; /* the titles, and then the rows */
    bt_buffer title;
    bool after_plain_line;
} path_shelf;

/* The caller closes `shelf` in any case. */
bool path_shelf_open(path_shelf *shelf, const word_report *report);
void path_shelf_close(path_shelf *shelf);

/* Draws a path under its word, or prints its plain line if it would not fit. */
void path_shelf_add(path_shelf *shelf, const bt_word_path *path, bt_buffer *out);

/* Prints what waits. All that the shelf has printed then ends in a blank line. */
void path_shelf_empty(path_shelf *shelf, bt_buffer *out);

#endif
