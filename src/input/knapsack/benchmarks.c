#include "input/knapsack/benchmarks.h"

#include "backtrack/knapsack.h"

#include <string.h>

enum { MOST_LIMITS = 100000 }; /* keeps a damaged count from claiming much memory */

static bool scan_item_count(scanner *in, size_t *count) {
    scan_across_lines(in);
    return scan_count(in, "number of items", 0, BT_KNAPSACK_MAX_ITEMS, count);
}

static bool scan_capacity(scanner *in, weight_limit *limit) {
    limit->origin = CAPACITY_FROM_FILE;
    return scan_decimal(in, "capacity", &limit->capacity) &&
           (limit->capacity.digits >= 0 || FAIL_AT(&in->at, "the capacity must not be negative"));
}

static bool end_line(scanner *in, const char *shape) {
    return !scan_within_line(in) ||
           FAIL_AT(&in->at, "the line is too long: it should be \"%s\"", shape);
}

static bool refuse_short(const scanner *in, size_t found, size_t count) {
    return FAIL_AT(&in->at, "only %zu of the %zu items are there; add the rest, or mend the count",
                   found, count);
}

static bool end_file(scanner *in, size_t count, const char *things) {
    return !scan_across_lines(in) ||
           FAIL_AT(&in->at, "the file goes on after its %zu %s; delete the rest, or mend the count",
                   count, things);
}

/* Moves past a line of `count` zeros and ones, if that is next. */
static void skip_answer(scanner *in, size_t count) {
    scanner ahead = *in;
    scan_across_lines(&ahead);
    size_t found = 0;
    while (scan_within_line(&ahead) && (scan_word(&ahead, "0") || scan_word(&ahead, "1")))
        found++;
    if (found == count && !scan_within_line(&ahead))
        *in = ahead;
}

bool read_pairs(scanner *in, const read_request *request, instance_list *list) {
    instance *stated = instances_add(list, 1, request, in->at.error);
    size_t count = 0;
    if (!stated || !scan_item_count(in, &count))
        return false;
    scan_across_lines(in);
    if (!scan_capacity(in, stated->limits) || !end_line(in, "ITEMS CAPACITY"))
        return false;

    scanner ahead = *in;
    stated->has_values = scan_across_lines(&ahead) && scan_past_line(&ahead) != 1;
    for (size_t item = 0; item < count; item++) {
        if (!scan_across_lines(in))
            return refuse_short(in, item, count);
        if ((stated->has_values && !scan_into(in, &stated->values)) ||
            !scan_into(in, &stated->limits->weights) ||
            !end_line(in, stated->has_values ? "VALUE WEIGHT" : "WEIGHT"))
            return false;
    }
    skip_answer(in, count);
    return end_file(in, count, "items");
}

/* Lines of "index value weight". Indices count up from 0 or 1, which exposes a lost line. */
static bool scan_numbered_items(scanner *in, size_t count, bool with_answer, instance *stated) {
    stated->has_values = true;
    size_t first = 0;
    for (size_t item = 0, index = 0; item < count; item++) {
        if (!scan_across_lines(in) || scan_word(in, "-----"))
            return refuse_short(in, item, count);
        if (!scan_count(in, "index", 0, INT64_MAX, &index))
            return false;
        if (!scan_within_line(in))
            return refuse_short(in, item, count);
        first = item == 0 ? BT_MIN(index, 1) : first;
        if (index != first + item)
            return FAIL_AT(&in->at, "the index is %zu, but should be %zu", index, first + item);
        bt_decimal answer;
        if (!scan_into(in, &stated->values) || !scan_into(in, &stated->limits->weights) ||
            (with_answer && !scan_decimal(in, "0 or 1 after the weight", &answer)) ||
            !end_line(in, with_answer ? "INDEX,VALUE,WEIGHT,X" : "INDEX VALUE WEIGHT"))
            return false;
    }
    return true;
}

bool read_indexed(scanner *in, const read_request *request, instance_list *list) {
    instance *stated = instances_add(list, 1, request, in->at.error);
    size_t count = 0;
    if (!stated || !scan_item_count(in, &count) || !end_line(in, "ITEMS") ||
        !scan_numbered_items(in, count, false, stated))
        return false;
    in->free_lines = true;
    return scan_capacity(in, stated->limits) && end_file(in, count, "items and capacity");
}

static bool expect_word(scanner *in, const char *word) {
    return scan_word(in, word) ||
           FAIL_AT(&in->at, "the pisinger layout needs a line that starts \"%s\" here", word);
}

static bool skip_line_of(scanner *in, const char *word) {
    if (!expect_word(in, word))
        return false;
    scan_past_line(in);
    return true;
}

bool read_pisinger(scanner *in, const read_request *request, instance_list *list) {
    in->commas = true;
    scan_across_lines(in);
    do {
        scan_past_line(in); /* the instance's name */
        instance *stated = instances_add(list, 1, request, in->at.error);
        size_t count = 0;
        if (!stated || !expect_word(in, "n") || !scan_item_count(in, &count) ||
            !expect_word(in, "c") || !scan_capacity(in, stated->limits) || !skip_line_of(in, "z") ||
            !skip_line_of(in, "time") || !scan_numbered_items(in, count, true, stated))
            return false;
        if (!scan_word(in, "-----") && !end_file(in, count, "items"))
            return false;
        instances_sift(list, request);
    } while (scan_across_lines(in));
    return true;
}

static bool scan_column(scanner *in, size_t count, number_column *column) {
    for (size_t item = 0; item < count; item++)
        if (!scan_into(in, column))
            return false;
    return true;
}

static bool read_orlib_instance(scanner *in, const read_request *request, instance_list *list) {
    size_t count = 0, limit_count = 0;
    bt_decimal optimum;
    if (!scan_item_count(in, &count) ||
        !scan_count(in, "number of limits", 1, MOST_LIMITS, &limit_count) ||
        !scan_decimal(in, "optimum", &optimum))
        return false;
    const size_t numbers = (limit_count + 1) * count + limit_count;
    if (strnlen(in->next, numbers) < numbers)
        return FAIL_AT(&in->at,
                       "the file is too short for %zu items under %zu limits; add the "
                       "rest, or mend the counts",
                       count, limit_count);
    instance *stated = instances_add(list, limit_count, request, in->at.error);
    if (!stated || !scan_column(in, count, &stated->values))
        return false;
    stated->has_values = true;
    for (size_t limit = 0; limit < limit_count; limit++)
        if (!scan_column(in, count, &stated->limits[limit].weights))
            return false;
    for (size_t limit = 0; limit < limit_count; limit++)
        if (!scan_capacity(in, &stated->limits[limit]))
            return false;
    instances_sift(list, request);
    return true;
}

bool read_orlib(scanner *in, const read_request *request, instance_list *list) {
    in->free_lines = true;
    size_t count = 0;
    if (!scan_count(in, "number of instances", 1, BT_KNAPSACK_MAX_ITEMS, &count))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!read_orlib_instance(in, request, list))
            return false;
    return end_file(in, count, "instances");
}
