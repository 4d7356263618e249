/* Any text, read as a board, as placements or as a queen's square, is understood or refused with a
 * message. A board that is understood is searched a little, and what is found must be a solution.
 */
#include "fuzz/fuzz.h"
#include "input/queens/board.h"
#include "input/queens/placement.h"
#include "queens/model.h"

#include <stdlib.h>

static bool check_solution(void *board, bt_bytes solution) {
    if (!model_accepts(board, solution.data))
        abort();
    return true;
}

static void search(const queens_board *drawn) {
    bt_queens board = {.size = drawn->size, .given = drawn->given, .blocked = drawn->blocked};
    const bt_search brief = {.goal = BT_ALL,
                             .threads = 1,
                             .node_limit = 200,
                             .output = {.receive = check_solution, .context = &board}};
    bt_result result;
    if (bt_queens_solve(&board, &brief, &result) == BT_FAILED || (drawn->crowded && result.count))
        abort();
}

static void read_as_board(const text_file *file) {
    queens_board board;
    bt_error error = {""};
    if (board_parse(file, &board, &error))
        search(&board);
    else if (!error.message[0])
        abort();
    board_free(&board);
}

static void read_as_square(const text_file *file) {
    queens_board board;
    bt_error error = {""};
    if (board_make_empty(70, &board, &error) && board_add_queen(&board, file->data, &error))
        search(&board);
    else if (!error.message[0])
        abort();
    board_free(&board);
}

static void check_placement(const placement *queens) {
    for (uint32_t row = 0; row < queens->size; row++)
        if (queens->columns[row] >= queens->size)
            return;
    uint32_t rows[2];
    const bool safe = bt_queens_check(queens->columns, queens->size, rows) == BT_QUEENS_SAFE;
    if (safe != model_accepts(&(bt_queens){.size = queens->size}, queens->columns))
        abort();
}

static void read_as_placements(const text_file *file) {
    placement queens = {0};
    for (text_line line = {0}; text_next_line(file, &line);) {
        bt_error error = {""};
        if (placement_parse(file, &line, &queens, &error))
            check_placement(&queens);
        else if (!error.message[0])
            abort();
    }
    free(queens.columns);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    text_file file;
    bt_error error;
    if (text_from_bytes("input", (bt_bytes){.data = data, .size = size}, &file, &error)) {
        read_as_board(&file);
        read_as_square(&file);
        read_as_placements(&file);
    }
    text_free(&file);
    return 0;
}
