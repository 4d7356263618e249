/* Any text is refused with a message, or read as a grid that can be searched. The first byte picks
 * the options. */
#include "fuzz/fuzz.h"
#include "input/wordpath/boards.h"
#include "support/unicode.h"

#include <stdlib.h>

static void check_cells(const bt_grid *grid, size_t most_bytes) {
    const size_t cells = grid->rows * grid->columns;
    if (cells == 0 || (grid->starts ? grid->starts[cells] : cells) > most_bytes)
        abort();
    for (size_t i = 0; i < cells; i++) {
        const size_t start = grid->starts ? grid->starts[i] : i;
        const size_t size = grid->starts ? grid->starts[i + 1] - start : 1;
        if (size == 0 || bt_utf8_prefix(grid->text + start, size) != size)
            abort();
    }
}

static void read_and_search(const board_file *file, bt_bytes part, bt_moves moves) {
    static const char *const words[] = {"aab", "quiß"};
    bt_wordpath puzzle = {
        .words = words, .word_count = 2, .moves = moves, .boggle = file->request.boggle};
    bt_buffer storage = {0};
    bt_result result = {0};
    if (grid_read(&file->text, part, &file->request, &storage, &puzzle.grid, &result.error)) {
        check_cells(&puzzle.grid, part.size);
        const bt_search search = {.goal = BT_COUNT, .threads = 1};
        if (bt_wordpath_solve(&puzzle, &search, NULL, &result) != BT_COMPLETE)
            abort();
    } else if (!result.error.message[0]) {
        abort();
    }
    bt_buffer_free(&storage);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    enum { MOST_BOARDS = 4 };
    if (size == 0)
        return 0;
    const unsigned options = data[0];
    board_file file = {
        .request = {.boggle = options & 1, .rows = options >> 1 & 3, .columns = options >> 3 & 2}};
    const bt_moves moves = (bt_moves)(options % 3);
    bt_error error;
    if (text_from_bytes("grid", (bt_bytes){data + 1, size - 1}, &file.text, &error) &&
        boards_index(&file, &error)) {
        read_and_search(&file, (bt_bytes){file.text.data, file.text.size}, moves);
        for (size_t i = 0; i < file.count && i < MOST_BOARDS; i++)
            read_and_search(&file, board_text(&file, i), moves);
    }
    boards_free(&file);
    return 0;
}
