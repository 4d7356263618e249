/* The two ways of writing a grid down. Each reads text without spaces round it, and sets `is_flat`
 * if that was a single line or list, whose items may yet turn out to be rows. */
#ifndef BACKTRACK_INPUT_WORDPATH_LAYOUTS_H
#define BACKTRACK_INPUT_WORDPATH_LAYOUTS_H

#include "input/wordpath/cells.h"

/* Rows between slashes or line ends. The byte after the text is no letter or digit. */
bool read_rows(grid_builder *grid, stretch text, bool *is_flat);

/* One row: its characters, or the items between its separators. */
bool read_row(grid_builder *grid, stretch row, bool items_are_rows);

/* Where the list starts, if the text is one, as in `board = [["A","B"],["C","D"]]`; else NULL. */
const char *find_list(stretch text);

/* A list, from its first bracket. */
bool read_list(grid_builder *grid, stretch text, bool *is_flat);

#endif
