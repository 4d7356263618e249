/* The textbook search, for --trace and --animate. A path is a word's number, and then cells. */
#ifndef BACKTRACK_CLI_WORDPATH_STEPS_H
#define BACKTRACK_CLI_WORDPATH_STEPS_H

#include "cli/wordpath/drawing.h"

typedef struct step_view {
    const bt_wordpath *puzzle;
    grid_drawing drawing;
    bt_choice word_number; /* of the word that was last looked up */
    bt_bytes word;
} step_view;

/* The caller closes `steps` in any case. */
bool steps_open(step_view *steps, const word_report *report, bt_error *error);
void steps_close(step_view *steps);

view steps_view(step_view *steps);

#endif
