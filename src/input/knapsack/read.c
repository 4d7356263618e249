/* Tells the layouts apart.
 *
 * How many numbers the first lines hold leaves one likely layout. Only orlib, whose lines may break
 * anywhere, can fit the same text as another, so it is tried as well. A reader succeeds only if the
 * whole text fits, and a text that fits two is refused. */
#include "input/knapsack/read.h"

#include "input/knapsack/benchmarks.h"

enum { OPENING_LINES = 3 };

static bool read_list(scanner *in, const read_request *request, instance_list *list) {
    instance *stated = instances_add(list, 1, request, in->at.error);
    return stated && scan_list(in, &stated->limits->weights);
}

static const struct {
    const char *name;
    bool (*read)(scanner *in, const read_request *request, instance_list *list);
} layouts[] = {
    [LAYOUT_TABLE] = {"table", read_list},           [LAYOUT_LIST] = {"list", read_list},
    [LAYOUT_PAIRS] = {"pairs", read_pairs},          [LAYOUT_INDEXED] = {"indexed", read_indexed},
    [LAYOUT_PISINGER] = {"pisinger", read_pisinger}, [LAYOUT_ORLIB] = {"orlib", read_orlib},
};

static bool read_as(file_layout layout, const text_file *file, const read_request *request,
                    instance_list *list, bt_error *error) {
    scanner in = scanner_for(file, error);
    list->layout = layout;
    return layouts[layout].read(&in, request, list);
}

static bool starts_as_pisinger(scanner in) {
    scan_past_line(&in);
    return scan_word(&in, "n") && scan_past_line(&in) == 1 && scan_word(&in, "c");
}

static file_layout likely_layout(scanner in) {
    if (starts_as_pisinger(in))
        return LAYOUT_PISINGER;
    size_t numbers[OPENING_LINES] = {0};
    for (size_t line = 0; line < OPENING_LINES && scan_across_lines(&in); line++)
        numbers[line] = scan_past_line(&in);
    if (numbers[0] == 2 || (numbers[0] == 1 && numbers[1] == 1 && numbers[2] == 2))
        return LAYOUT_PAIRS;
    if (numbers[0] == 1 && numbers[1] == 3)
        return LAYOUT_INDEXED;
    return numbers[1] > 1 ? LAYOUT_ORLIB : LAYOUT_LIST;
}

static bool read_by_shape(const text_file *file, const read_request *request, instance_list *list,
                          bt_error *error) {
    scanner in = scanner_for(file, error);
    scan_across_lines(&in);
    const file_layout likely = likely_layout(in);
    const bool fits = read_as(likely, file, request, list, error);
    if (likely != LAYOUT_PAIRS && likely != LAYOUT_INDEXED)
        return fits;
    instance_list rival = {0};
    bt_error ignored;
    if (!read_as(LAYOUT_ORLIB, file, request, &rival, &ignored)) {
        instances_free(&rival);
        return fits;
    }
    instances_free(list);
    *list = rival;
    return !fits ||
           BT_ERROR(error, "%s: this reads as both %s and orlib; choose with --input-format",
                    file->name, layouts[likely].name);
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
