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

enum {
    TURNS = LANES == 1 ? 1 : 4, /* boards in play at once */
    DIGITS = (BT_ESCAPE + DIGIT_BITS - 1) / DIGIT_BITS,
    MOST_FORKS = 1 << 16,    /* a board that needs more is left to the general search */
    QUEUE = MOST_FORKS + 80, /* a step may overshoot */
};

/* The search of one board. */
typedef struct play {
    _Alignas(64) uint32_t cells_with[DIGITS][1 << DIGIT_BITS];
    uint32_t cells[32];
    uint32_t bases[QUEUE], used[QUEUE], untried[QUEUE]; /* the forks */
    uint32_t hits[QUEUE]; /* each is a node that ends a word, with the length from its link */
    size_t head, tail, hit_count;
    bt_small_board *board;
} play;

_Static_assert(TURNS * sizeof(play) <= BT_SMALL_SCRATCH, "the scratch is too small");

/* Steps onto cells, between `take` and `visit`. */
typedef struct moves {
    lanes nodes, used, open;
} moves;

static void make_tables(play *self, const uint32_t holders[32]) {
    static const uint32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    for (unsigned digit = 0; digit < DIGITS; digit++) {
        uint32_t *table = self->cells_with[digit];
        bt_vector32 first = {0};
        unsigned bit = 0;
        for (; 1U << bit < BT_LANES; bit++)
            first |= holders[digit * DIGIT_BITS + bit] &
                     (bt_vector32)((bt_vector_load(numbers) & 1U << bit) != 0);
        bt_vector_store(table, first);
        for (; bit < DIGIT_BITS; bit++)
            for (unsigned i = 0; i < 1U << bit; i += BT_LANES)
                bt_vector_store(table + (1U << bit) + i,
                                bt_vector_load(table + i) | holders[digit * DIGIT_BITS + bit]);
    }
}

BT_INLINE void begin(play *self, bt_small_board *board, bt_node root, unsigned table_size) {
    uint32_t holders[32] = {0};
    size_t tail = 0;
    for (unsigned cell = 0; cell < board->cell_count; cell++) {
        const uint32_t symbol = board->cells[cell] & BT_SYMBOL_MASK;
        const uint32_t bit = UINT32_C(1) << (BT_SYMBOL_BITS + cell);
        holders[symbol] |= bit;
        self->cells[slot_of_bit(BT_SYMBOL_BITS + cell, table_size)] = board->cells[cell];
        self->bases[tail] = bt_child(root, 0);
        self->used[tail] = 0;
        self->untried[tail] = bit;
        tail += root.children >> symbol & 1;
    }
    make_tables(self, holders);
    self->board = board;
    self->tail = tail;
    self->head = self->hit_count = 0;
}

BT_INLINE void push(play *self, lanes bases, lanes used, lanes untried) {
    const size_t tail = self->tail;
    const unsigned alive = nonzero(untried);
    pack(self->bases + tail, bases, alive);
    pack(self->used + tail, used, alive);
    self->tail = tail + pack(self->untried + tail, untried, alive);
}

/* Lanes past the end of the queue make a move that leads nowhere. */
BT_INLINE moves take(play *self, unsigned table_size) {
    const size_t head = self->head;
    const size_t count = LANES == 1 ? 1 : BT_MIN(self->tail - head, LANES);
    const lanes live = first_lanes(count);
    const lanes bases = load(self->bases + head), used = load(self->used + head);
    const lanes untried = load(self->untried + head) & live;
    const lanes rest = untried & (untried - 1);
    const lanes cell = look_up_lowest(self->cells, table_size, untried) & live;
    self->head = head + count;
    push(self, bases, used, rest);
    return (moves){.nodes = (bases & live) + (cell & BT_SYMBOL_MASK),
                   .used = used | (untried ^ rest),
                   .open = cell & ~used};
}

BT_INLINE void visit(play *self, const bt_node *nodes, const moves *next) {
    lanes children, links;
    fetch(nodes, &next->nodes, &children, &links);
    const lanes lengths = links & ~(uint32_t)BT_BASE_MASK;
    const size_t hit_count = self->hit_count;
    self->hit_count =
        hit_count + pack(self->hits + hit_count, next->nodes | lengths, nonzero(lengths));

    lanes holders = look_up(self->cells_with[0], children);
#pragma GCC unroll 16
    for (unsigned digit = 1; digit < DIGITS; digit++)
        holders |= look_up(self->cells_with[digit], children >> digit * DIGIT_BITS);
    push(self, links ^ lengths, next->used, holders & next->open);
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
    return self->head == self->tail || self->tail > MOST_FORKS;
}

/* Steps each board in turn, until one is over. */
BT_INLINE void take_turns(play *plays, const bt_node *nodes, unsigned table_size) {
    for (bool over = false; !over;) {
        moves next[TURNS];
        for (size_t i = 0; i < TURNS; i++)
            next[i] = take(&plays[i], table_size);
        for (size_t i = 0; i < TURNS; i++) {
            visit(&plays[i], nodes, &next[i]);
            over |= is_over(&plays[i]) && (TURNS == 1 || plays[i].board);
        }
    }
}

__attribute__((noinline)) static void take_turns_16(play *restrict plays,
                                                    const bt_node *restrict nodes) {
    take_turns(plays, nodes, 16);
}
__attribute__((noinline)) static void take_turns_32(play *restrict plays,
                                                    const bt_node *restrict nodes) {
    take_turns(plays, nodes, 32);
}

void BT_ISA_NAME(bt_score_small)(const bt_small_batch *batch) {
    const bt_node *nodes = batch->trie->nodes;
    bt_small_board *next = batch->boards, *const end = next + batch->count;
    unsigned table_size = 16;
    for (const bt_small_board *board = next; board < end; board++)
        table_size = board->cell_count > table_size ? 32 : table_size;

    play *plays = batch->scratch;
    for (play *self = plays; self < plays + TURNS; self++)
        self->board = NULL;
    for (;;) {
        bool playing = false;
        for (play *self = plays; self < plays + TURNS; self++) {
            while (!self->board || is_over(self)) {
                if (self->board && self->head == self->tail && self->board->cell_count > 0)
                    tally(self, batch->marks);
                if (self->board && !bt_continue(batch->worker, 1 + self->tail))
                    return;
                self->board = NULL;
                self->head = self->tail = self->hit_count = 0;
                if (next == end)
                    break;
                begin(self, next++, nodes[0], table_size);
            }
            playing |= self->board != NULL;
        }
        if (!playing)
            return;
        (table_size == 16 ? take_turns_16 : take_turns_32)(plays, nodes);
    }
}
