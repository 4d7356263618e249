#include "input/knapsack/list.h"

#include "input/knapsack/scanner.h"

#include <string.h>

typedef struct list_reader {
    const read_request *request;
    scanner in;
    number_column *weights;
    bool is_one_line;
} list_reader;

/* In a list, a space between digits always parts two numbers. */
static bool has_gap(bt_bytes text) {
    const char *bytes = text.data;
    for (size_t i = 1; i + 1 < text.size; i++)
        if (bytes[i] == ' ' && bt_is_digit(bytes[i - 1]) && bt_is_digit(bytes[i + 1]))
            return true;
    return false;
}

static bool read_several(list_reader *list, bt_bytes line) {
    scanner *in = &list->in;
    const size_t before = list->weights->count;
    in->commas = list->request->decimal_mark != MARK_COMMA;
    if (!in->commas && memchr(line.data, '.', line.size))
        return FAIL_AT(&in->at,
                       "\"%s\" is not a number with a decimal comma; mend it or "
                       "--decimal-mark",
                       excerpt_of(line).text);
    while (scan_within_line(in))
        if (!scan_into(in, list->weights))
            return false;
    return list->weights->count == before + 1 || list->is_one_line ||
           list->request->layout == LAYOUT_LIST ||
           FAIL_AT(&in->at, "the line has several numbers; add a header such as weight,value, or "
                            "if all are weights, --input-format list");
}

static bool read_line(list_reader *list) {
    scanner *in = &list->in;
    const decimal_marks mark = list->request->decimal_mark;
    bt_bytes line = {.data = in->next, .size = strcspn(in->next, "\r\n")};
    while (is_blank(in->next[line.size - 1]))
        line.size--;

    if (!mark && memchr(line.data, ',', line.size - 1)) {
        if (list->is_one_line || has_gap(line) || !is_amount(line))
            return read_several(list, line);
        return FAIL_AT(&in->at,
                       "\"%s\" could be one number or two; add a header, or " CHOOSE_A_MARK,
                       excerpt_of(line).text);
    }
    amount read;
    if (has_gap(line) || amount_read(line, mark ? mark : MARK_POINT, &read) != BT_DECIMAL_OK)
        return read_several(list, line);
    in->next += line.size;
    return column_append_amount(list->weights, &read, &in->at);
}

bool read_list(const text_file *file, const read_request *request, instance_list *list,
               bt_error *error) {
    instance *stated = instances_add(list, 1, request, error);
    if (!stated)
        return false;
    list_reader reader = {
        .request = request, .in = scanner_for(file, error), .weights = &stated->limits->weights};
    scanner ahead = reader.in;
    scan_across_lines(&ahead);
    scan_past_line(&ahead);
    reader.is_one_line = !scan_across_lines(&ahead);
    while (scan_across_lines(&reader.in))
        if (!read_line(&reader))
            return false;
    return true;
}
