/* Lists the solutions of an empty board in lexicographic order. The engine fills the top rows, as
 * in the textbook model, and the kernel in batch_isa.c fills the rest. */
#include "queens/list/batch.h"
#include "queens/list/symmetry.h"
#include "queens/methods.h"
#include "support/memory.h"

typedef struct listing {
    const bt_queens *board;
    bt_batch_function *fill_rest;
    uint32_t row; /* the next to fill */
    bt_board_batch *batch;
} listing;

/* The kernel takes as many rows as hold a few thousand solutions: enough to fill its vectors, and
 * few enough to wait in memory for their turn. Two rows at least are left for shards to divide. */
static uint32_t top_rows(uint32_t size) {
    const uint32_t kernel_rows = 8 + size / 4;
    if (size > kernel_rows + 2)
        return size - kernel_rows;
    return size > 2 ? 2 : 0;
}

static void tabulate_bits(bt_board_batch *batch) {
    for (unsigned byte = 0; byte < 256; byte++)
        for (unsigned rest = byte; rest; rest &= rest - 1)
            batch->bits_of[byte][batch->bit_count[byte]++] = (uint16_t)__builtin_ctz(rest);
}

static void *create(const void *input, bt_worker *worker) {
    (void)worker;
    listing *list = bt_duplicate(input, 1, sizeof *list);
    if (!list)
        return NULL;
    const uint32_t size = list->board->size;
    list->batch =
        bt_allocate(1, sizeof(bt_board_batch) + (size - top_rows(size)) * sizeof(bt_tier));
    if (!list->batch) {
        free(list);
        return NULL;
    }
    list->batch->size = size;
    list->batch->first_row = top_rows(size);
    list->batch->unique = list->board->unique;
    tabulate_bits(list->batch);
    return list;
}

static void destroy(void *state) {
    listing *list = state;
    free(list->batch);
    free(list);
}

static uint32_t open_squares(const listing *list, uint32_t row) {
    const bt_board_batch *batch = list->batch;
    const uint32_t top = batch->unique && list->row > 0 ? batch->columns[0] : 0;
    return bt_queens_smallest_image_squares(batch->size, top, row); /* from a corner, any square */
}

static uint32_t safe_squares(const listing *list, uint32_t row) {
    uint64_t attacked = 0;
    for (uint32_t above = 0; above < list->row; above++)
        attacked |= bt_queens_attack(UINT64_C(1) << list->batch->columns[above], row - above);
    return open_squares(list, row) & ~(uint32_t)attacked;
}

/* A choice is the column of the next row's queen. */
static bt_choice choose(void *state, bt_choice first) {
    listing *list = state;
    if (list->row == list->batch->first_row || first >= list->batch->size)
        return BT_NO_CHOICE;
    const uint32_t untried = safe_squares(list, list->row) & UINT32_MAX << first;
    if (!untried)
        return BT_NO_CHOICE;
    return list->batch->columns[list->row++] = (uint32_t)__builtin_ctz(untried);
}

static void undo(void *state, bt_choice column) {
    listing *list = state;
    (void)column;
    list->row--;
}

/* The top queen of a smallest image is not in the right half, which leaves the last row nothing. */
static bool prune(void *state, int64_t best) {
    const listing *list = state;
    (void)best;
    return !safe_squares(list, list->row) || !safe_squares(list, list->batch->size - 1);
}

static void kernel(void *state, bt_worker *worker) {
    const listing *list = state;
    bt_board_batch *batch = list->batch;
    for (uint32_t row = list->row; row < batch->size; row++)
        batch->open[row] = open_squares(list, row);

    uint32_t used = 0;
    uint32_t leftward = 0;
    uint32_t rightward = 0;
    for (uint32_t row = 0; row < list->row; row++) {
        const uint32_t queen = 1U << batch->columns[row];
        used |= queen;
        leftward = (leftward | queen) >> 1;
        rightward = (rightward | queen) << 1;
    }
    bt_tier *start = batch->tiers;
    start->count = 1;
    start->unused[0] = (uint32_t)((UINT64_C(1) << batch->size) - 1) & ~used;
    start->leftward[0] = leftward;
    start->rightward[0] = rightward;
    start->safe[0] = safe_squares(list, list->row);
    list->fill_rest(batch, worker);
}

bt_status bt_queens_list(const bt_queens *board, const bt_search *search, bt_result *result) {
    static const bt_problem problem = {
        .choose = choose,
        .prune = prune,
        .undo = undo,
        .create = create,
        .destroy = destroy,
        .kernel = kernel,
    };
    const listing start = {
        .board = board,
        .fill_rest = BT_ISA_SELECT(bt_isa_available(search->isa), bt_batch_list),
    };
    return bt_run(&problem, &start, search, result);
}
