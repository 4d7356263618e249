/* The textbook word search, which --trace and --animate show. Choose a word, then any cell, then an
 * unused neighbour of the last cell, and so on; prune as soon as a cell is not the next letter. */
#include "wordpath/paths/models.h"

#include "support/integer.h"
#include "support/memory.h"

typedef struct tracing {
    const bt_paths *paths;
    bt_word *word; /* NULL at the root */
    uint32_t length;
    uint32_t *places; /* the path */
    uint32_t *spelt;  /* spelt[i] is how many letters its first i cells spell */
    bool *used;       /* by place */
    void *record;
} tracing;

static bool is_solution(void *state) {
    const tracing *path = state;
    if (!path->word || path->spelt[path->length] < path->word->length)
        return false;
    path->word->found = true;
    return true;
}

/* Steps onto a cell, unless it is a hole, is used, or bends a straight line. */
static bool step_onto(tracing *path, uint32_t place) {
    const bt_letter_grid *grid = path->paths->grid;
    const uint32_t *end = path->places + path->length;
    if (grid->cells[place] == BT_CELL_HOLE || path->used[place])
        return false;
    if (grid->moves == BT_MOVES_LINE && path->length > 1 && place - end[-1] != end[-1] - end[-2])
        return false;
    const uint32_t spelt = path->spelt[path->length];
    path->used[place] = true;
    path->places[path->length++] = place;
    path->spelt[path->length] =
        spelt + bt_cell_spells(grid, grid->cells[place], path->word->letters + spelt,
                               path->word->length - spelt);
    return true;
}

/* The first choice is a word's number, and each later one a cell's. */
static bt_choice choose(void *state, bt_choice first) {
    tracing *path = state;
    const bt_letter_grid *grid = path->paths->grid;
    if (!path->word) {
        path->word = bt_word_from(path->paths, first);
        return path->word ? path->word->number : BT_NO_CHOICE;
    }
    if (is_solution(path) || (path->word->found && !path->paths->puzzle->every_path))
        return BT_NO_CHOICE;
    if (path->length == 0) {
        for (bt_choice cell = first; cell < (bt_choice)grid->rows * grid->columns; cell++)
            if (step_onto(path, bt_cell_place(grid, (uint32_t)cell)))
                return cell;
        return BT_NO_CHOICE;
    }
    for (unsigned step = 0; step < grid->step_count; step++) {
        const uint32_t place = path->places[path->length - 1] + grid->steps[step];
        if (bt_cell_number(grid, place) >= first && step_onto(path, place))
            return bt_cell_number(grid, place);
    }
    return BT_NO_CHOICE;
}

static bool prune(void *state, int64_t best) {
    (void)best;
    const tracing *path = state;
    return path->length > 0 && path->spelt[path->length] == path->spelt[path->length - 1];
}

static void undo(void *state, bt_choice choice) {
    (void)choice;
    tracing *path = state;
    if (path->length > 0)
        path->used[path->places[--path->length]] = false;
    else
        path->word = NULL;
}

static bt_bytes describe(void *state) {
    const tracing *path = state;
    return bt_record_path(path->paths, path->word, path->places, path->length, path->record);
}

static void destroy(void *state) {
    tracing *path = state;
    free(path->places);
    free(path->spelt);
    free(path->used);
    free(path->record);
    free(path);
}

static void *create(const void *input, bt_worker *worker) {
    (void)worker;
    const bt_paths *paths = input;
    bt_word longest = {0};
    for (size_t i = 0; i < paths->word_count; i++)
        longest.length = BT_MAX(longest.length, paths->words[i].length);
    tracing *path = bt_allocate(1, sizeof *path);
    if (!path)
        return NULL;
    *path = (tracing){
        .paths = paths,
        .places = bt_allocate(longest.length, sizeof *path->places),
        .spelt = bt_allocate(longest.length + 1, sizeof *path->spelt),
        .used = bt_allocate(paths->grid->places, sizeof *path->used),
        .record = bt_allocate(bt_record_size(&longest), 1),
    };
    if (path->places && path->spelt && path->used && path->record)
        return path;
    destroy(path);
    return NULL;
}

const bt_problem bt_textbook_paths = {
    .choose = choose,
    .prune = prune,
    .undo = undo,
    .is_solution = is_solution,
    .describe = describe,
    .create = create,
    .destroy = destroy,
};
