#include "wordpath/paths/trail.h"

#include "support/integer.h"
#include "support/memory.h"

#include <string.h>

/* Each letter costs a pass over the grid. After this many, few false starts are left. */
enum { LETTERS_WALKED = 5 };

static uint64_t most_letters(const bt_planes *planes) {
    const bt_letter_grid *grid = planes->grid;
    return grid->moves == BT_MOVES_LINE
               ? (uint64_t)BT_MAX(grid->rows, grid->columns) + planes->surplus
               : grid->letter_total;
}

bool bt_trail_begin(bt_trail *trail, const bt_letter *letters, uint32_t letter_count) {
    const bt_planes *planes = trail->planes;
    trail->grid = *planes->grid;
    trail->letters = letters;
    trail->letter_count = letter_count;
    trail->unjudged = 0;
    trail->doomed = letter_count > most_letters(planes) ? 0 : BT_NOT_DOOMED;
    if (!trail->used)
        trail->used = bt_allocate(trail->grid.places, sizeof *trail->used);
    if (!trail->starts)
        trail->starts = bt_sets_allocate(planes, 1);
    if (!trail->spare)
        trail->spare = bt_sets_allocate(planes, 1);
    return trail->used && trail->starts && trail->spare &&
           BT_RESERVE(trail->places, trail->capacity, letter_count);
}

void bt_trail_free(bt_trail *trail) {
    free(trail->places);
    free(trail->used);
    bt_sets_free(trail->planes, trail->starts);
    bt_sets_free(trail->planes, trail->spare);
}

void bt_trail_find_starts(bt_trail *trail, bt_worker *worker) {
    const bt_planes *planes = trail->planes;
    uint32_t position = BT_MIN(trail->letter_count, LETTERS_WALKED) - 1;
    const uint64_t *later = bt_plane(planes, trail->letters[position]);
    if (position == 0)
        memcpy(trail->starts, later, planes->size * sizeof *later);
    while (position-- > 0) {
        uint64_t *here = position % 2 ? trail->spare : trail->starts;
        bt_spread(planes, here, later, bt_plane(planes, trail->letters[position]));
        later = here;
        (void)bt_continue(worker, planes->size / 4); /* a few passes are soon over */
    }
}
