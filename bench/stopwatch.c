/* stopwatch COMMAND...: runs it with standard error silenced, then prints its seconds, peak
 * kilobytes and status on standard error. Started straight from Python, a command would be charged
 * for the interpreter's memory and delays. */
#include "backtrack/search.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv) {
    posix_spawn_file_actions_t actions;
    if (argc < 2 || posix_spawn_file_actions_init(&actions) != 0 ||
        posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0) != 0)
        return 2;

    const double start = bt_now();
    pid_t child = 0;
    int status = 0;
    struct rusage usage;
    if (posix_spawnp(&child, argv[1], &actions, NULL, argv + 1, environ) != 0 ||
        wait4(child, &status, 0, &usage) != child)
        return 2;
    return fprintf(stderr, "%.9f %ld %d\n", bt_now() - start, usage.ru_maxrss,
                   WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status)) < 0;
}
