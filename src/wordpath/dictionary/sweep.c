#include "wordpath/dictionary/sweep.h"

#include "search/allocation.h"
#include "support/integer.h"
#include "support/memory.h"

#include <string.h>

enum {
    STRETCH = 4096,     /* places, between looks at the limits */
    COMMON_CELLS = 192, /* ASCII and one more alphabet, which are looked up in a table */
};

bool bt_symbol_grid_fill(bt_symbol_grid *to, const bt_letter_grid *grid, const bt_trie *trie,
                         bt_worker *worker) {
    const size_t size = (size_t)grid->places + BT_SYMBOL_PADDING;
    if (size > to->capacity) {
        free(to->symbols);
        to->symbols = bt_allocate_table(size, 1);
        to->capacity = to->symbols ? size : 0;
    }
    if (!to->symbols)
        return bt_out_of_memory(worker);
    uint8_t common[COMMON_CELLS];
    for (bt_cell cell = 0; cell < COMMON_CELLS; cell++)
        common[cell] = bt_cell_symbol(trie, NULL, cell);
    const bt_cell *cells = grid->cells;
    uint8_t *symbols = to->symbols;
    to->grid = grid;
    for (uint32_t first = 0; first < grid->places; first += STRETCH) {
        const uint32_t count = BT_MIN(grid->places - first, STRETCH);
        for (uint32_t place = first; place < first + count; place++)
            symbols[place] = cells[place] < COMMON_CELLS
                                 ? common[cells[place]]
                                 : bt_cell_symbol(trie, grid->runs, cells[place]);
        if (!bt_continue(worker, count / 16))
            return false;
    }
    memset(symbols + grid->places, BT_NO_SYMBOL, BT_SYMBOL_PADDING);
    return true;
}
