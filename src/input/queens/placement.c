#include "input/queens/placement.h"

#include "backtrack/queens.h"
#include "input/queens/scan.h"
#include "support/error.h"
#include "support/integer.h"
#include "support/memory.h"

#include <string.h>

enum { MOST_QUOTED = 40 }; /* bytes of a bad word, in a message */

static bool refuse_word(const text_file *file, const text_line *line, const char *at,
                        bt_error *error) {
    while (at > line->data && at[-1] != ' ' && at[-1] != '\t')
        at--;
    const size_t length = strcspn(at, " \t\r\n");
    return BT_ERROR(error, "%s:%zu: \"%.*s\" is not a column; give numbers between spaces",
                    file->name, line->number, (int)BT_MIN(length, MOST_QUOTED), at);
}

bool placement_parse(const text_file *file, const text_line *line, placement *queens,
                     bt_error *error) {
    const char *end = line->data + line->size;
    queens->size = 0;
    for (const char *at = skip_blanks(line->data); at < end;) {
        uint32_t column = 0;
        if (!scan_number(&at, &column))
            return refuse_word(file, line, at, error);
        if (queens->size == BT_QUEENS_MAX_CONSTRUCTED)
            return BT_ERROR(error, "%s:%zu: a placement has at most %d queens", file->name,
                            line->number, BT_QUEENS_MAX_CONSTRUCTED);
        if (!BT_RESERVE(queens->columns, queens->capacity, (size_t)queens->size + 1))
            return BT_ERROR(error, BT_NO_MEMORY);
        queens->columns[queens->size++] = column - 1;
    }
    return true;
}
