/* The knapsack subcommand's options, from the command line to the plain answer. */
#include "harness/program.h"
#include "harness/scratch.h"
#include "harness/test.h"
#include "support/text.h"

#define GEAR "name,weight,volume,value,qty\nstove,1.5,4,60,2\ntent,2,9,100,1\nmat,0.5,3,15,3\n"
#define TWO_INSTANCES "2\n2 2 0 5 6 1 1 1 2 2 2\n1 1 0 1 2 3\n"

TEST(the_examples_of_the_contract_hold) {
    expect_output("knapsack -W 50 -w 10,20,30 -v '60 100 120,'", NULL, "220\t50\t2 3\n");
    expect_output("knapsack -W 0.3 -w 0.1,0.2", NULL, "0.3\t0.3\t1 2\n");
    expect_output("knapsack -W 10.5 -w 10.5,10", NULL, "10.5\t10.5\t1\n");
    assert_memory_equal(run_program("knapsack -W 100 -w 87,72,86,2,89,66,88,27,89,74", NULL).out,
                        "99\t", 3);
    assert_memory_equal(run_program("knapsack -W 100 -w 35,50,59,69,4,44,36,82,46,78", NULL).out,
                        "100\t", 4);
}

TEST(each_option_reaches_the_solver) {
    expect_output("knapsack - -W 5", GEAR, "220\t5.0\t1x2 2\n");
    expect_output("knapsack - -W 5 -W volume=13", GEAR, "160\t3.5,13\t1 2\n");
    expect_output("knapsack - -W 6 --unbounded", GEAR, "300\t6.0\t2x3\n");
    expect_output("knapsack - -W 5 --max-items 1", GEAR, "100\t2.0\t2\n");
    expect_output("knapsack - -W 5 --max-items 0", GEAR, "0\t0.0\t\n");
    expect_output("knapsack - -W 2 --top 2", GEAR, "100\t2.0\t2\n75\t2.0\t1 3\n");
    expect_output("knapsack - -W 8 --weight-column volume", GEAR, "120\t8\t1x2\n");
    expect_output("knapsack - --target 3 --quantity-column qty", GEAR, "3.0\t3.0\t1x2\n");
    expect_output("knapsack - --target 3.45 --tolerance 0.05", GEAR, "3.5\t3.5\t1 2\n");
    expect_output("knapsack --target -1 -w 5,-6,3", NULL, "-1\t-1\t1 2\n");
    expect_output("knapsack -W 1.99 -w 1,2", NULL, "1\t1\t1\n");
    expect_output("knapsack -W 0 -w ''", NULL, "0\t0\t\n");
    expect_output("knapsack - -W 2 --decimal-mark , --encoding latin1", "size;name\n1,250;\xe9\n",
                  "1.250\t1.250\t1\n");
    expect_output("knapsack -", TWO_INSTANCES, "6\t1,2\t2\n1\t2\t1\n");
    expect_output("knapsack - --instance 1 -W 2=3", TWO_INSTANCES, "11\t2,3\t1 2\n");
    expect_output("knapsack - -W 10", "2 50\n60 10\n100 20\n", "60\t10\t1\n");
    assert_int_equal(run_program("knapsack - --target 3", GEAR).status, 1);
}

TEST(each_contradiction_is_one_clear_line) {
    static const char *const cases[][3] = {
        {"-W 5", "no items; give a FILE"},
        {"-w 1", "no capacity; add --capacity X"},
        {"-", "no capacity", "size,price\n1,2\n"},
        {"-W 5 -w 1 2", "put a list that has spaces in quotes"},
        {"-W 5 a b", "one argument too many"},
        {"-W 5 $SCRATCH/absent", "No such file"},
        {"-W 5 -w 1,2 -v 1", "one value for each weight"},
        {"-W 5 -w 1,,2", "--weights: the weight is empty"},
        {"-W 5 -w 1,-2", "goes only with --target"},
        {"-W 5 - -v 1", "--values goes only with --weights"},
        {"-W 1,5 -w 1", "--capacity: capacity \"1,5\" is not a number"},
        {"--target 18,240.55 -w 1", "with a decimal point and no grouping or currency"},
        {"-W -1 -w 1", "must not be negative"},
        {"-W 5 -W 6 -w 1", "--capacity is given twice"},
        {"-W size=5 -w 1", "has no column \"size\""},
        {"-W =5 -w 1", "name a column"},
        {"-W 5 -w 1 --target 1", "--target and --capacity cannot"},
        {"-w 1 -v 1 --target 1", "--target and --values cannot"},
        {"-W 5 -w 1 --tolerance 1", "--tolerance goes only with --target"},
        {"-w 1 --target 1 --tolerance -1", "must not be negative"},
        {"-w 0.1 --target 9e18", "passes the limit of 2^63"},
        {"-W 5 -w 1 --top 2 --count", "--top and --count cannot"},
        {"-W 5 -w 1 --all --shard 1/2", "--shard goes only with the one best answer"},
        {"-W 5 -w 1 --name-column 1", "--weights and --name-column cannot"},
        {"-W 5 -w 0 -v 1 --unbounded", "weighs nothing"},
        {"- -W 5 --unbounded --quantity-column qty", "cannot go together", GEAR},
        {"- -W volume=5 --weight-column 2", "--weight-column does nothing", GEAR},
        {"- -W 5 --value-column 2", "goes only with a table", "1\n2\n"},
        {"- --decimal-mark ,", "benchmark file", TWO_INSTANCES},
        {"- -f svg", "choose with --instance", TWO_INSTANCES},
        {"- -W 5", "say which by its number", TWO_INSTANCES},
        {"- --target 5", "one weight for each item", TWO_INSTANCES},
        {"- -W 5", "standard input:2: weight \"\\x1b[2J\"", "size\n\033[2J\n"},
    };
    scratch_reset();
    for (size_t i = 0; i < BT_LENGTH(cases); i++) {
        bt_buffer arguments = {0};
        bt_buffer_printf(&arguments, "knapsack %s", cases[i][0]);
        expect_error(arguments.data, cases[i][2], cases[i][1]);
        bt_buffer_free(&arguments);
    }
}

enum { ROWS = 5, CHOICES = 243 }; /* up to two of each */

typedef struct random_table {
    int tenths[ROWS], volumes[ROWS], cents[ROWS], stocks[ROWS];
    int capacity, volume, most; /* the capacity is in hundredths, finer than any weight */
} random_table;

static void find_best(const random_table *table, int *best, int *ties) {
    *best = *ties = 0;
    for (int choice = 0; choice < CHOICES; choice++) {
        int weight = 0, volume = 0, value = 0, units = 0;
        bool stocked = true;
        for (int row = 0, rest = choice; row < ROWS; row++, rest /= 3) {
            stocked &= rest % 3 <= table->stocks[row];
            weight += rest % 3 * table->tenths[row] * 10;
            volume += rest % 3 * table->volumes[row];
            value += rest % 3 * table->cents[row];
            units += rest % 3;
        }
        if (stocked && weight <= table->capacity && volume <= table->volume &&
            units <= table->most && value >= *best) {
            *ties = value > *best ? 1 : *ties + 1;
            *best = value;
        }
    }
}

TEST(random_tables_agree_with_brute_force) {
    uint64_t seed = 1;
    for (int round = 0; round < 25; round++) {
        random_table table = {.capacity = (int)bt_random_below(&seed, 400),
                              .volume = (int)bt_random_below(&seed, 12),
                              .most = (int)bt_random_between(&seed, 1, 8)};
        bt_buffer text = {0}, arguments = {0};
        bt_put(&text, "qty,value,volume,weight\n");
        for (int row = 0; row < ROWS; row++) {
            table.tenths[row] = (int)bt_random_below(&seed, 15);
            table.volumes[row] = (int)bt_random_below(&seed, 4);
            table.cents[row] = 25 * (int)bt_random_between(&seed, -1, 4);
            table.stocks[row] = (int)bt_random_below(&seed, 3);
            bt_buffer_printf(&text, "%d,%g,%d,%g\n", table.stocks[row], table.cents[row] / 100.0,
                             table.volumes[row], table.tenths[row] / 10.0);
        }
        int best = 0, ties = 0;
        find_best(&table, &best, &ties);
        bt_buffer_printf(&arguments, "knapsack - -W %g -W volume=%d --max-items %d",
                         table.capacity / 100.0, table.volume, table.most);
        assert_int_equal((int)(100 * strtod(run_program(arguments.data, text.data).out, NULL)),
                         best);
        bt_buffer_printf(&arguments, " --count");
        assert_int_equal(strtol(run_program(arguments.data, text.data).out, NULL, 10), ties);
        bt_buffer_free(&text);
        bt_buffer_free(&arguments);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_examples_of_the_contract_hold),
        cmocka_unit_test(each_option_reaches_the_solver),
        cmocka_unit_test(each_contradiction_is_one_clear_line),
        cmocka_unit_test(random_tables_agree_with_brute_force),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
