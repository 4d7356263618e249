#include "cli/tracing.h"

#include "cli/escape.h"
#include "cli/svg.h"
#include "support/integer.h"
#include "support/text.h"

enum { DEEPEST_INDENT = 40 };

static bt_bytes label_of(const view *looks, bt_buffer *label, const bt_choice *path, size_t depth) {
    label->size = 0;
    if (depth > 0)
        looks->label(looks->context, path, depth, label);
    else
        bt_put(label, "start");
    return bt_buffer_bytes(label);
}

void put_step(bt_buffer *out, const view *looks, bt_buffer *label, bt_step step,
              const bt_choice *path, size_t depth) {
    static const char *const verbs[] = {[BT_STEP_CHOOSE] = "choose ",
                                        [BT_STEP_PRUNE] = "prune ",
                                        [BT_STEP_UNDO] = "undo ",
                                        [BT_STEP_SOLUTION] = "solution "};
    bt_put(out, verbs[step]);
    put_terminal_text(out, label_of(looks, label, path, depth));
    out->failed |= label->failed;
}

static void open_tree(tracing *trace, bt_buffer *out) {
    if (trace->node_count > 0)
        return;
    bt_put(out, "digraph search {\n"
                "  ordering=out\n"
                "  node [shape=box, style=\"rounded,filled\", fillcolor=\"" SVG_LIGHT
                "\", fontname=\"sans-serif\"]\n"
                "  n0 [label=\"start\"]\n");
    trace->node_count = 1;
}

static bool grow_tree(tracing *trace, bt_step step, const bt_choice *path, size_t depth,
                      bt_buffer *out) {
    open_tree(trace, out);
    size_t *nodes = trace->line_of_descent;
    if (step == BT_STEP_CHOOSE) {
        if (trace->node_count > MOST_TREE_NODES)
            return false;
        nodes[depth] = trace->node_count++;
        bt_buffer_printf(out, "  n%zu [label=", nodes[depth]);
        put_dot_string(out, label_of(trace->view, &trace->label, path, depth));
        bt_buffer_printf(out, "]\n  n%zu -> n%zu\n", nodes[depth - 1], nodes[depth]);
        out->failed |= trace->label.failed;
    } else if (step == BT_STEP_PRUNE) {
        bt_buffer_printf(out, "  n%zu [style=\"rounded,dashed\", color=\"%s\"]\n", nodes[depth],
                         svg_color(1));
    } else if (step == BT_STEP_SOLUTION) {
        bt_buffer_printf(out, "  n%zu [fillcolor=\"%s\", fontcolor=white, peripheries=2]\n",
                         nodes[depth], svg_color(2));
    }
    return true;
}

bool tracing_step(tracing *trace, bt_step step, const bt_choice *path, size_t depth,
                  bt_buffer *out) {
    if (trace->as_tree)
        return grow_tree(trace, step, path, depth, out);
    bt_put_repeated(out, "  ", depth > 0 ? BT_MIN(depth - 1, DEEPEST_INDENT) : 0);
    put_step(out, trace->view, &trace->label, step, path, depth);
    bt_put_char(out, '\n');
    return true;
}

void tracing_end(tracing *trace, bt_buffer *out) {
    if (trace->as_tree) {
        open_tree(trace, out);
        bt_put(out, "}\n");
    }
    bt_buffer_free(&trace->label);
}
