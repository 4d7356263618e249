#include "cli/queens/lines.h"

#include "backtrack/queens.h"
#include "support/integer.h"
#include "support/memory.h"
#include "support/text.h"

enum {
    GROUP = 10000, /* a larger number is spelt as two numerals */
    GROUP_DIGITS = 4,
    ROOM_PER_NUMBER = 16, /* nine digits and a separator, or a whole numeral copied past them */
    STRETCH = 2048,       /* rows that are streamed at a time */
};

/* It is copied whole, as one word; what follows overwrites the excess. */
typedef struct numeral {
    char text[7]; /* the digits and the separator */
    uint8_t length;
} numeral;

static const char json_opening[] = "{\"type\":\"solution\",\"columns\":[";

bool lines_open(line_style *style, uint32_t size, output_format format) {
    const bool commas = format == FORMAT_JSON || format == FORMAT_CSV;
    /* From GROUP up, the numerals less their first digit are the groups with leading zeros. */
    const uint32_t count = size > GROUP ? 2 * GROUP : size + 1;
    *style = (line_style){.size = size,
                          .format = format,
                          .separator = commas ? ',' : ' ',
                          .numerals = bt_allocate(count + 1, sizeof *style->numerals)};
    for (uint32_t number = 0; style->numerals && number < count; number++) {
        numeral *spelt = &style->numerals[number];
        char *end = bt_write_digits(spelt->text, number);
        *end++ = style->separator;
        spelt->length = (uint8_t)(end - spelt->text);
    }
    return style->numerals;
}

void lines_close(line_style *style) {
    free(style->numerals);
}

static char *write_small(char *to, const numeral *numerals, uint32_t number) {
    const size_t length = numerals[number].length;
    memcpy(to, &numerals[number], sizeof *numerals);
    return to + length;
}

static char *write_large(char *to, const numeral *numerals, uint32_t number) {
    if (number < GROUP)
        return write_small(to, numerals, number);
    to = write_small(to, numerals, number / GROUP) - 1;
    memcpy(to, numerals[GROUP + number % GROUP].text + 1, GROUP_DIGITS + 1);
    return to + GROUP_DIGITS + 1;
}

static void open_line(const line_style *style, bt_buffer *out) {
    if (style->format == FORMAT_JSON)
        bt_put(out, json_opening);
}

/* Takes the place of the last separator. */
static void close_line(const line_style *style, bt_buffer *out) {
    if (out->failed)
        return;
    out->data[out->size - 1] = style->format == FORMAT_JSON ? ']' : '\n';
    if (style->format == FORMAT_JSON)
        bt_put(out, "}\n");
}

static void put_headings(const line_style *style, uint32_t from, uint32_t to, bt_buffer *out) {
    for (uint32_t row = from; row < to; row++) {
        bt_put(out, "row");
        bt_put_number(out, row + 1);
        bt_put_char(out, row + 1 < style->size ? ',' : '\n');
    }
}

void put_lines_header(const line_style *style, bt_buffer *out) {
    if (style->format == FORMAT_CSV)
        put_headings(style, 0, style->size, out);
}

void put_line(const line_style *style, const uint32_t *columns, bt_buffer *out) {
    const numeral *numerals = style->numerals;
    const size_t size = style->size;
    open_line(style, out);
    char *to = bt_buffer_reserve(out, size * ROOM_PER_NUMBER);
    if (!to)
        return;
#pragma GCC unroll 4
    for (size_t row = 0; row < size; row++)
        to = write_small(to, numerals + 1, columns[row]);
    out->size = (size_t)(to - out->data);
    close_line(style, out);
}

static void put_constructed(const line_style *style, uint32_t from, uint32_t end, bt_buffer *out) {
    char *to = bt_buffer_reserve(out, (size_t)(end - from) * ROOM_PER_NUMBER);
    if (!to)
        return;
    for (uint32_t row = from; row < end; row++)
        to = write_large(to, style->numerals, bt_queens_construct(style->size, row) + 1);
    out->size = (size_t)(to - out->data);
}

static bool stream(const line_style *style, session *run,
                   void (*put)(const line_style *, uint32_t, uint32_t, bt_buffer *)) {
    for (uint32_t row = 0; row < style->size; row += STRETCH) {
        if (!session_drain(run) || run->out.failed)
            return false;
        put(style, row, BT_MIN(row + STRETCH, style->size), &run->out);
    }
    return true;
}

void stream_constructed(const line_style *style, session *run) {
    if (style->format == FORMAT_CSV && !stream(style, run, put_headings))
        return;
    open_line(style, &run->out);
    if (stream(style, run, put_constructed))
        close_line(style, &run->out);
}
