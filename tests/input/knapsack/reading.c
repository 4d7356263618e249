#include "input/knapsack/reading.h"

#include "harness/test.h"
#include "support/text.h"

static void put_column(bt_buffer *out, const char *tag, const number_column *column) {
    bt_put(out, tag);
    for (size_t i = 0; i < column->count; i++) {
        bt_put_char(out, ' ');
        column_put(out, column, column->numbers[i]);
    }
}

static void put_instance(bt_buffer *out, const instance *stated) {
    for (size_t i = 0; i < stated->limit_count; i++) {
        const weight_limit *limit = &stated->limits[i];
        put_column(out, i > 0 ? "; w" : "w", &limit->weights);
        if (limit->origin == CAPACITY_FROM_FILE) {
            bt_put(out, " <= ");
            bt_put_decimal(out, limit->capacity.digits, limit->capacity.scale, 0);
        }
    }
    if (stated->has_values)
        put_column(out, "; v", &stated->values);
    if (stated->has_stocks)
        put_column(out, "; q", &stated->stocks);
    for (size_t item = 0; item < instance_size(stated) && instance_has_names(stated); item++) {
        const bt_bytes name = instance_name(stated, item);
        bt_put(out, item > 0 ? " " : "; n ");
        bt_buffer_append(out, name.data, name.size);
    }
}

static bool has_even_columns(const instance *stated) {
    const size_t size = instance_size(stated);
    bool even = stated->values.count == (stated->has_values ? size : 0) &&
                stated->stocks.count == (stated->has_stocks ? size : 0);
    for (size_t i = 0; i < stated->limit_count; i++)
        even &= stated->limits[i].weights.count == size;
    return even;
}

/* `outcome` gets the description, or the error. */
static bool describe(bt_bytes bytes, const read_request *request, bt_buffer *outcome) {
    text_file file;
    instance_list list = {0};
    bt_error error = {""};
    const bool sound = text_from_bytes("f", bytes, &file, &error) &&
                       read_knapsack_file(&file, request, &list, &error);
    require(sound ? list.count > 0 : error.message[0] != '\0');
    for (size_t i = 0; sound && i < list.count; i++) {
        require(has_even_columns(&list.instances[i]));
        bt_put(outcome, i > 0 ? " / " : "");
        put_instance(outcome, &list.instances[i]);
    }
    bt_buffer_printf(outcome, "%s", sound ? "" : error.message);
    instances_free(&list);
    text_free(&file);
    return sound;
}

void expect_reading(const char *text, const read_request *request, const char *expected) {
    bt_buffer outcome = {0};
    if (!describe(bt_string_bytes(text), request, &outcome) || strcmp(outcome.data, expected) != 0)
        fail_msg("%.500s\ngave: %s\nnot:  %s", text, outcome.data, expected);
    bt_buffer_free(&outcome);
}

void expect_refusal(const char *text, const read_request *request, const char *fragment) {
    bt_buffer outcome = {0};
    if (describe(bt_string_bytes(text), request, &outcome) || !strstr(outcome.data, fragment))
        fail_msg("%.500s\ngave: %s\nnot an error with: %s", text, outcome.data, fragment);
    bt_buffer_free(&outcome);
}

void read_any_bytes(bt_bytes bytes, const read_request *request) {
    bt_buffer outcome = {0};
    describe(bytes, request, &outcome);
    bt_buffer_free(&outcome);
}
