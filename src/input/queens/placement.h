/* Placements in the plain format: on a line, the column of each row's queen. */
#ifndef BACKTRACK_INPUT_QUEENS_PLACEMENT_H
#define BACKTRACK_INPUT_QUEENS_PLACEMENT_H

#include "input/text.h"

/* Starts as {0}, may be read into many times, and ends with free(columns). */
typedef struct placement {
    uint32_t *columns; /* from 0; they may be off the board */
    uint32_t size;     /* 0 for a blank line */
    size_t capacity;
} placement;

bool placement_parse(const text_file *file, const text_line *line, placement *queens,
                     bt_error *error);

#endif
