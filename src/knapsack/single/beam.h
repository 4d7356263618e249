/* Finding selections where the envelopes say that they may be. */
#ifndef BACKTRACK_KNAPSACK_SINGLE_BEAM_H
#define BACKTRACK_KNAPSACK_SINGLE_BEAM_H

#include "knapsack/single/ladder.h"

/* Goes up the ladder with the `width` most promising states. */
void bt_single_beam(bt_solver *solver, const bt_ladder *ladder, size_t width);

#endif
