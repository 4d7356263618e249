#include "search/tree.h"

#include "support/random.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { GAP = 3, VALUES = 40, MOST_PADDING = 4096, ONE_PRUNED_IN = 11 };

typedef struct node {
    uint64_t name, depth;
    bt_choice choice;
    int64_t ceiling; /* no value at or below it is greater */
} node;

static node root_of(const tree *shape) {
    return (node){
        .name = bt_mix(shape->seed), .choice = GAP * (shape->spine - 1), .ceiling = VALUES / 2};
}

static uint64_t child_count(const tree *shape, node at) {
    if (at.depth >= shape->height)
        return 0;
    if (shape->spine)
        return at.choice == GAP * (shape->spine - 1) ? shape->width : 0;
    return at.depth == 0 ? shape->width : at.name % (shape->width + 1);
}

static node child_of(node at, uint64_t index) {
    const uint64_t name = bt_mix(at.name + index + 1);
    return (node){.name = name,
                  .depth = at.depth + 1,
                  .choice = GAP * index,
                  .ceiling = at.ceiling - (int64_t)(name >> 63)};
}

static bool is_dead(const tree *shape, node at) {
    return !shape->spine && (at.name >> 8) % ONE_PRUNED_IN == 0;
}

static bool is_answer(const tree *shape, node at) {
    return shape->rarity && (at.name >> 20) % shape->rarity == 0;
}

static int64_t value_of(node at) {
    return at.ceiling - (int64_t)((at.name >> 40) % VALUES);
}

typedef struct record {
    tree_solution solution;
    char padding[MOST_PADDING];
} record;

static bt_bytes fill_record(const tree *shape, node at, record *to) {
    to->solution = (tree_solution){.node = at.name, .value = value_of(at)};
    memset(to->padding, (int)(at.name & 0x7f), shape->padding);
    return (bt_bytes){.data = to, .size = sizeof to->solution + shape->padding};
}

/* ---- The model ---- */

typedef struct visitor {
    bool (*visit)(void *context, bt_bytes solution);
    void *context;
    record scratch;
} visitor;

static bool recurse(const tree *shape, node at, visitor *guest) {
    if (is_dead(shape, at))
        return true;
    if (is_answer(shape, at) &&
        !guest->visit(guest->context, fill_record(shape, at, &guest->scratch)))
        return false;
    for (uint64_t i = 0; i < child_count(shape, at); i++)
        if (!recurse(shape, child_of(at, i), guest))
            return false;
    return true;
}

collection tree_solutions(const tree *shape) {
    collection solutions = {0};
    visitor guest = {.visit = collect_into(&solutions).receive, .context = &solutions};
    recurse(shape, root_of(shape), &guest);
    return solutions;
}

static int64_t value_in(bt_bytes bytes) {
    tree_solution solution;
    memcpy(&solution, bytes.data, sizeof solution);
    return solution.value;
}

collection tree_best(const collection *solutions, size_t count) {
    collection best = {0};
    for (int64_t below = INT64_MAX; best.count < BT_MIN(count, solutions->count);) {
        int64_t next = INT64_MIN;
        for (size_t i = 0; i < solutions->count; i++) {
            const int64_t value = value_in(collected(solutions, i));
            next = value < below && value > next ? value : next;
        }
        for (size_t i = 0; i < solutions->count && best.count < count; i++)
            if (value_in(collected(solutions, i)) == next)
                collection_add(&best, collected(solutions, i));
        below = next;
    }
    return best;
}

tree tree_sample(uint64_t index) {
    static const tree shapes[] = {
        {.height = 9, .width = 5, .rarity = 7},
        {.height = 3000, .width = 3, .spine = 1, .rarity = 9},
        {.height = 1, .width = 9000, .rarity = 3},
        {.height = 200, .width = 40, .spine = 40, .rarity = 5},
        {.height = 7, .width = 6},
        {.height = 0, .rarity = 1},
        {.height = 7, .width = 7, .rarity = 5, .kernel_depth = 3},
        {.height = 18, .width = 3, .rarity = 2000},
    };
    tree shape = shapes[index % BT_LENGTH(shapes)];
    shape.seed = index;
    return shape;
}

/* ---- The problem ---- */

typedef struct walker {
    const tree *shape;
    bt_worker *worker;
    record scratch;
    node *top;
    node stack[];
} walker;

static void *create(const void *input, bt_worker *worker) {
    const tree *shape = input;
    walker *state = calloc(1, sizeof *state + (shape->height + 1) * sizeof(node));
    if (!state)
        return NULL;
    state->shape = shape;
    state->worker = worker;
    state->top = state->stack;
    *state->top = root_of(shape);
    usleep(1000);
    return state;
}

static void destroy(void *state) {
    walker *at = state;
    if (at->top != at->stack)
        abort();
    free(at);
}

/* A kernel's node must be no solution, or the engine would not call the kernel there. */
static bool is_for_kernel(const walker *at) {
    return at->shape->kernel_depth && at->top->depth == at->shape->kernel_depth;
}

static bt_choice choose(void *state, bt_choice first) {
    walker *at = state;
    const uint64_t index = first / GAP + (first % GAP != 0);
    if (is_for_kernel(at) || index >= child_count(at->shape, *at->top))
        return BT_NO_CHOICE;
    if (index % 64 == 1 && at->top->depth % 64 < 2)
        usleep(1); /* lets the other threads in, even on one CPU */
    at->top[1] = child_of(*at->top, index);
    return (++at->top)->choice;
}

static bool prune(void *state, int64_t best) {
    const walker *at = state;
    if ((at->shape->toll || at->top->name % 97 == 0) &&
        !bt_continue(at->worker, BT_MAX(at->shape->toll, 5)))
        return at->top->name % 2; /* a callback that was stopped may say anything */
    return is_dead(at->shape, *at->top) || at->top->ceiling <= best;
}

static void undo(void *state, bt_choice choice) {
    walker *at = state;
    if (at->top == at->stack || at->top->choice != choice)
        abort();
    at->top--;
}

static bool is_solution(void *state) {
    const walker *at = state;
    return !is_for_kernel(at) && is_answer(at->shape, *at->top);
}

static int64_t value(void *state) {
    return value_of(*((walker *)state)->top);
}

static bt_bytes describe(void *state) {
    walker *at = state;
    return fill_record(at->shape, *at->top, &at->scratch);
}

static bool report(void *worker, bt_bytes solution) {
    return bt_emit(worker, solution) && bt_continue(worker, 1);
}

static void kernel(void *state, bt_worker *worker) {
    const walker *at = state;
    visitor guest = {.visit = report, .context = worker};
    if (is_for_kernel(at))
        recurse(at->shape, *at->top, &guest);
}

static uint64_t fingerprint(const void *input) {
    return bt_hash(BT_HASH_START, input, sizeof(tree));
}

const bt_problem tree_problem = {
    .choose = choose,
    .prune = prune,
    .undo = undo,
    .is_solution = is_solution,
    .value = value,
    .describe = describe,
    .create = create,
    .destroy = destroy,
    .fingerprint = fingerprint,
    .kernel = kernel,
};
