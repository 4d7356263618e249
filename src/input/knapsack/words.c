#include "input/knapsack/words.h"

#include "input/knapsack/place.h"

#include <string.h>
#include <strings.h>
#include <utf8proc.h>

const char *const weight_headers[] = {"weight", "cost", "amount", "size", NULL};
const char *const value_headers[] = {"value", "profit", NULL};
const char *const quantity_headers[] = {"quantity", "qty", NULL};
const char *const name_headers[] = {"name", "item", "id", NULL};

/* clang-format off */
static const char *const currency_codes[] = {
    "aed", "ars", "aud", "brl", "cad", "chf", "cny", "czk", "dkk", "eur", "gbp", "hkd", "huf",
    "idr", "ils", "inr", "jpy", "kr", "krw", "mxn", "nok", "nzd", "pln", "rmb", "ron", "rs", "rub",
    "sek", "sgd", "thb", "twd", "uah", "usd", "zar", NULL};

/* An "s" may follow each. The empty one makes a header plural. */
static const char *const units[] = {
    "", "in", "per", "each", "unit", "pc", "piece", "k", "thousand", "million",
    "mg", "g", "gr", "gram", "kg", "kilo", "kilogram", "t", "ton", "tonne", "oz", "ounce", "lb",
    "pound", "ml", "l", "litre", "liter", "gal", "gallon", "mm", "cm", "m", "km", "ft", "cm3", "m2",
    "m3", "b", "byte", "kb", "mb", "gb", "tb", "kib", "mib", "gib", "tib", "sec", "second", "min",
    "minute", "h", "hr", "hour", "day", "week", "cent", "dollar", "euro", "yen", "pt", "point",
    "cal", "kcal", "w", "kw", "kwh", NULL};

static const char *const identifiers[] = {
    "id", "no", "nr", "num", "number", "index", "code", "sku", "ref", "date", "year", NULL};

static const char *const totals[] = {
    "total", "totals", "subtotal", "sub-total", "sub total", "grand total", "sum", "summe",
    "gesamt", "totaal", "totale", "totalt", "Итого", "合计", "合計", NULL};

static const char *const statistics[] = {"average", "avg", "mean", "median", NULL};
/* clang-format on */

static bool starts_with(bt_bytes text, const char *word) {
    const char *bytes = text.data;
    if (text.size > 0 && *word && (*bytes | ' ') != (*word | ' '))
        return false; /* at once, since this runs for every row */
    return strlen(word) <= text.size && strncasecmp(bytes, word, strlen(word)) == 0;
}

static bool is_among(bt_bytes text, const char *const *words) {
    while (*words && !(starts_with(text, *words) && strlen(*words) == text.size))
        words++;
    return *words != NULL;
}

static bool is_word_part(char character) {
    return is_letter(character) || bt_is_digit(character);
}

static bt_bytes last_word(bt_bytes text) {
    const char *bytes = text.data;
    while (text.size > 0 && !is_word_part(bytes[text.size - 1]))
        text.size--;
    size_t start = text.size;
    while (start > 0 && is_word_part(bytes[start - 1]))
        start--;
    return slice(text, start, text.size);
}

bool is_currency_code(bt_bytes word) {
    return is_among(word, currency_codes);
}

static bool is_unit_word(bt_bytes word) {
    const bool plural = starts_with(slice(word, word.size - 1, word.size), "s");
    return is_currency_code(word) || is_among(slice(word, 0, word.size - plural), units);
}

/* Whether every word is a unit. What stands in brackets is taken to be one, if they are `trusted`.
 */
static bool holds_only_units(bt_bytes text, bool trusted) {
    const char *bytes = text.data;
    bool bracketed = false;
    for (size_t start = 0, end = 0; start < text.size; start = ++end) {
        while (end < text.size && is_word_part(bytes[end]))
            end++;
        if (end > start && !bracketed && !is_unit_word(slice(text, start, end)))
            return false;
        if (end < text.size && trusted && strchr("([])", bytes[end]))
            bracketed = bytes[end] == '(' || bytes[end] == '[';
    }
    return true;
}

bool is_unit(bt_bytes text) {
    const char *bytes = text.data;
    const size_t bracket = text.size > 0 && (*bytes == '(' || *bytes == '[');
    int32_t first = 0;
    (void)utf8proc_iterate((const uint8_t *)bytes + bracket, (ssize_t)(text.size - bracket),
                           &first);
    const bool is_sign =
        first == '%' || first == '-' || utf8proc_category(first) == UTF8PROC_CATEGORY_SC;
    return (is_sign || last_word(text).size > 0) && holds_only_units(text, false);
}

static likeness likeness_to(bt_bytes header, const char *word) {
    if (!starts_with(header, word))
        return UNLIKE;
    const bt_bytes rest = slice(header, strlen(word), header.size);
    if (rest.size == 0)
        return LIKE_EXACTLY;
    if (holds_only_units(rest, true))
        return LIKE_WITH_UNIT;
    return is_letter(*(const char *)rest.data) ? UNLIKE : LIKE_AT_FIRST;
}

likeness header_likeness(bt_bytes header, const char *const *words) {
    likeness closest = UNLIKE;
    for (; *words; words++) {
        const likeness like = likeness_to(header, *words);
        closest = BT_MAX(closest, like);
    }
    return closest;
}

bool header_identifies(bt_bytes header) {
    const char *bytes = header.data;
    return (header.size > 0 && bytes[header.size - 1] == '#') ||
           header_likeness(header, name_headers) >= LIKE_WITH_UNIT ||
           is_among(last_word(header), identifiers);
}

bool labels_statistic(bt_bytes label) {
    const char *bytes = label.data;
    const bool has_colon = label.size > 0 && bytes[label.size - 1] == ':';
    return is_among(slice(label, 0, label.size - has_colon), statistics);
}

bool labels_subtotal(bt_bytes label) {
    return starts_with(label, "sub");
}

total_label label_as_total(bt_bytes label) {
    const char *bytes = label.data;
    for (const char *const *word = totals; *word; word++) {
        const likeness like = likeness_to(label, *word);
        if (like == UNLIKE)
            continue;
        size_t next = strlen(*word);
        while (next < label.size && (is_blank(bytes[next]) || bytes[next] == ':'))
            next++;
        if (next == label.size || bytes[next] == '(')
            return SURELY_TOTAL;
        if (!is_letter(bytes[strlen(*word)]))
            return MAYBE_TOTAL;
    }
    return is_among(last_word(label), WORDS("total", "subtotal")) ? MAYBE_TOTAL : NO_TOTAL;
}
