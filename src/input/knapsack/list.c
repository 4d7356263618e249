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

bt_bytes list_entry(const char *start) {
    bt_bytes line = {.data = start, .size = strcspn(start, "\r\n")};
    while (line.size > 1 && strchr(" \t,;", start[line.size - 1]))
        line.size--;
    const bool quoted = line.size > 2 && start[0] == '"' && start[line.size - 1] == '"';
    return slice(line, quoted, line.size - quoted);
}

/* Without --decimal-mark, 1,5 and 1,250 may each be one number or two. 1,250.00 is taken as one. */
static bool read_line(list_reader *list) {
    scanner *in = &list->in;
    const decimal_marks mark = list->request->decimal_mark;
    const bt_bytes entry = list_entry(in->next);
    if (has_gap(entry))
        return read_several(list, entry);
    if (!mark && memchr(entry.data, ',', entry.size)) {
        if (list->is_one_line || !is_amount(entry))
            return read_several(list, entry);
        if (amount_marks(entry) != MARK_POINT || list->request->layout == LAYOUT_LIST)
            return FAIL_AT(&in->at, "\"%s\" has two readings; add a header, or " CHOOSE_A_MARK,
                           excerpt_of(entry).text);
    }
    amount read;
    if (amount_read(entry, mark ? mark : MARK_POINT, &read) != BT_DECIMAL_OK)
        return read_several(list, entry);
    in->next += strcspn(in->next, "\r\n");
    return column_append_amount(list->weights, &read, &in->at);
}

bool read_weight_list(const text_file *file, const read_request *request, instance_list *list,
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
