/* When to use the costly prunes, and the simplest of them, which counts letters.
 *
 * They do not run at every node. The cheap search runs until it has stalled, and only then are the
 * beginnings of its path judged, to find the wrong turn. So an easy word never pays for them, and a
 * hard one spends at most a fixed share of its time on fruitless cheap nodes. */
#include "wordpath/paths/judge.h"

#include "search/allocation.h"
#include "support/integer.h"
#include "support/memory.h"

#include <string.h>

bool bt_judge_out_of_memory(bt_judge *judge) {
    judge->stopped = true;
    return bt_out_of_memory(judge->worker);
}

void *bt_judge_need(bt_judge *judge, void *table) {
    if (!table)
        bt_judge_out_of_memory(judge);
    return table;
}

void bt_judge_free(bt_judge *judge) {
    bt_sets_free(judge->planes, judge->sets);
    bt_sets_free(judge->planes, judge->reach);
    free(judge->block_cells);
    free(judge->block_stack);
}

/* Counts the region's cells that are in `set` and not in `except`, by colour. */
static void count_cells(const bt_remainder *rest, const uint64_t *set, const uint64_t *except,
                        int64_t by_colour[2]) {
    const bt_planes *planes = rest->planes;
    by_colour[0] = by_colour[1] = 0;
    for (size_t i = 0; i < planes->size; i++) {
        const uint64_t cells = rest->region[i] & set[i] & ~except[i];
        if (cells) {
            by_colour[0] += __builtin_popcountll(cells & ~planes->dark[i]);
            by_colour[1] += __builtin_popcountll(cells & planes->dark[i]);
        }
    }
}

/* The region must hold enough of each letter. With four moves and no runs, a path changes colour at
 * each letter, so there must be enough on the right colour. */
static bool letters_suffice(bt_judge *judge, const bt_remainder *rest) {
    const bt_planes *planes = rest->planes;
    int64_t wanted[BT_MAX_PLANES][2] = {0}; /* at even and odd positions */
    for (uint32_t i = 0; i < rest->letter_count; i++)
        wanted[planes->plane_of[rest->letters[i]]][i % 2]++;

    int64_t lacking = 0;
    int64_t lacking_on[2][2] = {0}; /* by the first letter's colour, then by colour */
    for (unsigned plane = 0; plane < planes->count; plane++) {
        const int64_t *want = wanted[plane];
        if (want[0] + want[1] == 0 || !bt_judge_charge(judge, planes->size / 2 + 1))
            continue;
        int64_t held[2];
        count_cells(rest, planes->letters + plane * planes->pitch, planes->wildcards, held);
        lacking += BT_MAX(want[0] + want[1] - held[0] - held[1], 0);
        for (int first = 0; first < 2; first++)
            for (int colour = 0; colour < 2; colour++)
                lacking_on[first][colour] += BT_MAX(want[first ^ colour] - held[colour], 0);
    }
    int64_t wild[2];
    count_cells(rest, planes->wildcards, planes->runs, wild);
    if (planes->grid->moves != BT_MOVES_4 || planes->surplus > 0)
        return lacking <= wild[0] + wild[1] + planes->surplus;
    for (int first = 0; first < 2; first++)
        if ((rest->head == BT_NO_PLACE || bt_set_has(planes->dark, rest->head) != first) &&
            lacking_on[first][0] <= wild[0] && lacking_on[first][1] <= wild[1])
            return true;
    return false;
}

/* The unused cells that hold any of the remaining letters. */
static void find_region(bt_judge *judge, const bt_trail *trail, uint32_t length,
                        bt_remainder *rest) {
    const bt_planes *planes = rest->planes;
    uint64_t wanted = 0;
    for (uint32_t i = 0; i < rest->letter_count; i++)
        wanted |= UINT64_C(1) << planes->plane_of[rest->letters[i]];
    memset(rest->region, 0, planes->size * sizeof *rest->region);
    for (; wanted && bt_judge_charge(judge, planes->size / 8 + 1); wanted &= wanted - 1) {
        const uint64_t *plane = planes->letters + (size_t)__builtin_ctzll(wanted) * planes->pitch;
        for (size_t i = 0; i < planes->size; i++)
            rest->region[i] |= plane[i];
    }
    for (uint32_t i = 0; i < length; i++)
        bt_set_remove(rest->region, trail->places[i]);
    bt_judge_charge(judge, trail->letter_count / 2);
}

/* Judges the first `length` cells of the trail. */
static bool is_hopeless(bt_judge *judge, const bt_trail *trail, uint32_t length) {
    const bt_planes *planes = judge->planes;
    uint32_t spelt = length;
    for (uint32_t i = 0; i < length && planes->surplus > 0; i++)
        spelt += bt_letters_in_cell(planes->grid, trail->places[i]) - 1;
    if (spelt == trail->letter_count)
        return false;
    bt_remainder rest = {
        .planes = planes,
        .letters = trail->letters + spelt,
        .letter_count = trail->letter_count - spelt,
        .head = length > 0 ? trail->places[length - 1] : BT_NO_PLACE,
        .region = judge->sets,
        .ends = bt_plane(planes, trail->letters[trail->letter_count - 1]),
    };
    find_region(judge, trail, length, &rest);
    return !letters_suffice(judge, &rest) || !bt_reach_allows(judge, &rest) ||
           !bt_blocks_allow(judge, &rest) || !letters_suffice(judge, &rest);
}

uint64_t bt_judge_trail(bt_judge *judge, bt_trail *trail) {
    const uint64_t work_before = judge->work;
    judge->stopped = false;
    if (!judge->sets)
        judge->sets = bt_judge_need(judge, bt_sets_allocate(judge->planes, 2));

    /* Gallop down the path until a beginning is hopeless, then bisect. */
    uint32_t end = trail->length + 1;
    for (uint32_t leap = 1; trail->unjudged < end && !judge->stopped; leap *= 2) {
        const uint32_t open = end - trail->unjudged;
        const bool bisecting = trail->doomed != BT_NOT_DOOMED;
        const uint32_t length = trail->unjudged + (bisecting ? open / 2 : BT_MIN(leap, open) - 1);
        if (!is_hopeless(judge, trail, length))
            trail->unjudged = length + 1;
        else if (!judge->stopped)
            trail->doomed = end = length;
    }
    /* A judgement that found nothing earns the cheap search a longer turn. */
    const uint64_t work = judge->work - work_before;
    return trail->letter_count - trail->spelt + (trail->doomed == BT_NOT_DOOMED ? work : work / 8);
}
