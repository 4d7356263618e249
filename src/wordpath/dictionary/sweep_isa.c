/* A *walk* is a way through the grid that spells the start of some word: a place, a trie node, and
 * the walk that it grew from. Walks of one length are kept together, and grow a block at a time,
 * depth first, in two short loops with no branch that depends on the letters:
 *
 *     list_moves     tries a walk's eight neighbours at once, and notes those that fit;
 *     make_moves     turns each of those moves into a walk of the next level.
 *
 * A walk never steps straight back, but nothing else keeps it from crossing itself: that is checked
 * only at a wildcard, and when it spells a whole word. Every path is a walk, so none is missed. */
#include "wordpath/dictionary/sweep.h"

#include "support/bits.h"
#include "support/integer.h"
#include "support/vector_text.h"

enum {
    DIRECTIONS = 8, /* in reading order, so that d and 7 - d are opposite */
    UP_DOWN_LEFT_RIGHT = 0x5a,

    /* Each start may grow into this many walks. Any more come out of a reserve, which is a part of
     * what searching for the words one by one would cost. When that is gone, the sweep has stalled.
     */
    WALKS_FOR_A_START = 1024,
    WALKS_FOR_A_WORD = 512, /* and one more for every so many places: */
    PLACES_FOR_A_WALK = 64,
};

typedef struct level {
    bt_walk_end *walks;
    uint32_t count, listed; /* walks, and how many have had their moves listed */

    /* Each is a direction, plus DIRECTIONS times the walk's place in the block from `block`. */
    uint16_t *moves;
    uint32_t move_count, made, block;
} level;

typedef uint8_t eight_bytes __attribute__((vector_size(DIRECTIONS)));
typedef uint16_t eight_moves __attribute__((vector_size(2 * DIRECTIONS)));

typedef struct sweeper {
    bt_sweep sweep;
    uint32_t steps[DIRECTIONS];
    uint32_t onward[DIRECTIONS];        /* the directions that may follow each, as a mask */
    uint32_t outward;                   /* those that may come first */
    eight_moves members[UINT8_MAX + 1]; /* the directions in each mask, lowest first */
    level levels[BT_TRIE_LONGEST + 1];
} sweeper;

static void prepare(sweeper *self, const bt_sweep *sweep) {
    const bt_letter_grid *grid = sweep->grid->grid;
    self->sweep = *sweep;
    self->outward = grid->moves == BT_MOVES_4 ? UP_DOWN_LEFT_RIGHT : UINT8_MAX;
    for (uint32_t direction = 0; direction < DIRECTIONS; direction++) {
        const uint32_t square = direction + (direction >= DIRECTIONS / 2); /* of the 3 by 3 */
        self->steps[direction] = (square / 3 - 1) * grid->stride + square % 3 - 1;
        self->onward[direction] =
            grid->moves == BT_MOVES_LINE ? 1U << direction : self->outward & ~(0x80U >> direction);
    }
    uint64_t members[UINT8_MAX + 1] = {0}; /* a byte each */
    for (unsigned mask = 1; mask <= UINT8_MAX; mask++)
        members[mask] = members[mask & (mask - 1)] << 8 | (unsigned)__builtin_ctz(mask);
    for (unsigned mask = 0; mask <= UINT8_MAX; mask++)
        self->members[mask] = __builtin_convertvector((eight_bytes)members[mask], eight_moves);

    char *room = sweep->scratch;
    for (uint32_t depth = 0; depth <= sweep->trie->longest; depth++) {
        self->levels[depth] = (level){.moves = (uint16_t *)room,
                                      .walks = (bt_walk_end *)(room + BT_SWEEP_MOVE_BYTES)};
        room += bt_sweep_level_memory(sweep->trie, grid);
    }
}

/* ---- New walks ---- */

/* Reports a walk that spells a word, unless it uses a cell twice. */
static void report(const sweeper *self, uint32_t depth, const bt_walk_end *walk, uint32_t node) {
    const bt_sweep *sweep = &self->sweep;
    const uint32_t word = sweep->trie->words[node];
    if (sweep->known && bt_set_has(sweep->known, word))
        return;
    uint32_t places[BT_TRIE_LONGEST];
    uint64_t seen = 0; /* a filter, which spares most of the comparisons */
    for (uint32_t i = depth;; walk = &self->levels[--i].walks[walk->origin >> DIRECTIONS]) {
        places[i] = walk->place;
        const uint64_t bit = UINT64_C(1) << places[i] % 64;
        for (uint32_t later = i + 1; seen & bit && later <= depth; later++)
            if (places[later] == places[i])
                return;
        seen |= bit;
        if (i == 0)
            break;
    }
    sweep->found(sweep->context, word, places, depth + 1);
}

/* A step onto a cell. */
typedef struct arrival {
    const sweeper *sweeper;
    const bt_trie_node *nodes;
    uint32_t depth, place, origin;
} arrival;

/* This and the next two write walks at `to`, and return the end of them. */
BT_INLINE bt_walk_end *arrive(arrival at, uint32_t index, bt_walk_end *to) {
    const bt_trie_node node = at.nodes[index];
    to->place = at.place;
    to->origin = at.origin;
    memcpy(&to->node, &at.nodes[index], sizeof node);
    if (__builtin_expect(bt_word_length_at(node) != 0, 0))
        report(at.sweeper, at.depth, to, index);
    return to + 1;
}

/* `digits` is how many symbols of the letter are still to come, or 0 before its first. */
static bt_walk_end *enter_wildcard(arrival at, bt_trie_node node, unsigned digits,
                                   bt_walk_end *to) {
    const unsigned escaped = at.sweeper->sweep.trie->digits;
    for (uint32_t rest = node.children & ~(1U << BT_QU); rest; rest &= rest - 1) {
        const unsigned symbol = (unsigned)__builtin_ctz(rest);
        const unsigned after = digits ? digits - 1 : symbol == BT_ESCAPE ? escaped : 0;
        const uint32_t child = bt_child(node, symbol);
        to = after ? enter_wildcard(at, at.nodes[child], after, to) : arrive(at, child, to);
    }
    return to;
}

/* Walks that went round and round among wildcards would spell every word in every way. */
static bool has_been_here(arrival at) {
    for (uint32_t depth = at.depth, origin = at.origin; depth-- > 0;) {
        const bt_walk_end *walk = &at.sweeper->levels[depth].walks[origin >> DIRECTIONS];
        if (walk->place == at.place)
            return true;
        origin = walk->origin;
    }
    return false;
}

/* A wildcard, a cell of several letters, or a rare letter. */
static bt_walk_end *enter_odd_cell(arrival at, bt_trie_node node, bt_walk_end *to) {
    const bt_sweep *sweep = &at.sweeper->sweep;
    const bt_letter_grid *grid = sweep->grid->grid;
    const bt_cell cell = grid->cells[at.place];
    if (cell == BT_CELL_ANY)
        return has_been_here(at) ? to : enter_wildcard(at, node, 0, to);
    const bt_run_of_letters run = cell >= BT_CELL_RUN
                                      ? grid->runs[cell - BT_CELL_RUN]
                                      : (bt_run_of_letters){.letters = &cell, .length = 1};
    uint32_t index = 0;
    for (uint32_t i = 0; i < run.length; i++) {
        uint8_t symbols[BT_MOST_SYMBOLS];
        const unsigned count = bt_symbols_of(sweep->trie, run.letters[i], symbols);
        for (unsigned j = 0; j < count; j++) {
            if (!(node.children >> symbols[j] & 1))
                return to;
            index = bt_child(node, symbols[j]);
            node = at.nodes[index];
        }
    }
    return arrive(at, index, to);
}

BT_INLINE bt_walk_end *enter(arrival at, const bt_trie_node *node, unsigned symbol,
                             bt_walk_end *to) {
    return __builtin_expect(symbol >= BT_ODD, 0) ? enter_odd_cell(at, *node, to)
                                                 : arrive(at, bt_child(*node, symbol), to);
}

static void restart(level *at, const bt_walk_end *end) {
    at->count = (uint32_t)(end - at->walks);
    at->listed = at->move_count = at->made = 0;
}

/* ---- The two loops ---- */

/* What the next cell may start with. */
BT_INLINE uint32_t symbols_after(const bt_walk_end *walk) {
    return walk->node.children | 1U << BT_ANY_SYMBOL;
}

/* The directions from `centre` in which a cell starts with one of `symbols`. */
BT_INLINE unsigned directions_to(const uint8_t *centre, size_t stride, uint32_t symbols) {
    const uint8_t *above = centre - stride - 1, *beside = centre - 1, *below = centre + stride - 1;
#if defined(BT_FOR_AVX2) || defined(BT_FOR_AVX512)
    __m256i rows = _mm256_broadcastd_epi32(_mm_loadu_si32(above));
    rows = _mm256_blend_epi32(rows, _mm256_broadcastd_epi32(_mm_loadu_si32(beside)), 0x18);
    rows = _mm256_blend_epi32(rows, _mm256_broadcastd_epi32(_mm_loadu_si32(below)), 0xe0);
    const __m256i cells = _mm256_srlv_epi32(rows, _mm256_setr_epi32(0, 8, 16, 0, 16, 0, 8, 16));
    const __m256i to_sign = _mm256_andnot_si256(cells, _mm256_set1_epi32(BT_SYMBOL_MASK));
    return (unsigned)_mm256_movemask_ps(
        (__m256)_mm256_sllv_epi32(_mm256_set1_epi32((int)symbols), to_sign));
#else
    const uint8_t cells[] = {above[0],  above[1], above[2], beside[0],
                             beside[2], below[0], below[1], below[2]};
    unsigned directions = 0;
    for (unsigned i = DIRECTIONS; i-- > 0;)
        directions = 2 * directions + (symbols >> (cells[i] & BT_SYMBOL_MASK) & 1);
    return directions;
#endif
}

__attribute__((noinline)) static void list_moves(const sweeper *self, level *at) {
    const uint8_t *symbols = self->sweep.grid->symbols;
    const size_t stride = self->sweep.grid->grid->stride;
    at->block = at->listed;
    at->listed = BT_MIN(at->count, at->block + BT_SWEEP_BLOCK);
    uint16_t *to = at->moves;
    eight_moves number = {0};
    for (const bt_walk_end *walk = at->walks + at->block, *end = at->walks + at->listed; walk < end;
         walk++, number += DIRECTIONS) {
        const unsigned fit =
            walk->origin & directions_to(symbols + walk->place, stride, symbols_after(walk));
        const eight_moves moves = number + self->members[fit];
        memcpy(to, &moves, sizeof moves);
        to += __builtin_popcount(fit);
    }
    at->move_count = (uint32_t)(to - at->moves);
    at->made = 0;
}

/* Fills level `depth` from the moves of the one before. A straight walk has only one cell to go on
 * to, so it is dropped at once if that does not fit. */
BT_INLINE void make_moves_of(sweeper *self, uint32_t depth, bool straight) {
    level *from = &self->levels[depth - 1];
    const uint8_t *symbols = self->sweep.grid->symbols;
    const bt_walk_end *parents = from->walks;
    const uint32_t block = from->block;
    arrival at = {.sweeper = self, .nodes = self->sweep.trie->nodes, .depth = depth};
    bt_walk_end *to = self->levels[depth].walks, *const full = to + BT_SWEEP_BLOCK;
    const uint16_t *move = from->moves + from->made, *const end = from->moves + from->move_count;
    for (; move < end && to < full; move++) {
        const uint32_t parent = block + *move / DIRECTIONS, direction = *move % DIRECTIONS;
        at.place = parents[parent].place + self->steps[direction];
        at.origin = parent << DIRECTIONS | self->onward[direction];
        const unsigned symbol = symbols[at.place];
        to = enter(at, &parents[parent].node, symbol, to);
        if (straight && symbol < BT_ODD) {
            const unsigned ahead = symbols[at.place + self->steps[direction]] & BT_SYMBOL_MASK;
            to -= ~symbols_after(to - 1) >> ahead & 1;
        }
    }
    from->made = (uint32_t)(move - from->moves);
    restart(&self->levels[depth], to);
}

__attribute__((noinline)) static void make_moves(sweeper *self, uint32_t depth) {
    if (self->sweep.grid->grid->moves == BT_MOVES_LINE)
        make_moves_of(self, depth, true);
    else
        make_moves_of(self, depth, false);
}

/* ---- The sweep ---- */

/* Extends the starts, and all that grows from them. */
static bool grow(sweeper *self, int64_t *reserve) {
    int64_t allowance = *reserve + (int64_t)self->levels[0].count * WALKS_FOR_A_START;
    for (uint32_t depth = 0;;) {
        level *at = &self->levels[depth];
        if (at->made < at->move_count) {
            const uint32_t before = at->made;
            make_moves(self, ++depth);
            const uint32_t work = BT_MAX(at->made - before, self->levels[depth].count);
            if ((allowance -= work) < 0 || !bt_continue(self->sweep.worker, work))
                return false;
        } else if (at->listed < at->count) {
            list_moves(self, at);
        } else if (depth-- == 0) {
            *reserve = BT_MIN(*reserve, allowance);
            return true;
        }
    }
}

/* A bit for each of the 64 cells from here that may start with the symbol. */
BT_INLINE uint64_t cells_with(const uint8_t *symbols, uint8_t symbol) {
    uint64_t found = 0;
    for (unsigned i = 0; i < BT_SYMBOL_PADDING; i += BT_VECTOR_BYTES) {
        const bt_vector8 cells = (bt_vector8)bt_vector_load(symbols + i) & BT_SYMBOL_MASK;
        found |= bt_text_mask((bt_vector8)((cells == symbol) | (cells == BT_ANY_SYMBOL))) << i;
    }
    return found;
}

/* Lists a block of cells that may start with the symbol, and moves `place` past them. */
static size_t find_starts(const sweeper *self, uint8_t symbol, uint32_t *place, uint32_t *starts) {
    enum { LONGEST_SCAN = 1 << 20, AT_ONCE = 8 };
    const uint8_t *symbols = self->sweep.grid->symbols;
    const uint32_t end = BT_MIN(self->sweep.grid->grid->places, *place + LONGEST_SCAN);
    size_t count = 0;
    uint32_t first = *place;
    for (; first < end && count + BT_SYMBOL_PADDING <= BT_SWEEP_BLOCK; first += BT_SYMBOL_PADDING) {
        uint64_t cells = cells_with(symbols + first, symbol);
        uint32_t *to = starts + count;
        count += (size_t)__builtin_popcountll(cells);
        do { /* writing a few too many is cheaper than mispredicting how many there are */
            for (unsigned i = 0; i < AT_ONCE; i++, cells &= cells - 1)
                *to++ = first + (uint32_t)__builtin_ctzll(cells | UINT64_C(1) << 63);
        } while (cells);
    }
    *place = first;
    return count;
}

/* Fills the first level, and returns the first start that it had no room for. */
static const uint32_t *set_out(sweeper *self, uint8_t symbol, const uint32_t *start,
                               const uint32_t *end) {
    const uint8_t *symbols = self->sweep.grid->symbols;
    arrival at = {.sweeper = self, .nodes = self->sweep.trie->nodes, .origin = self->outward};
    const bt_trie_node root = {.children = 1U << symbol, .link = at.nodes[0].link};
    bt_walk_end *to = self->levels[0].walks, *const full = to + BT_SWEEP_BLOCK;
    for (; start < end && to < full; start++) {
        at.place = *start;
        to = enter(at, &root, symbols[at.place], to);
    }
    restart(&self->levels[0], to);
    return start;
}

static bool sweep_from(sweeper *self, uint8_t symbol) {
    const bt_trie *trie = self->sweep.trie;
    const int64_t words = trie->words_from[symbol];
    const uint32_t places = self->sweep.grid->grid->places;
    int64_t reserve = words * (WALKS_FOR_A_WORD + places / PLACES_FOR_A_WALK);
    const bt_trie_node *top = &trie->nodes[bt_child(trie->nodes[0], symbol)];
    for (uint32_t place = 0;
         words > 0 && place < places && (top->children || bt_word_length_at(*top));) {
        uint32_t starts[BT_SWEEP_BLOCK];
        const uint32_t from = place;
        const uint32_t *end = starts + find_starts(self, symbol, &place, starts);
        if (!bt_continue(self->sweep.worker, (place - from) / BT_SYMBOL_PADDING))
            return false;
        for (const uint32_t *start = starts; start < end;) {
            start = set_out(self, symbol, start, end);
            if (!grow(self, &reserve))
                return false;
        }
    }
    return true;
}

uint32_t BT_ISA_NAME(bt_sweep_from)(const bt_sweep *sweep, uint32_t first_symbols) {
    sweeper self;
    prepare(&self, sweep);
    uint32_t finished = 0;
    for (unsigned symbol = 0; symbol <= BT_ESCAPE; symbol++)
        if (first_symbols >> symbol & 1 && sweep_from(&self, (uint8_t)symbol))
            finished |= 1U << symbol;
    return finished;
}
