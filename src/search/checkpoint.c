#include "search/checkpoint.h"

#include "support/error.h"
#include "support/file.h"
#include "support/text.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FILE_MODE = 0666, LARGEST_FILE = 1 << 30, OPENING_SIZE = 64 };

static bool cannot_save(const char *name, int number, bt_error *error) {
    return BT_ERROR(error, "%s: cannot save the checkpoint: %s", name, strerror(number));
}

static bool still_named(int descriptor, const char *name) {
    struct stat opened;
    struct stat named;
    return fstat(descriptor, &opened) == 0 && stat(name, &named) == 0 &&
           opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

/* The lock is on a file of its own, because saving replaces the checkpoint's. The system drops it
 * when the process ends, however it ends. */
bool bt_checkpoint_claim(bt_checkpoint *checkpoint, const char *name, bt_error *error) {
    if (snprintf(checkpoint->lock_name, PATH_MAX, "%s" BT_LOCK_SUFFIX, name) >= PATH_MAX ||
        snprintf(checkpoint->draft_name, PATH_MAX, "%s" BT_DRAFT_SUFFIX, name) >= PATH_MAX)
        return cannot_save(name, ENAMETOOLONG, error);
    for (;;) {
        const int lock = open(checkpoint->lock_name, O_RDWR | O_CREAT | O_CLOEXEC, FILE_MODE);
        if (lock < 0)
            return cannot_save(name, errno, error);
        const int failure = flock(lock, LOCK_EX | LOCK_NB) == 0 ? 0 : errno;
        if (!failure && still_named(lock, checkpoint->lock_name)) {
            checkpoint->name = name;
            checkpoint->lock = lock;
            return true;
        }
        close(lock); /* with no failure, its last holder has just removed it: open the new one */
        if (failure == EWOULDBLOCK)
            return BT_ERROR(error, "%s: another run is using this checkpoint", name);
        if (failure)
            return cannot_save(name, failure, error);
    }
}

void bt_checkpoint_release(bt_checkpoint *checkpoint) {
    if (!checkpoint->name)
        return;
    unlink(checkpoint->lock_name);
    close(checkpoint->lock);
    checkpoint->name = NULL;
}

/* Opens, writes, syncs and closes. Returns 0 or an errno. */
static int write_through(const char *name, int flags, bt_bytes text) {
    const int file = open(name, flags | O_CLOEXEC, FILE_MODE);
    if (file < 0)
        return errno;
    const int failure = bt_write_all(file, text) && fsync(file) == 0 ? 0 : errno;
    return close(file) != 0 && !failure ? errno : failure;
}

bool bt_checkpoint_save(const bt_checkpoint *checkpoint, const bt_buffer *text, bt_error *error) {
    if (text->failed)
        return BT_ERROR(error, BT_NO_MEMORY);
    const char *draft = checkpoint->draft_name;
    int failure = write_through(draft, O_WRONLY | O_CREAT | O_TRUNC, bt_buffer_bytes(text));
    if (!failure && rename(draft, checkpoint->name) != 0)
        failure = errno;
    if (failure) {
        unlink(draft);
        return cannot_save(checkpoint->name, failure, error);
    }
    /* Syncing the directory makes the new name last. Where it cannot be synced, a power cut may
     * bring back the save before this one, which is just as whole. */
    char directory[PATH_MAX];
    memcpy(directory, draft, strlen(draft) + 1);
    (void)write_through(dirname(directory), O_RDONLY | O_DIRECTORY, (bt_bytes){0});
    return true;
}

static bt_load load_opened(int file, bt_ledger *ledger, bt_error *error) {
    char opening[OPENING_SIZE];
    const ssize_t size = pread(file, opening, sizeof opening, 0);
    if (size < 0 || !bt_ledger_recognise((bt_bytes){.data = opening, .size = (size_t)size})) {
        bt_error_format(error, "not a checkpoint");
        return BT_NO_CHECKPOINT;
    }
    bt_buffer text = {0};
    const bool loaded = bt_read_all(file, LARGEST_FILE, &text)
                            ? bt_ledger_read(bt_buffer_bytes(&text), ledger, error)
                            : BT_ERROR(error, "%s", strerror(errno));
    bt_buffer_free(&text);
    return loaded ? BT_LOADED : BT_UNREADABLE;
}

bt_load bt_checkpoint_load(const char *name, bt_ledger *ledger, bt_error *error) {
    *ledger = (bt_ledger){0};
    const int file = open(name, O_RDONLY | O_NONBLOCK | O_CLOEXEC); /* a FIFO must not hang it */
    if (file < 0) {
        const int failure = errno;
        bt_error_format(error, "%s: %s", name, strerror(failure));
        return failure == ENOENT ? BT_ABSENT : BT_UNREADABLE;
    }
    const bt_load outcome = load_opened(file, ledger, error);
    close(file);
    if (outcome != BT_LOADED)
        bt_error_format(error, "%s: %s", name, error->message);
    return outcome;
}
