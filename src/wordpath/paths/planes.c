#include "wordpath/paths/planes.h"

#include "search/allocation.h"
#include "support/integer.h"
#include "support/memory.h"

#include <string.h>

enum {
    OTHER_SETS = 3, /* wildcards, runs and dark */
    NO_PLANE = UINT8_MAX,
};

static size_t margin(const bt_planes *planes) {
    return planes->pitch - planes->size;
}

uint64_t *bt_sets_allocate(const bt_planes *planes, size_t count) {
    uint64_t *sets = bt_allocate(count * planes->pitch + margin(planes), sizeof *sets);
    return sets ? sets + margin(planes) : NULL;
}

void bt_sets_free(const bt_planes *planes, uint64_t *sets) {
    free(sets ? sets - margin(planes) : NULL);
}

/* Deals out up to `most` planes, round and round, to letters as they first appear. */
static bool deal_planes(bt_planes *planes, const bt_word *words, size_t word_count, bool all,
                        size_t most, bt_worker *worker) {
    size_t dealt = 0;
    memset(planes->plane_of, NO_PLANE, planes->grid->alphabet);
    for (const bt_word *word = words; word < words + word_count; word++) {
        for (uint32_t i = 0; i < word->length && (all || bt_word_is_open(word)); i++)
            if (planes->plane_of[word->letters[i]] == NO_PLANE)
                planes->plane_of[word->letters[i]] = (uint8_t)(dealt++ % most);
        if (!bt_continue(worker, 1))
            return false;
    }
    planes->count = (unsigned)BT_MIN(dealt, most);
    return true;
}

static void add_letter(bt_planes *planes, bt_letter letter, uint32_t place) {
    if (planes->plane_of[letter] != NO_PLANE)
        bt_set_add(planes->letters + planes->plane_of[letter] * planes->pitch, place);
}

static void add_cell(bt_planes *planes, uint32_t place) {
    const bt_cell cell = planes->grid->cells[place];
    if (cell < BT_CELL_HOLE) {
        add_letter(planes, cell, place);
    } else if (cell == BT_CELL_ANY) {
        bt_set_add(planes->wildcards, place);
        for (unsigned plane = 0; plane < planes->count; plane++)
            bt_set_add(planes->letters + plane * planes->pitch, place);
    } else if (cell >= BT_CELL_RUN) {
        const bt_run_of_letters run = planes->grid->runs[cell - BT_CELL_RUN];
        bt_set_add(planes->runs, place);
        planes->surplus += run.length - 1;
        for (uint32_t i = 0; i < run.length; i++)
            add_letter(planes, run.letters[i], place);
    }
}

static bool add_cells(bt_planes *planes, bt_worker *worker) {
    const bt_letter_grid *grid = planes->grid;
    uint32_t row = 0;
    uint32_t column = 0;
    for (uint32_t first = 0; first < grid->places; first += 64) {
        uint64_t dark = 0;
        for (uint32_t place = first; place < BT_MIN(first + 64, grid->places); place++) {
            add_cell(planes, place);
            dark |= (uint64_t)((row ^ column) & 1) << place % 64;
            if (++column == grid->stride) {
                column = 0;
                row++;
            }
        }
        planes->dark[first / 64] = dark;
        if (!bt_continue(worker, 8))
            return false;
    }
    return true;
}

bool bt_planes_build(bt_planes *planes, const bt_letter_grid *grid, const bt_word *words,
                     size_t word_count, bool all, size_t memory, bt_worker *worker) {
    const size_t size = grid->places / 64 + 1;
    *planes = (bt_planes){
        .grid = grid,
        .size = size,
        .pitch = size + grid->stride / 64 + 2,
        .plane_of = bt_allocate(grid->alphabet, sizeof *planes->plane_of),
    };
    const size_t affordable = BT_MIN(memory / sizeof(uint64_t) / planes->pitch, BT_MAX_PLANES);
    if (planes->plane_of) {
        if (!deal_planes(planes, words, word_count, all, BT_MAX(affordable, 1), worker))
            return false;
        planes->letters = bt_sets_allocate(planes, planes->count + OTHER_SETS);
    }
    if (!planes->plane_of || !planes->letters)
        return bt_out_of_memory(worker);
    planes->wildcards = planes->letters + planes->count * planes->pitch;
    planes->runs = planes->wildcards + planes->pitch;
    planes->dark = planes->runs + planes->pitch;
    return add_cells(planes, worker);
}

void bt_planes_free(bt_planes *planes) {
    bt_sets_free(planes, planes->letters);
    free(planes->plane_of);
}

/* The 64 bits that start `shift` bits into `words`. */
BT_INLINE uint64_t bits_from(const uint64_t *words, unsigned shift) {
    return words[0] >> shift | words[1] << 1 << (63 - shift);
}

BT_INLINE uint64_t either_side(uint64_t before, uint64_t bits, uint64_t after) {
    return bits << 1 | before >> 63 | bits >> 1 | after << 63;
}

/* The members that lie in the row at `shift` bits into `words`, straight or diagonally ahead. */
BT_INLINE uint64_t row_ahead(const uint64_t *words, unsigned shift, bool diagonals) {
    const uint64_t bits = bits_from(words, shift);
    if (!diagonals)
        return bits;
    return bits | either_side(bits_from(words - 1, shift), bits, bits_from(words + 1, shift));
}

BT_INLINE bool spread(const bt_planes *planes, uint64_t *to, const uint64_t *restrict from,
                      const uint64_t *within, bool diagonals) {
    const uint32_t stride = planes->grid->stride;
    const uint64_t *below = from + stride / 64;
    const uint64_t *above = from - (stride + 63) / 64;
    const uint64_t *runs = planes->runs;
    const ptrdiff_t size = (ptrdiff_t)planes->size;
    uint64_t any = 0;
    for (ptrdiff_t i = 0; i < size; i++) {
        const uint64_t near = either_side(from[i - 1], from[i], from[i + 1]) | (from[i] & runs[i]) |
                              row_ahead(below + i, stride % 64, diagonals) |
                              row_ahead(above + i, -stride % 64, diagonals);
        any |= to[i] = near & within[i];
    }
    return any;
}

bool bt_spread(const bt_planes *planes, uint64_t *to, const uint64_t *from,
               const uint64_t *within) {
    return planes->grid->moves == BT_MOVES_4 ? spread(planes, to, from, within, false)
                                             : spread(planes, to, from, within, true);
}
