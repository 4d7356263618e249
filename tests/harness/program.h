/* Runs the program in a child process, as a shell would, and checks what it did. */
#ifndef BACKTRACK_TESTS_HARNESS_PROGRAM_H
#define BACKTRACK_TESTS_HARNESS_PROGRAM_H

#include "backtrack/base.h"

#include <sys/types.h>

/* Valid until the next run. */
typedef struct outcome {
    int status; /* 128 + the signal, if one ended it */
    const char *out, *err;
} outcome;

/* `arguments` follow "backtrack", and are split and unquoted as by a shell; so $SCRATCH works (see
 * scratch.h). `input`, which may be NULL, is standard input. */
outcome run_program(const char *arguments, const char *input);

/* Status 0, this output, and nothing on standard error. */
void expect_output(const char *arguments, const char *input, const char *expected);

/* Status 2, no output, and one line on standard error that contains `fragment`. */
void expect_error(const char *arguments, const char *input, const char *fragment);

void assert_contains(const char *text, const char *fragment);

/* For tests that need other descriptors or send signals. `prepare`, unless it is NULL, runs in the
 * child first. Standard output and error are captured unless it redirects them. */
pid_t start_program(const char *arguments, const char *input, void (*prepare)(void));
outcome finish_program(pid_t child);

#endif
