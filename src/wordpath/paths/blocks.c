/* A bound on the longest path in a region, from its tree of biconnected blocks.
 *
 *     a a # a a # a a        Blocks meet only at single cells, so a path that leaves a block can
 *     a a # a a # a a        never come back: it runs along one chain of the tree, and here misses
 *     a # # a # # a #        one of the three rooms. Inside a block it is credited with every cell,
 *     a a a a a a a a        or, with four moves, with as many as can alternate in colour.
 *
 * Hopcroft and Tarjan's depth-first search closes the blocks from the leaves up. It is also the
 * flood fill that finds which cells can still be reached. */
#include "wordpath/paths/judge.h"

#include "support/integer.h"
#include "support/memory.h"

#include <string.h>

enum { NO_END = INT32_MIN / 2 }; /* stays negative whatever is added to it */

typedef struct bt_block_cell {
    uint32_t height; /* on the stack of cells whose block is still open */
    uint32_t low;    /* the least height that its subtree has a step to */
    int32_t beyond;  /* the most cells that a path can go on for, in the blocks below this cell */
    uint8_t next_step, entered_by;
} block_cell;

typedef struct survey {
    const bt_remainder *rest;
    block_cell *cells; /* by place; valid for those that are `seen` */
    uint32_t *stack, height;
    uint64_t *seen;
    int32_t longest; /* of any path */
} survey;

size_t bt_blocks_memory(const bt_letter_grid *grid) {
    return grid->places * (sizeof(block_cell) + sizeof(uint32_t));
}

/* The most cells on a path through a block that has `count` of each colour, between these two. */
static int32_t span(const survey *map, const int32_t count[2], int from, int to) {
    if (map->rest->planes->grid->moves != BT_MOVES_4)
        return count[0] + count[1];
    return from != to ? 2 * BT_MIN(count[0], count[1])
                      : 2 * BT_MIN(count[from] - 1, count[!from]) + 1;
}

/* The block is `top` and the stack from `first` up. */
static void close_block(survey *map, uint32_t top, uint32_t first) {
    const uint64_t *dark = map->rest->planes->dark;
    const int top_colour = bt_set_has(dark, top);
    int32_t count[2] = {!top_colour, top_colour};
    int32_t best[2] = {NO_END, NO_END}; /* the greatest `beyond` on each colour */
    int32_t second[2] = {NO_END, NO_END};
    for (; map->height > first; map->height--) {
        const uint32_t place = map->stack[map->height - 1];
        const int colour = bt_set_has(dark, place);
        const int32_t beyond = map->cells[place].beyond;
        count[colour]++;
        second[colour] = BT_MAX(second[colour], BT_MIN(best[colour], beyond));
        best[colour] = BT_MAX(best[colour], beyond);
    }
    int32_t down = NO_END;
    for (int colour = 0; colour < 2; colour++) {
        if (best[colour] < 0)
            continue;
        down = BT_MAX(down, span(map, count, top_colour, colour) - 1 + best[colour]);
        const int32_t alike = best[colour] + span(map, count, colour, colour) + second[colour];
        const int32_t unlike = best[colour] + span(map, count, colour, !colour) + best[!colour];
        map->longest = BT_MAX(map->longest, BT_MAX(alike, unlike));
    }
    int32_t *beyond = &map->cells[top].beyond;
    map->longest = BT_MAX(map->longest, *beyond + 1 + down);
    *beyond = BT_MAX(*beyond, down);
}

static void enter(survey *map, uint32_t place, uint8_t step) {
    const bt_remainder *rest = map->rest;
    const bool may_end = rest->head == BT_NO_PLACE || bt_set_has(rest->ends, place);
    map->cells[place] = (block_cell){.height = map->height,
                                     .low = map->height,
                                     .beyond = may_end ? 0 : NO_END,
                                     .entered_by = step};
    map->stack[map->height++] = place;
    bt_set_add(map->seen, place);
}

/* Surveys all that `root` reaches. False if the search is stopping. */
static bool explore(survey *map, uint32_t root, bt_judge *judge) {
    const bt_letter_grid *grid = map->rest->planes->grid;
    map->height = 0;
    enter(map, root, 0);
    for (uint32_t place = root;;) {
        block_cell *cell = &map->cells[place];
        if (cell->next_step < grid->step_count) {
            const uint8_t step = cell->next_step++;
            const uint32_t next = place + grid->steps[step];
            if (bt_set_has(map->seen, next))
                cell->low = BT_MIN(cell->low, map->cells[next].height);
            else if (bt_set_has(map->rest->region, next))
                enter(map, place = next, step);
            continue;
        }
        if (!bt_judge_charge(judge, 2) || place == root)
            return !judge->stopped;
        place -= grid->steps[cell->entered_by];
        block_cell *parent = &map->cells[place];
        parent->low = BT_MIN(parent->low, cell->low);
        if (cell->low >= parent->height)
            close_block(map, place, cell->height);
    }
}

bool bt_blocks_allow(bt_judge *judge, bt_remainder *rest) {
    const bt_planes *planes = judge->planes;
    const uint32_t places = planes->grid->places;
    if (bt_blocks_memory(planes->grid) > judge->memory)
        return true;
    if (!judge->block_cells)
        judge->block_cells = bt_judge_need(judge, bt_allocate_table(places, sizeof(block_cell)));
    if (!judge->block_stack)
        judge->block_stack = bt_judge_need(judge, bt_allocate_table(places, sizeof(uint32_t)));
    if (judge->stopped)
        return false;
    survey map = {.rest = rest,
                  .cells = judge->block_cells,
                  .stack = judge->block_stack,
                  .seen = judge->sets + planes->pitch,
                  .longest = 1};
    memset(map.seen, 0, planes->size * sizeof *map.seen);
    const int64_t fewest_cells = (int64_t)rest->letter_count - planes->surplus;

    if (rest->head == BT_NO_PLACE) {
        for (uint32_t root = 0; (root = bt_set_next(rest->region, root, places)) != BT_NO_PLACE;
             root++)
            if (!bt_set_has(map.seen, root) && !explore(&map, root, judge))
                return false;
        return map.longest >= fewest_cells;
    }
    if (!explore(&map, rest->head, judge))
        return false;
    for (size_t i = 0; i < planes->size; i++)
        rest->region[i] &= map.seen[i];
    return map.cells[rest->head].beyond >= BT_MAX(fewest_cells, 1);
}
