/* A *walk* is a way through the grid that spells the start of some word: a trie node, the place
 * where it stands, and the walk that it grew from. Walks of one length are kept together, and are
 * extended a block at a time, depth first. A walk's eight neighbours are tried at once, one to a
 * lane, and those that fit are packed into the next level, so no branch depends on the letters.
 *
 * A walk never steps straight back, but nothing else keeps it from crossing itself: that is checked
 * only when it spells a whole word. Every path is a walk, so none is missed. */
#include "wordpath/dictionary/sweep.h"

#include "support/integer.h"
#include "support/vector_lanes.h"
#include "support/vector_text.h"

enum {
    DIRECTIONS = 8,   /* in reading order, so that d and 7 - d are opposite */
    PLACE_BITS = 29,  /* the direction of the last step goes above them */
    PLACE_MASK = (1 << PLACE_BITS) - 1,
    UP_DOWN_LEFT_RIGHT = 0x5a,

    /* A sweep has stalled when one block of starts has grown into more walks than these allow. */
    WALKS_FOR_A_START = 1024,
    WALKS_FOR_A_WORD = 256,
};

typedef struct level {
    uint32_t *nodes, *places, *parents;
    uint32_t count, extended;
} level;

typedef struct sweeper {
    bt_sweep sweep;
    uint32_t steps[DIRECTIONS + BT_LANES]; /* with the direction in the top bits */
    uint8_t onward[DIRECTIONS];            /* the directions that may follow each */
    uint8_t outward;                       /* those that may come first */
    level levels[BT_TRIE_LONGEST + 1];
} sweeper;

static void prepare(sweeper *self, const bt_sweep *sweep) {
    const bt_letter_grid *grid = sweep->grid->grid;
    self->sweep = *sweep;
    self->outward = grid->moves == BT_MOVES_4 ? UP_DOWN_LEFT_RIGHT : UINT8_MAX;
    memset(self->steps, 0, sizeof self->steps);
    for (uint32_t direction = 0; direction < DIRECTIONS; direction++) {
        const uint32_t square = direction + (direction >= DIRECTIONS / 2); /* of the 3 by 3 */
        self->steps[direction] =
            (square / 3 - 1) * grid->stride + square % 3 - 1 + (direction << PLACE_BITS);
        self->onward[direction] =
            (uint8_t)(grid->moves == BT_MOVES_LINE ? 1U << direction
                                                   : self->outward & ~(0x80U >> direction));
    }
    const size_t width = bt_sweep_width(sweep->trie, grid);
    uint32_t *arrays = sweep->scratch;
    for (uint32_t depth = 0; depth <= sweep->trie->longest; depth++, arrays += 3 * width)
        self->levels[depth] =
            (level){.nodes = arrays, .places = arrays + width, .parents = arrays + 2 * width};
}

/* ---- Cells that are not one symbol: wildcards, several letters, rare letters ---- */

typedef struct arrival {
    const bt_trie *trie;
    level *to;
    uint32_t place, parent;
} arrival;

static void arrive(const arrival *at, uint32_t node) {
    level *to = at->to;
    to->nodes[to->count] = node;
    to->places[to->count] = at->place;
    to->parents[to->count++] = at->parent;
}

/* `digits` is how many symbols of the letter are still to come, or 0 before its first. */
static void enter_any_letter(const arrival *at, bt_node node, unsigned digits) {
    for (uint32_t rest = node.children & ~(1U << BT_QU); rest; rest &= rest - 1) {
        const unsigned symbol = (unsigned)__builtin_ctz(rest);
        const unsigned after = digits ? digits - 1 : symbol == BT_ESCAPE ? at->trie->digits : 0;
        if (after == 0)
            arrive(at, bt_child(node, symbol));
        else
            enter_any_letter(at, at->trie->nodes[bt_child(node, symbol)], after);
    }
}

static void enter_cell(const arrival *at, const bt_letter_grid *grid, bt_node node) {
    const bt_cell cell = grid->cells[at->place & PLACE_MASK];
    if (cell == BT_CELL_ANY) {
        enter_any_letter(at, node, 0);
        return;
    }
    const bt_run_of_letters run = cell >= BT_CELL_RUN
                                      ? grid->runs[cell - BT_CELL_RUN]
                                      : (bt_run_of_letters){.letters = &cell, .length = 1};
    uint32_t index = 0;
    for (uint32_t i = 0; i < run.length; i++) {
        uint8_t symbols[BT_MOST_SYMBOLS];
        const unsigned count = bt_symbols_of(at->trie, run.letters[i], symbols);
        for (unsigned j = 0; j < count; j++) {
            if (!(node.children >> symbols[j] & 1))
                return;
            index = bt_child(node, symbols[j]);
            node = at->trie->nodes[index];
        }
    }
    arrive(at, index);
}

static uint32_t extend_slowly(sweeper *self, uint32_t depth, uint32_t walk, uint32_t count,
                              unsigned directions) {
    const level *from = &self->levels[depth];
    const bt_node node = self->sweep.trie->nodes[from->nodes[walk]];
    arrival at = {.trie = self->sweep.trie, .to = &self->levels[depth + 1], .parent = walk};
    for (at.to->count = count; directions; directions &= directions - 1) {
        at.place = (from->places[walk] & PLACE_MASK) + self->steps[__builtin_ctz(directions)];
        enter_cell(&at, self->sweep.grid->grid, node);
    }
    return at.to->count;
}

/* ---- Extending walks ---- */

/* Reports a walk that spells a word, unless it uses a cell twice. */
static void report(const sweeper *self, uint32_t depth, uint32_t walk) {
    const bt_sweep *sweep = &self->sweep;
    const uint32_t word = sweep->trie->words[self->levels[depth].nodes[walk]];
    if (sweep->known && sweep->known[word / 64] >> word % 64 & 1)
        return;
    uint32_t places[BT_TRIE_LONGEST];
    uint64_t seen = 0; /* a filter, which spares most of the comparisons */
    for (uint32_t i = depth + 1; i-- > 0; walk = self->levels[i].parents[walk]) {
        places[i] = self->levels[i].places[walk] & PLACE_MASK;
        const uint64_t bit = UINT64_C(1) << places[i] % 64;
        for (uint32_t later = i + 1; seen & bit && later <= depth; later++)
            if (places[later] == places[i])
                return;
        seen |= bit;
    }
    sweep->found(sweep->context, word, places, depth + 1);
}

/* The symbols round `centre`, for the directions from `first` on. */
BT_INLINE bt_vector32 neighbours(const uint8_t *centre, size_t stride, unsigned first) {
    static const uint32_t rows[16] = {0, 0, 0, 1, 1, 2, 2, 2};
    static const uint32_t shifts[16] = {0, 8, 16, 0, 16, 0, 8, 16};
    uint32_t above = 0, beside = 0, below = 0;
    memcpy(&above, centre - stride - 1, sizeof above);
    memcpy(&beside, centre - 1, sizeof beside);
    memcpy(&below, centre + stride - 1, sizeof below);
    const bt_vector32 row = bt_vector_load(rows + first);
    const bt_vector32 bytes = (above & (bt_vector32)(row == 0)) |
                              (beside & (bt_vector32)(row == 1)) | (below & (bt_vector32)(row == 2));
    return bytes >> bt_vector_load(shifts + first) & UINT8_MAX;
}

/* Fills the next level with the children of this one's next walks. Returns how many it took. */
BT_INLINE uint32_t extend(sweeper *self, uint32_t depth, bool has_odd_cells) {
    const level from = self->levels[depth], to = self->levels[depth + 1];
    const bt_node *nodes = self->sweep.trie->nodes;
    const uint8_t *symbols = self->sweep.grid->symbols;
    const size_t stride = self->sweep.grid->grid->stride;
    const unsigned always = depth == 0 ? self->outward : 0;
    uint32_t walk = from.extended, count = 0;
    for (; walk < from.count && count < BT_SWEEP_BLOCK; walk++) {
        const bt_node node = nodes[from.nodes[walk]];
        const uint32_t place = from.places[walk] & PLACE_MASK;
        const unsigned directions = self->onward[from.places[walk] >> PLACE_BITS] | always;
        if (__builtin_expect(bt_word_length_at(node) != 0, 0))
            report(self, depth, walk);

        const uint32_t before = count;
        unsigned odd = 0;
        for (unsigned first = 0; first < DIRECTIONS; first += BT_LANES) {
            const bt_vector32 around = neighbours(symbols + place, stride, first);
            const unsigned fit = bt_lanes_nonzero(node.children >> around & 1) & directions >> first;
            bt_lanes_compress(to.nodes + count, bt_child(node, 0) + around, fit);
            bt_lanes_compress(to.places + count, place + bt_vector_load(self->steps + first), fit);
            bt_vector_store(to.parents + count, bt_lanes_splat(walk));
            count += (uint32_t)__builtin_popcount(fit);
            if (has_odd_cells)
                odd |= bt_lanes_nonzero((bt_vector32)(around == BT_ODD_CELL)) << first;
        }
        if (odd & directions && node.children)
            count = extend_slowly(self, depth, walk, before, directions);
    }
    self->levels[depth].extended = walk;
    self->levels[depth + 1].count = count;
    self->levels[depth + 1].extended = 0;
    return walk - from.extended;
}

/* Extends the starts, and all that grows from them. */
static bool grow(sweeper *self, uint64_t allowance) {
    for (uint32_t depth = 0;;) {
        if (self->levels[depth].extended < self->levels[depth].count) {
            const uint32_t walks = self->sweep.grid->has_odd_cells ? extend(self, depth, true)
                                                                   : extend(self, depth, false);
            if (walks > allowance || !bt_continue(self->sweep.worker, walks))
                return false;
            allowance -= walks;
            depth++;
        } else if (depth-- == 0) {
            return true;
        }
    }
}

/* Fills the first level from the places from `place` on, and returns where it got to. */
static uint32_t find_starts(sweeper *self, uint32_t place, unsigned symbol) {
    enum { STRIDE = 64, LONGEST_SCAN = 1 << 20 };
    const bt_symbol_grid *grid = self->sweep.grid;
    const bt_node root = {.children = 1U << symbol, .link = self->sweep.trie->nodes[0].link};
    arrival at = {.trie = self->sweep.trie, .to = self->levels};
    at.to->count = at.to->extended = 0;
    for (const uint32_t end = BT_MIN(grid->grid->places, place + LONGEST_SCAN); place < end;
         place += STRIDE) {
        uint64_t starts = 0;
        for (unsigned i = 0; i < STRIDE; i += BT_VECTOR_BYTES) {
            const bt_vector8 cells = (bt_vector8)bt_vector_load(grid->symbols + place + i);
            starts |= bt_text_mask((bt_vector8)((cells == (uint8_t)symbol) | (cells == BT_ODD_CELL))) << i;
        }
        for (; starts; starts &= starts - 1) {
            at.place = place + (uint32_t)__builtin_ctzll(starts);
            if (at.to->count >= BT_SWEEP_BLOCK)
                return at.place;
            if (grid->symbols[at.place] == BT_ODD_CELL)
                enter_cell(&at, grid->grid, root);
            else
                arrive(&at, bt_child(root, symbol));
        }
    }
    return place;
}

bool BT_ISA_NAME(bt_sweep_from)(const bt_sweep *sweep, unsigned first_symbol) {
    const bt_trie *trie = sweep->trie;
    if (trie->words_from[first_symbol] == 0)
        return true;
    sweeper self;
    prepare(&self, sweep);
    const bt_node *top = &trie->nodes[bt_child(trie->nodes[0], first_symbol)];
    for (uint32_t place = 0;
         place < sweep->grid->grid->places && (top->children || bt_word_length_at(*top));) {
        const uint32_t from = place;
        place = find_starts(&self, place, first_symbol);
        const uint64_t allowance = (uint64_t)self.levels[0].count * WALKS_FOR_A_START +
                                   (uint64_t)trie->words_from[first_symbol] * WALKS_FOR_A_WORD;
        if (!bt_continue(sweep->worker, (place - from) / 64) || !grow(&self, allowance))
            return false;
    }
    return true;
}
