#include "queens/model.h"

#include "harness/test.h"
#include "support/memory.h"

static bool is_barred(const bt_queens *board, size_t row, size_t column) {
    const size_t words = (board->size + 63) / 64;
    if (board->given && board->given[row] != BT_NO_QUEEN && board->given[row] != column)
        return true;
    return board->blocked && board->blocked[row * words + column / 64] & UINT64_C(1) << column % 64;
}

static bool is_attacked(const uint32_t *columns, uint32_t size, uint32_t row) {
    for (uint32_t other = 0; other < size; other++) {
        const long sideways = labs((long)columns[other] - (long)columns[row]);
        if (other != row && columns[other] != BT_NO_QUEEN &&
            (sideways == 0 || sideways == labs((long)other - (long)row)))
            return true;
    }
    return false;
}

static void extend(const bt_queens *board, uint32_t *columns, uint32_t row, collection *found) {
    if (row == board->size) {
        collection_add(found, (bt_bytes){.data = columns, .size = row * sizeof *columns});
        return;
    }
    const uint32_t given = columns[row];
    const uint32_t end = given == BT_NO_QUEEN ? board->size : given + 1;
    for (columns[row] = given == BT_NO_QUEEN ? 0 : given; columns[row] < end; columns[row]++)
        if (!is_barred(board, row, columns[row]) && !is_attacked(columns, board->size, row))
            extend(board, columns, row + 1, found);
    columns[row] = given;
}

collection model_solutions(const bt_queens *board) {
    uint32_t *columns = bt_allocate(board->size, sizeof *columns);
    require(columns);
    for (uint32_t row = 0; row < board->size; row++)
        columns[row] = board->given ? board->given[row] : BT_NO_QUEEN;
    collection found = {0};
    extend(board, columns, 0, &found);
    free(columns);
    return found;
}

bool model_accepts(const bt_queens *board, const uint32_t *columns) {
    const size_t size = board->size;
    bool *used = bt_allocate(5 * size, sizeof *used);
    require(used);
    bool *rising = used + size;
    bool *falling = rising + 2 * size;
    size_t row = 0;
    for (; row < size; row++) {
        const size_t column = columns[row];
        if (column >= size || is_barred(board, row, column) || used[column] ||
            rising[row + column] || falling[size + row - column])
            break;
        used[column] = rising[row + column] = falling[size + row - column] = true;
    }
    free(used);
    return row == size;
}

collection solver_solutions(const bt_queens *board, bt_search search) {
    collection found = {0};
    bt_result result;
    search.output = collect_into(&found);
    assert_int_equal(bt_queens_solve(board, &search, &result), BT_COMPLETE);
    assert_int_equal(result.count, found.count);
    return found;
}

random_board random_board_new(uint32_t size, unsigned percent_blocked, uint64_t *seed) {
    const size_t words = bt_queens_row_words(size);
    uint32_t *given = bt_allocate(size, sizeof *given);
    uint64_t *blocked = bt_allocate(size * words, sizeof *blocked);
    require(given && blocked);
    for (size_t row = 0; row < size; row++) {
        given[row] = BT_NO_QUEEN;
        for (size_t column = 0; column < size && percent_blocked > 0; column++)
            if (bt_random_below(seed, 100) < percent_blocked)
                blocked[row * words + column / 64] |= UINT64_C(1) << column % 64;
    }
    return (random_board){.board = {.size = size, .given = given, .blocked = blocked},
                          .given = given,
                          .blocked = blocked};
}

void random_board_free(random_board *random) {
    free(random->given);
    free(random->blocked);
}
