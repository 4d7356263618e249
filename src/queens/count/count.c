/* Counts solutions row by row. For `unique`, only the least of each class is counted. */
#include "queens/count/count.h"

#include "search/phase.h"

enum { LARGEST = 30 };

typedef struct board {
    unsigned size, unique, row;
    uint8_t column[LARGEST];
} board;

static bt_choice choose(void *state, bt_choice first) {
    board *b = state;
    for (bt_choice column = first; b->row < b->size && column < b->size; column++) {
        bool safe = true;
        for (unsigned row = 0; row < b->row; row++)
            safe &= b->column[row] != column && b->column[row] + row != column + b->row &&
                    b->column[row] + b->row != column + row;
        if (safe)
            return b->column[b->row++] = (uint8_t)column;
    }
    return BT_NO_CHOICE;
}

static void undo(void *state, bt_choice choice) {
    (void)choice;
    ((board *)state)->row--;
}

static bool is_solution(void *state) {
    const board *b = state;
    for (unsigned turn = 1; b->unique && b->row == b->size && turn < 8; turn++) {
        uint8_t image[LARGEST];
        for (unsigned row = 0; row < b->size; row++) {
            const unsigned r = turn & 1 ? b->size - 1 - row : row;
            const unsigned c = turn & 2 ? b->size - 1 - b->column[row] : b->column[row];
            image[turn & 4 ? c : r] = (uint8_t)(turn & 4 ? r : c);
        }
        if (__builtin_memcmp(image, b->column, b->size) < 0)
            return false;
    }
    return b->row == b->size;
}

bt_status bt_queens_count(unsigned size, bool unique, const bt_search *search, bt_result *result) {
    static const bt_problem problem = {
        .choose = choose, .undo = undo, .is_solution = is_solution, .input_size = sizeof(board)};
    *result = (bt_result){0};
    if (size < 1 || size > LARGEST)
        return BT_REFUSE(result, "counting takes a size from 1 to %d, not %u", LARGEST, size);
    const board empty = {.size = size, .unique = unique};
    bt_search counting = *search;
    counting.goal = BT_COUNT;
    return bt_run(&problem, &empty, &counting, result);
}
