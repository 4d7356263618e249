/* The library against brute force, on random text under every combination of rules. */
#include "harness/collect.h"
#include "harness/test.h"
#include "support/memory.h"
#include "support/text.h"
#include "wordpath/puzzles.h"

enum { MOST_PATHS = 3000, BOARDS = 24, ROUNDS = 15 /* so that a batch has several boards */ };

/* BACKTRACK_SEEDS multiplies the number of puzzles, for a longer run. */
static uint64_t seeds(uint64_t usual) {
    const char *factor = getenv("BACKTRACK_SEEDS");
    return usual * (factor ? strtoull(factor, NULL, 10) : 1);
}

/* Checks one listing, and the summary that came with it. */
static void check_paths(const model_puzzle *model, const model_grid *grid, const uint64_t *owed,
                        const collection *found, const bt_wordpath_summary *summary) {
    uint64_t words = 0, score = 0;
    size_t next = 0;
    for (size_t i = 0; i < model->word_count; i++) {
        const model_word *word = &model->words[i];
        for (uint64_t left = owed[i]; left > 0; left--) {
            require(next < found->count);
            uint64_t aligned[MOST_LETTERS];
            const bt_bytes bytes = collected(found, next++);
            const bt_word_path *path = memcpy(aligned, bytes.data, bytes.size);
            assert_ptr_equal(path->word, word->text);
            assert_int_equal(path->word_size, word->size);
            assert_int_equal(path->letters, word->letters.length);
            assert_int_equal(path->score, model_score(model, word));
            assert_true(model_is_path(model, grid, word, path->cells, path->length));
        }
        words += owed[i] > 0;
        score += owed[i] > 0 ? model_score(model, word) : 0;
        if (i < model->puzzle.word_count)
            assert_int_equal(summary->missing[i], word->is_first && owed[i] == 0);
    }
    assert_int_equal(next, found->count);
    assert_int_equal(summary->words, words);
    assert_int_equal(summary->score, score);
}

static collection list_paths(const model_puzzle *model, const model_grid *grid,
                             const uint64_t *owed, bt_search search) {
    collection found = {0};
    bool missing[MOST_ARGUMENTS];
    bt_wordpath_summary summary = {.missing = missing};
    bt_result result;
    search.goal = BT_ALL;
    search.output = collect_into(&found);
    assert_int_equal(bt_wordpath_solve(&model->puzzle, &search, &summary, &result), BT_COMPLETE);
    check_paths(model, grid, owed, &found, &summary);
    return found;
}

static void check_puzzle(model_puzzle *model, const model_grid *grid, bool every_path) {
    uint64_t *owed = bt_allocate(model->word_count, sizeof *owed), total = 0;
    require(owed);
    for (size_t i = 0; i < model->word_count && total < MOST_PATHS; i++)
        total += owed[i] = model_paths(model, grid, &model->words[i], every_path ? MOST_PATHS : 1);
    model->puzzle.grid = grid->grid;
    model->puzzle.every_path = every_path;
    if (total < MOST_PATHS) {
        collection first = list_paths(model, grid, owed, (bt_search){.threads = 1});
        FOR_EACH_ISA(isa) {
            collection again =
                list_paths(model, grid, owed, (bt_search){.isa = isa, .threads = isa + 1});
            assert_same_collection(&again, &first);
            collection_free(&again);
        }
        collection_free(&first);
        first =
            list_paths(model, grid, owed, (bt_search){.memory_limit = 1 + model->seed % 100000});
        collection_free(&first);

        bt_count counted = 0;
        for (unsigned shards = 1 + model->seed % 2, shard = 1; shard <= shards; shard++) {
            const bt_search search = {.goal = BT_COUNT,
                                      .shard = shard,
                                      .shards = shards,
                                      .memory_limit = shard == 1 ? 0 : 1000};
            bt_result result;
            assert_int_equal(bt_wordpath_solve(&model->puzzle, &search, NULL, &result),
                             BT_COMPLETE);
            counted += result.count;
        }
        assert_int_equal(counted, total);
    }
    free(owed);
}

static void check_grids(uint64_t count, size_t least_side, size_t most_side, size_t most_words) {
    for (uint64_t seed = 0; seed < seeds(count); seed++) {
        model_puzzle model;
        model_grid grid;
        model_open(&model, seed * 1000 + most_side);
        const size_t rows = least_side + bt_random_below(&model.seed, most_side - least_side + 1);
        const size_t columns =
            least_side + bt_random_below(&model.seed, most_side - least_side + 1);
        model_draw_grid(&model, rows, columns, &grid);
        model_draw_words(&model, &grid, 1, 1 + bt_random_below(&model.seed, most_words));
        check_puzzle(&model, &grid, false);
        check_puzzle(&model, &grid, true);
        bt_buffer_free(&grid.text);
        model_close(&model);
    }
}

TEST(small_grids_agree_with_brute_force) {
    check_grids(200, 1, 5, 40);
}

TEST(swept_grids_agree_with_brute_force) {
    check_grids(100, 9, 16, 150);
}

static bool read_grid(void *context, size_t index, bt_buffer *scratch, bt_grid *grid,
                      bt_error *error) {
    (void)scratch, (void)error;
    *grid = ((const model_grid *)context)[index % BOARDS].grid;
    return true;
}

static void check_boards(const model_puzzle *model, model_grid *grids) {
    collection expected = {0};
    for (size_t i = 0; i < BOARDS; i++) {
        bt_board_score score = {.index = i};
        for (const model_word *word = model->words; word < model->words + model->word_count; word++)
            if (model_paths(model, &grids[i], word, 1)) {
                score.words++;
                score.score += model_score(model, word);
            }
        collection_add(&expected, (bt_bytes){.data = &score, .size = sizeof score});
    }
    for (size_t i = BOARDS; i < BOARDS * ROUNDS; i++) {
        bt_board_score score;
        memcpy(&score, collected(&expected, i % BOARDS).data, sizeof score);
        score.index = i;
        collection_add(&expected, (bt_bytes){.data = &score, .size = sizeof score});
    }
    const bt_boards boards = {.count = BOARDS * ROUNDS, .read = read_grid, .context = grids};
    for (bt_isa isa = BT_ISA_WIDEST; isa <= BT_ISA_AVX512; isa++) {
        collection found = {0};
        const bt_search search = {.goal = BT_ALL,
                                  .output = collect_into(&found),
                                  .isa = isa,
                                  .threads = 1 + isa,
                                  .memory_limit =
                                      isa == BT_ISA_WIDEST ? 1 + model->seed % 400000 : 0};
        bt_result result;
        assert_int_equal(bt_wordpath_score(&model->puzzle, &boards, &search, &result), BT_COMPLETE);
        assert_same_collection(&found, &expected);
        collection_free(&found);
    }
    collection_free(&expected);
}

TEST(scores_of_boards_agree_with_brute_force) {
    model_grid *grids = bt_allocate(BOARDS, sizeof *grids);
    require(grids);
    for (uint64_t seed = 0; seed < seeds(60); seed++) {
        model_puzzle model;
        model_open(&model, seed);
        const size_t rows = 4 + 5 * (seed % 3 == 0), columns = 4 + seed % 3;
        for (size_t i = 0; i < BOARDS; i++)
            model_draw_grid(&model, 1 + bt_random_below(&model.seed, rows),
                            1 + bt_random_below(&model.seed, columns), &grids[i]);
        model_draw_words(&model, grids, BOARDS, 200);
        check_boards(&model, grids);
        for (size_t i = 0; i < BOARDS; i++)
            bt_buffer_free(&grids[i].text);
        model_close(&model);
    }
    free(grids);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_grids_agree_with_brute_force),
        cmocka_unit_test(swept_grids_agree_with_brute_force),
        cmocka_unit_test(scores_of_boards_agree_with_brute_force),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
