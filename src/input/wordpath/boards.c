#include "input/wordpath/boards.h"

#include "input/wordpath/marks.h"
#include "support/memory.h"

bool boards_index(board_file *boards, bt_error *error) {
    size_t capacity = 0;
    for (text_line line = {0}; text_next_line(&boards->text, &line);) {
        const stretch board = trim_spaces((stretch){line.data, line.data + line.size});
        if (board.start == board.end)
            continue;
        if (!BT_RESERVE(boards->lines, capacity, boards->count + 1))
            return BT_ERROR(error, BT_NO_MEMORY);
        boards->lines[boards->count++] = (board_line){
            .start = (uint32_t)(board.start - boards->text.data),
            .size = (uint32_t)stretch_size(board),
        };
    }
    return true;
}

static bool read_board(void *context, size_t index, bt_buffer *scratch, bt_grid *grid,
                       bt_error *error) {
    const board_file *boards = context;
    return grid_read(&boards->text, board_text(boards, index), &boards->request, scratch, grid,
                     error);
}

bt_boards boards_source(board_file *boards) {
    return (bt_boards){.count = boards->count, .read = read_board, .context = boards};
}

void boards_free(board_file *boards) {
    text_free(&boards->text);
    free(boards->lines);
}
