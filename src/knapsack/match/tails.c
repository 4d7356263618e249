/* Builds each row from the ones before: a tail is some units of one amount, and a shorter tail. */
#include "knapsack/match/tails.h"

#include "support/memory.h"

enum {
    CELLS_PER_TAIL = 16,  /* at least: so few look-ups get past the bits */
    SCANS_PER_TAIL = 32,  /* a row also ends when it has looked at this many for each of its most */
    SEARCH_SCANS = 32,    /* what a binary search costs */
    LOOKUPS_PER_TAIL = 8, /* what storing and sorting one costs */
    SCANS_PER_NODE = 8,
    BLOCK = 4096,
    LONGEST_LOOK = 16,
};

typedef struct builder {
    const bt_amounts *amounts;
    bt_tails_order order;
    bt_window window;
    bt_tails *tails;
    bt_worker *worker;

    size_t scans;   /* for the row being built */
    bt_window span; /* of its sums */
    uint64_t *seen; /* a bit for each of those, if they are few: then each is stored just once */
} builder;

/* The sums of the tails that start at `position`, and that the units before could complete. */
static bt_window completable(const builder *b, size_t position, int64_t units) {
    const bt_amounts *amounts = b->amounts;
    const int64_t head = b->order.size - units;
    const int64_t before = amounts->units_before[position + 1] - 1;
    if (before < head || bt_amounts_units_from(amounts, position) < units)
        return (bt_window){1, 0};
    const int64_t low = b->window.low - bt_amounts_most(amounts, 0, head);
    const int64_t high = b->window.high - bt_amounts_run(amounts, before, head);
    return (bt_window){BT_MAX(low, b->span.low), BT_MIN(high, b->span.high)};
}

static bool is_new(const builder *b, int64_t sum) {
    return !b->seen || bt_set_claim(b->seen, (size_t)(sum - b->span.low));
}

static size_t count_up_to(const bt_tail_row *row, bt_int128 sum) {
    return sum < INT64_MIN
               ? 0
               : bt_keyed_up_to(row->tails, row->count, (int64_t)BT_MIN(sum, INT64_MAX));
}

/* False means that the row is full, or that the search stops. */
static bool extend(builder *b, bt_tail_row *row, int64_t taken, size_t position, bt_window sums) {
    const bt_tail_row *shorter = row - taken;
    const int64_t added = taken * b->amounts->amounts[position];
    const size_t start = count_up_to(shorter, (bt_int128)sums.low - added - 1);
    const size_t end = count_up_to(shorter, (bt_int128)sums.high - added);
    b->scans += SEARCH_SCANS + end - start;
    for (size_t i = start; i < end; i++) {
        const bt_keyed tail = shorter->tails[i];
        if (tail.tag > (int64_t)position && is_new(b, tail.key + added)) {
            if (row->count == b->order.most_per_row)
                return false;
            row->tails[row->count++] = (bt_keyed){tail.key + added, (int64_t)position};
        }
        if (i % BLOCK == BLOCK - 1 && !bt_continue(b->worker, BLOCK / SCANS_PER_NODE))
            return false;
    }
    return true;
}

/* Covers earlier and earlier positions. A position that is left half done does no harm. */
static void gather(builder *b, bt_tail_row *row, int64_t units) {
    for (row->first = b->amounts->count; row->first > row[-1].first; row->first--) {
        const size_t position = row->first - 1;
        const bt_window sums = completable(b, position, units);
        const int64_t most = BT_MIN(units, bt_amounts_stock(b->amounts, position));
        for (int64_t taken = 1; taken <= most && sums.low <= sums.high; taken++)
            if (!extend(b, row, taken, position, sums))
                return;
        if (++b->scans > SCANS_PER_TAIL * b->order.most_per_row || !bt_continue(b->worker, 1))
            return;
    }
}

/* Of equal sums, the first is the one that starts last. */
static void drop_repeats(bt_tail_row *row) {
    size_t kept = 0;
    for (size_t i = 0; i < row->count; i++)
        if (kept == 0 || row->tails[i].key != row->tails[kept - 1].key)
            row->tails[kept++] = row->tails[i];
    row->count = kept;
    bt_keyed *shrunk = realloc(row->tails, (kept + 1) * sizeof *shrunk);
    row->tails = shrunk ? shrunk : row->tails;
}

static bool index_row(builder *b, bt_tail_row *row) {
    row->least = row->count ? row->tails[0].key : 0;
    const uint64_t span = row->count ? (uint64_t)(row->tails[row->count - 1].key - row->least) : 0;
    while ((uint64_t)(b->window.high - b->window.low) >> row->shift > 0 ||
           span >> row->shift > 2 * CELLS_PER_TAIL * row->count + BLOCK)
        row->shift++;
    row->cell_count = (span >> row->shift) + 1;
    const size_t words = row->cell_count / 64 + 1;
    const size_t shelves = row->cell_count / BT_CELLS_PER_SHELF + 2;
    row->filled = bt_allocate(words, sizeof *row->filled);
    row->shelves = bt_allocate(shelves, sizeof *row->shelves);
    if (!row->filled || !row->shelves)
        return false;
    for (size_t i = 0; i < row->count; i++) {
        const uint64_t cell = bt_tail_cell(row, row->tails[i].key);
        bt_set_add(row->filled, cell);
        row->shelves[cell / BT_CELLS_PER_SHELF + 1]++;
        if (i % BLOCK == BLOCK - 1 && !bt_continue(b->worker, BLOCK / SCANS_PER_NODE))
            return false;
    }
    for (size_t shelf = 1; shelf < shelves; shelf++)
        row->shelves[shelf] += row->shelves[shelf - 1];
    b->tails->bytes += row->count * sizeof *row->tails + words * sizeof *row->filled +
                       shelves * sizeof *row->shelves;
    return true;
}

static bool add_row(builder *b) {
    const size_t most = b->order.most_per_row;
    const int64_t units = (int64_t)b->tails->row_count++;
    bt_tail_row *row = &b->tails->rows[units];
    b->scans = 0;
    b->span =
        (bt_window){bt_amounts_least(b->amounts, units), bt_amounts_most(b->amounts, 0, units)};
    const size_t words = (size_t)(b->span.high - b->span.low) / 64 + 1;
    row->tails = bt_allocate_table(most, sizeof *row->tails);
    if (!row->tails)
        return false;
    b->seen = words <= most ? bt_allocate(words, sizeof *b->seen) : NULL;
    if (units == 0)
        row->tails[row->count++] = (bt_keyed){0, (int64_t)b->amounts->count};
    else
        gather(b, row, units);
    free(b->seen);
    b->tails->work += (int64_t)(b->scans / 2 + LOOKUPS_PER_TAIL * row->count);
    b->tails->whole &= row->first == 0;
    if (!bt_continue(b->worker, 1) || !bt_keyed_sort(row->tails, row->count, b->worker))
        return false;
    drop_repeats(row);
    return index_row(b, row);
}

bt_tails *bt_tails_build(const bt_amounts *amounts, bt_tails_order order, bt_worker *worker) {
    bt_tails *tails = bt_allocate(1, sizeof *tails);
    if (!tails)
        return NULL;
    tails->reach = order.reach;
    tails->bytes = sizeof *tails;
    tails->whole = true;
    builder b = {.amounts = amounts,
                 .order = order,
                 .window = bt_amounts_window(amounts, order.reach),
                 .tails = tails,
                 .worker = worker};
    while ((int64_t)tails->row_count < BT_MIN(order.size, BT_MOST_TAIL_ROWS)) {
        const size_t while_sorting = 2 * order.most_per_row * sizeof(bt_keyed);
        if (tails->bytes + while_sorting > order.most_bytes || !add_row(&b)) {
            bt_tails_free(tails);
            return NULL;
        }
    }
    return tails;
}

void bt_tails_free(bt_tails *tails) {
    while (tails) {
        bt_tails *older = tails->older;
        for (size_t i = 0; i < tails->row_count; i++) {
            free(tails->rows[i].tails);
            free(tails->rows[i].filled);
            free(tails->rows[i].shelves);
        }
        free(tails);
        tails = older;
    }
}

bool bt_tail_may_exist(const bt_tail_row *row, bt_window window, size_t position) {
    size_t next = 0;
    if (window.low > row->least) {
        const uint32_t *shelf = &row->shelves[bt_tail_cell(row, window.low) / BT_CELLS_PER_SHELF];
        next =
            shelf[0] + bt_keyed_up_to(row->tails + shelf[0], shelf[1] - shelf[0], window.low - 1);
    }
    for (size_t i = next; i < row->count && row->tails[i].key <= window.high; i++)
        if (row->tails[i].tag >= (int64_t)position || i == next + LONGEST_LOOK)
            return true;
    return false;
}
