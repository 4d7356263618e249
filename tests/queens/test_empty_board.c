/* Listing, first solutions and the construction. */
#include "harness/test.h"
#include "queens/methods.h"
#include "queens/model.h"
#include "support/memory.h"

#include <string.h>

static collection textbook_solutions(uint32_t size, uint64_t limit) {
    collection found = {0};
    bt_result result;
    const bt_search search = {.goal = BT_ALL, .limit = limit, .output = collect_into(&found)};
    assert_int_equal(bt_queens_textbook(&(bt_queens){.size = size}, &search, &result), BT_COMPLETE);
    return found;
}

static void expect_listing(const bt_queens *board, uint64_t limit, const collection *expected) {
    FOR_EACH_ISA(isa) {
        for (unsigned threads = 1; threads <= 3; threads += 2) {
            collection found = solver_solutions(
                board, (bt_search){.goal = BT_ALL, .limit = limit, .isa = isa, .threads = threads});
            assert_same_collection(&found, expected);
            collection_free(&found);
        }
    }
}

TEST(the_textbook_model_agrees_with_brute_force) {
    static const size_t counts[] = {0, 1, 0, 0, 2, 10, 4, 40, 92, 352};
    for (uint32_t size = 1; size <= 9; size++) {
        collection expected = model_solutions(&(bt_queens){.size = size});
        collection found = textbook_solutions(size, 0);
        assert_int_equal(found.count, counts[size]);
        assert_same_collection(&found, &expected);
        collection_free(&found);
        collection_free(&expected);
    }
}

/* Past 12, only the start of each listing. */
TEST(the_kernel_lists_what_the_textbook_model_does) {
    for (uint32_t size = 1; size <= 19; size++) {
        const uint64_t limit = size <= 12 ? 0 : 300;
        collection expected = textbook_solutions(size, limit);
        expect_listing(&(bt_queens){.size = size}, limit, &expected);
        collection_free(&expected);
    }
}

TEST(the_first_solution_of_the_widest_board) {
    static const uint32_t first[] = {1,  3,  5,  2,  4,  9,  11, 13, 15, 6,  18,
                                     24, 26, 30, 25, 31, 28, 32, 27, 29, 16, 19,
                                     10, 8,  17, 12, 21, 7,  14, 23, 20, 22};
    collection found = solver_solutions(&(bt_queens){.size = 32}, (bt_search){.threads = 1});
    assert_int_equal(found.count, 1);
    const uint32_t *columns = collected(&found, 0).data;
    for (size_t row = 0; row < 32; row++)
        assert_int_equal(columns[row] + 1, first[row]);
    collection_free(&found);
}

/* Turns the board four times, and looks in a mirror each time. Columns fit in a byte. */
static bool is_smallest_of_its_class(const uint32_t *columns, uint32_t size) {
    uint8_t own[32];
    uint8_t image[32];
    uint8_t other[32];
    for (uint32_t row = 0; row < size; row++)
        own[row] = image[row] = (uint8_t)columns[row];
    for (int turn = 0; turn < 4; turn++) {
        for (uint32_t row = 0; row < size; row++)
            other[row] = (uint8_t)(size - 1 - image[row]);
        if (memcmp(image, own, size) < 0 || memcmp(other, own, size) < 0)
            return false;
        for (uint32_t row = 0; row < size; row++)
            other[image[row]] = (uint8_t)(size - 1 - row);
        memcpy(image, other, size);
    }
    return true;
}

TEST(unique_keeps_the_smallest_of_each_class) {
    static const size_t classes[] = {0, 1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787};
    for (uint32_t size = 1; size <= 12; size++) {
        collection all = textbook_solutions(size, 0);
        collection expected = {0};
        for (size_t i = 0; i < all.count; i++)
            if (is_smallest_of_its_class(collected(&all, i).data, size))
                collection_add(&expected, collected(&all, i));
        assert_int_equal(expected.count, classes[size]);
        expect_listing(&(bt_queens){.size = size, .unique = true}, 0, &expected);
        collection_free(&all);
        collection_free(&expected);
    }
}

static void expect_sound_construction(uint32_t size) {
    uint32_t *columns = bt_allocate(size, sizeof *columns);
    require(columns);
    for (uint32_t row = 0; row < size; row++)
        columns[row] = bt_queens_construct(size, row);
    assert_true(model_accepts(&(bt_queens){.size = size}, columns));
    free(columns);
}

TEST(constructed_solutions_are_sound) {
    for (uint32_t size = 4; size <= 2000; size++)
        expect_sound_construction(size);
    expect_sound_construction(1);
    expect_sound_construction(10000000);
}

/* The node limit stands for "promptly". */
static void expect_prompt_start(uint32_t size) {
    const bt_queens board = {.size = size};
    collection one = solver_solutions(&board, (bt_search){.goal = BT_FIRST});
    collection found = solver_solutions(
        &board, (bt_search){.goal = BT_ALL, .limit = 30, .threads = 1, .node_limit = 1000000});
    assert_int_equal(found.count, 30);
    assert_memory_equal(collected(&found, 0).data, one.bytes.data, one.bytes.size);
    collection_sort(&found);
    for (size_t i = 0; i < found.count; i++) {
        assert_true(model_accepts(&board, collected(&found, i).data));
        if (i > 0)
            assert_memory_not_equal(collected(&found, i).data, collected(&found, i - 1).data,
                                    one.bytes.size);
    }
    collection_free(&one);
    collection_free(&found);
}

TEST(large_boards_give_different_solutions_promptly) {
    for (uint32_t size = 33; size <= 1100; size += size < 80 ? 1 : 17)
        expect_prompt_start(size);
    expect_prompt_start(BT_QUEENS_MAX_SEARCHED);
}

TEST(the_check_names_the_first_clash) {
    uint32_t rows[2];
    assert_int_equal(bt_queens_check((uint32_t[]){1, 3, 0, 2}, 4, rows), BT_QUEENS_SAFE);
    uint64_t seed = 1;
    for (int trial = 0; trial < 2000; trial++) {
        const uint32_t size = (uint32_t)bt_random_between(&seed, 2, 40);
        uint32_t columns[40];
        memset(columns, 0xff, sizeof columns);
        const uint32_t lower = (uint32_t)bt_random_between(&seed, 1, size - 1);
        const uint32_t upper = (uint32_t)bt_random_below(&seed, lower);
        columns[upper] = (uint32_t)bt_random_below(&seed, size);
        columns[lower] = (uint32_t)bt_random_below(&seed, size);
        const long sideways = labs((long)columns[upper] - (long)columns[lower]);
        const bool clash = sideways == 0 || sideways == lower - upper;
        assert_int_equal(bt_queens_check(columns, size, rows),
                         clash ? BT_QUEENS_CLASH : BT_QUEENS_SAFE);
        assert_true(!clash || (rows[0] == upper && rows[1] == lower));
    }
}

TEST(senseless_questions_are_refused) {
    const uint32_t off_the_board[] = {2, BT_NO_QUEEN};
    const uint32_t corner[] = {0, BT_NO_QUEEN};
    const struct {
        bt_queens board;
        bt_goal goal;
    } questions[] = {
        {{.size = 0}, BT_FIRST},
        {{.size = BT_QUEENS_MAX_SEARCHED + 1}, BT_ALL},
        {{.size = BT_QUEENS_MAX_COUNTED + 1}, BT_COUNT},
        {{.size = BT_QUEENS_MAX_ORDERED + 1, .unique = true}, BT_FIRST},
        {{.size = 8}, BT_BEST},
        {{.size = 2, .given = off_the_board}, BT_FIRST},
        {{.size = 2, .blocked = (uint64_t[]){0, 4}}, BT_FIRST},
        {{.size = 2, .given = corner, .unique = true}, BT_FIRST},
    };
    for (size_t i = 0; i < BT_LENGTH(questions); i++) {
        const bt_search search = {.goal = questions[i].goal};
        bt_result result;
        assert_int_equal(bt_queens_solve(&questions[i].board, &search, &result), BT_FAILED);
        assert_true(result.error.message[0]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_textbook_model_agrees_with_brute_force),
        cmocka_unit_test(the_kernel_lists_what_the_textbook_model_does),
        cmocka_unit_test(the_first_solution_of_the_widest_board),
        cmocka_unit_test(unique_keeps_the_smallest_of_each_class),
        cmocka_unit_test(constructed_solutions_are_sound),
        cmocka_unit_test(large_boards_give_different_solutions_promptly),
        cmocka_unit_test(the_check_names_the_first_clash),
        cmocka_unit_test(senseless_questions_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
