/* Holds each part of the colour cut to plain enumeration. */
#include "harness/test.h"
#include "queens/count/budget.h"
#include "queens/count/colours.h"
#include "queens/count/shelf.h"
#include "queens/count/tree.h"
#include "support/integer.h"
#include "support/memory.h"

enum { AMPLE_MEMORY = 256 << 20 };

/* ---- The model ---- */

static uint32_t interleaved(unsigned even, unsigned odd) {
    uint32_t lines = 0;
    for (unsigned i = 0; i < BT_MOST_LINES; i++)
        lines |= (even >> i & 1) << 2 * i | (odd >> i & 1) << (2 * i + 1);
    return lines;
}

/* The placements on exactly these rows and columns of the board, all on squares of one colour. */
static uint64_t one_colour(uint32_t rows, uint32_t columns, unsigned white, uint64_t rising,
                           uint64_t falling) {
    if (!rows)
        return columns == 0;
    const unsigned row = (unsigned)__builtin_ctz(rows);
    uint32_t open = columns & 0x55555555U << (row + white) % 2 &
                    ~(uint32_t)(rising >> row | falling >> (31 - row));
    uint64_t count = 0;
    for (; open; open &= open - 1) {
        const uint64_t queen = open & -open;
        count += one_colour(rows & (rows - 1), columns ^ (uint32_t)queen, white,
                            rising | queen << row, falling | queen << (31 - row));
    }
    return count;
}

static uint64_t both_colours(unsigned size, uint32_t rows, uint32_t columns) {
    const uint32_t all = (1U << size) - 1;
    const uint64_t black = one_colour(rows, columns, 0, 0, 0);
    return black ? black * one_colour(rows ^ all, columns ^ all, 1, 0, 0) : 0;
}

static uint64_t row_by_row(uint32_t all, uint32_t taken, uint32_t left, uint32_t right) {
    uint64_t count = taken == all;
    for (uint32_t open = all & ~(taken | left | right); open; open &= open - 1) {
        const uint32_t queen = open & -open;
        count += row_by_row(all, taken | queen, (left | queen) << 1, (right | queen) >> 1);
    }
    return count;
}

/* How many pairs of column sets this pair stands for. */
static unsigned column_weight(const bt_lines *lines, unsigned leader, unsigned even, unsigned odd) {
    const bool even_board = lines->size % 2 == 0;
    const unsigned rank = BT_MAX(lines->class_of[even], even_board ? lines->class_of[odd] : 0U);
    return (rank < leader ? 2U : 1U) * (even_board || lines->reversed[even] == even ? 1U : 2U);
}

static uint64_t piece_by_model(const bt_lines *lines, const bt_family *family,
                               const unsigned blocks[2]) {
    const unsigned leader = family->members[0].even;
    const bt_columns evens = bt_columns_for(lines, leader, 0, blocks[0]);
    const bt_columns odds = bt_columns_for(lines, leader, 1, blocks[1]);
    uint64_t count = 0;
    for (const bt_rows *rows = family->members; rows < family->members + family->count; rows++)
        for (const uint16_t *even = evens.sets; even < evens.sets + evens.count; even++)
            for (const uint16_t *odd = odds.sets; odd < odds.sets + odds.count; odd++)
                count += column_weight(lines, leader, *even, *odd) *
                         both_colours(lines->size, interleaved(rows->even, rows->odd),
                                      interleaved(*even, *odd));
    return count * family->weight;
}

/* ---- Symmetry ---- */

/* Made-up counts that have the board's symmetries and no others, so that every wrong weight shows.
 * Real counts would hide those of the many sets that have no solution. */
static uint64_t symmetric_noise(const bt_lines *lines, bt_rows rows, bt_rows columns) {
    const unsigned all = bt_all_lines(lines, 0);
    uint64_t noise = 0;
    for (unsigned step = 0; step < 8; step++) {
        noise += bt_mix((uint64_t)interleaved(rows.even, rows.odd) << 32 |
                        interleaved(columns.even, columns.odd));
        const bt_rows old = rows;
        if (step % 2) { /* transpose */
            rows = columns;
            columns = old;
        } else if (lines->size % 2) { /* mirror the rows */
            rows = (bt_rows){bt_reversed(lines, 0, old.even), bt_reversed(lines, 1, old.odd)};
        } else { /* the same, which here swaps the colours */
            rows = (bt_rows){lines->reversed[old.odd] ^ all, lines->reversed[old.even] ^ all};
            columns = (bt_rows){columns.even ^ all, columns.odd ^ all};
        }
    }
    return noise;
}

static bool is_balanced(const bt_lines *lines, bt_rows sets, unsigned even_size) {
    return bt_set_size(sets.even) == even_size &&
           bt_set_size(sets.odd) == bt_odd_size(lines, even_size);
}

static uint64_t noise_without_symmetry(const bt_lines *lines, bt_rows rows) {
    uint64_t sum = 0;
    for (unsigned even = 0; even <= bt_all_lines(lines, 0); even++)
        for (unsigned odd = 0; odd <= bt_all_lines(lines, 1); odd++)
            if (is_balanced(lines, (bt_rows){even, odd}, bt_set_size(rows.even)))
                sum += symmetric_noise(lines, rows, (bt_rows){even, odd});
    return sum;
}

static uint64_t noise_by_weights(const bt_lines *lines, const bt_family *family) {
    const unsigned leader = family->members[0].even;
    const bt_columns evens = bt_columns_for(lines, leader, 0, 0);
    const bt_columns odds = bt_columns_for(lines, leader, 1, 0);
    uint64_t sum = 0;
    for (unsigned member = 0; member < family->count; member++)
        for (const uint16_t *even = evens.sets; even < evens.sets + evens.count; even++)
            for (const uint16_t *odd = odds.sets; odd < odds.sets + odds.count; odd++)
                sum += column_weight(lines, leader, *even, *odd) *
                       symmetric_noise(lines, family->members[member], (bt_rows){*even, *odd});
    return sum * family->weight;
}

TEST(weights_give_the_sum_without_symmetry) {
    for (unsigned size = 1; size <= 12; size++) {
        bt_lines lines;
        require(bt_lines_init(&lines, size, BT_BLOCK_SETS));
        uint64_t plain = 0;
        uint64_t weighted = 0;
        for (unsigned even = 0; even <= bt_all_lines(&lines, 0); even++) {
            for (unsigned odd = 0; odd <= bt_all_lines(&lines, 1); odd++) {
                const bt_rows rows = {even, odd};
                bt_family family;
                if (is_balanced(&lines, rows, bt_set_size(even)))
                    plain += noise_without_symmetry(&lines, rows);
                if (bt_leads_families(&lines, even) && bt_family_of(&lines, rows, &family))
                    weighted += noise_by_weights(&lines, &family);
            }
        }
        assert_int_equal(weighted, plain);
        bt_lines_free(&lines);
    }
}

/* ---- Whole counts, by every mix of methods ---- */

static bt_tuning random_tuning(uint64_t *seed, bt_isa isa, unsigned size) {
    return (bt_tuning){
        .isa = isa,
        .sparse_from = (unsigned)bt_random_below(seed, size + 2),
        .stand_ins_from = (unsigned)bt_random_below(seed, size),
        .largest_batch = (size_t)128 << bt_random_below(seed, 3) * 5,
        .memory = AMPLE_MEMORY,
    };
}

static size_t scarce_memory(const bt_lines *lines, uint64_t *seed) {
    const size_t least = bt_least_memory(lines);
    return least +
           (bt_random_below(seed, bt_fair_memory(lines) - least + 1) >> bt_random_below(seed, 8));
}

TEST(every_tuning_gives_the_plain_count) {
    uint64_t seed = 2;
    for (unsigned size = 1; size <= 13; size++) {
        const uint64_t expected = row_by_row((1U << size) - 1, 0, 0, 0);
        FOR_EACH_ISA(isa) {
            for (unsigned trial = 0; trial < 6; trial++) {
                bt_census census = {.tuning = random_tuning(&seed, isa, size)};
                require(bt_lines_init(&census.lines, size, trial % 2 ? 12 : BT_BLOCK_SETS));
                if (trial % 3 == 0)
                    census.tuning.memory = scarce_memory(&census.lines, &seed);
                const bt_search search = {.goal = BT_COUNT, .threads = 1 + trial % 3};
                bt_result result;
                assert_int_equal(bt_run(&bt_census_problem, &census, &search, &result),
                                 BT_COMPLETE);
                assert_int_equal(result.count, expected);
                bt_lines_free(&census.lines);
            }
        }
    }
}

/* ---- Single pieces of boards too large to count whole ---- */

typedef struct piece {
    bt_lines lines;
    bt_tuning tuning;
    bt_family family;
    unsigned blocks[2];
} piece;

static void count_piece(void *state, bt_worker *worker) {
    const piece *wanted = state;
    bt_colours *colours = bt_colours_new(&wanted->lines, &wanted->tuning, worker);
    require(colours);
    bt_columns blocks[2];
    for (unsigned parity = 0; parity < 2; parity++)
        blocks[parity] = bt_columns_for(&wanted->lines, wanted->family.members[0].even, parity,
                                        wanted->blocks[parity]);
    bt_add_count(worker, bt_colours_count(colours, &wanted->family, blocks));
    bt_colours_free(colours);
}

static uint64_t piece_by_kernel(const piece *wanted) {
    const bt_problem problem = {.input_size = sizeof *wanted, .kernel = count_piece};
    bt_result result;
    assert_int_equal(bt_run(&problem, wanted, &(bt_search){.goal = BT_COUNT}, &result),
                     BT_COMPLETE);
    return (uint64_t)result.count;
}

/* Picks some members of a family with this many even rows, and blocks that they need. */
static void pick_piece(piece *picked, unsigned even_size, unsigned members, uint64_t *seed) {
    const bt_lines *lines = &picked->lines;
    for (bool found = false; !found;) {
        const bt_rows rows = {(unsigned)bt_random(seed) & bt_all_lines(lines, 0),
                              (unsigned)bt_random(seed) & bt_all_lines(lines, 1)};
        found = is_balanced(lines, rows, even_size) && bt_leads_families(lines, rows.even) &&
                bt_family_of(lines, rows, &picked->family);
        for (unsigned parity = 0; found && parity < 2; parity++) {
            picked->blocks[parity] = (unsigned)bt_random_below(seed, lines->block_count[parity]);
            found = bt_columns_for(lines, rows.even, parity, picked->blocks[parity]).count > 0;
        }
    }
    picked->family.count = BT_MIN(picked->family.count, members);
}

TEST(pieces_of_large_boards_match_the_model) {
    /* The size, its black even rows, the sets in a block, and the members to count. */
    static const unsigned cases[][4] = {
        {16, 5, 32, 4}, {17, 4, 24, 1}, {18, 5, 36, 3}, {19, 4, 16, 1}, {19, 6, 16, 1},
        {20, 6, 40, 1}, {21, 5, 12, 1}, {23, 7, 4, 1},  {25, 7, 4, 1},  {27, 7, 2, 1},
        {19, 5, 63, 1}, {21, 6, 42, 1}, {29, 8, 1, 1},
    };
    uint64_t seed = 3;
    size_t with_solutions = 0;
    for (size_t i = 0; i < BT_LENGTH(cases); i++) {
        piece picked;
        require(bt_lines_init(&picked.lines, cases[i][0], cases[i][2]));
        pick_piece(&picked, cases[i][1], cases[i][3], &seed);
        const uint64_t expected = piece_by_model(&picked.lines, &picked.family, picked.blocks);
        with_solutions += expected > 0;
        FOR_EACH_ISA(isa) {
            for (unsigned trial = 0; trial < 4; trial++) {
                picked.tuning = random_tuning(&seed, isa, cases[i][0]);
                picked.tuning.sparse_from = trial % 2 ? 0 : 99;
                picked.tuning.largest_batch = trial / 2 ? 512 : 1 << 19;
                if (trial == i % 4 && cases[i][0] < 23)
                    picked.tuning.memory = bt_least_memory(&picked.lines);
                assert_int_equal(piece_by_kernel(&picked), expected);
            }
        }
        bt_lines_free(&picked.lines);
    }
    assert_true(with_solutions >= BT_LENGTH(cases) - 2);
}

/* ---- Large counts ---- */

typedef struct distant_join {
    bt_method method;
    uint32_t start; /* of every cell */
} distant_join;

/* Lattices this far apart share no diagonal, so every pair survives. */
static void join_distant_rows(void *state, bt_worker *worker) {
    static const uint16_t sets[] = {0x003f, 0x7e00, 0x7007, 0x1515};
    enum { GROUPS = BT_LENGTH(sets), ROWS = 0x3f, BATCH = 1 << 12 };
    const distant_join *wanted = state;
    const bt_lattice lattice = {.rows = ROWS, .width = 15, .sets = sets, .groups = GROUPS};
    static bt_placement placements[BATCH];
    bt_workshop workshop = {.batch.placements = placements, .worker = worker};
    bt_lister *lister = bt_lister_new(15, BATCH);
    bt_shelf shelves[2];
    require(lister);
    require(bt_shelf_init(&shelves[0], &workshop, lister, 15, 0));
    require(bt_shelf_init(&shelves[1], &workshop, lister, 15, 0));
    uint32_t cells[GROUPS * BT_ROW_ALIGNMENT];
    for (size_t i = 0; i < BT_LENGTH(cells); i++)
        cells[i] = wanted->start;
    const bt_join join = {
        .lanes = bt_shelf_first(&shelves[0], &lattice, wanted->method.pack_lanes),
        .probes = bt_shelf_first(&shelves[1], &lattice, wanted->method.pack_probes),
        .lane_groups = GROUPS,
        .probe_groups = GROUPS,
        .row_offset = 61,
        .column_offset = 1,
        .direction = 1,
        .tally = {.cells = cells, .stride = BT_ROW_ALIGNMENT},
        .safety = bt_allocate_table(bt_safety_bytes(15, BATCH), 1),
        .scratch = bt_allocate_table(bt_scratch_bytes(GROUPS, BATCH), 1),
        .worker = worker,
    };
    require(join.lanes && join.probes && join.safety && join.scratch);
    assert_int_equal(wanted->method.join(&join), wanted->start == 0);
    uint64_t sizes[GROUPS];
    for (size_t group = 0; group < GROUPS; group++)
        sizes[group] = one_colour(interleaved(ROWS, 0), interleaved(sets[group], 0), 0, 0, 0);
    assert_true(8 * sizes[GROUPS - 1] > UINT8_MAX);
    for (size_t even = 0; even < GROUPS; even++)
        for (size_t odd = 0; odd < GROUPS; odd++)
            assert_int_equal(cells[even * BT_ROW_ALIGNMENT + odd],
                             (uint32_t)(wanted->start + sizes[even] * sizes[odd]));
    free(join.scratch);
    free(join.safety);
    free(lister);
    bt_shelf_free(&shelves[0]);
    bt_shelf_free(&shelves[1]);
}

static bt_status run_distant_join(distant_join wanted) {
    const bt_problem problem = {.input_size = sizeof wanted, .kernel = join_distant_rows};
    bt_result result;
    return bt_run(&problem, &wanted, &(bt_search){.goal = BT_COUNT}, &result);
}

TEST(large_counts_are_not_cut_to_a_byte) {
    FOR_EACH_ISA(isa) {
        const distant_join dense = {.method = BT_ISA_SELECT(isa, bt_dense_method)};
        assert_int_equal(run_distant_join(dense), BT_COMPLETE);
    }
}

TEST(a_cell_past_its_limit_fails_the_count) {
    FOR_EACH_ISA(isa) {
        const bt_method sparse = BT_ISA_SELECT(isa, bt_sparse_method);
        assert_int_equal(run_distant_join((distant_join){sparse, 0}), BT_COMPLETE);
        assert_int_equal(run_distant_join((distant_join){sparse, BT_CELL_LIMIT - 1}), BT_FAILED);
        assert_int_equal(run_distant_join((distant_join){sparse, UINT32_MAX - 1}), BT_FAILED);
    }
}

TEST(the_product_of_the_fullest_tallies_is_exact) {
    enum {
        SIDE = BT_BLOCK_SETS,
        CELLS = SIDE * SIDE,
        BLACK = (1 << 28) - 1,
        WHITE = BT_CELL_LIMIT - 1
    };
    bt_lines lines;
    require(bt_lines_init(&lines, 29, SIDE));
    uint32_t *cells = bt_allocate(CELLS, 2 * sizeof *cells);
    require(cells);
    for (size_t i = 0; i < CELLS; i++) {
        cells[i] = BLACK;
        cells[CELLS + i] = WHITE;
    }
    static const uint16_t lopsided[SIDE] = {[0 ... SIDE - 1] = 1};
    const bt_columns columns = {.sets = lopsided, .count = SIDE, .outranked = SIDE};
    FOR_EACH_ISA(isa) {
        bt_product_function *product = BT_ISA_SELECT(isa, bt_weighted_product);
        assert_true(product(&lines, (bt_columns[]){columns, columns}, (bt_tally){cells, SIDE},
                            (bt_tally){cells + CELLS, SIDE}) ==
                    (bt_count)4 * CELLS * BLACK * WHITE);
    }
    free(cells);
    bt_lines_free(&lines);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(weights_give_the_sum_without_symmetry),
        cmocka_unit_test(every_tuning_gives_the_plain_count),
        cmocka_unit_test(pieces_of_large_boards_match_the_model),
        cmocka_unit_test(large_counts_are_not_cut_to_a_byte),
        cmocka_unit_test(a_cell_past_its_limit_fails_the_count),
        cmocka_unit_test(the_product_of_the_fullest_tallies_is_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
