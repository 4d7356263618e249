/* Shards, merges and checkpoints of earlier releases, for each solver. */
#include "harness/program.h"
#include "harness/scratch.h"
#include "harness/test.h"
#include "support/text.h"

#include <string.h>

#define KNAPSACK                                                                                   \
    "knapsack -W 4500 -w 823,517,731,609,944,388,672,855,491,766,903,547,698,432 "                 \
    "-v 923,617,831,709,1044,488,772,955,591,866,1003,647,798,532"
#define TWO_LIMITS "knapsack examples/gear.csv -W weight=9 -W volume=30"

static bt_buffer command;

/* Returns the output, which is valid until the next run. */
static const char *run_shard(const char *problem, unsigned shard, unsigned shards, bool saved) {
    command.size = 0;
    bt_buffer_printf(&command, "%s --shard %u/%u -j %u", problem, shard, shards, 1 + shard % 3);
    if (saved)
        bt_buffer_printf(&command, " --checkpoint $SCRATCH/%u", shard);
    const outcome run = run_program(command.data, NULL);
    assert_string_equal(run.err, "");
    assert_int_equal(run.status, 0);
    return run.out;
}

static char *whole_answer(const char *problem) {
    char *answer = strdup(run_program(problem, NULL).out);
    require(answer && *answer);
    return answer;
}

static void check_merge(const char *problem, unsigned shards) {
    char *whole = whole_answer(problem);
    scratch_reset();
    for (unsigned shard = 1; shard <= shards; shard++)
        run_shard(problem, shard, shards, true);
    command.size = 0;
    bt_buffer_printf(&command, "%s --merge $SCRATCH", problem);
    expect_output(command.data, NULL, whole);
    free(whole);
}

/* The lines of the whole are all different. Each is struck out when a shard prints it. */
static void check_listing(const char *problem, unsigned shards) {
    char *whole = whole_answer(problem);
    for (unsigned shard = 1; shard <= shards; shard++) {
        for (const char *line = run_shard(problem, shard, shards, false); *line;) {
            const size_t size = strcspn(line, "\n") + 1;
            char *twin = memmem(whole, strlen(whole), line, size);
            require(twin && (twin == whole || twin[-1] == '\n'));
            memset(twin, '\n', size);
            line += size;
        }
    }
    assert_int_equal(strspn(whole, "\n"), strlen(whole));
    free(whole);
}

static const unsigned SHARD_COUNTS[] = {1, 7, 40};

TEST(merged_answers_equal_the_whole) {
    static const char *const problems[] = {
        "queens -n 11 --count",
        "queens -n 10 --unique --count",
        "queens -n 10 --queen 2,3 --count",
        "wordpath -g AAAA/AABA/AAAA AAAAAB AAA BAB --all --count",
        (KNAPSACK),
        TWO_LIMITS,
        "queens -n 4 --count", /* with more shards than there is work */
        "wordpath -g AB/BA ABA --all --count",
    };
    for (size_t i = 0; i < BT_LENGTH(problems); i++)
        for (size_t j = 0; j < BT_LENGTH(SHARD_COUNTS); j++)
            check_merge(problems[i], SHARD_COUNTS[j]);
}

TEST(sharded_listings_hold_each_solution_once) {
    static const char *const problems[] = {
        "queens -n 9 --all",
        "queens -n 4 --all",
        "queens -n 9 --queen 1,3 --all",
        "wordpath -g AAA/ABA/AAA AAAB AAA --all",
        "wordpath -g ABCE/SFCS/ADEE ABCCED SEE ADF",
    };
    for (size_t i = 0; i < BT_LENGTH(problems); i++)
        for (size_t j = 0; j < BT_LENGTH(SHARD_COUNTS); j++)
            check_listing(problems[i], SHARD_COUNTS[j]);
}

/* The samples were saved part of the way through. They are never to be made again: if one stops
 * working, so have the checkpoints that users hold. */
TEST(stored_checkpoints_still_resume) {
    static const char *const samples[][2] = {
        {"1/queens-even", "queens -n 14 --count"},
        {"1/queens-odd", "queens -n 13 --count"},
        {"1/queens-unique", "queens -n 12 --unique --count"},
        {"1/queens-board", "queens -n 12 --queen 2,3 --count"},
        {"1/wordpath", "wordpath -g AAAA/AABA/AAAA/AAAA AAA AAAAAAAB AAAAAAAAA --all --count"},
        {"1/knapsack", KNAPSACK},
        {"1/knapsack-limits", KNAPSACK " --max-items 6"},
    };
    scratch_reset();
    for (size_t i = 0; i < BT_LENGTH(samples); i++) {
        char *whole = whole_answer(samples[i][1]);
        command.size = 0;
        bt_buffer_printf(&command, "tests/checkpoints/%s", samples[i][0]);
        const char *stored = read_whole_file(command.data);
        assert_contains(stored, "\nleft ");
        scratch_write("saved", stored);
        command.size = 0;
        bt_buffer_printf(&command, "%s --checkpoint $SCRATCH/saved", samples[i][1]);
        expect_output(command.data, NULL, whole);
        free(whole);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(merged_answers_equal_the_whole),
        cmocka_unit_test(sharded_listings_hold_each_solution_once),
        cmocka_unit_test(stored_checkpoints_still_resume),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
