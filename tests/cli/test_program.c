/* What every subcommand shares: options, statuses, pipes, signals and progress. */
#include "harness/program.h"
#include "harness/scratch.h"
#include "harness/test.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define ENDLESS_COUNT "queens -n 26 --count --memory-limit 16M "

TEST(bad_usage_gets_one_line) {
    static const char *const cases[][2] = {
        {"", "name a subcommand"},
        {"qeens", "did you mean \"queens\""},
        {"help zzzzzz", "unknown subcommand"},
        {"-n 8", "a subcommand must come before -n"},
        {"'\033[2J'", "\\x1b[2J"},
        {"queens -n 0", "--size: 0 is out of range"},
        {"queens -n -3", "--size: -3 is out of range"},
        {"queens -n 8x", "\"8x\" is not a whole number"},
        {"queens -n 99999999999999999999", "out of range"},
        {"queens -n 4 -n 5", "given twice"},
        {"queens -n", "--size needs a value"},
        {"queens --all=1", "--all takes no value"},
        {"queens -Z", "unknown option -Z"},
        {"queens --colour=never", "did you mean --color?"},
        {"queens --time 1 --t 5", "--t could be --threads or --time-limit or --trace; write"},
        {"queens --version", "run `backtrack --version`"},
        {"--version queens", "give --version alone"},
        {"wordpath -g ab ab --trace dot", "write --trace=dot"},
        {"queens --trace --progress always", "--progress always and --trace"},
        {"queens --count --limit 3", "--count and --limit"},
        {"queens --count -f svg", "--count and --format svg"},
        {"queens -f xml", "not one of pretty|plain|json|csv|svg"},
        {"queens --time-limit 0", "not a time"},
        {"queens --time-limit 1e3", "not a time"},
        {"queens --memory-limit 512", "not a size"},
        {"queens -c --shard 0/3", "not K/N"},
        {"queens -c --shard 4/3", "not K/N"},
        {"queens -c --checkpoint -", "needs a file"},
        {"queens -c --checkpoint /no/such/file", "cannot save the checkpoint"},
        {"queens -c --merge /no/such/directory", "No such file"},
        {"queens --trace -f json", "--trace and --format"},
        {"queens --animate", "needs a terminal"},
        {"queens -n 10 --all --trace=dot", "--node-limit"},
        {"queens -n 11 --all -f svg", "at most 1000"},
        {"queens --board - --encoding klingon", "is unknown"},
        {"wordpath -G - -d -", "only once"},
    };
    for (size_t i = 0; i < BT_LENGTH(cases); i++)
        expect_error(cases[i][0], NULL, cases[i][1]);
}

TEST(a_word_may_be_the_name_of_a_trace) {
    assert_contains(run_program("wordpath -g dot --trace=text dot", NULL).out, "choose word dot");
    assert_contains(run_program("wordpath -g dot dot --trace", NULL).out, "choose word dot");
}

TEST(help_and_version) {
    expect_output("--version", NULL, "backtrack " BT_VERSION "\n");
    assert_contains(run_program("--help", NULL).out, "  wordpath");
    assert_contains(run_program("help queens", NULL).out, "-n, --size N");
    assert_contains(run_program("knapsack -q --help", NULL).out, "--trace[=text|dot]");
}

TEST(a_count_in_each_format) {
    expect_output("queens -c --time-limit 2h --memory-limit 1.5GiB", NULL, "92\n");
    expect_output("queens -c -f pretty", NULL, "92\n");
    expect_output("queens -c -f CSV", NULL, "count\n92\n");
    expect_output("queens -c -q", NULL, "");
    expect_output("queens -c -f json", NULL,
                  "{\"type\":\"summary\",\"status\":\"complete\",\"count\":92}\n");
    assert_contains(run_program("queens -c -j 1 --stats", NULL).err, "threads 1, instruction set ");
}

TEST(a_partial_count_goes_to_standard_error_only) {
    outcome run = run_program(ENDLESS_COUNT "--time-limit 20ms", NULL);
    assert_int_equal(run.status, 3);
    assert_string_equal(run.out, "");
    assert_contains(run.err, "stopped at the time limit; the partial count is ");
    run = run_program(ENDLESS_COUNT "--node-limit 100 -f json", NULL);
    assert_int_equal(run.status, 3);
    assert_string_equal(run.out, "{\"type\":\"summary\",\"status\":\"stopped\"}\n");
}

static void write_to_full_disk(void) {
    dup2(open("/dev/full", O_WRONLY), STDOUT_FILENO);
}

static int pipe_ends[2];

static void write_to_pipe(void) {
    dup2(pipe_ends[1], STDOUT_FILENO);
    close(pipe_ends[0]);
}

/* Starts an endless listing into a pipe, and returns once the first of it has come. */
static pid_t start_listing(void) {
    require(pipe(pipe_ends) == 0);
    const pid_t child = start_program("queens -n 20 --all -j 2", NULL, write_to_pipe);
    char first = 0;
    require(close(pipe_ends[1]) == 0 && read(pipe_ends[0], &first, 1) == 1);
    return child;
}

TEST(a_full_disk_is_an_error_and_a_closed_pipe_is_silent) {
    static const char *const writers[] = {"queens", "queens -n 20 --all", "queens -n 1000000",
                                          "queens -n 20 --trace", "--help"};
    for (size_t i = 0; i < BT_LENGTH(writers); i++) {
        const outcome run = finish_program(start_program(writers[i], NULL, write_to_full_disk));
        assert_int_equal(run.status, 2);
        assert_contains(run.err, "cannot write to standard output: No space left");
    }
    const pid_t child = start_listing();
    close(pipe_ends[0]);
    const outcome run = finish_program(child);
    assert_int_equal(run.status, 128 + SIGPIPE);
    assert_string_equal(run.err, "");
}

TEST(an_interrupt_finishes_the_line_and_is_raised_again) {
    const pid_t child = start_listing();
    kill(child, SIGINT);
    char block[4096];
    char last = 0;
    for (ssize_t size = 0; (size = read(pipe_ends[0], block, sizeof block)) > 0;)
        last = block[size - 1];
    close(pipe_ends[0]);
    const outcome run = finish_program(child);
    assert_int_equal(last, '\n');
    assert_int_equal(run.status, 128 + SIGINT);
    assert_contains(run.err, "interrupted after ");
}

TEST(a_terminated_count_saves_its_checkpoint) {
    scratch_reset();
    const pid_t child = start_program(ENDLESS_COUNT "--checkpoint $SCRATCH/saved", NULL, NULL);
    while (access(scratch_path("saved"), F_OK) != 0)
        usleep(1000);
    kill(child, SIGTERM);
    const outcome run = finish_program(child);
    assert_int_equal(run.status, 128 + SIGTERM);
    assert_contains(run.err, "resumes from the checkpoint");
    assert_contains(read_whole_file(scratch_path("saved")), "\nleft ");
}

static void name_an_unknown_set(void) {
    setenv("BACKTRACK_ISA", "mmx", 1);
}

TEST(an_unknown_instruction_set_is_an_error) {
    const outcome run = finish_program(start_program("queens", NULL, name_an_unknown_set));
    assert_int_equal(run.status, 2);
    assert_contains(run.err, "BACKTRACK_ISA");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_usage_gets_one_line),
        cmocka_unit_test(a_word_may_be_the_name_of_a_trace),
        cmocka_unit_test(help_and_version),
        cmocka_unit_test(a_count_in_each_format),
        cmocka_unit_test(a_partial_count_goes_to_standard_error_only),
        cmocka_unit_test(a_full_disk_is_an_error_and_a_closed_pipe_is_silent),
        cmocka_unit_test(an_interrupt_finishes_the_line_and_is_raised_again),
        cmocka_unit_test(a_terminated_count_saves_its_checkpoint),
        cmocka_unit_test(an_unknown_instruction_set_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
