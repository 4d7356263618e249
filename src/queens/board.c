/* Facts about a board that need no search. */
#include "queens/methods.h"

#include "support/bits.h"
#include "support/memory.h"

static uint32_t distance(uint32_t a, uint32_t b) {
    return a > b ? a - b : b - a;
}

uint64_t bt_queens_open_squares(const bt_queens *board, uint32_t row) {
    uint64_t open = UINT64_MAX >> (BT_QUEENS_MAX_SMALL - board->size);
    if (board->blocked)
        open &= ~board->blocked[row];
    for (uint32_t other = 0; board->given && other < board->size; other++) {
        if (board->given[other] == BT_NO_QUEEN)
            continue;
        const uint64_t queen = UINT64_C(1) << board->given[other];
        open &= other == row ? queen : ~bt_queens_attack(queen, distance(row, other));
    }
    return open;
}

bool bt_queens_is_empty(const bt_queens *board) {
    for (uint32_t row = 0; board->given && row < board->size; row++)
        if (board->given[row] != BT_NO_QUEEN)
            return false;
    const size_t words = board->blocked ? board->size * bt_queens_row_words(board->size) : 0;
    for (size_t i = 0; i < words; i++)
        if (board->blocked[i])
            return false;
    return true;
}

static uint32_t first_attacker(const uint32_t *columns, uint32_t row) {
    for (uint32_t above = 0;; above++) {
        const uint32_t sideways = distance(columns[above], columns[row]);
        if (columns[above] != BT_NO_QUEEN && (sideways == 0 || sideways == row - above))
            return above;
    }
}

bt_queens_verdict bt_queens_check(const uint32_t *columns, uint32_t size, uint32_t rows[2]) {
    /* One set holds the n columns, then 2n rising diagonals, then 2n falling ones. */
    const size_t n = size;
    uint64_t *lines = bt_allocate(5 * n / 64 + 1, sizeof *lines);
    if (!lines)
        return BT_QUEENS_NO_MEMORY;
    uint32_t row = 0;
    for (; row < size; row++) {
        const size_t column = columns[row];
        if (column != BT_NO_QUEEN &&
            !(bt_set_claim(lines, column) && bt_set_claim(lines, n + row + column) &&
              bt_set_claim(lines, 4 * n + row - column)))
            break;
    }
    free(lines);
    if (row == size)
        return BT_QUEENS_SAFE;
    rows[0] = first_attacker(columns, row);
    rows[1] = row;
    return BT_QUEENS_CLASH;
}
