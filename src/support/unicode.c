#include "support/unicode.h"

#include "support/integer.h"
#include "support/memory.h"

#include <string.h>
#include <utf8proc.h>

typedef utf8proc_int32_t code_point;

enum { LONGEST_ENCODING = 4, EMOJI_STYLE = 0xfe0f };

/* The bytes of the first code point, or 0 if they are not UTF-8. */
static size_t decode(const char *text, size_t size, code_point *point) {
    const utf8proc_ssize_t used = utf8proc_iterate(
        (const utf8proc_uint8_t *)text, (utf8proc_ssize_t)BT_MIN(size, LONGEST_ENCODING), point);
    return used > 0 ? (size_t)used : 0;
}

static bool is_ascii(char byte) {
    return (unsigned char)byte < 0x80;
}

size_t bt_ascii_prefix(const char *text, size_t size) {
    size_t done = 0;
    for (uint64_t block[4]; size - done >= sizeof block; done += sizeof block) {
        memcpy(block, text + done, sizeof block);
        if ((block[0] | block[1] | block[2] | block[3]) & UINT64_C(0x8080808080808080))
            break;
    }
    while (done < size && is_ascii(text[done]))
        done++;
    return done;
}

size_t bt_utf8_prefix(const char *text, size_t size) {
    size_t done = 0;
    for (size_t used = 1; done < size && used > 0; done += used) {
        code_point point = 0;
        used = is_ascii(text[done]) ? bt_ascii_prefix(text + done, size - done)
                                    : decode(text + done, size - done, &point);
    }
    return done;
}

size_t bt_character_size(const char *text, size_t size) {
    if (is_ascii(text[0]) && (size == 1 || is_ascii(text[1])))
        return 1;
    code_point last = 0;
    size_t done = decode(text, size, &last);
    if (done == 0)
        return 1;
    for (utf8proc_int32_t state = 0; done < size;) {
        code_point next = 0;
        const size_t used = decode(text + done, size - done, &next);
        if (used == 0 || utf8proc_grapheme_break_stateful(last, next, &state))
            break;
        done += used;
        last = next;
    }
    return done;
}

/* A terminal draws a whole character in one cell or two, however many code points it has. */
static size_t character_width(const char *text, size_t size) {
    size_t width = 0;
    for (size_t done = 0, used = 0; done < size; done += used) {
        code_point point = 0;
        used = decode(text + done, size - done, &point);
        if (used == 0)
            return 1;
        width += point == EMOJI_STYLE ? 1 : (size_t)utf8proc_charwidth(point);
    }
    return BT_MIN(width, 2);
}

size_t bt_text_width(const char *text, size_t size) {
    size_t width = 0;
    for (size_t done = 0, used = 0; done < size; done += used) {
        used = bt_character_size(text + done, size - done);
        width += character_width(text + done, used);
    }
    return width;
}

/* Marks that a reader may leave out. The vowel signs of Indic scripts and Thai are marks too, but
 * they are not accents: without them a word is another word. */
static bool is_accent(code_point point) {
    static const code_point blocks[][2] = {
        {0x0300, 0x036f}, /* Latin, Greek and Cyrillic diacritics */
        {0x0591, 0x05c7}, /* Hebrew points */
        {0x064b, 0x0670}, /* Arabic vowel marks */
        {0x1ab0, 0x1aff}, {0x1dc0, 0x1dff}, {0xfe20, 0xfe2f}, /* rarer diacritics */
    };
    for (size_t i = 0; i < BT_LENGTH(blocks); i++)
        if (point >= blocks[i][0] && point <= blocks[i][1])
            return utf8proc_category(point) == UTF8PROC_CATEGORY_MN;
    return false;
}

/* Unicode does not decompose these, but readers see an accent in them. */
static code_point without_stroke(code_point point) {
    static const uint16_t struck[] = u"øØłŁđĐħĦŧŦı";
    static const char bare[] = "oOlLdDhHtTi";
    for (size_t i = 0; bare[i]; i++)
        if (point == struck[i])
            return bare[i];
    return point;
}

/* Appends the text, decomposed and with its marks in canonical order. */
static void decompose(bt_buffer *to, const char *text, size_t size, bool fold_case,
                      bool drop_accents) {
    const utf8proc_uint8_t *bytes = (const utf8proc_uint8_t *)text;
    const utf8proc_option_t options = UTF8PROC_DECOMPOSE | (fold_case ? UTF8PROC_CASEFOLD : 0);
    const size_t capacity = 3 * size + 1; /* no byte gives more code points than that */
    code_point *points = bt_allocate(capacity, sizeof *points);
    const utf8proc_ssize_t count = points ? utf8proc_decompose(bytes, (utf8proc_ssize_t)size,
                                                               points, (ptrdiff_t)capacity, options)
                                          : -1;
    to->failed |= count < 0;
    for (utf8proc_ssize_t i = 0; i < count; i++) {
        if (drop_accents && i > 0 && is_accent(points[i]))
            continue;
        utf8proc_uint8_t encoded[LONGEST_ENCODING];
        const code_point point = drop_accents ? without_stroke(points[i]) : points[i];
        bt_buffer_append(to, encoded, (size_t)utf8proc_encode_char(point, encoded));
    }
    free(points);
}

/* This is Unicode's canonical caseless match. Marks are put in order before case is folded, since
 * folding turns one of them, the iota subscript, into a letter. */
void bt_fold(bt_buffer *folded, const char *text, size_t size, bt_folding folding) {
    bt_buffer ordered = {0};
    decompose(&ordered, text, size, false, false);
    folded->failed |= ordered.failed;
    if (ordered.size > 0 && !ordered.failed)
        decompose(folded, ordered.data, ordered.size, !folding.keep_case, folding.drop_accents);
    bt_buffer_free(&ordered);
}
