/* One grid: code it and the words, then search for the words that may be there. */
#include "search/phase.h"
#include "wordpath/dictionary/survey.h"
#include "wordpath/grid.h"
#include "wordpath/paths/paths.h"
#include "wordpath/word_list.h"

#include <stdlib.h>

/* With less of either, it is quicker to search for each word by itself than to build a trie. */
enum { FEWEST_WORDS_SURVEYED = 16, FEWEST_PLACES_SURVEYED = 100 };

typedef struct coded_puzzle {
    const bt_wordpath *puzzle;
    const bt_search *search;
    bool *missing;
    bt_alphabet alphabet;
    bt_coded_grid coded;
    bt_word_list list;
} coded_puzzle;

static void code_puzzle(void *context, bt_worker *worker) {
    coded_puzzle *self = context;
    const bt_wordpath *puzzle = self->puzzle;
    bt_error error;
    if (!bt_code_grid(&self->coded, &puzzle->grid, puzzle, &self->alphabet, worker, &error)) {
        if (error.message[0])
            bt_fail(worker, error.message);
        return;
    }
    const bt_word_source source = {
        .puzzle = puzzle,
        .alphabet = &self->alphabet,
        .isa = bt_isa_available(self->search->isa),
        .grid = self->search->observer.on_step ? NULL : &self->coded.grid, /* a trace shows all */
        .is_first = self->missing,
    };
    bt_list_words(&self->list, &source, worker);
    self->coded.grid.alphabet = bt_alphabet_size(&self->alphabet);
}

/* Keeps the words that have a known path and, if `unsettled`, those that may have one. */
static void keep_words(bt_word_list *list, bool unsettled) {
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (list->words[i].path || (unsettled && !list->words[i].absent))
            list->words[kept++] = list->words[i];
    list->count = kept;
}

/* The last phase, which hands over the solutions. */
static void search_words(coded_puzzle *self, const bt_search *search, bt_result *result) {
    const bt_paths paths = {.puzzle = self->puzzle,
                            .grid = &self->coded.grid,
                            .words = self->list.words,
                            .word_count = self->list.count};
    bt_paths_solve(&paths, search, result);
}

/* A trace is to show the search for each word, and a merge does no search. */
static bool wants_survey(const coded_puzzle *self) {
    return !self->search->observer.on_step && !self->search->merge &&
           self->list.count >= FEWEST_WORDS_SURVEYED &&
           self->coded.grid.places >= FEWEST_PLACES_SURVEYED;
}

static void solve(coded_puzzle *self, bt_result *result) {
    const bt_search *search = self->search;
    bt_survey survey = {
        .grid = &self->coded.grid, .words = self->list.words, .word_count = self->list.count};
    if (!wants_survey(self) || bt_survey_words(&survey, search, result) == BT_COMPLETE) {
        /* Shards are dealt from the list, and checkpoints name its words. For those it must not
         * depend on how far the survey got, which varies with the memory limit. */
        if (search->shards == 0 && !search->checkpoint)
            keep_words(&self->list, true);
        search_words(self, search, result);
    } else if (result->status != BT_FAILED && !self->puzzle->every_path && search->shards == 0) {
        /* Stopped: what was found is still handed over. */
        const bt_status stop = result->status;
        const bt_search unlimited = {
            .goal = search->goal, .limit = search->limit, .output = search->output, .threads = 1};
        keep_words(&self->list, false);
        search_words(self, &unlimited, result);
        result->status = result->status == BT_COMPLETE ? stop : result->status;
    }
    free(survey.paths);
}

static void summarise(const coded_puzzle *self, bt_wordpath_summary *summary) {
    for (size_t i = 0; i < self->list.count; i++) {
        const bt_word *word = &self->list.words[i];
        if (!atomic_load_explicit(&word->found, memory_order_relaxed))
            continue;
        summary->words++;
        summary->score += self->puzzle->boggle ? bt_boggle_score(word->length) : 0;
        if (summary->missing && word->number < self->puzzle->word_count)
            summary->missing[word->number] = false;
    }
}

bt_status bt_wordpath_solve(const bt_wordpath *puzzle, const bt_search *search,
                            bt_wordpath_summary *summary, bt_result *result) {
    *result = (bt_result){0};
    if (summary)
        *summary = (bt_wordpath_summary){.missing = summary->missing};
    if (search->goal == BT_BEST)
        return BT_REFUSE(result, "word paths have no best: list or count them");
    if ((search->checkpoint || search->merge) && (search->goal != BT_COUNT || !puzzle->every_path))
        return BT_REFUSE(result, "only a count of every path can be saved or merged");

    coded_puzzle self = {.puzzle = puzzle,
                         .search = search,
                         .missing = summary ? summary->missing : NULL,
                         .alphabet = bt_alphabet_for(puzzle)};
    if (bt_run_task(code_puzzle, &self, search, result) == BT_COMPLETE)
        solve(&self, result);
    if (summary)
        summarise(&self, summary);
    bt_word_list_free(&self.list);
    bt_coded_grid_free(&self.coded);
    bt_alphabet_free(&self.alphabet);
    return result->status;
}
