#include "harness/program.h"

#include "cli/command.h"
#include "harness/test.h"
#include "support/file.h"
#include "support/text.h"

#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>
#include <wordexp.h>

static int streams[3];
static bt_buffer captured[3];

static _Noreturn void become_program(const char *arguments, void (*prepare)(void)) {
    for (int stream = 0; stream < 3; stream++)
        dup2(streams[stream], stream);
    const int signals[] = {SIGINT, SIGTERM, SIGSEGV, SIGBUS, SIGILL, SIGFPE};
    for (size_t i = 0; i < BT_LENGTH(signals); i++)
        (void)signal(signals[i], SIG_DFL); /* or cmocka would carry on in the child */
    unsetenv("COLUMNS");
    static wordexp_t words;
    if (wordexp("backtrack", &words, 0) != 0 ||
        wordexp(arguments, &words, WRDE_APPEND | WRDE_NOCMD) != 0)
        abort();
    if (prepare)
        prepare();
    exit(cli_main((int)words.we_wordc, words.we_wordv));
}

pid_t start_program(const char *arguments, const char *input, void (*prepare)(void)) {
    for (int stream = 0; stream < 3; stream++) {
        streams[stream] = memfd_create("stream", 0);
        require(streams[stream] >= 0);
    }
    require(bt_write_all(streams[0], bt_string_bytes(input ? input : "")));
    require(lseek(streams[0], 0, SEEK_SET) == 0 && fflush(NULL) == 0);
    const pid_t child = fork();
    require(child >= 0);
    if (child == 0)
        become_program(arguments, prepare);
    return child;
}

outcome finish_program(pid_t child) {
    int status = 0;
    require(waitpid(child, &status, 0) == child);
    for (int stream = 0; stream < 3; stream++) {
        captured[stream].size = 0;
        require(lseek(streams[stream], 0, SEEK_SET) == 0);
        require(bt_read_all(streams[stream], SIZE_MAX, &captured[stream]));
        close(streams[stream]);
    }
    return (outcome){.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                     .out = captured[1].data,
                     .err = captured[2].data};
}

outcome run_program(const char *arguments, const char *input) {
    return finish_program(start_program(arguments, input, NULL));
}

void assert_contains(const char *text, const char *fragment) {
    if (!strstr(text, fragment))
        fail_msg("\"%s\" is not in \"%s\"", fragment, text);
}

void expect_output(const char *arguments, const char *input, const char *expected) {
    const outcome run = run_program(arguments, input);
    if (run.status != 0 || *run.err || strcmp(run.out, expected) != 0)
        fail_msg("backtrack %s: status %d\n%s%sexpected:\n%s", arguments, run.status, run.err,
                 run.out, expected);
}

void expect_error(const char *arguments, const char *input, const char *fragment) {
    const outcome run = run_program(arguments, input);
    const char *line_end = strchr(run.err, '\n');
    if (run.status != 2 || *run.out || !strstr(run.err, fragment) || !line_end || line_end[1])
        fail_msg("backtrack %s: status %d\n%s%sexpected an error with: %s", arguments, run.status,
                 run.err, run.out, fragment);
}
