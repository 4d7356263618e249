/* The textbook search spends its time on branches that the processor cannot foresee. This one takes
 * a row at a time for a whole tier of partial boards, a vector of them in each step:
 *
 *      tier       A        B     C          boards, with the safe squares of their next row
 *               / | \      |    / \
 *      moves   A1 A4 A6   B2   C0 C5        list_moves: each board with each safe column
 *              |     |          |
 *      tier    A1    A6        C0           try_moves: the children that are not hopeless
 *
 * Both steps keep the order, and a tier is finished before more are added to it, so solutions come
 * out in lexicographic order without sorting. A child is dropped only if some row or column below
 * has no safe square left, so no solution is lost. */
#include "queens/list/batch.h"

#include "queens/list/symmetry.h"
#include "support/vector_lanes.h"

/* A move is a board's place in its tier, then a column. */
enum { COLUMN_BITS = 5, COLUMN_MASK = (1 << COLUMN_BITS) - 1 };
_Static_assert(BT_BATCH_ROOM << COLUMN_BITS <= UINT16_MAX, "a move takes 16 bits");

static const unsigned ALL_LANES = (1U << BT_LANES) - 1;

/* Lists about a batch of moves, from board `*next` on, and returns how many. */
BT_INLINE size_t list_moves(bt_board_batch *batch, const bt_tier *tier, size_t *next,
                            uint16_t width) {
    uint16_t *to = batch->moves;
    size_t board = *next;
    bt_move_group origin = (bt_move_group){0} + (uint16_t)(board << COLUMN_BITS);
    for (const size_t count = tier->count; board < count && to < batch->moves + BT_BATCH; board++) {
        const uint32_t safe = tier->safe[board];
        for (uint16_t column = 0; column < width; column += 8) {
            const uint8_t byte = (uint8_t)(safe >> column);
            const bt_move_group group = batch->bits_of[byte] + origin + column;
            memcpy(to, &group, sizeof group);
            to += batch->bit_count[byte];
        }
        origin += 1 << COLUMN_BITS;
    }
    *next = board;
    return (size_t)(to - batch->moves);
}

typedef struct boards {
    bt_vector32 unused, leftward, rightward;
} boards;

/* Each board has a move, so a vector of moves comes from at most a vector of neighbouring boards,
 * and one shuffle stands in for a gather. */
BT_INLINE boards make_moves(const bt_tier *tier, const uint16_t *moves) {
    const uint32_t first = moves[0] >> COLUMN_BITS;
    const bt_vector32 parent = (bt_lanes_widen(moves) >> COLUMN_BITS) - first;
    const bt_vector32 queen = bt_lanes_splat(1) << (bt_lanes_widen(moves) & COLUMN_MASK);
    return (boards){
        .unused = bt_lanes_pick(tier->unused + first, parent) ^ queen,
        .leftward = (bt_lanes_pick(tier->leftward + first, parent) | queen) >> 1,
        .rightward = (bt_lanes_pick(tier->rightward + first, parent) | queen) << 1,
    };
}

BT_INLINE bt_vector32 safe_squares(boards at, uint32_t open) {
    return at.unused & open & ~(at.leftward | at.rightward);
}

/* The lanes in which each row that is left, and each unused column, still has a safe square. */
BT_INLINE unsigned hopeful_lanes(boards at, uint32_t open, size_t rows_left) {
    bt_vector32 reached = safe_squares(at, open);
    bt_vector32 stuck = (bt_vector32)(reached == 0);
    for (size_t row = 1; row < rows_left; row++) {
        at.leftward >>= 1;
        at.rightward <<= 1;
        const bt_vector32 safe = safe_squares(at, UINT32_MAX);
        reached |= safe;
        stuck |= (bt_vector32)(safe == 0);
    }
    return bt_lanes_nonzero(stuck | (reached ^ at.unused)) ^ ALL_LANES;
}

/* Makes the listed moves in `row`, and adds the hopeful children to the next tier. */
static void try_moves(const bt_board_batch *batch, bt_tier *tier, uint32_t row, size_t move_count) {
    bt_tier *next = tier + 1;
    const uint32_t open = batch->open[row + 1];
    const size_t rows_left = batch->size - row - 1;
    size_t count = next->count;
    for (size_t i = 0; i < move_count; i += BT_LANES) {
        const bt_vector32 moves = bt_lanes_widen(batch->moves + i);
        const boards child = make_moves(tier, batch->moves + i);
        unsigned kept = hopeful_lanes(child, open, rows_left);
        if (move_count - i < BT_LANES)
            kept &= (1U << (move_count - i)) - 1;
        bt_lanes_compress(next->unused + count, child.unused, kept);
        bt_lanes_compress(next->leftward + count, child.leftward, kept);
        bt_lanes_compress(next->rightward + count, child.rightward, kept);
        bt_lanes_compress(next->safe + count, safe_squares(child, open), kept);
        bt_lanes_compress(next->made_by + count, moves, kept);
        count += (size_t)__builtin_popcount(kept);
    }
    next->count = count;
}

/* In the last row, a board's one safe square solves it. Its moves lead back up the tiers, a chain
 * of loads that each wait for the one before, so several boards are traced side by side. */
static void trace_back(bt_board_batch *batch, size_t first, size_t count) {
    uint32_t board[BT_TRACED];
    uint32_t row = batch->size - 1;
    const bt_tier *tier = &batch->tiers[row - batch->first_row];
    for (size_t i = 0; i < BT_TRACED; i++) {
        board[i] = (uint32_t)(first + (i < count ? i : 0));
        batch->solutions[i][row] = (uint32_t)__builtin_ctz(tier->safe[board[i]]);
    }
    for (; tier != batch->tiers; tier--) {
        row--;
        for (size_t i = 0; i < BT_TRACED; i++) {
            batch->solutions[i][row] = tier->made_by[board[i]] & COLUMN_MASK;
            board[i] = tier->made_by[board[i]] >> COLUMN_BITS;
        }
    }
}

static bool emit_solutions(bt_board_batch *batch, const bt_tier *last, bt_worker *worker) {
    for (size_t i = 0; i < last->count; i++) {
        if (i % BT_TRACED == 0)
            trace_back(batch, i, last->count - i);
        const uint32_t *columns = batch->solutions[i % BT_TRACED];
        if (batch->unique && !bt_queens_is_smallest_image(columns, batch->size))
            continue;
        if (!bt_emit(worker, (bt_bytes){.data = columns, .size = batch->size * sizeof *columns}))
            return false;
    }
    return true;
}

static bool finish_tier(bt_board_batch *batch, uint32_t row, bt_worker *worker) {
    bt_tier *tier = &batch->tiers[row - batch->first_row];
    if (row + 1 == batch->size)
        return emit_solutions(batch, tier, worker);
    for (size_t board = 0; board < tier->count;) {
        tier[1].count = 0;
        while (board < tier->count && tier[1].count < BT_BATCH) {
            /* A constant width lets the compiler unroll. */
            const size_t move_count = batch->size <= 16 ? list_moves(batch, tier, &board, 16)
                                                        : list_moves(batch, tier, &board, 32);
            if (!bt_continue(worker, move_count))
                return false;
            try_moves(batch, tier, row, move_count);
        }
        if (!finish_tier(batch, row + 1, worker))
            return false;
    }
    return true;
}

bool BT_ISA_NAME(bt_batch_list)(bt_board_batch *batch, bt_worker *worker) {
    for (size_t i = 0; i < BT_TRACED; i++)
        memcpy(batch->solutions[i], batch->columns, sizeof batch->columns);
    return finish_tier(batch, batch->first_row, worker);
}
