#include "cli/escape.h"

#include "support/text.h"

#include <utf8proc.h>

/* One character, or one byte that is not UTF-8. */
typedef struct character {
    const char *bytes;
    size_t size;
    int32_t code;
    bool stray;
} character;

static character character_at(bt_bytes text, size_t at) {
    const uint8_t *bytes = (const uint8_t *)text.data + at;
    character next = {.bytes = (const char *)bytes, .size = 1, .code = bytes[0]};
    if (next.code >= 0x80) {
        int32_t code = 0;
        const ssize_t size = utf8proc_iterate(bytes, (ssize_t)(text.size - at), &code);
        next.stray = size <= 0;
        next.size = next.stray ? 1 : (size_t)size;
        next.code = next.stray ? next.code : code;
    }
    return next;
}

/* Controls, line separators, the marks that reorder a line, and what XML forbids. */
static bool is_unsafe(character next) {
    const int32_t code = next.code;
    return next.stray || code < 0x20 || (code >= 0x7f && code < 0xa0) ||
           (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069) ||
           code == 0xfffe || code == 0xffff;
}

/* How a format writes the characters that are special to it. */
typedef struct dialect {
    const char *special[0x80];
    const char *backslash; /* what starts a character that is spelt out */
    bool only_unicode;     /* it knows \uNNNN but not \xNN */
} dialect;

/* Most text is printable ASCII that stands for itself. Returns where that ends. */
static size_t skip_plain(bt_bytes text, size_t at, const dialect *format) {
    const uint8_t *bytes = text.data;
    while (at < text.size && bytes[at] >= ' ' && bytes[at] <= '~' && !format->special[bytes[at]])
        at++;
    return at;
}

static void put_escaped(bt_buffer *out, bt_bytes text, const dialect *format) {
    size_t copied = 0;
    for (size_t at = skip_plain(text, 0, format); at < text.size;
         at = skip_plain(text, at, format)) {
        const character next = character_at(text, at);
        const char *special = next.code < 0x80 ? format->special[next.code] : NULL;
        at += next.size;
        if (!special && !is_unsafe(next))
            continue;
        bt_buffer_append(out, (const char *)text.data + copied, at - next.size - copied);
        copied = at;
        if (special)
            bt_put(out, special);
        else if (format->only_unicode || next.code > 0xff)
            bt_buffer_printf(out, "%su%04x", format->backslash, (unsigned)next.code);
        else
            bt_buffer_printf(out, "%sx%02x", format->backslash, (unsigned)next.code);
    }
    if (copied < text.size)
        bt_buffer_append(out, (const char *)text.data + copied, text.size - copied);
}

static void put_quoted(bt_buffer *out, bt_bytes text, const dialect *format) {
    bt_put_char(out, '"');
    put_escaped(out, text, format);
    bt_put_char(out, '"');
}

void put_terminal_text(bt_buffer *out, bt_bytes text) {
    static const dialect terminal = {.backslash = "\\"};
    put_escaped(out, text, &terminal);
}

void put_json_string(bt_buffer *out, bt_bytes text) {
    static const dialect json = {
        .special = {['"'] = "\\\"", ['\\'] = "\\\\", ['\n'] = "\\n", ['\t'] = "\\t"},
        .backslash = "\\",
        .only_unicode = true,
    };
    put_quoted(out, text, &json);
}

void put_xml_text(bt_buffer *out, bt_bytes text) {
    static const dialect xml = {
        .special = {['<'] = "&lt;", ['>'] = "&gt;", ['&'] = "&amp;", ['"'] = "&quot;"},
        .backslash = "\\",
    };
    put_escaped(out, text, &xml);
}

void put_dot_string(bt_buffer *out, bt_bytes text) {
    static const dialect dot = {
        .special = {['"'] = "\\\"", ['\\'] = "\\\\", ['&'] = "&amp;"},
        .backslash = "\\\\",
    };
    put_quoted(out, text, &dot);
}

/* How many bytes from `at` on are among `set`. */
static size_t span(bt_bytes text, size_t at, const char *set) {
    const char *bytes = text.data;
    size_t end = at;
    while (end < text.size && bytes[end] && strchr(set, bytes[end]))
        end++;
    return end - at;
}

static bool is_formula(bt_bytes text) {
    const size_t start = span(text, 0, " \r\n");
    if (span(text, start, "=@") > 0)
        return true;
    const size_t signs = span(text, start, "+-");
    const size_t rest = start + signs;
    return signs > 1 || (signs == 1 && rest + span(text, rest, "0123456789.,") < text.size);
}

void put_csv_field(bt_buffer *out, bt_bytes text) {
    static const dialect csv = {.special = {['"'] = "\"\"", ['\n'] = "\n"}, .backslash = "\\"};
    bool quoted = false;
    for (size_t at = 0; at < text.size && !quoted; at++)
        quoted = span(text, at, ",;\"\n") > 0; /* some spreadsheets split at a semicolon */
    bt_put(out, quoted ? "\"" : "");
    bt_put(out, is_formula(text) ? "'" : "");
    put_escaped(out, text, &csv);
    bt_put(out, quoted ? "\"" : "");
}

size_t terminal_text_width(bt_bytes text) {
    enum { EMOJI_STYLE = 0xfe0f, WIDE = 2 };
    size_t width = 0;
    size_t cluster = 0; /* a cluster is as wide as its parts together, but at most two columns */
    int32_t previous = '\n';
    int32_t state = 0;
    for (size_t at = 0; at < text.size;) {
        const character next = character_at(text, at);
        at += next.size;
        if (utf8proc_grapheme_break_stateful(previous, next.code, &state))
            cluster = 0;
        previous = next.code;
        if (is_unsafe(next)) {
            width += next.code > 0xff ? strlen("\\u0000") : strlen("\\x00");
            continue;
        }
        const size_t own = next.code == EMOJI_STYLE ? WIDE : (size_t)utf8proc_charwidth(next.code);
        const size_t added = cluster + own > WIDE ? WIDE - cluster : own;
        cluster += added;
        width += added;
    }
    return width;
}

void put_amount(bt_buffer *out, bt_count count, const char *noun) {
    bt_buffer_count(out, count);
    bt_buffer_printf(out, " %s%s", noun, count == 1 ? "" : "s");
}
