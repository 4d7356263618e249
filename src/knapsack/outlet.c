#include "knapsack/outlet.h"

#include "search/phase.h"

static bool passes(bt_outlet *outlet, bt_bytes *picks) {
    int64_t value = 0;
    if (!bt_question_admits(outlet->question, *picks, &value) || value < outlet->least)
        outlet->found_fault = true;
    const bt_reserve *reserve = outlet->reserve;
    if (reserve && reserve->count > 0 && value < reserve->value) {
        *picks = (bt_bytes){.data = reserve->picks, .size = reserve->count * sizeof(bt_pick)};
        if (!bt_question_admits(outlet->question, *picks, &value))
            outlet->found_fault = true;
    }
    return !outlet->found_fault;
}

static void inspect_and_format(void *context, bt_bytes picks, bt_buffer *text) {
    bt_outlet *outlet = context;
    if (passes(outlet, &picks))
        outlet->output.format(outlet->output.context, picks, text);
}

static bool inspect_and_receive(void *context, bt_bytes solution) {
    bt_outlet *outlet = context;
    const bt_output *output = &outlet->output;
    outlet->count++;
    outlet->closed |= output->format ? outlet->found_fault : !passes(outlet, &solution);
    if (!outlet->closed && output->receive)
        outlet->closed = !output->receive(output->context, solution);
    return !outlet->closed;
}

static bool flush(void *context) {
    bt_outlet *outlet = context;
    outlet->closed |= !outlet->output.flush(outlet->output.context);
    return !outlet->closed;
}

bt_output bt_outlet_output(bt_outlet *outlet) {
    return (bt_output){
        .receive = inspect_and_receive,
        .format = outlet->output.format ? inspect_and_format : NULL,
        .flush = outlet->output.flush ? flush : NULL,
        .context = outlet,
    };
}

void bt_outlet_hand_over(bt_outlet *outlet, bt_bytes picks, bt_result *result) {
    static const bt_pick none;
    bt_bytes solution = picks.size > 0 ? picks : (bt_bytes){.data = &none};
    bt_buffer text = {0};
    if (outlet->output.format) {
        inspect_and_format(outlet, solution, &text);
        solution = (bt_bytes){.data = text.data, .size = text.size};
    }
    if (text.failed)
        BT_REFUSE(result, BT_NO_MEMORY);
    else
        inspect_and_receive(outlet, solution);
    bt_buffer_free(&text);
}

bt_search bt_outlet_phase(bt_outlet *outlet, const bt_search *whole, bt_goal goal) {
    bt_search phase = bt_phase(whole, goal);
    phase.limit = whole->limit ? whole->limit - outlet->count : 0;
    phase.output = bt_outlet_output(outlet);
    phase.observer = whole->observer;
    return phase;
}
