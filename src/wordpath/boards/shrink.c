#include "wordpath/boards/shrink.h"

static uint8_t symbol_of_cell(const bt_trie *trie, const bt_letter_grid *grid, bt_cell cell) {
    if (cell >= BT_CELL_RUN && trie->has_qu) {
        const bt_run_of_letters run = grid->runs[cell - BT_CELL_RUN];
        if (run.length == 2 && run.letters[0] == 'q' && run.letters[1] == 'u')
            return BT_QU;
    }
    return bt_cell_symbol(trie, grid->runs, cell);
}

void bt_shrinker_init(bt_shrinker *shrinker, const bt_lexicon *lexicon) {
    *shrinker = (bt_shrinker){0};
    for (unsigned byte = 0; byte <= UINT8_MAX; byte++) {
        const bt_letter letter = bt_ascii_letter(&lexicon->alphabet, (unsigned char)byte);
        if (bt_is_plain_cell((unsigned char)byte, lexicon->puzzle->boggle))
            shrinker->symbols[byte] = bt_cell_symbol(&lexicon->trie, NULL, letter);
        else
            shrinker->symbols[byte] = letter == 'q' && lexicon->trie.has_qu ? BT_QU : BT_ODD;
    }
}

static void learn_shape(bt_shrinker *shrinker, size_t rows, size_t columns, bt_moves moves) {
    shrinker->rows = rows;
    shrinker->columns = columns;
    for (size_t cell = 0; cell < rows * columns; cell++) {
        shrinker->neighbours[cell] = 0;
        for (size_t other = 0; other < rows * columns; other++) {
            const int down = (int)(other / columns) - (int)(cell / columns);
            const int right = (int)(other % columns) - (int)(cell % columns);
            const int distance = down * down + right * right;
            if (distance == 1 || (distance == 2 && moves == BT_MOVES_8))
                shrinker->neighbours[cell] |= UINT32_C(1) << (BT_SYMBOL_BITS + other);
        }
    }
}

static bool shrink_bytes(const bt_shrinker *shrinker, const char *bytes, size_t count,
                         uint32_t *restrict cells) {
    unsigned all = 0;
    for (size_t cell = 0; cell < count; cell++) {
        const uint8_t symbol = shrinker->symbols[(unsigned char)bytes[cell]];
        cells[cell] = shrinker->neighbours[cell] | symbol;
        all |= symbol;
    }
    return all < BT_ODD;
}

static bool shrink_letters(const bt_shrinker *shrinker, bt_scorer *scorer, const bt_grid *text,
                           uint32_t *cells) {
    bt_error error;
    const bt_letter_grid *grid = &scorer->coded.grid;
    if (!bt_code_grid(&scorer->coded, text, scorer->lexicon->puzzle, &scorer->alphabet,
                      scorer->worker, &error))
        return false;
    for (uint32_t row = 1, cell = 0; row <= grid->rows; row++) {
        for (uint32_t column = 1; column <= grid->columns; column++, cell++) {
            const uint8_t symbol = symbol_of_cell(&scorer->lexicon->trie, grid,
                                                  grid->cells[row * grid->stride + column]);
            if (symbol & BT_ODD)
                return false;
            cells[cell] = shrinker->neighbours[cell] | symbol;
        }
    }
    return true;
}

void bt_shrink(bt_shrinker *shrinker, bt_scorer *scorer, const bt_grid *text,
               bt_small_board *board) {
    const size_t count = text->rows * text->columns;
    board->cell_count = 0;
    if (text->rows > BT_SMALL_CELLS || text->columns > BT_SMALL_CELLS || count > BT_SMALL_CELLS ||
        !text->text)
        return;
    if (text->rows != shrinker->rows || text->columns != shrinker->columns)
        learn_shape(shrinker, text->rows, text->columns, scorer->lexicon->puzzle->moves);
    if ((!text->starts && shrink_bytes(shrinker, text->text, count, board->cells)) ||
        shrink_letters(shrinker, scorer, text, board->cells))
        board->cell_count = (uint32_t)count;
}
