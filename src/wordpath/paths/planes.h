/* The grid as sets of places, one bit each, so that 64 cells take a step at once. */
#ifndef BACKTRACK_WORDPATH_PATHS_PLANES_H
#define BACKTRACK_WORDPATH_PATHS_PLANES_H

#include "support/bits.h"
#include "wordpath/letters.h"

#define BT_NO_PLACE UINT32_MAX
enum { BT_MAX_PLANES = 64 };

/* A letter's plane holds every cell that can supply it. Letters share planes when there are too
 * many, so a plane may hold other cells too: it can only rule cells out. */
typedef struct bt_planes {
    const bt_letter_grid *grid;
    size_t size;  /* of any set of places, in 64-bit words */
    size_t pitch; /* from one set to the next: zeros lie between, for steps that leave the set */

    unsigned count;
    uint8_t *plane_of; /* by letter, for the letters of the words */
    uint64_t *letters; /* the first of `count` sets */
    uint64_t *wildcards, *runs;
    uint64_t *dark;   /* one colour of a checkerboard */
    uint32_t surplus; /* letters that runs hold beyond one each */
} bt_planes;

/* Whether it is not yet known if the word has a path. */
static inline bool bt_word_is_open(const bt_word *word) {
    return !word->path && !word->absent;
}

/* For those of the words that are open, or for `all`. False if the search is stopping.
 * The caller frees `planes` in any case. */
bool bt_planes_build(bt_planes *planes, const bt_letter_grid *grid, const bt_word *words,
                     size_t word_count, bool all, size_t memory, bt_worker *worker);
void bt_planes_free(bt_planes *planes);

/* The first of `count` empty sets, `pitch` apart; or NULL. */
uint64_t *bt_sets_allocate(const bt_planes *planes, size_t count);
void bt_sets_free(const bt_planes *planes, uint64_t *sets);

/* Makes `to` the cells of `within` that may be next to one of `from` in a word: its neighbours and,
 * if it is a run, itself. `to` may be `within`. Returns whether there are any. */
bool bt_spread(const bt_planes *planes, uint64_t *to, const uint64_t *from, const uint64_t *within);

static inline const uint64_t *bt_plane(const bt_planes *planes, bt_letter letter) {
    return planes->letters + planes->plane_of[letter] * planes->pitch;
}

/* The first member from `place` on and before `end`, or BT_NO_PLACE. */
static inline uint32_t bt_set_next(const uint64_t *set, uint32_t place, uint32_t end) {
    for (; place < end; place = (place | 63) + 1) {
        const uint64_t bits = set[place / 64] >> place % 64;
        if (bits) {
            place += (uint32_t)__builtin_ctzll(bits);
            break;
        }
    }
    return place < end ? place : BT_NO_PLACE;
}

#endif
