/* A word partly traced: the state that the searches for one path and for every path share. */
#ifndef BACKTRACK_WORDPATH_PATHS_TRAIL_H
#define BACKTRACK_WORDPATH_PATHS_TRAIL_H

#include "wordpath/paths/planes.h"

#define BT_NOT_DOOMED UINT32_MAX

typedef struct bt_trail {
    const bt_planes *planes;
    bt_letter_grid grid; /* a copy, to save a load at each step */
    const bt_letter *letters;
    uint32_t letter_count, spelt;

    uint32_t *places; /* the path so far */
    uint32_t length;
    size_t capacity;
    bool *used; /* by place */

    /* Cells that may start the word, once bt_trail_find_starts has run; and a set to work in. */
    uint64_t *starts, *spare;

    /* What the costly prunes have said of the path's beginnings, by their length. */
    uint32_t unjudged; /* shorter ones are not known to be hopeless */
    uint32_t doomed;   /* this one is hopeless */
} bt_trail;

/* Starts on a word, with an empty path. `trail` is {.planes = ...} at first. False means that
 * memory ran out. */
bool bt_trail_begin(bt_trail *trail, const bt_letter *letters, uint32_t letter_count);
void bt_trail_free(bt_trail *trail);

/* Narrows `starts` to the cells from which the first few letters can be walked. */
void bt_trail_find_starts(bt_trail *trail, bt_worker *worker);

/* How many letters the cell would add: 0 if it is used or does not fit. */
static inline uint32_t bt_trail_gain(const bt_trail *trail, uint32_t place) {
    const uint32_t gain =
        bt_cell_spells(&trail->grid, trail->grid.cells[place], trail->letters + trail->spelt,
                       trail->letter_count - trail->spelt);
    return gain && !trail->used[place] ? gain : 0;
}

static inline bool bt_trail_is_whole(const bt_trail *trail) {
    return trail->spelt == trail->letter_count;
}

static inline uint32_t bt_trail_head(const bt_trail *trail) {
    return trail->places[trail->length - 1];
}

/* Adds the cell, if it fits. */
static inline bool bt_trail_push(bt_trail *trail, uint32_t place) {
    const uint32_t gain = bt_trail_gain(trail, place);
    if (gain) {
        trail->spelt += gain;
        trail->places[trail->length++] = place;
        trail->used[place] = true;
    }
    return gain;
}

static inline uint32_t bt_letters_in_cell(const bt_letter_grid *grid, uint32_t place) {
    const bt_cell cell = grid->cells[place];
    return cell < BT_CELL_RUN ? 1 : grid->runs[cell - BT_CELL_RUN].length;
}

static inline void bt_trail_pop(bt_trail *trail) {
    if (trail->doomed == trail->length)
        trail->doomed = BT_NOT_DOOMED;
    if (trail->unjudged > trail->length)
        trail->unjudged = trail->length;
    const uint32_t place = trail->places[--trail->length];
    trail->used[place] = false;
    trail->spelt -= bt_letters_in_cell(&trail->grid, place);
}

/* Takes the first step, from number `first` on, that spells more of the word. */
static inline bt_choice bt_trail_step(bt_trail *trail, bt_choice first) {
    if (bt_trail_is_whole(trail))
        return BT_NO_CHOICE;
    const bt_letter_grid *grid = &trail->grid;
    const uint32_t head = bt_trail_head(trail);
    if (grid->moves == BT_MOVES_LINE && trail->length > 1) {
        const uint32_t ahead = 2 * head - trail->places[trail->length - 2];
        return first == 0 && bt_trail_push(trail, ahead) ? 0 : BT_NO_CHOICE;
    }
    for (bt_choice step = first; step < grid->step_count; step++)
        if (bt_trail_push(trail, head + grid->steps[step]))
            return step;
    return BT_NO_CHOICE;
}

#endif
