#include "harness/scratch.h"

#include "harness/test.h"
#include "support/file.h"
#include "support/text.h"

#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

static char directory[] = P_tmpdir "/backtrack-test-XXXXXX";
static pid_t owner;

static int remove_below(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status;
    (void)kind;
    return place->level > 0 ? remove(path) : 0;
}

static void empty_directory(void) {
    nftw(directory, remove_below, FOPEN_MAX, FTW_DEPTH | FTW_PHYS);
}

static void remove_directory(void) {
    if (getpid() != owner)
        return;
    empty_directory();
    rmdir(directory);
}

const char *scratch_reset(void) {
    if (!owner) {
        require(mkdtemp(directory) && setenv("SCRATCH", directory, 1) == 0);
        require(atexit(remove_directory) == 0);
        owner = getpid();
    }
    empty_directory();
    return directory;
}

const char *scratch_path(const char *name) {
    static char path[PATH_MAX];
    require(snprintf(path, sizeof path, "%s/%s", owner ? directory : scratch_reset(), name) > 0);
    return path;
}

const char *scratch_write(const char *name, const char *contents) {
    const char *path = scratch_path(name);
    const int file = creat(path, S_IRUSR | S_IWUSR);
    require(file >= 0 && bt_write_all(file, bt_string_bytes(contents)) && close(file) == 0);
    return path;
}

const char *read_whole_file(const char *path) {
    static bt_buffer contents;
    contents.size = 0;
    const int file = open(path, O_RDONLY);
    require(file >= 0 && bt_read_all(file, SIZE_MAX, &contents) && close(file) == 0);
    return contents.data;
}
