/* The punctuation between and round cells, as keyboards and word processors write it. */
#ifndef BACKTRACK_INPUT_WORDPATH_MARKS_H
#define BACKTRACK_INPUT_WORDPATH_MARKS_H

#include "input/wordpath/cells.h"

/* One code point. `kind` is the ASCII that it stands for: ' ' for any space or line end, '"' and
 * '\'' for curly quotes too, and so on. It is 0 for all others beyond ASCII. */
typedef struct mark {
    char kind;
    size_t size;
} mark;

/* The text is valid UTF-8. */
mark mark_at(const char *at);

/* A comma, semicolon or bar. */
static inline bool mark_separates(mark next) {
    return next.kind == ',' || next.kind == ';' || next.kind == '|';
}

static inline bool mark_quotes(mark next) {
    return next.kind == '"' || next.kind == '\'';
}

/* The last code point of a text that is not empty. */
mark last_mark(stretch text);

/* Without the spaces and line ends round it. */
stretch trim_spaces(stretch text);

#endif
