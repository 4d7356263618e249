/* Nearly every word falls to the plain search at once. For one that does not, the steps are:
 *
 *   1. list the cells that each letter could have, if they are few, and guess a path among them;
 *   2. judge the word as a whole, with the costly prunes;
 *   3. look for a short excerpt of it that has no path;
 *   4. take turns among attempts from both ends of the word and more guesses, on growing budgets.
 *
 * Each attempt would search the whole tree if its budget allowed, so one of them ends. Budgets are
 * counted in work and not in time, so the same one always ends first. */
#include "wordpath/paths/find.h"

#include "support/integer.h"
#include "support/memory.h"
#include "support/random.h"
#include "wordpath/paths/guess.h"
#include "wordpath/paths/paths.h"

enum {
    TABLES = 3,            /* that share a finder's memory */
    LONGEST_EXCERPT = 12,  /* longer ones are seldom settled quickly */
    EXCERPT_PATIENCE = 16, /* the excerpts' budget, in plain searches of the word */
    FIRST_TURN = 4,        /* likewise, the first attempt's */
    FIRST_GUESSES = 256,   /* the first guesses' budget, for each letter */
    EXCERPTS_REMEMBERED = 1024,
};

bt_finder bt_finder_new(const bt_planes *planes, size_t memory, bt_worker *worker) {
    return (bt_finder){
        .trail = {.planes = planes},
        .judge = {.planes = planes, .worker = worker, .memory = memory / TABLES},
    };
}

void bt_finder_free(bt_finder *finder) {
    bt_trail_free(&finder->trail);
    bt_judge_free(&finder->judge);
    free(finder->backwards);
}

size_t bt_finder_memory(const bt_letter_grid *grid, uint32_t letter_count, size_t memory) {
    if (letter_count == 0)
        return 1;
    const size_t each = memory / TABLES;
    const size_t reach = BT_MIN(bt_reach_memory(grid, letter_count), each);
    const size_t blocks = BT_MIN(bt_blocks_memory(grid), each);
    const size_t guesses = BT_MIN(bt_guess_memory(grid, letter_count), each);
    return BT_MAX(reach + blocks + guesses, 1);
}

static bool begin(bt_finder *finder, const bt_letter *letters, uint32_t letter_count) {
    if (!bt_trail_begin(&finder->trail, letters, letter_count))
        return bt_judge_out_of_memory(&finder->judge);
    bt_trail_find_starts(&finder->trail, finder->judge.worker);
    return bt_judge_charge(&finder->judge, finder->judge.planes->size);
}

static bt_path_verdict try_plainly(bt_finder *finder, uint64_t budget) {
    const bt_attempt plan = {.trail = &finder->trail, .judge = &finder->judge, .budget = budget};
    return bt_attempt_plain(&plan, &finder->path_length);
}

/* Whether some excerpt is proved to have no path. Short ones come first, and none is repeated. */
static bool has_impossible_excerpt(bt_finder *finder, const bt_word *word, uint64_t patience) {
    bt_judge *judge = &finder->judge;
    const uint64_t give_up_at = judge->work + EXCERPT_PATIENCE * patience;
    uint64_t tried[EXCERPTS_REMEMBERED] = {0};
    for (uint32_t size = 2; size <= LONGEST_EXCERPT; size += size / 2) {
        for (uint32_t start = 0; start + size <= word->length; start++) {
            if (!bt_judge_charge(judge, 1) || judge->work > give_up_at)
                return false;
            uint64_t hash = size;
            for (uint32_t i = start; i < start + size; i++)
                hash = bt_mix(hash + word->letters[i]);
            if (tried[hash % EXCERPTS_REMEMBERED] == hash)
                continue;
            tried[hash % EXCERPTS_REMEMBERED] = hash;
            if (begin(finder, word->letters + start, size) &&
                try_plainly(finder, patience) == BT_NO_PATH)
                return true;
        }
    }
    return false;
}

static void reverse(uint32_t *to, const uint32_t *from, uint32_t count) {
    for (uint32_t low = 0, high = count; low < high--; low++) {
        const uint32_t first = from[low];
        to[low] = from[high];
        to[high] = first;
    }
}

static bool guess(bt_finder *finder, bt_guesser *guesser, uint64_t budget) {
    finder->path_length = guesser->table->letter_count;
    return bt_guess(guesser, budget, finder->trail.places);
}

static bt_path_verdict take_turns(bt_finder *finder, const bt_word *word, bt_guesser *guesser,
                                  uint64_t budget) {
    const bool reversible = finder->trail.grid.run_count == 0; /* a run reads one way only */
    const bool straight = finder->trail.grid.moves == BT_MOVES_LINE;
    for (uint64_t turn = 0;; turn++) {
        const uint64_t work_before = finder->judge.work;
        const bool backwards = reversible && turn % 2;
        if (!begin(finder, backwards ? finder->backwards : word->letters, word->length))
            return BT_UNSETTLED;
        const bt_attempt plan = {
            .trail = &finder->trail, .judge = &finder->judge, .budget = budget, .seed = turn / 2};
        const bt_path_verdict verdict =
            (straight ? bt_attempt_plain : bt_attempt_pruned)(&plan, &finder->path_length);
        if (verdict == BT_FOUND && backwards)
            reverse(finder->trail.places, finder->trail.places, finder->path_length);
        if (verdict != BT_UNSETTLED || finder->judge.stopped)
            return verdict;
        if (guess(finder, guesser, finder->judge.work - work_before))
            return BT_FOUND;
        budget += budget / 3;
    }
}

static bt_path_verdict search_hard(bt_finder *finder, const bt_word *word, bt_guesser *guesser,
                                   uint64_t patience) {
    if (guess(finder, guesser, (uint64_t)FIRST_GUESSES * word->length))
        return BT_FOUND;
    bt_judge_trail(&finder->judge, &finder->trail);
    if (finder->trail.doomed == 0)
        return BT_NO_PATH;
    const bool divisible = finder->trail.grid.run_count == 0; /* an excerpt may cut a run in two */
    if (divisible && has_impossible_excerpt(finder, word, patience))
        return BT_NO_PATH;
    if (!BT_RESERVE(finder->backwards, finder->capacity, word->length)) {
        bt_judge_out_of_memory(&finder->judge);
        return BT_UNSETTLED;
    }
    reverse(finder->backwards, word->letters, word->length);
    return take_turns(finder, word, guesser, FIRST_TURN * patience);
}

bt_path_verdict bt_find_path(bt_finder *finder, const bt_word *word) {
    bt_judge *judge = &finder->judge;
    const bt_letter_grid *grid = judge->planes->grid;
    const uint64_t patience = bt_first_patience(grid, word->length);
    if (!begin(finder, word->letters, word->length))
        return BT_UNSETTLED;
    bt_path_verdict verdict = try_plainly(finder, patience);
    if (verdict != BT_UNSETTLED || judge->stopped)
        return verdict;

    bt_candidates table;
    bt_guesser guesser = {.table = &table, .judge = judge};
    const size_t most = bt_most_candidates(grid, word->length, judge->memory);
    verdict = bt_candidates_find(&table, &finder->trail, most, judge)
                  ? search_hard(finder, word, &guesser, patience)
                  : BT_NO_PATH;
    bt_guesser_free(&guesser);
    bt_candidates_free(&table);
    return judge->stopped ? BT_UNSETTLED : verdict;
}

bool bt_path_exists(const bt_letter_grid *grid, const bt_word *word, size_t memory,
                    bt_worker *worker) {
    bt_planes planes = {0};
    bt_finder finder = bt_finder_new(&planes, memory / 2, worker);
    const bool exists = bt_planes_build(&planes, grid, word, 1, true, memory / 2, worker) &&
                        bt_find_path(&finder, word) == BT_FOUND;
    bt_finder_free(&finder);
    bt_planes_free(&planes);
    return exists;
}
