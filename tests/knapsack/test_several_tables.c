/* What the cuts and the grid promise, checked over every selection: a gap in either would seldom
 * hide the optimum itself. */
#include "harness/test.h"
#include "knapsack/several/cuts.h"
#include "knapsack/several/grid.h"
#include "knapsack/several_cases.h"
#include "search/phase.h"

enum { ITEMS = 12 };

static several_case drawn;

static void run_with_worker(void (*task)(void *context, bt_worker *worker)) {
    bt_result result = {0};
    assert_int_equal(bt_run_task(task, NULL, &(bt_search){.threads = 1}, &result), BT_COMPLETE);
}

static bool holds(const bt_model *model, uint32_t goods, size_t first_row, size_t end_row) {
    for (size_t row = first_row; row < end_row; row++) {
        int64_t load = 0;
        for (size_t good = 0; good < model->good_count; good++)
            load += (goods >> good & 1) * bt_model_column(model, good)[row];
        if (load > model->rows[row].capacity)
            return false;
    }
    return true;
}

static void check_cuts(void *context, bt_worker *worker) {
    (void)context;
    size_t cuts = 0;
    for (uint64_t seed = 0; seed < 90; seed++) {
        bt_root root = {0};
        const bt_model *model = &root.model;
        draw_sparse_case(&drawn, seed, ITEMS, 6);
        require(bt_root_solve(&root, &drawn.knapsack, BT_ISA_WIDEST, worker));
        const int64_t before = bt_proof_bound(&root.proof, model, 0);
        bt_cuts_add(&root, 0, worker);
        assert_true(bt_proof_bound(&root.proof, model, 0) <= before + 1);
        cuts += model->row_count - model->first_cut;
        for (uint32_t goods = 0; goods >> model->good_count == 0; goods++)
            if (holds(model, goods, BT_FIRST_WEIGHT_ROW, model->first_cut))
                require(holds(model, goods, model->first_cut, model->row_count));
        bt_root_free(&root);
    }
    assert_true(cuts > 60);
}

TEST(no_cut_excludes_a_selection_that_fits) {
    run_with_worker(check_cuts);
}

static void check_coverage(const bt_flip_grid *grid) {
    bool *tabled = calloc((size_t)1 << grid->flips->count, sizeof *tabled);
    require(tabled);
    for (size_t entry = BT_EMPTY_SET; entry < grid->entry_count; entry++) {
        uint32_t set = 0;
        for (size_t i = entry; i != BT_EMPTY_SET; i = grid->entries[i].parent)
            set |= 1U << grid->entries[i].flip;
        require(!tabled[set]);
        tabled[set] = true;
    }
    for (uint32_t set = 0; set >> grid->flips->count == 0; set++) {
        int64_t cost = 0;
        for (size_t flip = 0; flip < grid->flips->count; flip++)
            cost += (set >> flip & 1) * grid->costs[flip];
        require(tabled[set] || set >> bt_grid_covered(grid, cost) != 0);
    }
    free(tabled);
}

static void check_grids(void *context, bt_worker *worker) {
    (void)context;
    size_t entries = 0;
    for (uint64_t seed = 0; seed < 40; seed++) {
        bt_root root = {0};
        bt_flips flips = {0};
        bt_flip_grid grid = {0};
        draw_dense_case(&drawn, seed, 40, 3, 1000, 2000);
        require(bt_root_solve(&root, &drawn.knapsack, BT_ISA_WIDEST, worker));
        const int64_t best = bt_proof_bound(&root.proof, &root.model, 0) - 40 * (int64_t)seed - 1;
        require(bt_flips_start(&flips, &root, worker));
        require(bt_flips_extend(&flips, ITEMS, bt_flips_budget(&flips, best), worker));
        require(bt_grid_build(&grid, &flips, best, (size_t)2 << seed % 8, worker));
        assert_in_range(grid.entry_count, 1, (size_t)2 << seed % 8);
        check_coverage(&grid);
        entries += grid.entry_count;
        bt_grid_free(&grid);
        bt_flips_free(&flips);
        bt_root_free(&root);
    }
    assert_true(entries > 400);
}

TEST(the_grid_has_every_set_that_it_claims) {
    run_with_worker(check_grids);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_cut_excludes_a_selection_that_fits),
        cmocka_unit_test(the_grid_has_every_set_that_it_claims),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
