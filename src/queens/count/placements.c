#include "queens/count/placements.h"

#include "support/integer.h"
#include "support/memory.h"

#include <string.h>

static size_t level_limit(size_t batch_limit) {
    return BT_MIN(batch_limit / 8, 128);
}

/* Each level has a spare place, where `extend` writes a child that it may not keep. */
size_t bt_lister_bytes(unsigned lines, size_t batch_limit) {
    return sizeof(bt_lister) + (lines + 1) * (level_limit(batch_limit) + 1) * sizeof(bt_placement) +
           (sizeof(uint16_t) << lines);
}

bt_lister *bt_lister_new(unsigned lines, size_t batch_limit) {
    bt_lister *lister = bt_allocate_table(bt_lister_bytes(lines, batch_limit), 1);
    if (!lister)
        return NULL;
    *lister = (bt_lister){.batch_limit = batch_limit, .level_limit = level_limit(batch_limit)};
    bt_placement *next = (bt_placement *)(lister + 1);
    for (unsigned depth = 0; depth <= lines; depth++, next += lister->level_limit + 1)
        lister->levels[depth] = next;
    lister->onward = (uint16_t *)next;
    return lister;
}

/* Records every way to reach `set` by adding one column at a time. */
static void open_ways_to(uint16_t *onward, unsigned set) {
    for (unsigned rest = set; rest; rest &= rest - 1) {
        const unsigned column = rest & -rest;
        if (!onward[set ^ column])
            open_ways_to(onward, set ^ column);
        onward[set ^ column] |= (uint16_t)column;
    }
}

void bt_lister_start(bt_lister *lister, const bt_lattice *lattice) {
    memset(lister->onward, 0, sizeof *lister->onward << lattice->width);
    const unsigned flip = lattice->complement ? (1U << lattice->width) - 1 : 0;
    for (unsigned group = 0; group < lattice->groups; group++) {
        if (lattice->skipped && lattice->skipped[group])
            continue;
        open_ways_to(lister->onward, lattice->sets[group] ^ flip);
        lister->onward[lattice->sets[group] ^ flip] = (uint16_t)group;
    }
    lister->queens = lister->depth = lister->shallowest = 0;
    for (unsigned rest = lattice->rows; rest; rest &= rest - 1)
        lister->rows[lister->queens++] = (unsigned)__builtin_ctz(rest);
    memset(lister->counts, 0, sizeof lister->counts);
    lister->counts[0] = lister->queens == 0 || lister->onward[0] != 0;
    lister->levels[0][0] = (bt_placement){.untried = lister->onward[0]};
}

/* Gives each placement at this depth its next queen. Children that can go on move down a level,
 * and placements with nothing left to try are dropped. */
BT_INLINE void extend(bt_lister *lister, unsigned depth, bool last) {
    const unsigned row = lister->rows[depth];
    const unsigned next_row = last ? 0 : lister->rows[depth + 1];
    const uint64_t first_square = UINT64_C(1) << row | UINT64_C(1) << (BT_FALLING - row);
    const uint16_t *onward = lister->onward;
    bt_placement *const level = lister->levels[depth];
    const bt_placement *const end = level + lister->counts[depth];
    bt_placement *kept = level;
    bt_placement *child = lister->levels[depth + 1] + lister->counts[depth + 1];

    for (const bt_placement *parent = level; parent < end; parent++) {
        bt_placement old = *parent;
        const unsigned column = (unsigned)__builtin_ctz(old.untried);
        const uint64_t diagonals = old.diagonals | first_square << column;
        const uint16_t taken = (uint16_t)(old.taken | 1U << column);
        const uint64_t attacked = diagonals >> next_row | diagonals >> (BT_FALLING - next_row);
        const uint16_t untried = (uint16_t)(onward[taken] & ~attacked);
        child->diagonals = diagonals;
        child->columns = old.columns | (uint64_t)column << 4 * depth;
        child->taken = taken;
        child->untried = untried;
        child->group = onward[taken];
        child += last || untried;
        old.untried &= (uint16_t)(old.untried - 1);
        *kept = old;
        kept += old.untried != 0;
    }
    lister->counts[depth] = (size_t)(kept - level);
    lister->counts[depth + 1] = (size_t)(child - lister->levels[depth + 1]);
}

static void collect(bt_lister *lister, bt_batch *batch) {
    const size_t count = lister->counts[lister->queens];
    memcpy(batch->placements + batch->count, lister->levels[lister->queens],
           count * sizeof(bt_placement));
    batch->count += count;
    lister->counts[lister->queens] = 0;
}

bool bt_lister_next(bt_lister *lister, bt_batch *batch, bt_worker *worker) {
    batch->count = 0;
    while (!bt_lister_is_done(lister)) {
        const unsigned depth = lister->depth;
        const size_t count = lister->counts[depth];
        if (count == 0) {
            lister->depth = depth == lister->shallowest ? ++lister->shallowest : depth - 1;
        } else if (depth == lister->queens) {
            if (batch->count + count > lister->batch_limit)
                break;
            collect(lister, batch);
        } else if (count + lister->counts[depth + 1] > lister->level_limit) {
            lister->depth++;
        } else if (!bt_continue(worker, count)) {
            return false;
        } else if (depth + 1 == lister->queens) {
            extend(lister, depth, true);
        } else {
            extend(lister, depth, false);
        }
    }
    return true;
}
