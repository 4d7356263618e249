#include "knapsack/match/candidates.h"

enum { LONGEST_SCAN = 4096 };

BT_INLINE bool is_enough(const bt_lack *lack, size_t position) {
    return bt_amounts_units_from(lack->amounts, position) >= lack->units &&
           bt_amounts_most(lack->amounts, position, lack->units) >= lack->sum.low;
}

static size_t end_of_enough(const bt_lack *lack, size_t position) {
    for (size_t span = lack->amounts->count - position; span > 1; span -= span / 2)
        position += is_enough(lack, position + span / 2) ? span / 2 : 0;
    return position + 1;
}

size_t bt_first_at_most(const bt_amounts *amounts, size_t position, int64_t most) {
    if (position == amounts->count || amounts->amounts[position] <= most)
        return position;
    for (size_t span = amounts->count - position; span > 1; span -= span / 2)
        position += amounts->amounts[position + span / 2] > most ? span / 2 : 0;
    return position + 1;
}

/* The first position before `end` whose unit leaves a sum that the row may have, or else `end`. */
BT_INLINE size_t scan(const bt_amounts *amounts, const bt_tail_row *row, size_t position,
                      size_t end, bt_window rest, bool exact) {
    const bt_tail_row near = *row; /* a copy stays in registers */
    for (; position < end; position++) {
        const bt_window tail = bt_window_less(rest, amounts->amounts[position]);
        if ((bt_tail_is_near(&near, tail.low) || (!exact && bt_tail_is_near(&near, tail.high))) &&
            bt_tail_may_exist(row, tail, position + (bt_amounts_stock(amounts, position) == 1)))
            break;
    }
    return position;
}

size_t bt_next_position(const bt_lack *lack, size_t position, const bt_tails *tails,
                        int64_t *lookups, bt_worker *worker) {
    const bt_amounts *amounts = lack->amounts;
    const bt_window rest = lack->sum;
    if (position >= amounts->count || !is_enough(lack, position))
        return amounts->count;
    position =
        bt_first_at_most(amounts, position, rest.high - bt_amounts_least(amounts, lack->units - 1));
    if (!is_enough(lack, position))
        return amounts->count;
    if (!tails || lack->units == 1 || lack->units > (int64_t)tails->row_count ||
        position < tails->rows[lack->units - 1].first)
        return position;

    const bt_tail_row *row = &tails->rows[lack->units - 1];
    for (const size_t end = end_of_enough(lack, position); position < end;) {
        const size_t stop = BT_MIN(position + LONGEST_SCAN, end);
        const size_t found = rest.low == rest.high
                                 ? scan(amounts, row, position, stop, rest, true)
                                 : scan(amounts, row, position, stop, rest, false);
        *lookups += (int64_t)(found - position);
        if (found < stop)
            return found;
        if (!bt_continue(worker, (found - position) / BT_LOOKUPS_PER_NODE))
            break;
        position = stop;
    }
    return amounts->count;
}

int64_t bt_next_quantity(const bt_lack *lack, size_t position, int64_t most) {
    const bt_amounts *amounts = lack->amounts;
    const int64_t amount = amounts->amounts[position];
    const bt_window rest = lack->sum;
    const int64_t fewest = BT_MAX(1, lack->units - bt_amounts_units_from(amounts, position + 1));
    int64_t quantity = fewest - 1;
    for (int64_t next = most; quantity < most; next = most - (most - quantity) / 2) {
        if (next * amount + bt_amounts_least(amounts, lack->units - next) <= rest.high)
            quantity = next;
        else
            most = next - 1;
    }
    const bool enough =
        quantity >= fewest &&
        quantity * amount + bt_amounts_most(amounts, position + 1, lack->units - quantity) >=
            rest.low;
    return enough ? quantity : 0;
}
