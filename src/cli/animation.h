/* --animate: plays the steps of a search in the terminal, under the viewer's keys. */
#ifndef BACKTRACK_CLI_ANIMATION_H
#define BACKTRACK_CLI_ANIMATION_H

#include "cli/view.h"

#include <termios.h>

typedef struct animation {
    const view *view;
    double deadline;
    const volatile int *interrupt;
    int keyboard;
    struct termios modes; /* as they were before */

    double steps_per_second;
    bool paused, quit;
    uint64_t steps, solutions;
    bt_buffer frame, label, screen;
} animation;

/* Takes over the terminal, or says that there is none. */
bool animation_open(animation *show, const view *looks, double deadline, bt_error *error);

/* Draws the step, and waits until it is time for the next. False if the viewer quits. */
bool animation_step(animation *show, bt_step step, const bt_choice *path, size_t depth);

/* Gives the terminal back, and leaves the last frame in `out`. Returns whether the viewer quit. */
bool animation_close(animation *show, bt_buffer *out);

#endif
