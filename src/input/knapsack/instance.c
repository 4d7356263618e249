#include "input/knapsack/instance.h"

#include "support/memory.h"

instance *instances_add(instance_list *list, size_t limit_count, const read_request *request,
                        bt_error *error) {
    weight_limit *limits = bt_allocate(limit_count, sizeof *limits);
    if (!limits || !BT_RESERVE(list->instances, list->capacity, list->count + 1)) {
        free(limits);
        bt_error_format(error, BT_NO_MEMORY);
        return NULL;
    }
    for (size_t i = 0; i < limit_count; i++)
        limits[i].weights.kind = request->has_target ? COLUMN_AMOUNT : COLUMN_WEIGHT;
    instance *added = &list->instances[list->count++];
    *added = (instance){.number = ++list->count_in_file,
                        .limits = limits,
                        .limit_count = limit_count,
                        .values.kind = COLUMN_VALUE,
                        .stocks.kind = COLUMN_QUANTITY};
    return added;
}

static void drop_latest(instance_list *list) {
    instance *latest = &list->instances[--list->count];
    for (size_t i = 0; i < latest->limit_count; i++)
        free(latest->limits[i].weights.numbers);
    free(latest->limits);
    free(latest->values.numbers);
    free(latest->stocks.numbers);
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
