/* Keeping a node: its memory, its ranges, and the levels that follow from them. */
#include "knapsack/several/node.h"

#include "support/memory.h"

#include <math.h>
#include <string.h>

static size_t height_of(const bt_model *model) {
    return bt_round_up(model->row_count, BT_COLUMN_LANES);
}

size_t bt_node_bytes(const bt_model *model, size_t columns) {
    return (columns + 1) * height_of(model) * sizeof(double) + model->row_count * sizeof(int64_t) +
           (model->row_count + columns) * sizeof(bt_variable);
}

bool bt_node_reserve(bt_node *node, const bt_model *model, size_t columns) {
    node->column_count = 0;
    if (node->levels && columns <= node->column_capacity)
        return true;
    bt_node_free(node);
    double *block = bt_allocate_table(bt_node_bytes(model, columns), 1);
    if (!block)
        return false;
    *node = (bt_node){.model = model, .height = height_of(model), .column_capacity = columns};
    node->levels = block;
    node->tableau = block + node->height;
    node->room = (void *)(node->tableau + columns * node->height);
    node->variables = (void *)(node->room + model->row_count);
    return true;
}

void bt_node_free(bt_node *node) {
    free(node->levels);
    *node = (bt_node){0};
}

bool bt_node_copy(bt_node *node, const bt_node *from) {
    if (!bt_node_reserve(node, from->model, from->column_count))
        return false;
    node->column_count = from->column_count;
    node->base = from->base;
    memcpy(node->levels, from->levels, (from->column_count + 1) * from->height * sizeof(double));
    memcpy(node->room, from->room, from->model->row_count * sizeof *from->room);
    memcpy(node->variables, from->variables, bt_node_places(from) * sizeof *from->variables);
    return true;
}

bt_variable *bt_node_append(bt_node *node, const bt_node *from, size_t place) {
    const size_t last = bt_node_places(node);
    node->column_count++;
    memcpy(bt_node_column(node, last), bt_node_column(from, place), from->height * sizeof(double));
    node->variables[last] = from->variables[place];
    return &node->variables[last];
}

void bt_node_clear(bt_node *node) {
    const bt_model *model = node->model;
    node->column_count = 0;
    for (size_t row = 0; row < model->row_count; row++) {
        node->room[row] = model->rows[row].capacity;
        node->variables[row] = (bt_variable){
            .id = (uint32_t)(model->good_count + row - BT_COUNT_ROW),
            .high = row == BT_COUNT_ROW ? model->stocks[model->good_count] : INT64_MAX,
        };
    }
}

static void add_column(const bt_node *node, size_t place, double factor, double *restrict sum) {
    const double *column = bt_node_column(node, place);
    for (size_t row = 0; row < node->height; row++)
        sum[row] += factor * column[row];
}

/* Adds to `rises` what more room in a row does to each level: the same as lowering its slack. */
static void add_room(const bt_node *node, size_t slack_place, double room, double *rises) {
    if (slack_place < node->model->row_count)
        rises[slack_place] += room;
    else
        add_column(node, slack_place, room * node->variables[slack_place].direction, rises);
}

bt_variable *bt_node_add_good(bt_node *node, size_t good, const size_t *slack_places) {
    const bt_model *model = node->model;
    const int64_t *entries = bt_model_column(model, good);
    const size_t place = bt_node_places(node);
    double *column = memset(bt_node_column(node, place), 0, node->height * sizeof *column);
    for (size_t row = 0; row < model->row_count; row++)
        add_room(node, slack_places ? slack_places[row] : row,
                 (double)entries[row] * model->rows[row].scale, column);
    const int32_t direction = column[BT_VALUE_ROW] < 0 ? -1 : 1;
    for (size_t row = 0; row < model->row_count; row++)
        column[row] *= direction;
    node->column_count++;
    node->variables[place] =
        (bt_variable){.id = (uint32_t)good, .high = model->stocks[good], .direction = direction};
    return &node->variables[place];
}

void bt_node_refresh(bt_node *node, int64_t *scratch_room) {
    const bt_model *model = node->model;
    int64_t *room = memcpy(scratch_room, node->room, model->row_count * sizeof *room);
    for (size_t place = model->row_count; place < bt_node_places(node); place++) {
        const bt_variable *variable = &node->variables[place];
        if (bt_variable_is_whole(model, variable) && bt_variable_rest(variable) != 0)
            bt_model_take(model, variable->id, bt_variable_rest(variable), room);
    }
    node->base = room[BT_VALUE_ROW];
    memset(node->levels, 0, node->height * sizeof *node->levels);
    for (size_t place = 1; place < bt_node_places(node); place++) {
        const bt_variable *variable = &node->variables[place];
        const size_t row = bt_variable_row(model, variable);
        if (row != BT_VALUE_ROW)
            add_room(node, place, (double)room[row] * model->rows[row].scale, node->levels);
    }
}

void bt_node_narrow(bt_node *node, size_t place, int64_t low, int64_t high) {
    bt_variable *variable = &node->variables[place];
    const int64_t distance = variable->direction > 0 ? low - variable->low : variable->high - high;
    variable->low = low;
    variable->high = high;
    if (place >= node->model->row_count && distance != 0)
        add_column(node, place, -(double)distance, node->levels);
}

void bt_node_remove(bt_node *node, size_t place) {
    const bt_variable *variable = &node->variables[place];
    if (variable->low != 0)
        bt_model_take(node->model, variable->id, variable->low, node->room);
    const size_t last = bt_node_places(node) - 1;
    node->variables[place] = node->variables[last];
    memmove(bt_node_column(node, place), bt_node_column(node, last), node->height * sizeof(double));
    node->column_count--;
}

int64_t bt_variable_round(const bt_variable *variable, double level) {
    if (!(level > (double)variable->low))
        return variable->low;
    if (level >= (double)variable->high)
        return variable->high;
    const int64_t nearest = (int64_t)floor(level + 0.5);
    return BT_MIN(BT_MAX(nearest, variable->low), variable->high);
}
