/* A temporary directory for one test program, named by $SCRATCH and removed when it ends. */
#ifndef BACKTRACK_TESTS_HARNESS_SCRATCH_H
#define BACKTRACK_TESTS_HARNESS_SCRATCH_H

/* Empties the directory, making it if need be, and returns its path. */
const char *scratch_reset(void);

/* The path of a file in it, valid until the next call of any of these. */
const char *scratch_path(const char *name);

/* Writes a file there, and returns its path. */
const char *scratch_write(const char *name, const char *contents);

/* The contents of any file, valid until the next read. */
const char *read_whole_file(const char *path);

#endif
