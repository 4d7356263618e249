/* Many grids against one list of words. */
#include "search/phase.h"
#include "support/memory.h"
#include "wordpath/grid.h"
#include "wordpath/pairs.h"
#include "wordpath/paths/paths.h"
#include "wordpath/word_list.h"

typedef struct job {
    const bt_wordpath *puzzle;
    const bt_boards *boards;
    const bt_search *search;
} job;

static void score_boards(void *state, bt_worker *worker) {
    const job *self = state;
    bt_alphabet alphabet = bt_alphabet_for(self->puzzle);
    bt_word_list list = {0};
    bt_coded_grid coded = {0};
    bt_buffer scratch = {0};
    const bt_word_source source = {
        .puzzle = self->puzzle, .alphabet = &alphabet, .isa = bt_isa_available(self->search->isa)};
    bool going = bt_list_words(&list, &source, worker);
    for (size_t index = 0; going && index < self->boards->count; index++) {
        bt_grid text;
        bt_error error;
        if (!self->boards->read(self->boards->context, index, &scratch, &text, &error) ||
            !bt_code_grid(&coded, &text, self->puzzle, &alphabet, worker, &error)) {
            if (error.message[0])
                bt_fail(worker, error.message);
            break;
        }
        const bt_pairs pairs = bt_pairs_of(&coded.grid);
        bt_board_score score = {.index = index};
        for (const bt_word *word = list.words; word < list.words + list.count; word++)
            if (bt_pairs_allow(&pairs, word->letters, word->length) &&
                bt_path_exists(&coded.grid, word, bt_memory_limit(self->search), worker)) {
                score.words++;
                score.score += self->puzzle->boggle ? bt_boggle_score(word->length) : 0;
            }
        going =
            bt_continue(worker, list.count) && bt_emit(worker, (bt_bytes){&score, sizeof score});
    }
    bt_buffer_free(&scratch);
    bt_coded_grid_free(&coded);
    bt_word_list_free(&list);
    bt_alphabet_free(&alphabet);
}

bt_status bt_wordpath_score(const bt_wordpath *puzzle, const bt_boards *boards,
                            const bt_search *search, bt_result *result) {
    static const bt_problem problem = {.input_size = sizeof(job), .kernel = score_boards};
    const job input = {.puzzle = puzzle, .boards = boards, .search = search};
    return bt_run(&problem, &input, search, result);
}
