#include "cli/values.h"

#include "backtrack/search.h"
#include "support/error.h"
#include "support/integer.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define DIGITS "0123456789"

/* Reads `size` digits. False if there are none, or too many for 64 bits. */
static bool read_digits(const char *text, size_t size, uint64_t *number) {
    *number = 0;
    for (size_t i = 0; i < size; i++)
        if (__builtin_mul_overflow(*number, 10, number) ||
            __builtin_add_overflow(*number, text[i] - '0', number))
            return false;
    return size > 0;
}

bool parse_number(const char *text, uint64_t least, uint64_t most, uint64_t *number,
                  bt_error *error) {
    const char *digits = text + (*text == '-' || *text == '+');
    const size_t size = strspn(digits, DIGITS);
    if (size == 0 || digits[size] != '\0')
        return BT_ERROR(error, "\"%s\" is not a whole number", text);
    if (*text == '-' || !read_digits(digits, size, number) || *number < least || *number > most)
        return BT_ERROR(error, "%s is out of range; use %" PRIu64 " to %" PRIu64, text, least,
                        most);
    return true;
}

bool parse_word(const char *text, const char *words, unsigned *index, bt_error *error) {
    *index = 1;
    for (const char *word = words; *word; ++*index) {
        const size_t size = strcspn(word, "|");
        if (size == strlen(text) && strncasecmp(word, text, size) == 0)
            return true;
        word += size + (word[size] == '|');
    }
    return BT_ERROR(error, "\"%s\" is not one of %s", text, words);
}

typedef struct unit {
    const char *name;
    double size;
} unit;

/* A plain decimal and one of the units, multiplied out; or 0. The program never leaves the C
 * locale, so strtod reads a point. */
static double read_quantity(const char *text, const unit *units, size_t count) {
    char *end = NULL;
    const double number = strtod(text, &end);
    if (end != text + strspn(text, DIGITS "."))
        return 0;
    for (size_t i = 0; i < count; i++)
        if (strcasecmp(end, units[i].name) == 0)
            return number * units[i].size;
    return 0;
}

bool parse_seconds(const char *text, double *seconds, bt_error *error) {
    static const unit units[] = {{"", 1},     {"ms", 0.001}, {"s", 1},    {"m", 60},
                                 {"min", 60}, {"h", 3600},   {"d", 86400}};
    *seconds = read_quantity(text, units, BT_LENGTH(units));
    return *seconds > 0 ||
           BT_ERROR(error, "\"%s\" is not a time above 0, such as 90, 0.5, 250ms, 10m or 2h", text);
}

bool parse_bytes(const char *text, uint64_t least, uint64_t *bytes, bt_error *error) {
    static const unit units[] = {
        {"", 1},        {"K", 0x1p10},   {"KB", 0x1p10},  {"KiB", 0x1p10}, {"M", 0x1p20},
        {"MB", 0x1p20}, {"MiB", 0x1p20}, {"G", 0x1p30},   {"GB", 0x1p30},  {"GiB", 0x1p30},
        {"T", 0x1p40},  {"TB", 0x1p40},  {"TiB", 0x1p40},
    };
    const double size = read_quantity(text, units, BT_LENGTH(units));
    if (size < (double)least || size > 0x1p60)
        return BT_ERROR(error, "\"%s\" is not a size of %" PRIu64 "K or more, such as 512M or 8G",
                        text, least >> 10);
    *bytes = (uint64_t)size;
    return true;
}

bool parse_shard(const char *text, shard_choice *shard, bt_error *error) {
    const size_t size = strspn(text, DIGITS);
    if (text[size] == '/' && read_digits(text, size, &shard->part) &&
        parse_number(text + size + 1, 1, BT_MAX_SHARDS, &shard->parts, error) && shard->part >= 1 &&
        shard->part <= shard->parts)
        return true;
    return BT_ERROR(error, "\"%s\" is not K/N, such as 3/8, with 1 <= K <= N <= %d", text,
                    BT_MAX_SHARDS);
}

enum { LONGEST_WORD = 32 };

/* Levenshtein's distance, one row at a time. */
static size_t edit_distance(const char *a, const char *b) {
    const size_t size = strnlen(b, LONGEST_WORD);
    size_t row[LONGEST_WORD + 1];
    for (size_t j = 0; j <= size; j++)
        row[j] = j;
    for (; *a; a++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= size; j++) {
            const size_t replaced = diagonal + ((*a | ' ') != (b[j - 1] | ' '));
            const size_t skipped = BT_MIN(row[j], row[j - 1]) + 1;
            diagonal = row[j];
            row[j] = BT_MIN(replaced, skipped);
        }
    }
    return row[size];
}

void suggestion_consider(suggestion *so_far, const char *candidate) {
    const size_t distance = edit_distance(so_far->typed, candidate);
    if (2 * distance <= strlen(candidate) && (!so_far->best || distance < so_far->distance)) {
        so_far->best = candidate;
        so_far->distance = distance;
    }
}
