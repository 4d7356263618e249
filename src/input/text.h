/* A file as text: read whole, turned into UTF-8, and handed out a line at a time. */
#ifndef BACKTRACK_INPUT_TEXT_H
#define BACKTRACK_INPUT_TEXT_H

#include "backtrack/base.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* Valid UTF-8 without a byte order mark or zero bytes. A zero byte follows it. */
typedef struct text_file {
    const char *name; /* for messages */
    const char *data;
    size_t size;
    bool is_ascii;
    bt_buffer storage;
} text_file;

/* Reads the file, or standard input for "-". `encoding` goes to iconv; NULL means UTF-8, and so
 * does a UTF-8 byte order mark. A file of more than `limit` bytes is refused. The caller frees
 * `file` in any case. */
bool text_load(const char *path, const char *encoding, size_t limit, text_file *file,
               bt_error *error);

/* The same for UTF-8 in memory, such as an argument, which it copies. */
bool text_from_bytes(const char *name, bt_bytes bytes, text_file *file, bt_error *error);

void text_free(text_file *file);

/* Lines end in LF, CRLF or CR. */
typedef struct text_line {
    const char *data; /* without the line end */
    size_t size;
    size_t number; /* from 1 */
    size_t next;   /* where the next line starts */
} text_line;

/* `for (text_line line = {0}; text_next_line(file, &line);)` */
bool text_next_line(const text_file *file, text_line *line);

#endif
