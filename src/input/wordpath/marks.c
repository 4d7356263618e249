#include "input/wordpath/marks.h"

#include <utf8proc.h>

static char kind_of(int32_t code) {
    switch (code) {
    case 0x3001: /* ideographic comma */
    case 0xff0c: /* full-width comma */
        return ',';
    case 0xff0f: /* full-width slash */
        return '/';
    case 0x2018:
    case 0x2019:
        return '\'';
    case 0x201c:
    case 0x201d:
        return '"';
    default:
        return utf8proc_category(code) == UTF8PROC_CATEGORY_ZS ? ' ' : '\0';
    }
}

mark mark_at(const char *at) {
    if (*at == '\t' || *at == '\r' || *at == '\n')
        return (mark){.kind = ' ', .size = 1};
    if ((unsigned char)*at < 0x80)
        return (mark){.kind = *at, .size = 1};
    int32_t code = 0;
    const size_t size = (size_t)utf8proc_iterate((const uint8_t *)at, -1, &code);
    return (mark){.kind = kind_of(code), .size = size};
}

mark last_mark(stretch text) {
    const char *at = text.end - 1;
    while ((*at & 0xc0) == 0x80)
        at--;
    return mark_at(at);
}

stretch trim_spaces(stretch text) {
    while (text.start < text.end && mark_at(text.start).kind == ' ')
        text.start += mark_at(text.start).size;
    while (text.start < text.end && last_mark(text).kind == ' ')
        text.end -= last_mark(text).size;
    return text;
}
