/* Many grids against one list of words. The root's choices are batches of boards. In each, the
 * small-board kernel scores all that it can, and the general search scores the rest. */
#include "search/phase.h"
#include "support/integer.h"
#include "support/memory.h"
#include "wordpath/boards/shrink.h"

/* Batches are long enough to hide the cost of handing them out, and many enough to share. */
enum { LONGEST_BATCH = 1024, BATCHES_WANTED = 64 };

typedef struct job {
    bt_lexicon lexicon;
    const bt_boards *boards;
    size_t batch_size;
    bool uses_kernel;
} job;

typedef struct batch {
    const job *job;
    bt_choice number; /* BT_NO_CHOICE at the root */
    bt_buffer text;
    bt_scorer scorer;
    bt_shrinker shrinker;
    bt_small_batch small;
} batch;

static bool read_board(batch *self, size_t index, bt_grid *grid, bt_error *error) {
    const bt_boards *boards = self->job->boards;
    return boards->read(boards->context, index, &self->text, grid, error);
}

/* As for bt_code_grid, the error is empty if the search is stopping. */
static bool code_board(batch *self, size_t index, bt_error *error) {
    bt_scorer *scorer = &self->scorer;
    bt_grid grid;
    bt_error cause;
    if (!read_board(self, index, &grid, error))
        return false;
    error->message[0] = '\0';
    return bt_code_grid(&scorer->coded, &grid, scorer->lexicon->puzzle, &scorer->alphabet,
                        scorer->worker, &cause) ||
           (cause.message[0] && BT_ERROR(error, "board %zu: %s", index + 1, cause.message));
}

/* Another thread may not yet have reached an earlier bad board, so this looks for one. */
static void fail_at_first_bad_board(batch *self, size_t bad, const bt_error *error) {
    bt_error earlier = {0};
    for (size_t index = 0; error->message[0] && index < bad; index++)
        if (!code_board(self, index, &earlier) || !bt_continue(self->scorer.worker, 1))
            break;
    if (error->message[0])
        bt_fail(self->scorer.worker, earlier.message[0] ? earlier.message : error->message);
}

static void score_small_boards(batch *self, size_t first, size_t count) {
    for (size_t i = 0; i < count; i++) {
        bt_small_board *board = &self->small.boards[i];
        bt_grid grid;
        bt_error error;
        board->cell_count = 0;
        board->scored = false;
        if (read_board(self, first + i, &grid, &error))
            bt_shrink(&self->shrinker, &self->scorer, &grid, board);
        if (board->cell_count == 0 && !bt_continue(self->scorer.worker, 1))
            return;
    }
    self->small.count = count;
    BT_ISA_SELECT(self->job->lexicon.isa, bt_score_small)(&self->small);
}

static void score_batch(void *state, bt_worker *worker) {
    batch *self = state;
    if (self->number == BT_NO_CHOICE)
        return;
    const size_t first = self->number * self->job->batch_size;
    const size_t count = BT_MIN(self->job->boards->count - first, self->job->batch_size);
    if (self->job->uses_kernel)
        score_small_boards(self, first, count);

    for (size_t i = 0; i < count && bt_continue(worker, 1); i++) {
        bt_board_score score;
        bt_error error;
        if (self->job->uses_kernel && self->small.boards[i].scored) {
            score.words = self->small.boards[i].words;
            score.score = self->small.boards[i].score;
        } else if (!code_board(self, first + i, &error)) {
            fail_at_first_bad_board(self, first + i, &error);
            return;
        } else if (bt_score_any(&self->scorer)) {
            score = self->scorer.score;
        } else {
            return;
        }
        score.index = first + i;
        score.score = self->job->lexicon.puzzle->boggle ? score.score : 0;
        if (!bt_emit(worker, (bt_bytes){.data = &score, .size = sizeof score}))
            return;
    }
}

static bt_choice choose(void *state, bt_choice first) {
    batch *self = state;
    const size_t size = self->job->batch_size;
    if (self->number != BT_NO_CHOICE || first >= bt_divide_up(self->job->boards->count, size))
        return BT_NO_CHOICE;
    return self->number = first;
}

static void undo(void *state, bt_choice choice) {
    (void)choice;
    ((batch *)state)->number = BT_NO_CHOICE;
}

static void destroy(void *state) {
    batch *self = state;
    bt_buffer_free(&self->text);
    bt_scorer_free(&self->scorer);
    free(self->small.boards);
    free(self->small.scratch);
    free(self->small.marks);
    free(self);
}

static void *create(const void *input, bt_worker *worker) {
    const job *shared = input;
    const bt_lexicon *lexicon = &shared->lexicon;
    batch *self = bt_allocate(1, sizeof *self);
    if (!self)
        return NULL;
    self->job = shared;
    self->number = BT_NO_CHOICE;
    self->scorer = (bt_scorer){
        .lexicon = lexicon, .worker = worker, .alphabet = bt_alphabet_for(lexicon->puzzle)};
    bool made = bt_alphabet_copy_codes(&self->scorer.alphabet, &lexicon->alphabet);
    if (shared->uses_kernel) {
        bt_shrinker_init(&self->shrinker, lexicon);
        self->small = (bt_small_batch){
            .trie = &lexicon->trie,
            .boards = bt_allocate(shared->batch_size, sizeof *self->small.boards),
            .scratch = aligned_alloc(BT_SMALL_ALIGNMENT, BT_SMALL_SCRATCH),
            .marks = bt_allocate(lexicon->trie.size, 1),
            .worker = worker,
        };
        made = made && self->small.boards && self->small.scratch && self->small.marks;
    }
    if (!made)
        destroy(self);
    return made ? self : NULL;
}

static void build_lexicon(void *context, bt_worker *worker) {
    bt_lexicon *lexicon = context;
    const bt_word_source words = {
        .puzzle = lexicon->puzzle, .alphabet = &lexicon->alphabet, .isa = lexicon->isa};
    if (!bt_list_words(&lexicon->list, &words, worker))
        return;
    const bt_trie_source source = {.words = lexicon->list.words,
                                   .word_count = lexicon->list.count,
                                   .alphabet = bt_alphabet_size(&lexicon->alphabet),
                                   .with_qu = lexicon->puzzle->boggle,
                                   .memory = lexicon->memory / 4 * 3};
    bt_trie_build(&lexicon->trie, &source, worker);
}

/* Shares out the memory that the trie left, half to the kernel, and returns how many threads fit.
 */
static unsigned share_memory(job *self, unsigned threads) {
    bt_lexicon *lexicon = &self->lexicon;
    const size_t half = (lexicon->memory - bt_trie_memory(&lexicon->trie)) / 2;
    const size_t room = half / (BT_SMALL_SCRATCH + lexicon->trie.size);
    self->uses_kernel = lexicon->trie.nodes && lexicon->puzzle->moves != BT_MOVES_LINE && room > 0;
    threads = (unsigned)BT_MAX(BT_MIN(threads, room), 1);
    lexicon->memory = half / threads;
    return threads;
}

bt_status bt_wordpath_score(const bt_wordpath *puzzle, const bt_boards *boards,
                            const bt_search *search, bt_result *result) {
    static const bt_problem problem = {.choose = choose,
                                       .undo = undo,
                                       .kernel = score_batch,
                                       .create = create,
                                       .destroy = destroy};
    *result = (bt_result){0};
    if (search->goal != BT_ALL)
        return BT_REFUSE(result, "scores of boards can only be listed");

    job self = {
        .lexicon = {.puzzle = puzzle,
                    .isa = bt_isa_available(search->isa),
                    .alphabet = bt_alphabet_for(puzzle),
                    .memory = bt_memory_limit(search)},
        .boards = boards,
        .batch_size = BT_MIN(boards->count / BATCHES_WANTED + 1, LONGEST_BATCH),
    };
    if (bt_run_task(build_lexicon, &self.lexicon, search, result) == BT_COMPLETE) {
        bt_search limited = *search;
        limited.threads = share_memory(&self, bt_thread_limit(search));
        bt_run_phase(&problem, &self, &limited, result);
    }
    bt_trie_free(&self.lexicon.trie);
    bt_word_list_free(&self.lexicon.list);
    bt_alphabet_free(&self.lexicon.alphabet);
    return result->status;
}
