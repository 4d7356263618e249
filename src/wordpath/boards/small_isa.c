/* A search with no branch that depends on the letters. Its unit is a *fork*: a trie node, the cells
 * used to reach it, and the cells that are still to be tried next. Forks wait in a queue, and one
 * step deals with a vector of them:
 *
 *     take    each fork's lowest untried cell, and queue again the forks that have more;
 *     visit   the child nodes: note those that end a word, and queue those with a cell to try.
 *
 * A node's cells to try are those that hold one of its children's symbols, lie next to the last
 * cell, and are unused. Small tables, made for each board, turn a mask of symbols into a set of
 * cells a few bits at a time. Every path that begins a word is visited once, as in a recursive
 * search. A short queue makes each step wait for the one before, so several boards take turns. */
#include "wordpath/boards/small.h"

#include "support/integer.h"
#include "wordpath/boards/small_lanes.h"

enum {
    TURNS = LANES == 1 ? 1 : 4, /* boards in play at once */
    DIGITS = (BT_ESCAPE + DIGIT_BITS - 1) / DIGIT_BITS,
    MOST_FORKS = 1 << 16,    /* a board that needs more is left to the general search */
    QUEUE = MOST_FORKS + 80, /* a step may overshoot */
};

/* A board's arrays lie in one, so that one register finds them all. These are their offsets. */
enum {
    CELLS = 0,                                /* see look_up_lowest */
    HOLDERS = CELLS + 32,                     /* for each digit of a mask, the cells that match */
    BASES = HOLDERS + (DIGITS << DIGIT_BITS), /* the three parts of the forks */
    USED = BASES + QUEUE,
    UNTRIED = USED + QUEUE,
    HITS = UNTRIED + QUEUE, /* each is a node that ends a word, with the length from its link */
    ARRAYS = (HITS + QUEUE + 15) / 16 * 16,
};

_Static_assert(sizeof(uint32_t) * TURNS * ARRAYS <= BT_SMALL_SCRATCH, "the scratch is too small");

/* The search of one board. */
typedef struct play {
    bt_small_board *board; /* NULL if none is left */
    uint32_t *arrays;
    size_t head, tail, hit_count;
} play;

/* Steps onto cells, between `take` and `visit`. */
typedef struct moves {
    lanes nodes, used, open;
} moves;

/* Each table's first vector is made lane by lane, and then doubled for each further bit. */
static void make_tables(uint32_t *table, const uint32_t holders[32]) {
    static const uint32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
#pragma GCC unroll 16
    for (unsigned digit = 0; digit < DIGITS; digit++) {
        bt_vector32 first = {0};
        unsigned bit = 0;
        for (; 1U << bit < BT_LANES; bit++)
            first |= holders[bit] & (bt_vector32)((bt_vector_load(numbers) & 1U << bit) != 0);
        bt_vector_store(table, first);
        for (; bit < DIGIT_BITS; bit++)
            for (unsigned i = 0; i < 1U << bit; i += BT_LANES)
                bt_vector_store(table + (1U << bit) + i, bt_vector_load(table + i) | holders[bit]);
        table += 1 << DIGIT_BITS;
        holders += DIGIT_BITS;
    }
}

static void begin(play *self, bt_small_board *board, bt_trie_node root, unsigned table_size) {
    uint32_t *restrict arrays = self->arrays;
    uint32_t holders[32] = {0};
    size_t tail = 0;
    for (unsigned cell = 0; cell < board->cell_count; cell++) {
        const uint32_t symbol = board->cells[cell] & BT_SYMBOL_MASK;
        const uint32_t bit = UINT32_C(1) << (BT_SYMBOL_BITS + cell);
        holders[symbol] |= bit;
        arrays[CELLS + slot_of_bit(BT_SYMBOL_BITS + cell, table_size)] = board->cells[cell];
        arrays[BASES + tail] = bt_child(root, 0);
        arrays[USED + tail] = 0;
        arrays[UNTRIED + tail] = bit;
        tail += root.children >> symbol & 1;
    }
    make_tables(arrays + HOLDERS, holders);
    self->board = board;
    self->tail = tail;
}

BT_INLINE void enqueue(play *self, lanes bases, lanes used, lanes untried) {
    uint32_t *to = self->arrays + self->tail;
    const unsigned alive = nonzero(untried);
    pack(to + BASES, bases, alive);
    pack(to + USED, used, alive);
    self->tail += pack(to + UNTRIED, untried, alive);
}

/* A lane past the end of the queue moves to the root, with no cell open. */
BT_INLINE moves take(play *self, unsigned table_size) {
    const uint32_t *from = self->arrays + self->head;
    const size_t count = LANES == 1 ? 1 : BT_MIN(self->tail - self->head, LANES);
    const lanes live = first_lanes(count);
    const lanes bases = load(from + BASES), used = load(from + USED);
    const lanes untried = load(from + UNTRIED) & live, rest = untried & (untried - 1);
    const lanes cell = look_up_lowest(self->arrays + CELLS, table_size, untried) & live;
    self->head += count;
    enqueue(self, bases, used, rest);
    return (moves){.nodes = (bases & live) + (cell & BT_SYMBOL_MASK),
                   .used = used | (untried ^ rest),
                   .open = cell & ~used};
}

BT_INLINE void visit(play *self, const bt_trie_node *nodes, const moves *next) {
    lanes children, links, holders = {0};
    fetch(nodes, &next->nodes, &children, &links);
    const lanes lengths = links & ~(uint32_t)BT_BASE_MASK;
    self->hit_count +=
        pack(self->arrays + HITS + self->hit_count, next->nodes | lengths, nonzero(lengths));
#pragma GCC unroll 16
    for (unsigned digit = 0; digit < DIGITS; digit++)
        holders |=
            look_up(self->arrays + HOLDERS + (digit << DIGIT_BITS), children >> digit * DIGIT_BITS);
    enqueue(self, links ^ lengths, next->used, holders & next->open);
}

BT_INLINE bool is_over(const play *self) {
    return self->head == self->tail || self->tail > MOST_FORKS;
}

/* Steps each board in turn, until one is over. */
BT_INLINE void take_turns(play *plays, const bt_trie_node *nodes, unsigned table_size) {
    play now[TURNS]; /* a copy, which no store to the arrays can be thought to change */
    memcpy(now, plays, sizeof now);
    for (bool over = false; !over;) {
        moves next[TURNS];
        for (size_t i = 0; i < TURNS; i++)
            next[i] = take(&now[i], table_size);
        for (size_t i = 0; i < TURNS; i++) {
            visit(&now[i], nodes, &next[i]);
            over |= is_over(&now[i]) && (TURNS == 1 || now[i].board);
        }
    }
    memcpy(plays, now, sizeof now);
}

/* Boards of up to 16 cells have a table that is quicker to look in. */
__attribute__((noinline)) static void play_on(play *plays, const bt_trie_node *nodes,
                                              unsigned table_size) {
    if (table_size == 16)
        take_turns(plays, nodes, 16);
    else
        take_turns(plays, nodes, 32);
}

/* Scores each word that was hit, once. */
static void tally(const play *self, uint8_t *restrict marks) {
    uint64_t worth[BT_LONG_WORD + 1]; /* one word, and its score in the high half */
    for (unsigned length = 0; length <= BT_LONG_WORD; length++)
        worth[length] = 1 + ((uint64_t)bt_boggle_score(length) << 32);
    const uint32_t *hits = self->arrays + HITS, *end = hits + self->hit_count;
    uint64_t total = 0;
    for (const uint32_t *hit = hits; hit < end; hit++) {
        const uint32_t node = *hit & BT_BASE_MASK;
        total += worth[*hit >> BT_BASE_BITS] & ((uint64_t)marks[node] - 1);
        marks[node] = 1;
    }
    for (const uint32_t *hit = hits; hit < end; hit++)
        marks[*hit & BT_BASE_MASK] = 0;
    self->board->words = (uint32_t)total;
    self->board->score = (uint32_t)(total >> 32);
    self->board->scored = true;
}

/* Says whether the search goes on. */
static bool finish(play *self, const bt_small_batch *batch) {
    if (self->head == self->tail && self->board->cell_count > 0)
        tally(self, batch->marks);
    const size_t work = 1 + self->tail;
    *self = (play){.arrays = self->arrays};
    return bt_continue(batch->worker, work);
}

void BT_ISA_NAME(bt_score_small)(const bt_small_batch *batch) {
    const bt_trie_node *nodes = batch->trie->nodes;
    bt_small_board *next = batch->boards, *const end = next + batch->count;
    unsigned table_size = 16;
    for (const bt_small_board *board = next; board < end; board++)
        table_size = board->cell_count > table_size ? 32 : table_size;

    play plays[TURNS];
    for (size_t i = 0; i < TURNS; i++)
        plays[i] = (play){.arrays = (uint32_t *)batch->scratch + i * ARRAYS};
    for (;;) {
        bool playing = false;
        for (play *self = plays; self < plays + TURNS; self++) {
            while (is_over(self) && (self->board || next < end)) {
                if (!self->board)
                    begin(self, next++, nodes[0], table_size);
                else if (!finish(self, batch))
                    return;
            }
            playing |= self->board != NULL;
        }
        if (!playing)
            return;
        play_on(plays, nodes, table_size);
    }
}
