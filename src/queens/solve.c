/* Checks a question about queens, and picks the method that answers it. */
#include "queens/methods.h"

#include "queens/count/count.h"
#include "search/phase.h"

/* Up to this size, the textbook search ends sooner than the listing kernel can be set up. */
enum { TINY = 8 };

static bool is_well_formed(const bt_queens *board, bt_error *error) {
    const uint32_t size = board->size;
    if (size < 1 || size > BT_QUEENS_MAX_SEARCHED)
        return BT_ERROR(error, "listing and completion take a size from 1 to %d, not %u",
                        BT_QUEENS_MAX_SEARCHED, size);
    const size_t words = bt_queens_row_words(size);
    for (uint32_t row = 0; row < size; row++) {
        if (board->given && board->given[row] != BT_NO_QUEEN && board->given[row] >= size)
            return BT_ERROR(error, "a given queen is off the board");
        if (board->blocked && size % 64 && board->blocked[(row + 1) * words - 1] >> size % 64)
            return BT_ERROR(error, "a blocked square is off the board");
    }
    return true;
}

static bool is_answerable(const bt_queens *board, const bt_search *search, bt_error *error) {
    const uint32_t size = board->size;
    const bool traced = search->observer.on_step;
    if (search->goal == BT_BEST)
        return BT_ERROR(error, "no placement of queens is better than another");
    if (search->goal == BT_COUNT && size > BT_QUEENS_MAX_COUNTED &&
        (size > BT_QUEENS_MAX_SEARCHED || bt_queens_is_empty(board)))
        return BT_ERROR(error, "counting takes a size up to %d, not %u", BT_QUEENS_MAX_COUNTED,
                        size);
    if ((traced || board->unique) && size > BT_QUEENS_MAX_ORDERED)
        return BT_ERROR(error, "%s takes a size up to %d, not %u",
                        traced ? "the textbook search" : "a search for unique solutions",
                        BT_QUEENS_MAX_ORDERED, size);
    if (!is_well_formed(board, error))
        return false;
    if (board->unique && (traced || !bt_queens_is_empty(board)))
        return BT_ERROR(error, "unique solutions need an empty board, and cannot be traced");
    return true;
}

bt_status bt_queens_solve(const bt_queens *board, const bt_search *search, bt_result *result) {
    *result = (bt_result){.status = BT_FAILED};
    if (!is_answerable(board, search, &result->error))
        return BT_FAILED;
    if (search->observer.on_step)
        return bt_queens_textbook(board, search, result);
    if (!bt_queens_is_empty(board))
        return bt_queens_complete(board, search, result);
    if (search->goal == BT_COUNT)
        return bt_queens_count(board->size, board->unique, search, result);
    if (board->size <= TINY && !board->unique)
        return bt_queens_textbook(board, search, result);
    if (board->size <= BT_QUEENS_MAX_ORDERED)
        return bt_queens_list(board, search, result);
    if (search->goal == BT_FIRST)
        return bt_queens_emit_constructed(board->size, search, result);
    return bt_queens_complete(board, search, result);
}
