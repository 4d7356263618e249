#include "input/knapsack/instance.h"

#include "support/memory.h"
#include "support/text.h"

instance *instances_add(instance_list *list, size_t limit_count, const read_request *request,
                        bt_error *error) {
    weight_limit *limits = bt_allocate(limit_count, sizeof *limits);
    if (!limits || !BT_RESERVE(list->instances, list->capacity, list->count + 1)) {
        free(limits);
        bt_error_format(error, BT_NO_MEMORY);
        return NULL;
    }
    for (size_t i = 0; i < limit_count; i++)
        limits[i].weights = (number_column){
            .kind = request->has_target ? COLUMN_AMOUNT : COLUMN_WEIGHT, .source = NO_COLUMN};
    instance *added = &list->instances[list->count++];
    *added = (instance){.number = ++list->count_in_file,
                        .limits = limits,
                        .limit_count = limit_count,
                        .values = {.kind = COLUMN_VALUE, .source = NO_COLUMN},
                        .stocks = {.kind = COLUMN_QUANTITY, .source = NO_COLUMN},
                        .table = {.head.weights = NO_COLUMN, .name_column = NO_COLUMN}};
    return added;
}

static void drop_latest(instance_list *list) {
    instance *latest = &list->instances[--list->count];
    for (size_t i = 0; i < latest->limit_count; i++)
        free(latest->limits[i].weights.numbers);
    free(latest->limits);
    free(latest->values.numbers);
    free(latest->stocks.numbers);
    row_free(&latest->table.head.header);
    bt_buffer_free(&latest->table.names);
    free(latest->table.items);
}

void instances_sift(instance_list *list, const read_request *request) {
    if (request->instance && request->instance != list->count_in_file)
        drop_latest(list);
}

void instances_free(instance_list *list) {
    while (list->count > 0)
        drop_latest(list);
    free(list->instances);
    *list = (instance_list){0};
}

const number_column *instance_numbers_at(const instance *stated, size_t column) {
    for (size_t i = 0; i < stated->limit_count; i++)
        if (stated->limits[i].weights.source == column)
            return &stated->limits[i].weights;
    if (stated->values.source == column)
        return &stated->values;
    return stated->stocks.source == column ? &stated->stocks : NULL;
}

bt_bytes instance_name(const instance *stated, size_t item) {
    const table_text *table = &stated->table;
    if (table->names.size == 0)
        return (bt_bytes){.data = ""};
    const size_t start = item > 0 ? table->items[item - 1].name_end : 0;
    return slice(bt_buffer_bytes(&table->names), start, table->items[item].name_end);
}
