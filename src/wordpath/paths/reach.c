/* For each remaining letter, the cells where it could stand if cells could be reused.
 *
 * A pass forwards keeps the cells that follow one of the letter before, and a pass backwards those
 * that lead to one of the letter after. A letter that is left with one cell owns it, so the others
 * lose it, and the passes run again. Every real path survives all this: so if some letter has no
 * cell, there is none. */
#include "wordpath/paths/judge.h"

#include "support/integer.h"

#include <string.h>

enum {
    MOST_BYTES = 32 << 20, /* with a larger table, a pass takes longer than it is likely to save */
    MOST_ROUNDS = 4,       /* later ones seldom find more */
};

size_t bt_reach_memory(const bt_letter_grid *grid, uint32_t letter_count) {
    const size_t bytes = ((size_t)letter_count + 2) * (grid->places + grid->stride + 192) / 8;
    return bytes <= MOST_BYTES ? bytes : SIZE_MAX;
}

static uint64_t *cells_of(const bt_judge *judge, uint32_t position) {
    return judge->reach + position * judge->planes->pitch;
}

/* Narrows the cells of one letter to those next to `neighbours`. */
static bool narrow(bt_judge *judge, uint32_t position, const uint64_t *neighbours) {
    uint64_t *cells = cells_of(judge, position);
    return bt_spread(judge->planes, cells, neighbours, cells) &&
           bt_judge_charge(judge, judge->planes->size / 4 + 1);
}

static bool pass_both_ways(bt_judge *judge, uint32_t letter_count) {
    for (uint32_t position = 1; position < letter_count; position++)
        if (!narrow(judge, position, cells_of(judge, position - 1)))
            return false;
    for (uint32_t position = letter_count - 1; position > 0; position--)
        if (!narrow(judge, position - 1, cells_of(judge, position)))
            return false;
    return true;
}

/* The only member of a set, or BT_NO_PLACE. */
static uint32_t only_cell(const bt_planes *planes, const uint64_t *cells) {
    const uint32_t places = planes->grid->places;
    const uint32_t first = bt_set_next(cells, 0, places);
    return first != BT_NO_PLACE && bt_set_next(cells, first + 1, places) == BT_NO_PLACE
               ? first
               : BT_NO_PLACE;
}

/* Gives each cell that is some letter's only one to that letter. Says whether another lost it. */
static bool settle_owners(bt_judge *judge, uint32_t letter_count) {
    const bt_planes *planes = judge->planes;
    uint64_t *owned = judge->sets + planes->pitch;
    bool any_owned = false;
    bool lost = false;
    memset(owned, 0, planes->size * sizeof *owned);
    for (uint32_t position = 0; position < letter_count; position++) {
        const uint32_t place = only_cell(planes, cells_of(judge, position));
        if (place == BT_NO_PLACE || bt_set_has(planes->runs, place))
            continue;
        if (bt_set_has(owned, place)) {
            bt_set_remove(cells_of(judge, position), place);
            return true;
        }
        bt_set_add(owned, place);
        any_owned = true;
    }
    for (uint32_t position = 0; position < letter_count && any_owned; position++) {
        uint64_t *cells = cells_of(judge, position);
        if (only_cell(planes, cells) != BT_NO_PLACE)
            continue;
        for (size_t i = 0; i < planes->size; i++) {
            lost |= (cells[i] & owned[i]) != 0;
            cells[i] &= ~owned[i];
        }
    }
    return lost;
}

bool bt_reach_allows(bt_judge *judge, bt_remainder *rest) {
    const bt_planes *planes = judge->planes;
    const uint32_t letter_count = rest->letter_count;
    if (bt_reach_memory(planes->grid, letter_count) > judge->memory)
        return true;
    if (judge->reach_count < letter_count) {
        bt_sets_free(planes, judge->reach);
        judge->reach = bt_judge_need(judge, bt_sets_allocate(planes, letter_count));
        judge->reach_count = judge->reach ? letter_count : 0;
        if (!judge->reach)
            return false;
    }
    for (uint32_t position = 0; position < letter_count; position++) {
        const uint64_t *plane = bt_plane(planes, rest->letters[position]);
        uint64_t *cells = cells_of(judge, position);
        for (size_t i = 0, size = planes->size; i < size; i++)
            cells[i] = plane[i] & rest->region[i];
    }
    if (rest->head != BT_NO_PLACE) {
        uint64_t *head = judge->sets + planes->pitch;
        memset(head, 0, planes->size * sizeof *head);
        bt_set_add(head, rest->head);
        if (!narrow(judge, 0, head))
            return false;
    }
    int round = 0;
    do {
        if (!pass_both_ways(judge, letter_count))
            return false;
    } while (++round < MOST_ROUNDS && settle_owners(judge, letter_count));

    memset(rest->region, 0, planes->size * sizeof *rest->region);
    for (uint32_t position = 0; position < letter_count; position++) {
        const uint64_t *cells = cells_of(judge, position);
        for (size_t i = 0, size = planes->size; i < size; i++)
            rest->region[i] |= cells[i];
    }
    rest->ends = cells_of(judge, letter_count - 1);
    return true;
}
