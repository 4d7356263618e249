/* The search over all the words. Its choices, from the root down, are:
 *
 *     a group of words -> a word -> the first cell's row -> its column -> a step -> a step ...
 *
 * Groups and rows keep every level narrow, so that it can be cut into shards. When one path for
 * each word is enough, the tree ends at the word, and a kernel finds that path.
 *
 * Checkpoints store these choices, and shards are dealt from them. So the tree that the engine
 * replays and surveys is the plain one, and shortcuts, which depend on memory and on what this
 * thread has seen, are taken only inside the loop. They skip no solution. */
#include "wordpath/paths/find.h"
#include "wordpath/paths/models.h"

#include "search/allocation.h"
#include "search/phase.h"
#include "support/integer.h"
#include "support/memory.h"

enum { GROUP_SIZE = 1024 }; /* word numbers. It is part of the checkpoint format */

/* What the next choice picks. */
typedef enum level { GROUP, WORD, ROW, COLUMN, STEP } level;

typedef struct word_list {
    const bt_paths *paths;
    size_t memory; /* for the planes, and again for each thread's tables */
    bt_planes planes;
} word_list;

typedef struct word_search {
    const bt_paths *paths;
    bt_worker *worker;
    level level;
    bt_choice group;
    bt_word *word; /* above the word's level: the last one that was chosen */
    uint32_t row;
    bt_trail trail;
    bt_buffer record;

    bool walking, has_starts;
    uint64_t fruitless, patience; /* nodes since a solution or a judgement, and how many may be */
    bt_finder finder;
} word_search;

static bt_word *word_from(const word_search *search, bt_choice number) {
    const bt_paths *paths = search->paths;
    bt_word *last = search->word;
    if (last && last->number + 1 == number)
        return last + 1 < paths->words + paths->word_count ? last + 1 : NULL;
    return bt_word_from(paths, number);
}

static bt_choice choose_group(word_search *search, bt_choice first) {
    const bt_word *word = first <= UINT32_MAX ? word_from(search, first * GROUP_SIZE) : NULL;
    if (!word)
        return BT_NO_CHOICE;
    search->level = WORD;
    return search->group = word->number / GROUP_SIZE;
}

static bt_choice choose_word(word_search *search, bt_choice first) {
    bt_word *word = word_from(search, BT_MAX(first, search->group * GROUP_SIZE));
    if (!word || word->number / GROUP_SIZE != search->group)
        return BT_NO_CHOICE;
    const bool every_path = search->paths->puzzle->every_path;
    if (!bt_buffer_reserve(&search->record, bt_record_size(word)) ||
        (every_path && !bt_trail_begin(&search->trail, word->letters, word->length))) {
        bt_out_of_memory(search->worker);
        return BT_NO_CHOICE;
    }
    search->level = ROW;
    search->word = word;
    if (word->absent)
        search->trail.doomed = 0;
    search->has_starts = false;
    search->fruitless = 0;
    search->patience = bt_first_patience(search->paths->grid, word->length);
    return word->number;
}

/* The first cell in this range of places that spells the start of the word. */
static uint32_t next_start(word_search *search, uint32_t place, uint32_t end) {
    bt_trail *trail = &search->trail;
    if (search->walking && !search->has_starts) {
        bt_trail_find_starts(trail, search->worker);
        search->has_starts = true;
    }
    const uint64_t *starts =
        search->walking ? trail->starts : bt_plane(trail->planes, trail->letters[0]);
    while ((place = bt_set_next(starts, place, end)) != BT_NO_PLACE && !bt_trail_gain(trail, place))
        place++;
    return place;
}

static bt_choice choose_row(word_search *search, bt_choice first) {
    const bt_letter_grid *grid = search->paths->grid;
    if (first >= grid->rows || !search->paths->puzzle->every_path)
        return BT_NO_CHOICE;
    const uint32_t place = next_start(search, ((uint32_t)first + 1) * grid->stride, grid->places);
    if (place == BT_NO_PLACE)
        return BT_NO_CHOICE;
    search->level = COLUMN;
    return search->row = place / grid->stride - 1;
}

static bt_choice choose_column(word_search *search, bt_choice first) {
    const bt_letter_grid *grid = search->paths->grid;
    if (first >= grid->columns)
        return BT_NO_CHOICE;
    const uint32_t left = (search->row + 1) * grid->stride + 1;
    const uint32_t place = next_start(search, left + (uint32_t)first, left + grid->columns);
    if (place == BT_NO_PLACE)
        return BT_NO_CHOICE;
    bt_trail_push(&search->trail, place);
    search->level = STEP;
    return place - left;
}

BT_INLINE bool is_doomed(const word_search *search) {
    return search->trail.doomed != BT_NOT_DOOMED && search->walking && search->level >= ROW;
}

BT_INLINE bt_choice choose(void *state, bt_choice first) {
    word_search *search = state;
    if (is_doomed(search))
        return BT_NO_CHOICE;
    if (search->level == STEP)
        return bt_trail_step(&search->trail, first);
    if (search->level >= ROW)
        return search->level == ROW ? choose_row(search, first) : choose_column(search, first);
    return search->level == GROUP ? choose_group(search, first) : choose_word(search, first);
}

BT_INLINE void undo(void *state, bt_choice choice) {
    (void)choice;
    word_search *search = state;
    if (search->level == STEP)
        bt_trail_pop(&search->trail);
    if (search->trail.length == 0)
        search->level--;
}

/* The search has stalled. It first asks whether the word has a path at all, since the search for
 * one path, which may try cells in any order, settles that much sooner. */
static void judge(word_search *search) {
    bt_word *word = search->word;
    search->fruitless = 0;
    if (!atomic_load_explicit(&word->found, memory_order_relaxed) && !word->path) {
        const bt_path_verdict verdict = bt_find_path(&search->finder, word);
        if (verdict == BT_FOUND)
            bt_word_mark_found(word);
        if (verdict == BT_NO_PATH)
            search->trail.doomed = 0;
        return;
    }
    search->patience = bt_judge_trail(&search->finder.judge, &search->trail);
}

BT_INLINE bool prune(void *state, int64_t best) {
    (void)best;
    word_search *search = state;
    if (++search->fruitless > search->patience && search->walking && search->level == STEP)
        judge(search);
    return is_doomed(search);
}

BT_INLINE bool is_solution(void *state) {
    word_search *search = state;
    if (search->level != STEP || !bt_trail_is_whole(&search->trail))
        return false;
    search->fruitless = 0;
    bt_word_mark_found(search->word);
    return true;
}

static bt_bytes describe(void *state) {
    const word_search *search = state;
    return bt_record_path(search->paths, search->word, search->trail.places, search->trail.length,
                          search->record.data);
}

static void emit_one_path(void *state, bt_worker *worker) {
    word_search *search = state;
    bt_word *word = search->word;
    if (search->level != ROW || word->absent ||
        (!word->path && bt_find_path(&search->finder, word) != BT_FOUND))
        return;
    const uint32_t *places = word->path ? word->path : search->finder.trail.places;
    const uint32_t length = word->path ? word->path_length : search->finder.path_length;
    bt_word_mark_found(word);
    bt_emit(worker, bt_record_path(search->paths, word, places, length, search->record.data));
}

static void *create(const void *input, bt_worker *worker) {
    const word_list *list = input;
    word_search *search = bt_allocate(1, sizeof *search);
    if (search)
        *search = (word_search){
            .paths = list->paths,
            .worker = worker,
            .trail = {.planes = &list->planes, .doomed = BT_NOT_DOOMED},
            .finder = bt_finder_new(&list->planes, list->memory, worker),
        };
    return search;
}

static void destroy(void *state) {
    word_search *search = state;
    bt_trail_free(&search->trail);
    bt_finder_free(&search->finder);
    bt_buffer_free(&search->record);
    free(search);
}

static uint64_t fingerprint(const void *input) {
    const word_list *list = input;
    return bt_puzzle_fingerprint(list->paths->puzzle);
}

static const bt_problem every_path;

static void walk(bt_worker *worker) {
    word_search *search = worker->state;
    search->walking = true;
    bt_walk(&every_path, worker);
    search->walking = false;
}

static const bt_problem every_path = {
    .choose = choose,
    .prune = prune,
    .undo = undo,
    .is_solution = is_solution,
    .describe = describe,
    .create = create,
    .destroy = destroy,
    .fingerprint = fingerprint,
    .walk = walk,
};

static const bt_problem one_path_each = {
    .choose = choose,
    .undo = undo,
    .kernel = emit_one_path,
    .create = create,
    .destroy = destroy,
};

static void build_planes(void *context, bt_worker *worker) {
    word_list *list = context;
    const bt_paths *paths = list->paths;
    bt_planes_build(&list->planes, paths->grid, paths->words, paths->word_count,
                    paths->puzzle->every_path, list->memory, worker);
}

bt_status bt_search_words(const bt_paths *paths, const bt_search *search, bt_result *result) {
    const bool all = paths->puzzle->every_path;
    uint32_t longest = 0; /* of the words that need a search */
    for (size_t i = 0; i < paths->word_count; i++)
        if (all || bt_word_is_open(&paths->words[i]))
            longest = BT_MAX(longest, paths->words[i].length);

    /* Which path is found may depend on a thread's memory, which so must not depend on how many
     * threads there are. If memory is short, there are fewer. */
    word_list list = {.paths = paths, .memory = bt_memory_limit(search) / 2};
    const size_t for_each = bt_finder_memory(paths->grid, longest, list.memory);
    bt_search limited = *search;
    limited.threads = (unsigned)BT_MIN(bt_thread_limit(search), list.memory / for_each);

    if (longest == 0 || bt_run_task(build_planes, &list, search, result) == BT_COMPLETE)
        bt_run_phase(all ? &every_path : &one_path_each, &list, &limited, result);
    bt_planes_free(&list.planes);
    return result->status;
}
