/* One solution for any size, without a search (Hoffman, Loessi and Moore, 1969).
 *
 * The top half of an even board is a staircase of knight's moves, and the bottom half is the same
 * turned half way round. The staircase starts in the second column, unless the size leaves 2 when
 * divided by 6: then the halves would share a diagonal, so it starts in the middle and wraps round.
 * Neither form touches the main diagonal, so an odd board adds a queen in the last corner. */
#include "queens/methods.h"

#include "search/allocation.h"
#include "support/memory.h"

static uint32_t staircase(uint32_t even_size, uint32_t row) {
    const uint32_t column = 2 * row + (even_size % 6 == 2 ? even_size / 2 - 1 : 1);
    return column < even_size ? column : column - even_size;
}

uint32_t bt_queens_construct(uint32_t size, uint32_t row) {
    const uint32_t even_size = size - size % 2;
    if (row == even_size)
        return row;
    if (row < even_size / 2)
        return staircase(even_size, row);
    return even_size - 1 - staircase(even_size, even_size - 1 - row);
}

static void emit(void *state, bt_worker *worker) {
    const uint32_t size = *(const uint32_t *)state;
    uint32_t *columns = bt_allocate(size, sizeof *columns);
    if (!columns) {
        bt_out_of_memory(worker);
        return;
    }
    for (uint32_t row = 0; row < size; row++)
        columns[row] = bt_queens_construct(size, row);
    bt_emit(worker, (bt_bytes){.data = columns, .size = size * sizeof *columns});
    free(columns);
}

bt_status bt_queens_emit_constructed(uint32_t size, const bt_search *search, bt_result *result) {
    static const bt_problem construction = {.input_size = sizeof size, .kernel = emit};
    return bt_run(&construction, &size, search, result);
}
