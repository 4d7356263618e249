/* UTF-8 text as a reader sees it: characters, their width, and the form in which they match. */
#ifndef BACKTRACK_SUPPORT_UNICODE_H
#define BACKTRACK_SUPPORT_UNICODE_H

#include "backtrack/base.h"

/* How many bytes at the start of the text are ASCII. */
size_t bt_ascii_prefix(const char *text, size_t size);

/* How many bytes at the start of the text are valid UTF-8: `size` if all are. */
size_t bt_utf8_prefix(const char *text, size_t size);

/* The bytes in the first character (grapheme cluster) of a text that is not empty. A byte that is
 * not UTF-8 is a character, and so is each of CR and LF. */
size_t bt_character_size(const char *text, size_t size);

/* The terminal columns that the text takes. */
size_t bt_text_width(const char *text, size_t size);

typedef struct bt_folding {
    bool keep_case;
    bool drop_accents;
} bt_folding;

/* Appends a form of valid UTF-8 that is the same bytes for all the spellings that match. */
void bt_fold(bt_buffer *folded, const char *text, size_t size, bt_folding folding);

#endif
