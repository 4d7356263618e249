/* How the knapsack subcommand shows its answers and its search. */
#include "harness/program.h"
#include "harness/test.h"
#include "support/text.h"

#include <fcntl.h>
#include <unistd.h>

#define GEAR                                                                                       \
    "Item;Weight (kg);Value;Qty;Note\nstove;1,5;$60;2;\"gas; small\"\n\n帐篷;2;$1.000;1;\n"      \
    "Total;3,5;;;\n"
#define HOSTILE "name,size\n=1+1,1\n\"<a>&\"\"\\\033[2J\nb\",2\n"
#define TWO_INSTANCES "2\n2 2 0 5 6 1 1 1 2 2 2\n1 1 0 1 2 3\n"

static void expect_part(const char *arguments, const char *input, int status, const char *part) {
    const outcome run = run_program(arguments, input);
    assert_int_equal(run.status, status);
    assert_contains(run.out, part);
    assert_null(strchr(run.out, '\033'));
}

TEST(pretty_is_a_table_with_what_is_left) {
    expect_output("knapsack - -W 5.25 --max-items 4 -f pretty", GEAR,
                  "#  Item   taken  Weight (kg)  Value\n"
                  "1  stove      2          3.0    120\n"
                  "2  帐篷       1          2.0   1000\n"
                  "───────────────────────────────────\n"
                  "   Total      3          5.0   1120\n"
                  "   Limit      4         5.25\n"
                  "   Left       1         0.25\n"
                  "\n"
                  "1 selection, proved optimal.\n");
    expect_part("knapsack - -f pretty", TWO_INSTANCES, 0, "\n\nInstance 2 of 2\n");
    expect_part("knapsack - -W 1 -f pretty",
                "name,size\nthe quick brown fox jumps over the lazy dög,1\n", 0, "the lazy…  ");
}

TEST(pretty_says_what_is_proved) {
    expect_part("knapsack -W 1 -w 2 -f pretty", NULL, 0, "(nothing)");
    expect_part("knapsack -W 1 -w 1,1 --all -f pretty", NULL, 0,
                "2 selections, proved optimal; no");
    expect_part("knapsack -W 1 -w 1,1 --limit 1 -f pretty", NULL, 0, "there may be more");
    expect_part("knapsack -W 1 -w 1,1 --top 9 -f pretty", NULL, 0,
                "3 selections, proved to be all");
    expect_part("knapsack --target 1 -w 1,1 -f pretty", NULL, 0, "Others may match too: --top");
    expect_part("knapsack --target 3 -w 1,1 -f pretty", NULL, 1, "0 matches: it is proved");
}

TEST(a_stopped_run_gives_its_bound) {
    bt_buffer table = {0};
    uint64_t seed = 1;
    bt_put(&table, "size\n");
    for (int row = 0; row < 60; row++)
        bt_buffer_printf(&table, "%lld.5\n", (long long)bt_random_below(&seed, 100000000000000));
    expect_part("knapsack - -W 1e15 --node-limit 1 -j 1 -f pretty", table.data, 3,
                "not proved best; the optimum is at most ");
    expect_part("knapsack - -W 1e15 --node-limit 1 -j 1 -f json", table.data, 3,
                "\"status\":\"stopped\",\"count\":1,\"bound\":");
    bt_buffer_free(&table);
}

TEST(json_keeps_every_digit) {
    expect_output(
        "knapsack - -W 3.5 -f json", GEAR,
        "{\"type\":\"solution\",\"value\":1060,\"weight\":3.5,\"items\":[{\"item\":1,"
        "\"name\":\"stove\",\"quantity\":1},{\"item\":2,\"name\":\"帐篷\",\"quantity\":1}]}\n"
        "{\"type\":\"summary\",\"status\":\"complete\",\"count\":1}\n");
    expect_part("knapsack -W 1 -w 1 -v 92233720368547758.07 -f json", NULL, 0,
                "\"value\":92233720368547758.07,");
    expect_part(
        "knapsack - -f json", TWO_INSTANCES, 0,
        "\"instance\":1,\"value\":6,\"weight\":[1,2],\"items\":[{\"item\":2,\"quantity\":1}]");
}

TEST(csv_gives_the_chosen_rows) {
    expect_output("knapsack - -W 3 --top 2 -f csv", GEAR,
                  "Item,Weight (kg),Value,Qty,Note,taken,solution\n"
                  "帐篷,2.0,1000,1,,1,1\n"
                  "stove,1.5,60,2,\"gas; small\",2,2\n");
    expect_output("knapsack - --target -45 -f csv", "amount\r\n7\r\n($45.00)\r\n",
                  "amount\n-45.00\n");
    expect_output("knapsack -W 2 -w 3,2 -v 9,5 -f csv", NULL, "item,value,weight\n2,5,2\n");
    expect_output("knapsack - -f csv", TWO_INSTANCES,
                  "item,value,weight 1,weight 2,instance\n2,6,1,2,1\n1,1,2,,2\n");
}

TEST(names_stay_text_everywhere) {
    expect_part("knapsack - -W 3 -f csv", HOSTILE, 0, "'=1+1,1\n\"<a>&\"\"\\\\x1b[2J\nb\",2\n");
    expect_part("knapsack - -W 3 -f json", HOSTILE, 0, "\"<a>&\\\"\\\\\\u001b[2J\\nb\"");
    expect_part("knapsack - -W 3 -f pretty", HOSTILE, 0, "<a>&\"\\\\x1b[2J\\x0ab");
    expect_part("knapsack - -W 3 -f svg", HOSTILE, 0,
                ">&lt;a&gt;&amp;&quot;\\\\x1b[2J\\x0ab</text>");
    expect_part("knapsack - -W 3 --trace", HOSTILE, 0, "take <a>&\"\\\\x1b[2J\\x0ab: weight 3\n");
    expect_part("knapsack - -W 3 --trace=dot", HOSTILE, 0, "\"take <a>&amp;\\\"\\\\\\\\x1b[2J");
    expect_part("knapsack - -W 3 --weight-column 1 -f svg", "<\033\n1\n", 0, ">&lt;\\x1b</text>");
}

TEST(the_bag_is_drawn_to_scale) {
    const outcome run = run_program("knapsack -W 8 -w 2,4 -f svg", NULL);
    assert_contains(run.out, "y=\"234\" width=\"120\" height=\"59\"");
    assert_contains(run.out, "y=\"114\" width=\"120\" height=\"119\"");
    expect_part("knapsack -W 0 -w 0,1 -v 1,1 -f svg", NULL, 0, "</svg>\n");
    expect_part("knapsack --target 9 -w 1 -f svg", NULL, 1, "No selection found");
    expect_part("knapsack -W 40 -w 1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1 "
                "-f svg",
                NULL, 0, "and 2 more");
}

static outcome draw_limits(size_t count) {
    bt_buffer file = {0};
    bt_buffer_printf(&file, "1\n1 %zu 0 5", count);
    for (size_t i = 0; i < 2 * count; i++)
        bt_buffer_printf(&file, " 1");
    const outcome run = run_program("knapsack - -f svg", file.data);
    bt_buffer_free(&file);
    return run;
}

TEST(a_picture_has_at_most_1000_limits) {
    assert_contains(draw_limits(1000).out, ">weight 1000</text>");
    assert_contains(draw_limits(1001).err, "at most 1000 limits");
}

TEST(a_trace_tells_each_decision) {
    expect_part("knapsack - -W 3 --trace", GEAR, 0,
                "choose take 2 of stove: weight 3.0, value 120\n"
                "  choose leave 帐篷: weight 3.0, value 120\n");
    expect_part("knapsack -W 5 -w 2 --unbounded --trace", NULL, 0, "take 2 of item 1: weight 4\n");
}

static int terminal;

static void write_to_terminal(void) {
    setenv("TERM", "xterm", 1);
    dup2(open(ptsname(terminal), O_RDWR | O_NOCTTY), STDOUT_FILENO);
}

TEST(an_animation_shows_the_bag_filling) {
    terminal = posix_openpt(O_RDWR | O_NOCTTY);
    require(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    const pid_t child =
        start_program("knapsack - -W 4 --animate --color never", HOSTILE, write_to_terminal);
    char screen[4096] = "";
    for (size_t size = 0; !strstr(screen, "q quit");) {
        const ssize_t more = read(terminal, screen + size, sizeof screen - 1 - size);
        require(more > 0);
        size += (size_t)more;
    }
    require(write(terminal, "q", 1) == 1);
    assert_int_equal(finish_program(child).status, 0);
    close(terminal);
    assert_contains(screen, "[██████████······························] 1 of 4 size");
    assert_contains(screen, "> in    1  =1+1: weight 1");
    assert_contains(screen, "  ?     2  <a>&\"\\\\x1b[2J\\x0ab: weight 2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pretty_is_a_table_with_what_is_left),
        cmocka_unit_test(pretty_says_what_is_proved),
        cmocka_unit_test(a_stopped_run_gives_its_bound),
        cmocka_unit_test(json_keeps_every_digit),
        cmocka_unit_test(csv_gives_the_chosen_rows),
        cmocka_unit_test(names_stay_text_everywhere),
        cmocka_unit_test(the_bag_is_drawn_to_scale),
        cmocka_unit_test(a_picture_has_at_most_1000_limits),
        cmocka_unit_test(a_trace_tells_each_decision),
        cmocka_unit_test(an_animation_shows_the_bag_filling),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
