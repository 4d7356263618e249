/* The root's choices are the first symbols, and a kernel sweeps the grid for each. So no two
 * threads share a word or a node, each may remove the words that it finds from the trie, and the
 * path that a word gets does not depend on how many threads there are. */
#include "wordpath/dictionary/survey.h"

#include "search/allocation.h"
#include "search/phase.h"
#include "support/integer.h"
#include "support/memory.h"
#include "wordpath/dictionary/sweep.h"

#include <string.h>

typedef struct plan {
    bt_survey *survey;
    bt_isa isa;
    size_t memory; /* still free */
    bt_trie trie;
    bt_symbol_grid grid;
    bool finished[BT_ESCAPE + 1];
} plan;

typedef struct surveyor {
    plan *plan;
    bt_choice symbol; /* BT_NO_CHOICE at the root */
    uint32_t scratch[];
} surveyor;

static void keep_path(void *context, uint32_t index, const uint32_t *places, uint32_t length) {
    plan *shared = context;
    bt_word *word = &shared->survey->words[index];
    uint32_t *path = shared->survey->paths + (word->letters - shared->survey->words[0].letters);
    memcpy(path, places, length * sizeof *path);
    word->path = path;
    word->path_length = length;
    bt_trie_remove(&shared->trie, word);
}

static bt_choice choose(void *state, bt_choice first) {
    surveyor *self = state;
    if (self->symbol != BT_NO_CHOICE || first > BT_ESCAPE)
        return BT_NO_CHOICE;
    return self->symbol = first;
}

static void undo(void *state, bt_choice choice) {
    (void)choice;
    ((surveyor *)state)->symbol = BT_NO_CHOICE;
}

static void sweep_from_symbol(void *state, bt_worker *worker) {
    surveyor *self = state;
    plan *shared = self->plan;
    const bt_sweep sweep = {.trie = &shared->trie,
                            .grid = &shared->grid,
                            .worker = worker,
                            .scratch = self->scratch,
                            .found = keep_path,
                            .context = shared};
    shared->finished[self->symbol] =
        BT_ISA_SELECT(shared->isa, bt_sweep_from)(&sweep, 1U << self->symbol) != 0;
}

static void *create(const void *input, bt_worker *worker) {
    (void)worker;
    plan *shared = *(plan *const *)input;
    surveyor *self = malloc(sizeof *self + bt_sweep_memory(&shared->trie, shared->survey->grid));
    if (self)
        *self = (surveyor){.plan = shared, .symbol = BT_NO_CHOICE};
    return self;
}

/* Leaves no trie if memory is short. */
static void build_tables(void *context, bt_worker *worker) {
    plan *shared = context;
    bt_survey *survey = shared->survey;
    const size_t letters = bt_letter_span(survey->words, survey->word_count);
    const size_t fixed = letters * sizeof *survey->paths + survey->grid->places;
    if (fixed > shared->memory)
        return;
    const bt_trie_source source = {.words = survey->words,
                                   .word_count = survey->word_count,
                                   .alphabet = survey->grid->alphabet,
                                   .memory = shared->memory - fixed};
    bt_trie_build(&shared->trie, &source, worker);
    if (!shared->trie.nodes ||
        !bt_symbol_grid_fill(&shared->grid, survey->grid, &shared->trie, worker))
        return;
    shared->memory = source.memory - bt_trie_memory(&shared->trie);
    survey->paths = bt_allocate_table(letters, sizeof *survey->paths);
    if (!survey->paths)
        bt_out_of_memory(worker);
}

static void sweep_grid(plan *shared, const bt_search *search, bt_result *result) {
    static const bt_problem problem = {
        .choose = choose, .undo = undo, .kernel = sweep_from_symbol, .create = create};
    const bt_survey *survey = shared->survey;
    const size_t room = shared->memory / bt_sweep_memory(&shared->trie, survey->grid);
    bt_search phase = bt_phase(search, BT_COUNT);
    phase.threads = (unsigned)BT_MIN(bt_thread_limit(search), room);
    if (room == 0 || bt_run_phase(&problem, &shared, &phase, result) != BT_COMPLETE)
        return;
    for (bt_word *word = survey->words; word < survey->words + survey->word_count; word++)
        word->absent = !word->path && word->length <= BT_TRIE_LONGEST &&
                       shared->finished[bt_first_symbol(&shared->trie, word->letters[0])];
}

bt_status bt_survey_words(bt_survey *survey, const bt_search *search, bt_result *result) {
    plan shared = {
        .survey = survey, .isa = bt_isa_available(search->isa), .memory = bt_memory_limit(search)};
    if (bt_run_task(build_tables, &shared, search, result) == BT_COMPLETE && shared.trie.nodes)
        sweep_grid(&shared, search, result);
    bt_trie_free(&shared.trie);
    free(shared.grid.symbols);
    return result->status;
}
