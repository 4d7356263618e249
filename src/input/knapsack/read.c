/* Tells the layouts apart.
 *
 * How many numbers the first lines hold leaves one likely layout. Only orlib, whose lines may break
 * anywhere, can fit the same text as another, so it is tried as well. A reader succeeds only if the
 * whole text fits, and a text that fits two is refused. */
#include "input/knapsack/read.h"

#include "input/knapsack/benchmarks.h"
#include "input/knapsack/list.h"
#include "input/knapsack/table.h"

#include <string.h>

enum { OPENING_LINES = 3 };

static const struct {
    const char *name;
    bool (*read)(scanner *in, const read_request *request, instance_list *list);
} layouts[] = {
    [LAYOUT_TABLE] = {"table", NULL},
    [LAYOUT_LIST] = {"list", NULL},
    [LAYOUT_PAIRS] = {"pairs", read_pairs},
    [LAYOUT_INDEXED] = {"indexed", read_indexed},
    [LAYOUT_PISINGER] = {"pisinger", read_pisinger},
    [LAYOUT_ORLIB] = {"orlib", read_orlib},
};

static bool read_as(file_layout layout, const text_file *file, const read_request *request,
                    instance_list *list, bt_error *error) {
    list->layout = layout;
    if (!layouts[layout].read)
        return (layout == LAYOUT_TABLE ? read_table : read_weight_list)(file, request, list, error);
    scanner in = scanner_for(file, error);
    return layouts[layout].read(&in, request, list);
}

static bool starts_as_pisinger(scanner in) {
    scan_past_line(&in);
    return scan_word(&in, "n") && scan_past_line(&in) == 1 && scan_word(&in, "c");
}

static bool starts_as_list(const char *text) {
    return bt_is_digit(text[strspn(text, "+-.") > 0]) || is_amount(list_entry(text));
}

/* `rivalled` is set if orlib could fit too. One number on every line is always a list. */
static file_layout likely_layout(scanner in, bool *rivalled) {
    if (starts_as_pisinger(in))
        return LAYOUT_PISINGER;
    const char *start = in.next;
    size_t numbers[OPENING_LINES] = {0};
    for (size_t line = 0; line < OPENING_LINES && scan_across_lines(&in); line++)
        numbers[line] = scan_past_line(&in);
    if (numbers[0] == 0)
        return starts_as_list(start) ? LAYOUT_LIST : LAYOUT_TABLE;
    *rivalled = true;
    if (numbers[0] == 2 || (numbers[0] == 1 && numbers[1] == 1 && numbers[2] == 2))
        return LAYOUT_PAIRS;
    if (numbers[0] == 1 && numbers[1] == 3)
        return LAYOUT_INDEXED;
    if (numbers[1] > 1)
        return LAYOUT_ORLIB;
    *rivalled = numbers[0] > 1 || numbers[2] > 1;
    return LAYOUT_LIST;
}

static bool lacks_memory(const bt_error *error) {
    return strcmp(error->message, BT_NO_MEMORY) == 0;
}

/* Reads the text in a second way. If only that one `fits`, it takes the place of the first. */
static bool try_rival(file_layout layout, const text_file *file, const read_request *request,
                      instance_list *list, bool fits, bt_error *error) {
    const char *likely = layouts[list->layout].name;
    instance_list rival = {0};
    bt_error fault = {""};
    const bool rival_fits = read_as(layout, file, request, &rival, &fault);
    const bool has_header = rival.count > 0 && rival.instances->table.head.weights != NO_COLUMN;
    if (!rival_fits && !has_header && !lacks_memory(&fault)) {
        instances_free(&rival);
        return fits;
    }
    instances_free(list);
    *list = rival;
    *error = fault;
    return rival_fits &&
           (!fits || BT_ERROR(error, "%s: this reads as both %s and %s; choose with --input-format",
                              file->name, likely, layouts[layout].name));
}

static bool read_by_shape(const text_file *file, const read_request *request, instance_list *list,
                          bt_error *error) {
    scanner in = scanner_for(file, error);
    if (!scan_across_lines(&in))
        return BT_ERROR(error, "%s is empty; it should hold a table or a list of weights",
                        file->name);
    bool rivalled = false;
    const file_layout likely = likely_layout(in, &rivalled);
    bool fits = read_as(likely, file, request, list, error);
    if (!fits && (likely == LAYOUT_TABLE || lacks_memory(error)))
        return false;
    if (!fits && likely != LAYOUT_LIST)
        bt_error_format(error, "%s (read as %s; --input-format names another layout)",
                        error->message, layouts[likely].name);
    if (rivalled && likely != LAYOUT_ORLIB)
        fits = try_rival(LAYOUT_ORLIB, file, request, list, fits, error);
    if (fits || list->layout != likely)
        return fits;
    return try_rival(LAYOUT_TABLE, file, request, list, false, error); /* under a title like 2024 */
}

bool read_knapsack_file(const text_file *file, const read_request *request, instance_list *list,
                        bt_error *error) {
    if (request->layout ? !read_as(request->layout, file, request, list, error)
                        : !read_by_shape(file, request, list, error))
        return false;
    return request->instance <= list->count_in_file ||
           BT_ERROR(error, "--instance: %s holds only %zu", file->name, list->count_in_file);
}

static bool read_option(const char *name, const char *text, number_column *column,
                        bt_error *error) {
    scanner in = {.next = text, .at = {.name = name, .error = error}};
    return scan_list(&in, column);
}

bool read_knapsack_lists(const char *weights, const char *values, const read_request *request,
                         instance_list *list, bt_error *error) {
    list->layout = LAYOUT_LIST;
    instance *stated = instances_add(list, 1, request, error);
    if (!stated || !read_option("--weights", weights, &stated->limits->weights, error))
        return false;
    stated->has_values = values != NULL;
    if (!values)
        return true;
    return read_option("--values", values, &stated->values, error) &&
           (stated->values.count == instance_size(stated) ||
            BT_ERROR(error, "--weights lists %zu and --values %zu; give one value for each weight",
                     instance_size(stated), stated->values.count));
}
