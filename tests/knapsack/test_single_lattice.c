/* The lattice's ceiling and allowance, against a walk over its points. */
#include "harness/test.h"
#include "knapsack/single/lattice.h"

typedef struct extremes {
    int64_t highest;  /* value, under the line */
    int64_t farthest; /* under the line, of the points that reach the target; -1 if none does */
} extremes;

static extremes walk(const bt_solver *solver, const bt_prices *prices) {
    const bt_sum_lattice *grid = &solver->lattice;
    extremes found = {.highest = INT64_MIN, .farthest = -1};
    for (int64_t idle = 0; idle <= grid->stride * grid->period * 40; idle += grid->stride) {
        const int64_t line = (int64_t)prices->bound - idle * prices->rate;
        const int64_t column = (solver->bag.capacity - idle) / grid->stride;
        for (int64_t value = line / prices->scale; value > solver->target - 100; value--) {
            if ((value - solver->bag.value - column * grid->slant) % grid->period != 0)
                continue;
            found.highest = BT_MAX(found.highest, value);
            if (value >= solver->target)
                found.farthest = BT_MAX(found.farthest, line - value * prices->scale);
        }
    }
    return found;
}

TEST(both_are_exact) {
    uint64_t seed = 1;
    for (int i = 0; i < 3000; i++) {
        const bt_sum_lattice grid = {.stride = bt_random_between(&seed, 1, 5),
                                     .slant = bt_random_between(&seed, -30, 30),
                                     .period = bt_random_between(&seed, 2, 30)};
        const bt_solver solver = {.lattice = grid,
                                  .bag.capacity = grid.stride * bt_random_between(&seed, 0, 99),
                                  .bag.value = bt_random_between(&seed, 0, 99),
                                  .target = 1000};
        bt_prices prices = {.rate = bt_random_between(&seed, 1, 40),
                            .scale = bt_random_between(&seed, 1, 20)};
        prices.bound = bt_random_between(&seed, 1000 * prices.scale, 1040 * prices.scale);

        const extremes found = walk(&solver, &prices);
        assert_int_equal(bt_single_ceiling(&solver, &prices), found.highest);
        assert_int_equal(BT_MAX(bt_single_allowance(&solver, &prices), -1), found.farthest);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(both_are_exact)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
