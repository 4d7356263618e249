/* Sets up the search that completes a board: which one, and in what order it tries squares. */
#include "queens/complete/lines.h"
#include "queens/methods.h"
#include "search/phase.h"
#include "support/memory.h"
#include "support/random.h"

uint64_t bt_completion_fingerprint(const void *completion) {
    static const char kind[] = "queens completion";
    const bt_queens *board = ((const bt_completion *)completion)->board;
    const size_t words = bt_queens_row_words(board->size);
    uint64_t hash = bt_hash(BT_HASH_START, kind, sizeof kind - 1);
    for (uint32_t row = 0; row < board->size; row++) {
        const uint32_t column = board->given ? board->given[row] : BT_NO_QUEEN;
        hash = bt_hash(hash, &column, sizeof column);
        for (size_t i = 0; i < words; i++) {
            const uint64_t word = board->blocked ? board->blocked[row * words + i] : 0;
            hash = bt_hash(hash, &word, sizeof word);
        }
    }
    return hash;
}

/* Whether the given queens can stand as they are. */
static bt_queens_verdict check_given(const bt_queens *board) {
    if (!board->given)
        return BT_QUEENS_SAFE;
    for (uint32_t row = 0; row < board->size; row++)
        if (board->given[row] != BT_NO_QUEEN && bt_queens_is_blocked(board, row, board->given[row]))
            return BT_QUEENS_CLASH;
    uint32_t rows[2];
    return bt_queens_check(board->given, board->size, rows);
}

/* Trying every line from its first square crowds the queens into one corner, and a large board then
 * fails only near the end, again and again. So each line starts somewhere else: on an empty board
 * at the constructed solution, which is then found without a step back. */
static void spread_starts(const bt_queens *board, uint32_t *of_rows, uint32_t *of_columns) {
    const bool empty = bt_queens_is_empty(board);
    uint64_t seed = 0;
    for (uint32_t line = 0; line < board->size; line++) {
        if (empty) {
            of_rows[line] = bt_queens_construct(board->size, line);
            of_columns[of_rows[line]] = line;
        } else {
            of_rows[line] = (uint32_t)bt_random_below(&seed, board->size);
            of_columns[line] = (uint32_t)bt_random_below(&seed, board->size);
        }
    }
}

static const bt_problem *problem_for(const bt_queens *board, bt_queens_verdict given, bt_isa isa) {
    static const bt_problem no_solution = {.input_size = sizeof(bt_completion),
                                           .fingerprint = bt_completion_fingerprint};
    if (given == BT_QUEENS_CLASH)
        return &no_solution;
    if (board->size > BT_QUEENS_MAX_SMALL)
        return bt_large_board_problem();
    return BT_ISA_SELECT(isa, bt_small_board_problem)();
}

bt_status bt_queens_complete(const bt_queens *board, const bt_search *search, bt_result *result) {
    const bt_queens_verdict given = check_given(board);
    uint32_t *starts = bt_allocate(BT_SIDES * (size_t)board->size, sizeof *starts);
    if (!starts || given == BT_QUEENS_NO_MEMORY) {
        free(starts);
        return BT_REFUSE(result, BT_NO_MEMORY);
    }
    if (search->goal != BT_COUNT) /* which visits everything, and whose choices are saved */
        spread_starts(board, starts, starts + board->size);
    const bt_completion input = {.board = board, .start = {starts, starts + board->size}};
    bt_run(problem_for(board, given, bt_isa_available(search->isa)), &input, search, result);
    free(starts);
    return result->status;
}
