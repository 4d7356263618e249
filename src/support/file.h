/* Whole reads and writes on file descriptors. On failure they are false, and errno says why. */
#ifndef BACKTRACK_SUPPORT_FILE_H
#define BACKTRACK_SUPPORT_FILE_H

#include "backtrack/base.h"

/* Appends the rest of the file, and a zero byte that `size` does not count. More than `limit`
 * bytes are EFBIG; a regular file that large is refused without being read. */
bool bt_read_all(int descriptor, size_t limit, bt_buffer *contents);

/* Writes every byte, however many calls that takes. */
bool bt_write_all(int descriptor, bt_bytes bytes);

#endif
