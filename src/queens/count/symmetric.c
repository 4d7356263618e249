/* A solution that a quarter turn fixes is fixed by a half turn too, so one search finds both. It
 * has half the rows of a full search, and is a small part of any count. */
#include "queens/count/symmetric.h"

/* Places or lifts a queen and its twin. */
BT_INLINE void toggle(bt_twins *twins, unsigned row, unsigned column) {
    const unsigned last = twins->size - 1;
    twins->taken ^= 1U << column | 1U << (last - column);
    twins->rising ^= UINT64_C(1) << (column + row) | UINT64_C(1) << (2 * last - column - row);
    twins->falling ^= UINT64_C(1) << (last + column - row) | UINT64_C(1) << (last - column + row);
}

/* A queen on a line through the centre would attack its twin. On an odd board, the centre holds a
 * queen that is its own twin. */
bt_twins bt_twins_empty(unsigned size) {
    bt_twins twins = {
        .size = size,
        .taken = size % 2 << size / 2,
        .rising = UINT64_C(1) << (size - 1),
        .falling = UINT64_C(1) << (size - 1),
    };
    twins.columns[size / 2] = (uint8_t)(size / 2);
    return twins;
}

BT_INLINE uint32_t open_columns(const bt_twins *twins, unsigned row) {
    const uint64_t attacked = twins->rising >> row | twins->falling >> (twins->size - 1 - row);
    return ~(twins->taken | (uint32_t)attacked) & ((1U << twins->size) - 1);
}

uint32_t bt_twins_open(const bt_twins *twins) {
    if (twins->rows == twins->size / 2)
        return 0;
    const uint32_t open = open_columns(twins, twins->rows);
    return twins->rows ? open : open & ((1U << twins->size / 2) - 1);
}

void bt_twins_place(bt_twins *twins, unsigned column) {
    twins->columns[twins->rows] = (uint8_t)column;
    toggle(twins, twins->rows++, column);
}

void bt_twins_take_back(bt_twins *twins) {
    twins->rows--;
    toggle(twins, twins->rows, twins->columns[twins->rows]);
}

static bool has_quarter_turn(const bt_twins *twins) {
    const unsigned last = twins->size - 1;
    for (unsigned row = 0; row < twins->size / 2; row++) {
        const unsigned image_row = twins->columns[row];
        const unsigned found = 2 * image_row <= last ? twins->columns[image_row]
                                                     : last - twins->columns[last - image_row];
        if (found != last - row)
            return false;
    }
    return true;
}

bt_count bt_twins_count(bt_twins *twins, bt_worker *worker) {
    if (twins->rows == twins->size / 2)
        return has_quarter_turn(twins) ? 2 * (1 + 2) : 2;
    bt_count count = 0;
    for (uint32_t open = bt_twins_open(twins); open && bt_continue(worker, 1); open &= open - 1) {
        bt_twins_place(twins, (unsigned)__builtin_ctz(open));
        count += bt_twins_count(twins, worker);
        bt_twins_take_back(twins);
    }
    return count;
}
