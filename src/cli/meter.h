/* The progress line on standard error. */
#ifndef BACKTRACK_CLI_METER_H
#define BACKTRACK_CLI_METER_H

#include "cli/view.h"

typedef struct meter {
    bool redraws;       /* on a terminal it is one line, redrawn; elsewhere a line a second */
    bool shares_screen; /* results may end up on that terminal too */
    bool showing;
    double quiet_until;
} meter;

/* Whether to show progress, given the word of --progress. */
bool meter_open(meter *line, unsigned when, bool quiet);

void meter_show(meter *line, const bt_progress *progress, const view *looks);

/* Results are about to be written: keeps the line out of their way for a while. */
void meter_make_way(meter *line);

void meter_clear(meter *line);

#endif
