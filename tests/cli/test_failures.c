/* Fails every allocation and every thread start in turn, in a small run of each mode. The outcome
 * must be the right answer, or status 2 and a message. Under ASan, a leak is another status. */
#include "harness/program.h"
#include "harness/scratch.h"
#include "harness/test.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static atomic_long *calls; /* shared with the child, which counts in it */
static long doomed_call;
static bool armed, threads_only;

static bool must_fail(bool is_thread) {
    if (!armed || is_thread != threads_only || ++*calls != doomed_call)
        return false;
    errno = ENOMEM;
    return true;
}

/* The linker sends the project's calls of NAME to __wrap_NAME. */
#define WRAP(type, name, failure, parameters, ...)                                                 \
    type __real_##name parameters;                                                                 \
    type __wrap_##name parameters;                                                                 \
    type __wrap_##name parameters {                                                                \
        return must_fail(sizeof(type) == sizeof(int)) ? (failure) : __real_##name(__VA_ARGS__);    \
    }

typedef void *thread_main(void *);
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and parameter lists */
WRAP(void *, malloc, NULL, (size_t size), size)
WRAP(void *, calloc, NULL, (size_t count, size_t size), count, size)
WRAP(void *, realloc, NULL, (void *old, size_t size), old, size)
WRAP(void *, reallocarray, NULL, (void *old, size_t count, size_t size), old, count, size)
WRAP(void *, aligned_alloc, NULL, (size_t alignment, size_t size), alignment, size)
WRAP(char *, strdup, NULL, (const char *text), text)
WRAP(char *, strndup, NULL, (const char *text, size_t size), text, size)
WRAP(int, pthread_create, EAGAIN,
     (pthread_t * id, const pthread_attr_t *options, thread_main *start, void *argument), id,
     options, start, argument)
/* NOLINTEND(bugprone-macro-parentheses) */

static void arm(void) {
    armed = true;
}

static outcome run_failing(const char *arguments, const char *input, long call) {
    unlink(scratch_path("saved"));
    *calls = 0;
    doomed_call = call;
    return finish_program(start_program(arguments, input, arm));
}

static void fail_each_in_turn(const char *arguments, const char *input) {
    const outcome sound = run_failing(arguments, input, 0);
    const long count = *calls;
    char *answer = strdup(sound.out);
    require(answer);
    if (sound.status != 0 || count == 0)
        fail_msg("backtrack %s: status %d after %ld calls: %s", arguments, sound.status, count,
                 sound.err);
    for (long call = 1; call <= count; call++) {
        const outcome run = run_failing(arguments, input, call);
        const bool right = run.status == 0 && strcmp(run.out, answer) == 0;
        const bool refused = run.status == 2 && strstr(run.err, "memory") && !threads_only;
        if (!right && !refused)
            fail_msg("backtrack %s, call %ld: status %d\n%s%s", arguments, call, run.status,
                     run.err, run.out);
    }
    free(answer);
}

#define ITEMS "-w 23,31,29,44,53,38,63,85,89,82 -v 92,57,49,68,60,43,67,84,87,72 "
#define TABLE "name,weight,volume,value,qty\nstove,1.5,4,60,2\ntent,2,9,100,1\nmat,0.5,3,20,3\n"
#define GRID "-g ABCE/SFCS/ADEE "
#define WORDS "see\nfad\nabcced\nxyz\n"

TEST(any_allocation_may_fail) {
    static const char *const modes[][2] = {
        {"queens -n 6 --all -f pretty"},
        {"queens -n 4 --all -f svg"},
        {"queens -n 9 --count -j 1 --checkpoint $SCRATCH/saved"},
        {"queens -n 7 --unique --all -f json"},
        {"queens -n 6 --all --shard 1/2"},
        {"queens -n 6 --count --merge $SCRATCH"},
        {"queens -n 40 -f csv"},
        {"queens -n 40 --limit 2 -j 1"},
        {"queens -n 4 --trace=dot"},
        {"queens --board - --encoding latin1", ".Q..\n....\n....\n...#\n"},
        {"queens --verify -", "2 4 1 3\n"},
        {"knapsack -W 165 " ITEMS "--checkpoint $SCRATCH/saved"},
        {"knapsack -W 165 " ITEMS "--top 3 -f json"},
        {"knapsack -W 165 " ITEMS "--count"},
        {"knapsack -W 5 -w 2,3,4 --trace"},
        {"knapsack --target 5 -w 2,3,4,1,-1 --all"},
        {"knapsack - -W weight=4 -W volume=15 -f pretty", TABLE},
        {"knapsack - -W weight=4 -f svg", TABLE},
        {"knapsack - -W 2000 --top 2 -f csv", "name;size;value\na;1.250;3\nb;2;0,5\n"},
        {"knapsack -", "3 50\n60 10\n100 20\n120 30\n"},
        {"wordpath " GRID "ABCCED SEE -f pretty"},
        {"wordpath " GRID "SEE --all -f svg"},
        {"wordpath " GRID "-d - --all --count", WORDS},
        {"wordpath " GRID "-d - --moves line -f json", "abc\nfee\n"},
        {"wordpath " GRID "-d - --boggle -f csv", WORDS},
        {"wordpath -g a#aaa/aaaaa/aaaaa/aaaaa/aaaaa aaaaaaaaaaaaaaaaaaaaaaaa -ac -j 1"},
        {"wordpath -g aaaaaa/aaaaaa/aaaaaa/aaabaa/aaaaaa/aaaaaa -j 1 "
         "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaab"},
        {"wordpath -g 回溯/法? 回溯算法 --ignore-accents"},
        {"wordpath -g éb?deabcde/abcdeabcde/abcdeabcde/abcdeabcde/abcdeabcde/abcdeabcde/"
         "abcdeabcde/abcdeabcde/abcdeabcdß -j 1 éb ab bc cd de ea aa bb cc dd ee ba cb dc ed dss"},
        {"wordpath --boards - --boggle -j 1 sée fad quad", "sée/fad/zqz\nsé?/fad/zzz\n"},
        {"wordpath --boards - --boggle see fad", "abcesfcsadeexxxx\nsee/fad/zzz\n"},
    };
    scratch_reset();
    expect_output("queens -n 6 --count --checkpoint $SCRATCH/whole", NULL, "4\n");
    threads_only = false;
    for (size_t i = 0; i < BT_LENGTH(modes); i++)
        fail_each_in_turn(modes[i][0], modes[i][1]);
}

TEST(any_thread_may_fail_to_start) {
    threads_only = true;
    fail_each_in_turn("queens -n 15 --count -j 4", NULL);
    fail_each_in_turn("queens -n 12 --all -j 4", NULL);
}

int main(void) {
    calls = mmap(NULL, sizeof *calls, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(any_thread_may_fail_to_start),
    };
    return calls == MAP_FAILED || cmocka_run_group_tests(tests, NULL, NULL);
}
