#include "support/file.h"

#include "support/memory.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

enum { READ_SIZE = 1 << 16 };

static bool fail_with(int number) {
    errno = number;
    return false;
}

bool bt_read_all(int descriptor, size_t limit, bt_buffer *contents) {
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return false;
    const size_t expected = S_ISREG(status.st_mode) ? (size_t)status.st_size : 0;
    if (expected > limit)
        return fail_with(EFBIG);
    if (!contents->data) { /* one allocation of the right size, on huge pages if it is large */
        contents->data = bt_allocate_table(expected + READ_SIZE + 1, 1);
        contents->capacity = contents->data ? expected + READ_SIZE + 1 : 0;
    }
    for (size_t total = 0; total <= limit;) {
        char *to = bt_buffer_reserve(contents, READ_SIZE);
        if (!to)
            return fail_with(ENOMEM);
        const ssize_t size = read(descriptor, to, contents->capacity - contents->size - 1);
        if (size < 0)
            return false;
        to[size] = '\0';
        if (size == 0)
            return true;
        contents->size += (size_t)size;
        total += (size_t)size;
    }
    return fail_with(EFBIG);
}

bool bt_write_all(int descriptor, bt_bytes bytes) {
    for (size_t done = 0; done < bytes.size;) {
        const ssize_t size = write(descriptor, (const char *)bytes.data + done, bytes.size - done);
        if (size < 0 && errno != EINTR)
            return false;
        done += size < 0 ? 0 : (size_t)size;
    }
    return true;
}
