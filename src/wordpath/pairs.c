#include "wordpath/pairs.h"

#include <string.h>

/* A grid with more places than this has nearly every pair. */
enum { MOST_PLACES = 1 << 14 };

static uint32_t class_bit(bt_letter letter) {
    return UINT32_C(1) << letter % BT_PAIR_CLASSES;
}

/* The classes of the letters that a cell may start with, or end with. */
static uint32_t classes_of(const bt_letter_grid *grid, bt_cell cell, bool last) {
    if (cell < BT_CELL_RUN)
        return cell == BT_CELL_HOLE ? 0 : cell == BT_CELL_ANY ? UINT32_MAX : class_bit(cell);
    const bt_run_of_letters run = grid->runs[cell - BT_CELL_RUN];
    return class_bit(run.letters[last ? run.length - 1 : 0]);
}

bt_pairs bt_pairs_of(const bt_letter_grid *grid) {
    bt_pairs pairs = {0};
    if (!grid || grid->places > MOST_PLACES) {
        memset(&pairs, 0xff, sizeof pairs);
        return pairs;
    }
    for (uint32_t i = 0; i < grid->run_count; i++) {
        const bt_letter *letters = grid->runs[i].letters;
        for (uint32_t next = 1; next < grid->runs[i].length; next++)
            pairs.after[letters[next - 1] % BT_PAIR_CLASSES] |= class_bit(letters[next]);
    }
    for (uint32_t place = 0; place < grid->places; place++) {
        uint32_t ends = classes_of(grid, grid->cells[place], true);
        uint32_t around = 0;
        for (unsigned step = 0; ends && step < grid->step_count; step++)
            around |= classes_of(grid, grid->cells[place + grid->steps[step]], false);
        for (; ends; ends &= ends - 1)
            pairs.after[__builtin_ctz(ends)] |= around;
    }
    return pairs;
}
