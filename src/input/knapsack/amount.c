/* Signs, brackets and a currency are peeled off both ends. What is left is copied without its
 * grouping, which must be regular, and read as a plain decimal. */
#include "input/knapsack/amount.h"

#include "input/knapsack/place.h"
#include "input/knapsack/words.h"

#include <string.h>
#include <utf8proc.h>

enum { LONGEST_NUMBER = 120, MINUS_SIGN = 0x2212, EN_DASH = 0x2013, CURLY_APOSTROPHE = 0x2019 };

typedef struct reading {
    const char *next, *end;
    unsigned signs, open_brackets;
    bool negative;
    bt_bytes currency;
} reading;

/* The next character, or 0 at the end. `after` is set to what follows it. */
static int32_t peek(const reading *in, const char *at, const char **after) {
    int32_t code = 0;
    const ssize_t size =
        at < in->end ? utf8proc_iterate((const uint8_t *)at, in->end - at, &code) : 0;
    *after = at + BT_MAX(size, 0);
    return BT_MAX(code, 0);
}

static bool is_space(int32_t code) {
    return utf8proc_category(code) == UTF8PROC_CATEGORY_ZS;
}

/* A sign, perhaps with a country before it as in R$, or a code. There may be only one. */
static bool take_currency(reading *in) {
    enum { LONGEST_COUNTRY = 2 };
    const char *end = in->next;
    while (end < in->end && is_letter(*end))
        end++;
    bt_bytes currency = {.data = in->next, .size = (size_t)(end - in->next)};
    if (currency.size <= LONGEST_COUNTRY &&
        utf8proc_category(peek(in, end, &end)) == UTF8PROC_CATEGORY_SC)
        currency.size = (size_t)(end - in->next);
    else if (!is_currency_code(currency))
        return false;
    if (in->currency.size > 0)
        return false;
    in->currency = currency;
    in->next += currency.size;
    return true;
}

/* Passes all that may stand before the digits, or after them. */
static void take_trimmings(reading *in, bool before) {
    while (in->next < in->end && !bt_is_digit(*in->next)) {
        const char *after = NULL;
        const int32_t code = peek(in, in->next, &after);
        const bool minus = code == '-' || code == MINUS_SIGN || code == EN_DASH;
        if (minus || (before && (code == '+' || code == '('))) {
            in->signs++;
            in->negative = code != '+';
            in->open_brackets += code == '(';
        } else if (code == ')' && !before && in->open_brackets > 0) {
            in->open_brackets--;
        } else if (!is_space(code)) {
            if (!take_currency(in))
                return;
            continue;
        }
        in->next = after;
    }
}

typedef struct plain_text {
    char bytes[LONGEST_NUMBER + 1];
    size_t size; /* it counts on past the room */
} plain_text;

static void keep(plain_text *plain, char character) {
    if (plain->size++ < LONGEST_NUMBER)
        plain->bytes[plain->size - 1] = character;
}

static size_t take_digits(reading *in, plain_text *plain) {
    const size_t before = plain->size;
    for (; in->next < in->end && bt_is_digit(*in->next); in->next++)
        keep(plain, *in->next);
    return plain->size - before;
}

/* Groups are of three digits, or in the Indian way of two and then a last one of three. */
static bool take_whole_part(reading *in, char grouping, plain_text *plain, bool *grouped) {
    const size_t first = take_digits(in, plain);
    size_t latest = 0;
    size_t inner = 0;
    for (int32_t separator = 0;; *grouped = true) {
        const char *after = NULL;
        const int32_t code = peek(in, in->next, &after);
        if (after == in->end || !bt_is_digit(*after) ||
            (code != grouping && code != '\'' && code != CURLY_APOSTROPHE && !is_space(code)))
            break;
        if ((separator && code != separator) || (inner && latest != inner))
            return false;
        separator = code;
        inner = latest;
        in->next = after;
        latest = take_digits(in, plain);
    }
    const bool indian = inner == 2 && grouping == ',' && first <= 2;
    return !*grouped || (first >= 1 && first <= 3 && plain->bytes[0] != '0' && latest == 3 &&
                         (inner == 0 || inner == 3 || indian));
}

static void take_exponent(reading *in, plain_text *plain) {
    if (in->end - in->next < 2 || (*in->next != 'e' && *in->next != 'E'))
        return;
    const char *digits = in->next + 1 + (in->next[1] == '-' || in->next[1] == '+');
    if (digits == in->end || !bt_is_digit(*digits))
        return;
    while (in->next < digits)
        keep(plain, *in->next++);
    take_digits(in, plain);
}

static bt_decimal_status read_in_full(bt_bytes text, decimal_marks mark, amount *read) {
    reading in = {.next = text.data, .end = (const char *)text.data + text.size};
    plain_text plain = {0};
    bool grouped = false;
    take_trimmings(&in, true);
    if (!take_whole_part(&in, mark == MARK_COMMA ? '.' : ',', &plain, &grouped))
        return BT_DECIMAL_MALFORMED;
    if (in.next < in.end && *in.next == (mark == MARK_COMMA ? ',' : '.')) {
        in.next++;
        keep(&plain, '.');
        take_digits(&in, &plain);
    }
    if (!grouped)
        take_exponent(&in, &plain);
    take_trimmings(&in, false);
    if (in.next < in.end || in.signs > 1 || in.open_brackets > 0)
        return BT_DECIMAL_MALFORMED;
    if (plain.size > LONGEST_NUMBER)
        return BT_DECIMAL_TOO_LONG;

    const char *digits = plain.bytes;
    const bt_decimal_status status = bt_decimal_scan(&digits, &read->number);
    read->number.digits *= in.negative ? -1 : 1;
    read->currency = in.currency;
    return status;
}

bt_decimal_status amount_read(bt_bytes text, decimal_marks mark, amount *read) {
    *read = (amount){0};
    const char *end = text.data;
    if ((mark == MARK_POINT || !amount_has_mark(text)) &&
        bt_decimal_scan(&end, &read->number) == BT_DECIMAL_OK &&
        end == (const char *)text.data + text.size)
        return BT_DECIMAL_OK;
    return read_in_full(text, mark, read);
}

bool amount_has_mark(bt_bytes text) {
    const char *bytes = text.data;
    for (size_t i = 0; i < text.size; i++)
        if (bytes[i] == '.' || bytes[i] == ',')
            return true;
    return false;
}

decimal_marks amount_marks(bt_bytes text) {
    amount read;
    const bool point = amount_read(text, MARK_POINT, &read) != BT_DECIMAL_MALFORMED;
    const bool comma = amount_has_mark(text)
                           ? amount_read(text, MARK_COMMA, &read) != BT_DECIMAL_MALFORMED
                           : point;
    return (point ? MARK_POINT : MARK_NONE) | (comma ? MARK_COMMA : MARK_NONE);
}
