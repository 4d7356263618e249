/* The general way to score a board: sweep it, and search one by one for the words left unsettled.
 */
#include "wordpath/boards/scorer.h"

#include "search/allocation.h"
#include "support/bits.h"
#include "support/memory.h"
#include "wordpath/pairs.h"
#include "wordpath/paths/paths.h"

#include <string.h>

enum { EVERY_SYMBOL = (2 << BT_ESCAPE) - 1 };

static void count_word(void *context, uint32_t word, const uint32_t *places, uint32_t length) {
    (void)places, (void)length;
    bt_scorer *scorer = context;
    bt_set_add(scorer->found, word);
    scorer->score.words++;
    scorer->score.score += bt_boggle_score(scorer->lexicon->list.words[word].length);
}

/* Returns a bit for each first symbol whose words are settled. */
static uint32_t sweep_board(bt_scorer *scorer) {
    const bt_lexicon *lexicon = scorer->lexicon;
    const bt_letter_grid *grid = &scorer->coded.grid;
    const size_t scratch_size = bt_sweep_memory(&lexicon->trie, grid);
    if (!lexicon->trie.nodes || scratch_size + grid->places > lexicon->memory / 2 ||
        !bt_symbol_grid_fill(&scorer->symbols, grid, &lexicon->trie, scorer->worker))
        return 0;
    const bt_sweep sweep = {.trie = &lexicon->trie,
                            .grid = &scorer->symbols,
                            .worker = scorer->worker,
                            .scratch = bt_buffer_reserve(&scorer->scratch, scratch_size),
                            .known = scorer->found,
                            .found = count_word,
                            .context = scorer};
    return sweep.scratch ? BT_ISA_SELECT(lexicon->isa, bt_sweep_from)(&sweep, EVERY_SYMBOL) : 0;
}

static void search_the_rest(bt_scorer *scorer, uint32_t settled) {
    const bt_lexicon *lexicon = scorer->lexicon;
    const bt_letter_grid *grid = &scorer->coded.grid;
    if (settled == EVERY_SYMBOL &&
        (!lexicon->trie.lacks_words || grid->letter_total <= BT_TRIE_LONGEST))
        return;
    const bt_pairs pairs = bt_pairs_of(grid);
    for (uint32_t index = 0; index < lexicon->list.count && bt_continue(scorer->worker, 1);
         index++) {
        const bt_word *word = &lexicon->list.words[index];
        const bool swept = word->length <= BT_TRIE_LONGEST &&
                           settled >> bt_first_symbol(&lexicon->trie, word->letters[0]) & 1;
        if (!swept && !bt_set_has(scorer->found, index) && word->length <= grid->letter_total &&
            bt_pairs_allow(&pairs, word->letters, word->length) &&
            bt_path_exists(grid, word, lexicon->memory / 2, scorer->worker))
            count_word(scorer, index, NULL, 0);
    }
}

bool bt_score_any(bt_scorer *scorer) {
    const size_t blocks = scorer->lexicon->list.count / 64 + 1;
    if (!scorer->found)
        scorer->found = bt_allocate(blocks, sizeof *scorer->found);
    if (!scorer->found)
        return bt_out_of_memory(scorer->worker);
    memset(scorer->found, 0, blocks * sizeof *scorer->found);
    scorer->score = (bt_board_score){0};
    search_the_rest(scorer, sweep_board(scorer));
    return bt_continue(scorer->worker, 1);
}

void bt_scorer_free(bt_scorer *scorer) {
    bt_alphabet_free(&scorer->alphabet);
    bt_coded_grid_free(&scorer->coded);
    bt_buffer_free(&scorer->scratch);
    free(scorer->symbols.symbols);
    free(scorer->found);
}
