#include "input/knapsack/scanner.h"

#include <string.h>

scanner scanner_for(const text_file *file, bt_error *error) {
    return (scanner){.next = file->data, .at = {.name = file->name, .line = 1, .error = error}};
}

static bool ends_line(char character) {
    return character == '\n' || character == '\r' || character == '\0';
}

static bool ends_word(const scanner *in, char character) {
    return is_blank(character) || ends_line(character) || (character == ',' && in->commas);
}

bool scan_within_line(scanner *in) {
    while (is_blank(*in->next))
        in->next++;
    return !ends_line(*in->next);
}

/* At the end of the text, the line stays the last one that held anything. */
bool scan_across_lines(scanner *in) {
    size_t passed = 0;
    for (; !scan_within_line(in); in->next++) {
        if (*in->next == '\0')
            return false;
        passed += in->next[0] == '\n' || in->next[1] != '\n';
    }
    in->at.line += in->at.line > 0 ? passed : 0;
    return true;
}

static bt_decimal_status take_number(scanner *in, bt_decimal *number) {
    const bt_decimal_status status = bt_decimal_scan(&in->next, number);
    if (!ends_word(in, *in->next))
        return BT_DECIMAL_MALFORMED;
    if (in->commas && scan_within_line(in) && *in->next == ',')
        in->next++;
    return status;
}

size_t scan_past_line(scanner *in) {
    size_t count = 0;
    for (bt_decimal number; scan_within_line(in); count++) {
        if (take_number(in, &number) == BT_DECIMAL_MALFORMED) {
            in->next += strcspn(in->next, "\r\n");
            return 0;
        }
    }
    return count;
}

bool scan_word(scanner *in, const char *word) {
    const size_t size = strlen(word);
    if (!scan_across_lines(in) || strncmp(in->next, word, size) != 0 ||
        !ends_word(in, in->next[size]))
        return false;
    in->next += size;
    return true;
}

bool scan_decimal(scanner *in, const char *role, bt_decimal *number) {
    if (in->free_lines ? !scan_across_lines(in) : !scan_within_line(in))
        return FAIL_AT(&in->at, "the %s ends too soon: the %s is missing",
                       in->free_lines ? "file" : "line", role);
    const char *start = in->next;
    const bt_decimal_status status = take_number(in, number);
    if (status == BT_DECIMAL_OK)
        return true;
    bt_bytes word = {.data = start};
    while (!ends_word(in, start[word.size]))
        word.size++;
    explain_number(&in->at, role, word, status);
    return false;
}

bool scan_count(scanner *in, const char *role, size_t least, size_t most, size_t *count) {
    bt_decimal number;
    if (!scan_decimal(in, role, &number))
        return false;
    *count = (size_t)number.digits;
    return (number.scale == 0 && number.digits >= 0 && *count >= least && *count <= most) ||
           FAIL_AT(&in->at, "the %s must be a whole number from %zu to the limit of %zu", role,
                   least, most);
}

bool scan_into(scanner *in, number_column *column) {
    bt_decimal number;
    return scan_decimal(in, column_role(column), &number) && column_append(column, number, &in->at);
}

bool scan_list(scanner *in, number_column *column) {
    in->commas = true;
    while (scan_across_lines(in))
        if (!scan_into(in, column))
            return false;
    return true;
}
