/* A search with no branch that depends on the letters. Its unit is a *fork*: a trie node, the cells
 * used to reach it, and the cells that are still to be tried next. Forks wait on a stack, and one
 * step takes a vector of them from the top:
 *
 *     take    each fork's lowest untried cell, and put back the forks that have more;
 *     visit   the child nodes: note those that end a word, and push those with a cell to try.
 *
 * A node's cells to try are those that hold one of its children's symbols, lie next to the last
 * cell, and are unused. Small tables, made for each board, turn a mask of symbols into a set of
 * cells a few bits at a time. Each step waits on the one before, so several boards take turns. */
#include "wordpath/boards/small.h"

#include "support/integer.h"
#include "wordpath/boards/small_lanes.h"

#ifndef TURNS_
#define TURNS_ 4
#endif
enum {
    TURNS = LANES == 1 ? 1 : TURNS_, /* boards in play at once */
    SYMBOL_MASK = (1 << BT_SYMBOL_BITS) - 1,
    DIGITS = (BT_ESCAPE + DIGIT_BITS - 1) / DIGIT_BITS,

    /* Each depth has at most two vectors of forks waiting. */
    STACK = (2 * BT_SMALL_CELLS + 5) * 16,

    /* A board that needs more than these is left to the general search. */
    MOST_HITS = 1 << 15,
    MOST_STEPS = (1 << 18) / LANES,
};

typedef struct play {
    _Alignas(64) uint32_t cells_with[DIGITS][1 << DIGIT_BITS];
    uint32_t cells[32];

    /* The stack. A vector of forks that lead nowhere lies under it, to fill a short step. */
    uint32_t bases[STACK], used[STACK], untried[STACK];

    /* Between `take` and `visit`. */
    uint32_t nodes[LANES], now_used[LANES], open[LANES];

    size_t height, hit_count, steps;
    bt_small_board *board;
    uint32_t hits[MOST_HITS + LANES]; /* a node that ends a word, with the length from its link */
} play;

_Static_assert(TURNS * sizeof(play) <= BT_SMALL_SCRATCH, "the scratch is too small");

static void make_tables(play *self, const uint32_t holders[32]) {
    static const uint32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    for (unsigned digit = 0; digit < DIGITS; digit++) {
        uint32_t *table = self->cells_with[digit];
        bt_vector32 first = {0};
        unsigned bit = 0;
        for (; 1U << bit < BT_LANES; bit++)
            first |= holders[digit * DIGIT_BITS + bit] & (bt_vector32)((bt_vector_load(numbers) & 1U << bit) != 0);
        bt_vector_store(table, first);
        for (; bit < DIGIT_BITS; bit++)
            for (unsigned i = 0; i < 1U << bit; i += BT_LANES)
                bt_vector_store(table + (1U << bit) + i,
                                bt_vector_load(table + i) | holders[digit * DIGIT_BITS + bit]);
    }
}

BT_INLINE void begin(play *self, bt_small_board *board, bt_node root, unsigned table_size) {
    uint32_t holders[32] = {0};
    size_t height = LANES;
    for (unsigned cell = 0; cell < board->cell_count; cell++) {
        const uint32_t symbol = board->cells[cell] & SYMBOL_MASK;
        const uint32_t bit = UINT32_C(1) << (BT_SYMBOL_BITS + cell);
        holders[symbol] |= bit;
        self->cells[slot_of_bit(BT_SYMBOL_BITS + cell, table_size)] = board->cells[cell];
        self->bases[height] = bt_child(root, 0);
        self->used[height] = 0;
        self->untried[height] = bit;
        height += root.children >> symbol & 1;
    }
    make_tables(self, holders);
    self->board = board;
    self->height = height;
    self->hit_count = self->steps = 0;
}

BT_INLINE void take(play *self, unsigned table_size) {
    const size_t top = self->height - LANES;
    const lanes bases = load(self->bases + top), used = load(self->used + top);
    const lanes untried = load(self->untried + top);
    const lanes rest = untried & (untried - 1), bit = untried ^ rest;
    const lanes cell = look_up_bit(self->cells, table_size, bit);
    store(self->nodes, bases + (cell & SYMBOL_MASK));
    store(self->now_used, used | bit);
    store(self->open, cell & ~used);

    const size_t height = LANES == 1 ? top : BT_MAX(top, LANES);
    const unsigned more = nonzero(rest);
    pack(self->bases + height, bases, more);
    pack(self->used + height, used, more);
    self->height = height + pack(self->untried + height, rest, more);
}

BT_INLINE void visit(play *self, const bt_node *nodes, unsigned digits) {
    lanes children, links;
    fetch(nodes, self->nodes, &children, &links);
    const lanes lengths = links & ~(uint32_t)BT_BASE_MASK;
    self->hit_count +=
        pack(self->hits + self->hit_count, load(self->nodes) | lengths, nonzero(lengths));

    lanes untried = look_up(self->cells_with[0], children);
#pragma GCC unroll 16
    for (unsigned digit = 1; digit < digits; digit++)
        untried |= look_up(self->cells_with[digit], children >> digit * DIGIT_BITS);
    untried &= load(self->open);

    const size_t height = self->height;
    const unsigned alive = nonzero(untried);
    pack(self->bases + height, links ^ lengths, alive);
    pack(self->used + height, load(self->now_used), alive);
    self->height = height + pack(self->untried + height, untried, alive);
}

/* Scores each word that was hit, once. */
static void tally(const play *self, uint8_t *restrict marks) {
    uint64_t worth[BT_LONG_WORD + 1]; /* one word, and its score in the high half */
    for (unsigned length = 0; length <= BT_LONG_WORD; length++)
        worth[length] = 1 + ((uint64_t)bt_boggle_score(length) << 32);
    const uint32_t *hits = self->hits;
    const size_t count = self->hit_count;
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t node = hits[i] & BT_BASE_MASK;
        total += worth[hits[i] >> BT_BASE_BITS] & ((uint64_t)marks[node] - 1);
        marks[node] = 1;
    }
    for (size_t i = 0; i < count; i++)
        marks[hits[i] & BT_BASE_MASK] = 0;
    self->board->words = (uint32_t)total;
    self->board->score = (uint32_t)(total >> 32);
    self->board->scored = true;
}

BT_INLINE bool is_over(const play *self) {
    return self->height == LANES || self->hit_count > MOST_HITS || self->steps > MOST_STEPS;
}

BT_INLINE void score_boards(const bt_small_batch *batch, unsigned table_size, unsigned digits) {
    const bt_node *nodes = batch->trie->nodes;
    play *plays = batch->scratch;
    for (play *self = plays; self < plays + TURNS; self++) {
        memset(self->cells, 0, sizeof self->cells);
        for (unsigned lane = 0; lane < LANES; lane++) {
            self->bases[lane] = self->untried[lane] = 0;
            self->used[lane] = UINT32_MAX;
        }
        self->board = NULL;
    }
    bt_small_board *next = batch->boards;
    for (size_t left = batch->count; left > 0;) {
        play *playing[TURNS];
        size_t count = 0;
        bool over = false;
        for (play *self = plays; self < plays + TURNS; self++) {
            if (self->board && is_over(self)) {
                if (self->height == LANES && self->board->cell_count > 0)
                    tally(self, batch->marks);
                if (!bt_continue(batch->worker, 1 + self->steps * LANES))
                    return;
                self->board = NULL;
                left--;
            }
            if (!self->board && next < batch->boards + batch->count)
                begin(self, next++, nodes[0], table_size);
            if (self->board) {
                playing[count++] = self;
                over |= is_over(self);
            }
        }
        while (!over && count > 0) {
            for (size_t i = 0; i < count; i++)
                take(playing[i], table_size);
            for (size_t i = 0; i < count; i++) {
                visit(playing[i], nodes, digits);
                playing[i]->steps++;
                over |= is_over(playing[i]);
            }
        }
    }
}

void BT_ISA_NAME(bt_score_small)(const bt_small_batch *batch) {
    uint32_t most_cells = 0;
    for (size_t i = 0; i < batch->count; i++)
        most_cells = BT_MAX(most_cells, batch->boards[i].cell_count);
    if (most_cells <= 16)
        score_boards(batch, 16, DIGITS);
    else
        score_boards(batch, 32, DIGITS);
}
