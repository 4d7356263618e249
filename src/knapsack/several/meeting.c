/* Meeting in the middle: lists a selection's dear flips, and looks its cheap ones up in the grid.
 *
 * Flips are made from the last to the first, while the budget lasts. At each set the grid is asked
 * for every completion that it covers, and only the flips beyond those are tried one by one.
 *
 * The root chooses a step. In the last turn a step chooses its next flip too, so that threads have
 * enough to share: choice 0 for none, and j + 1 for flip j. The kernel does the rest. */
#include "knapsack/several/methods.h"

#include "knapsack/several/grid.h"
#include "support/memory.h"

#include <string.h>

static const uint64_t TOP_OF_EACH_BYTE = UINT64_C(0x8080808080808080);

/* In units of work. */
enum { CELL_WORK = 1, ENTRY_WORK = 1, CHECK_WORK = 16, WORK_BETWEEN_POLLS = 1024 };

/* Cells are looked up in batches, so that their cache misses overlap. */
enum { BATCH = 64 };

/* The flips made so far. */
typedef struct made {
    bt_point room;
    int64_t cost;
    uint32_t count, last;
} made;

/* A cell to look in, with the set's room as seen from there, and its cost added to the height. */
typedef struct lookup {
    bt_spot corner;
    uint32_t count, last;
    uint32_t entry;
} lookup;

typedef struct meeter {
    const bt_turn *turn;
    const bt_flip_grid *grid;
    bt_worker *worker;
    bt_choice path[2];
    size_t depth;

    int64_t best, budget; /* the budget is negative once the kernel is to return */
    bool found, first_only, stopped;
    uint64_t work;

    lookup batch[BATCH];
    size_t batch_size;
    uint32_t *set; /* the lookup's flips: each has its last one, and they come in search order */

    int64_t *room;
    bt_buffer trial, moves, picks;
} meeter;

static void raise_best(meeter *search, int64_t best) {
    search->best = best;
    search->budget = -1;
    if (best < search->turn->standing->bound && !search->stopped)
        search->budget = bt_grid_budget(search->grid, best, search->path[0]);
}

static void poll(meeter *search) {
    const bt_turn *turn = search->turn;
    search->stopped |= !bt_continue(search->worker, search->work);
    search->stopped |= !bt_turn_spend(turn, search->work);
    search->work = 0;
    if (search->stopped)
        search->budget = -1;
    else if (!search->first_only && bt_turn_best(turn, search->worker->best) > search->best) {
        search->found = false; /* another thread has done better */
        raise_best(search, bt_turn_best(turn, search->worker->best));
    }
}

/* ---- Checking a selection exactly ---- */

/* A good's flips may add up to more than its range. False if they do, so far. Those of one
 * direction only ever go further, and a selection that has both directions is also found without.
 */
static bool add_flip(meeter *search, size_t index) {
    const bt_flips *flips = search->turn->flips;
    const bt_flip *flip = &flips->list[index];
    const bt_variable *variable = bt_flip_variable(flips, flip);
    const bt_move *moves = (const void *)search->trial.data;
    bt_int128 total = flip->amount;
    for (size_t i = 0; i < search->trial.size / sizeof *moves; i++)
        total += moves[i].good == variable->id ? moves[i].amount : 0;
    if (total < variable->low || total > variable->high)
        return false;
    bt_add_move(&search->trial, variable->id, flip->amount);
    bt_model_take(&flips->root->model, variable->id, flip->amount, search->room);
    return !search->trial.failed || bt_out_of_memory(search->worker);
}

static void check(meeter *search, const lookup *cell, size_t entry) {
    const bt_root *root = search->turn->flips->root;
    const bt_grid_entry *entries = search->grid->entries;
    search->work += CHECK_WORK;
    search->trial.size = 0;
    memcpy(search->room, root->node.room, root->model.row_count * sizeof *search->room);
    for (; entry != BT_EMPTY_SET; entry = entries[entry].parent)
        if (entries[entry].flip >= cell->last || !add_flip(search, entries[entry].flip))
            return;
    for (size_t i = 0; i < cell->count; i++)
        if (!add_flip(search, search->set[i]))
            return;
    const int64_t value = bt_model_value(&root->model, search->room);
    if (value <= search->best || !bt_root_fits(root, search->room))
        return;
    BT_SWAP(search->moves, search->trial);
    search->found = true;
    raise_best(search, value);
    if (search->first_only)
        search->budget = -1;
}

/* ---- Searching ---- */

static void search_bucket(meeter *search, const lookup *cell) {
    const bt_grid_entry *entries = search->grid->entries;
    const uint16_t tag = bt_grid_tag(cell->corner.hash);
    const uint64_t ceiling = cell->corner.offsets | TOP_OF_EACH_BYTE;
    for (size_t i = cell->entry; i && search->budget >= 0; i = entries[i].next) {
        const bool under = ((ceiling - entries[i].offsets) & TOP_OF_EACH_BYTE) == TOP_OF_EACH_BYTE;
        const bool near = cell->corner.height - entries[i].merit <= search->budget;
        if (under & near & (entries[i].tag == tag))
            check(search, cell, i);
        search->work += ENTRY_WORK;
        if (search->work >= WORK_BETWEEN_POLLS)
            poll(search);
    }
}

static void search_batch(meeter *search) {
    const bt_flip_grid *grid = search->grid;
    const lookup *end = search->batch + search->batch_size;
    for (lookup *cell = search->batch; cell < end; cell++) {
        cell->entry = *bt_grid_bucket(grid, cell->corner.hash);
        __builtin_prefetch(&grid->entries[cell->entry]);
    }
    for (const lookup *cell = search->batch; cell < end; cell++) {
        search->set[cell->count - 1] = cell->last;
        search_bucket(search, cell);
    }
    search->work += CELL_WORK * search->batch_size;
    search->batch_size = 0;
    poll(search);
}

/* Asks for a cell, and those under it along `first_axis` and later ones that `spare` can reach. */
static void ask_cells(meeter *search, const made *set, bt_spot corner, size_t first_axis,
                      int64_t spare) {
    const bt_flip_grid *grid = search->grid;
    __builtin_prefetch(bt_grid_bucket(grid, corner.hash));
    search->batch[search->batch_size++] =
        (lookup){.corner = corner, .count = set->count, .last = set->last};
    if (search->batch_size == BATCH)
        search_batch(search);
    for (size_t axis = first_axis; axis < grid->axis_count; axis++) {
        bt_spot lower = corner;
        lower.offsets |= UINT64_C(0x7f) << 8 * axis;
        for (int64_t gap = (int64_t)(set->room.at[axis] % BT_CELL) + 1; gap <= spare;
             gap += BT_CELL) {
            lower.hash -= BT_CELL * grid->strides[axis];
            lower.height += BT_CELL;
            ask_cells(search, set, lower, axis + 1, spare - gap);
        }
    }
}

static made make_flip(const bt_flip_grid *grid, const made *before, size_t flip) {
    made set = {.cost = before->cost + grid->costs[flip],
                .count = before->count + 1,
                .last = (uint32_t)flip};
    for (size_t axis = 0; axis < BT_MOST_AXES; axis++)
        set.room.at[axis] = before->room.at[axis] - grid->loads[flip].at[axis];
    return set;
}

static void ask_grid(meeter *search, const made *set) {
    bt_spot corner = bt_grid_locate(search->grid, &set->room);
    corner.height += set->cost;
    ask_cells(search, set, corner, 0, search->budget - set->cost);
}

/* Tries every way to complete the set from the flips before its last. */
static void complete(meeter *search, const made *set) {
    const bt_flip_grid *grid = search->grid;
    const int64_t spare = search->budget - set->cost;
    if (spare < 0)
        return;
    ask_grid(search, set);
    for (size_t flip = bt_grid_covered(grid, spare);
         flip < set->last && set->cost + grid->costs[flip] <= search->budget; flip++) {
        const made next = make_flip(grid, set, flip);
        complete(search, &next);
    }
}

/* The cheap flips may all be of much the same size, and the one that a good selection needs may be
 * far down the list. So a scout first tries each later flip with what the grid has. */
static void look_ahead(meeter *search) {
    const bt_flip_grid *grid = search->grid;
    const made home = {.room = grid->home};
    for (size_t flip = search->path[0] + 1;
         flip < grid->flips->count && grid->costs[flip] <= search->budget; flip++) {
        const made set = make_flip(grid, &home, flip);
        ask_grid(search, &set);
    }
    search_batch(search);
}

static void search_path(meeter *search, int64_t best, bool first_only) {
    const bt_flip_grid *grid = search->grid;
    const made step = make_flip(grid, &(made){.room = grid->home}, search->path[0]);
    search->first_only = first_only;
    raise_best(search, best);
    if (search->turn->scouting && step.last == search->turn->standing->step)
        look_ahead(search);
    search->set[0] = step.last;
    if (search->depth == 1) {
        complete(search, &step);
    } else if (search->path[1] == 0) {
        check(search, &(lookup){.count = 1}, BT_EMPTY_SET);
    } else {
        const made pair = make_flip(grid, &step, search->path[1] - 1);
        complete(search, &pair);
    }
    search_batch(search);
}

/* Which of several equals turns up first depends on the budget, and so on the other threads. So the
 * last turn looks again for the first of the value that it found, with that budget alone. */
static void kernel(void *state, bt_worker *worker) {
    meeter *search = state;
    const bt_turn *turn = search->turn;
    if (search->depth < (turn->scouting ? 1 : 2))
        return;
    search->found = false;
    search_path(search, bt_turn_best(turn, worker->best), false);
    const int64_t value = search->best;
    if (search->found && !turn->scouting)
        search_path(search, value - 1, true);
    if (search->found)
        bt_offer(worker, value * turn->flips->root->model.value_divisor,
                 bt_turn_describe(turn, &search->moves, &search->picks, worker));
    if (search->stopped && turn->scouting)
        turn->scouting->dropped = true;
}

/* ---- The top of the tree ---- */

static bool pair_is_affordable(const meeter *search, bt_choice second, int64_t best) {
    const bt_flips *flips = search->turn->flips;
    return second == 0 || flips->list[second - 1].cost <=
                              bt_flips_budget(flips, best) - flips->list[search->path[0]].cost;
}

static bt_choice choose(void *state, bt_choice first) {
    meeter *search = state;
    const bt_turn *turn = search->turn;
    bt_choice choice = BT_NO_CHOICE;
    if (search->depth == 0)
        choice = bt_turn_step(turn, first, search->worker);
    else if (search->depth == 1 && !turn->scouting && first <= search->path[0] &&
             pair_is_affordable(search, first, turn->standing->best))
        choice = first;
    if (choice != BT_NO_CHOICE)
        search->path[search->depth++] = choice;
    return choice;
}

static void undo(void *state, bt_choice choice) {
    (void)choice;
    ((meeter *)state)->depth--;
}

static bool prune(void *state, int64_t best) {
    const meeter *search = state;
    return search->depth > 0 && bt_turn_rules_out(search->turn, search->path[0], best);
}

static void destroy(void *state) {
    meeter *search = state;
    free(search->set);
    free(search->room);
    bt_buffer_free(&search->trial);
    bt_buffer_free(&search->moves);
    bt_buffer_free(&search->picks);
    free(search);
}

static void *create(const void *input, bt_worker *worker) {
    const bt_turn *turn = input;
    meeter *search = bt_turn_begin(turn, worker) ? bt_allocate(1, sizeof *search) : NULL;
    if (!search)
        return NULL;
    *search = (meeter){
        .turn = turn,
        .grid = turn->grid,
        .worker = worker,
        .set = bt_allocate(turn->flips->count, sizeof *search->set),
        .room = bt_allocate(turn->flips->root->model.row_count, sizeof *search->room),
    };
    if (search->set && search->room)
        return search;
    destroy(search);
    return NULL;
}

const bt_problem bt_meeting = {
    .choose = choose,
    .prune = prune,
    .undo = undo,
    .kernel = kernel,
    .create = create,
    .destroy = destroy,
    .fingerprint = bt_turn_fingerprint,
    .tree_version = BT_TURN_TREE_VERSION,
};
