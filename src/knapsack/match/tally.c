/* Cell x holds how many selections of the amounts so far have their sum at place x of the line.
 *
 * With a limit on the size, the line is cut into one stretch for each size, wide enough for all its
 * sums. A unit then steps to the next stretch, and on by what it has over the least amount.
 *
 * Cells stop at the greatest count. One that the answer does not depend on may get there too. */
#include "knapsack/match/tally.h"

#include "knapsack/match/line.h"
#include "support/memory.h"

#include "search/allocation.h"
#include <string.h>

enum { BLOCK = 1 << 14, CELLS_PER_NODE = 8 };
#define TOO_MANY (~(bt_count)0)

static bt_count add(bt_count a, bt_count b) {
    return a + b < a ? TOO_MANY : a + b;
}

static bool by_size(const bt_amounts *amounts) {
    return amounts->question->knapsack.has_max_items;
}

static int64_t least_amount(const bt_amounts *amounts) {
    return amounts->amounts[amounts->count - 1];
}

static bt_int128 stretch(const bt_amounts *amounts) {
    const int64_t most = amounts->question->knapsack.max_items;
    return bt_amounts_most(amounts, 0, most) - (bt_int128)most * least_amount(amounts) + 1;
}

bt_int128 bt_tally_cells(const bt_amounts *amounts, bt_window window) {
    if (!by_size(amounts))
        return (bt_int128)bt_line_to(amounts, window).window.high + 1;
    return BT_MIN(stretch(amounts), INT64_MAX) * (amounts->question->knapsack.max_items + 1);
}

/* These two go from the last cell down, so that each is read before it changes. */
static bool add_unit(bt_count *cells, int64_t last, int64_t step, bt_worker *worker) {
    while (last >= step) {
        const int64_t first = BT_MAX(last - BLOCK, step);
        if (!bt_continue(worker, 1 + (uint64_t)(last - first) / CELLS_PER_NODE))
            return false;
        for (; last >= first; last--)
            cells[last] = add(cells[last], cells[last - step]);
    }
    return true;
}

/* A cell becomes the total of itself and the `stock` before it that are a step apart. That total
 * slides down each chain of such cells, with its carries kept, so that it can fall again. */
static bool add_stock(bt_count *cells, int64_t last, int64_t step, int64_t stock,
                      bt_worker *worker) {
    for (int64_t top = last; top > last - step && top >= step; top--) {
        bt_count total = 0;
        int64_t carries = 0;
        int64_t ahead = top;
        for (int64_t place = top; place >= 0; place -= step) {
            for (; ahead >= BT_MAX(place - stock * step, 0); ahead -= step) {
                carries += __builtin_add_overflow(total, cells[ahead], &total);
                if (!bt_continue(worker, 1))
                    return false;
            }
            const bt_count old = cells[place];
            cells[place] = carries > 0 ? TOO_MANY : total;
            carries -= __builtin_sub_overflow(total, old, &total);
        }
    }
    return true;
}

/* Amounts of 0 move nothing along the line. They multiply every cell, so they start in the first.
 */
static bool fill(const bt_amounts *amounts, bt_count *cells, int64_t count, bt_worker *worker) {
    const int64_t offset = by_size(amounts) ? (int64_t)stretch(amounts) - least_amount(amounts) : 0;
    cells[0] = 1;
    for (size_t i = amounts->positive_count; !by_size(amounts) && i < amounts->negative_start; i++)
        if (__builtin_mul_overflow(cells[0], (bt_count)bt_amounts_stock(amounts, i) + 1, cells))
            cells[0] = TOO_MANY;
    int64_t last = 0;
    /* Without sizes, the last cell is part of the answer, and cells never fall. */
    for (size_t i = amounts->count; i-- > 0 && (by_size(amounts) || cells[count - 1] < TOO_MANY);) {
        const int64_t step =
            by_size(amounts) ? amounts->amounts[i] + offset : bt_line_step(amounts, i);
        const int64_t stock = step ? BT_MIN(bt_amounts_stock(amounts, i), count / step) : 0;
        last = BT_MIN(last + stock * step, count - 1);
        if (stock > 0 && !(stock == 1 ? add_unit(cells, last, step, worker)
                                      : add_stock(cells, last, step, stock, worker)))
            return false;
    }
    return true;
}

static bt_count total_of(const bt_count *cells, bt_int128 first, bt_int128 last,
                         bt_worker *worker) {
    bt_count total = 0;
    for (; first <= last && bt_continue(worker, 1); first++)
        total = add(total, cells[first]);
    return total;
}

static bt_count read_off(const bt_amounts *amounts, const bt_count *cells, bt_window window,
                         bt_worker *worker) {
    if (!by_size(amounts)) {
        const bt_window places = bt_line_to(amounts, window).window;
        const bt_count total = total_of(cells, places.low, places.high, worker);
        return total - (total < TOO_MANY && window.low <= 0 && window.high >= 0);
    }
    const int64_t width = (int64_t)stretch(amounts);
    bt_count total = 0;
    for (int64_t size = 1; size <= amounts->question->knapsack.max_items; size++) {
        const bt_int128 origin = (bt_int128)size * least_amount(amounts);
        total = add(total, total_of(cells + size * width, BT_MAX(window.low - origin, 0),
                                    BT_MIN(window.high - origin, width - 1), worker));
    }
    return total;
}

void bt_tally_matches(const bt_amounts *amounts, bt_window window, bt_worker *worker) {
    const int64_t count = (int64_t)bt_tally_cells(amounts, window);
    bt_count *cells = bt_allocate_table((size_t)count, sizeof *cells);
    bool going = bt_allocated(cells, worker);
    for (int64_t first = 0; going && first < count; first += BLOCK) {
        memset(cells + first, 0, (size_t)BT_MIN(count - first, BLOCK) * sizeof *cells);
        going = bt_continue(worker, (uint64_t)BT_MIN(count - first, BLOCK) / CELLS_PER_NODE);
    }
    if (going && fill(amounts, cells, count, worker)) {
        const bt_count total = read_off(amounts, cells, window, worker);
        bt_add_count(worker, total);
        if (total == TOO_MANY) /* it stands for more, which the engine refuses */
            bt_add_count(worker, 1);
    }
    free(cells);
}
