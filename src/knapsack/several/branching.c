/* Branch and bound, as the engine's callbacks.
 *
 * The root chooses a step. Below that, each node solves its linear relaxation from its parent's
 * tableau, proves a ceiling in integers, fixes what the budget cannot move, and splits a fractional
 * quantity in two: choices 0 and 1.
 *
 * `choose` only notes the choice, and a node is worked out when it is first asked about. A child
 * takes over its parent's tableau if it is the second, or if there is no memory for a copy. Should
 * the parent be needed again, it is worked out again from above, with the same result. */
#include "knapsack/several/methods.h"

#include "knapsack/several/split.h"
#include "support/memory.h"

/* Splitting at the level may shave one unit at a time off a huge stock. Deeper splits halve it. */
enum { DEEPEST_SHAVING = 96 };

typedef struct frame {
    bt_choice choice;
    int64_t bar;

    bool known; /* the next four are worked out */
    bt_proof proof;
    int64_t value; /* of the relaxation's solution, if that is whole and fits; or -1 */
    bt_split split;
    size_t moves_size;

    bool held; /* `node` is this frame's, and not just spare memory */
    bt_node node;
} frame;

typedef struct brancher {
    const bt_turn *turn;
    const bt_root *root;
    bt_simplex simplex;
    frame *frames; /* frames[0] is the step's */
    size_t depth, frame_count, frame_capacity;
    size_t bytes;    /* of all the frames' nodes */
    bt_buffer moves; /* of the goods that were fixed on the way down */
    bt_buffer picks;
} brancher;

/* ---- Working a node out ---- */

static size_t bytes_of(const bt_node *node) {
    return node->levels ? bt_node_bytes(node->model, node->column_capacity) : 0;
}

static bool open_step(brancher *search) {
    if (search->bytes > search->turn->memory_each) {
        for (size_t i = 0; i < search->frame_count; i++)
            bt_node_free(&search->frames[i].node);
        search->bytes = 0;
    }
    bt_node *node = &search->frames[0].node;
    search->moves.size = 0;
    search->bytes -= bytes_of(node);
    const bool opened =
        bt_split_step(node, search->turn->flips, search->frames[0].choice, &search->simplex);
    search->bytes += bytes_of(node);
    return opened;
}

static bool open_child(brancher *search, frame *parent, frame *child) {
    bt_node *node = &child->node;
    const size_t before = bytes_of(node);
    const size_t needed = bt_node_bytes(parent->node.model, parent->node.column_count);
    if (child->choice == 1 ||
        (needed > before && search->bytes - before + needed > search->turn->memory_each)) {
        BT_SWAP(*node, parent->node);
        parent->held = false;
    } else if (bt_node_copy(node, &parent->node)) {
        search->bytes += BT_MAX(needed, before) - before;
    } else {
        return false;
    }
    search->moves.size = parent->moves_size;
    bt_split_apply(node, search->root, parent->split, child->choice);
    return true;
}

static int64_t quantity_at(const bt_node *node, size_t place) {
    const bt_variable *variable = &node->variables[place];
    return place < node->model->row_count ? bt_variable_round(variable, node->levels[place])
                                          : bt_variable_rest(variable);
}

static int64_t rounded_value(brancher *search, const bt_node *node) {
    const bt_model *model = node->model;
    int64_t *room = search->simplex.room;
    for (size_t row = 0; row < model->row_count; row++)
        room[row] = node->room[row];
    for (size_t place = 1; place < bt_node_places(node); place++)
        if (node->variables[place].id < model->good_count)
            bt_model_take(model, node->variables[place].id, quantity_at(node, place), room);
    return bt_root_fits(search->root, room) ? bt_model_value(model, room) : -1;
}

static void judge(brancher *search, frame *here, size_t level) {
    bt_simplex *simplex = &search->simplex;
    bt_node *node = &here->node;
    here->proof = bt_proof_solve(simplex, node, here->bar);
    here->value = -1;
    here->split.place = 0;
    const bt_int128 budget = bt_proof_budget(&here->proof, node->model, here->bar);
    if (budget < 0 || simplex->stopped)
        return;
    bt_proof_narrow(simplex, node, budget, &search->moves);
    here->moves_size = search->moves.size;

    const size_t row =
        simplex->calls->branch_row(simplex, node, bt_simplex_cutoff(node, here->bar));
    if (row != BT_VALUE_ROW) {
        here->split =
            level < DEEPEST_SHAVING ? bt_split_at_level(node, row) : bt_split_in_half(node, row);
        return;
    }
    here->value = rounded_value(search, node);
    if (bt_proof_budget(&here->proof, node->model, here->value) >= 0)
        here->split = bt_split_anything(node);
}

/* Work done again does not count against a scout, so memory has no say in where it stops. */
static bool work_out(brancher *search) {
    bt_simplex *simplex = &search->simplex;
    size_t level = search->depth;
    while (level > 0 && !search->frames[level - 1].held)
        level--;
    for (; level < search->depth && !simplex->stopped; level++) {
        frame *here = &search->frames[level];
        simplex->work = 0;
        if (!(level == 0 ? open_step(search) : open_child(search, here - 1, here))) {
            simplex->stopped = true;
            return bt_out_of_memory(simplex->worker);
        }
        judge(search, here, level);
        bt_turn_spend(search->turn, here->known ? 0 : simplex->work);
        here->known = here->held = true;
    }
    if (search->moves.failed)
        simplex->stopped = !bt_out_of_memory(simplex->worker);
    if (simplex->stopped && search->turn->scouting)
        search->turn->scouting->dropped = true;
    return !simplex->stopped;
}

/* The node that the search stands on, or NULL at the root or once stopped. */
static const frame *current(brancher *search) {
    if (search->depth == 0 || search->simplex.stopped)
        return NULL;
    const frame *here = &search->frames[search->depth - 1];
    return here->known || work_out(search) ? here : NULL;
}

/* ---- The callbacks ---- */

static bt_choice choose(void *state, bt_choice first) {
    brancher *search = state;
    bt_worker *worker = search->simplex.worker;
    bt_choice choice = first;
    if (search->depth == 0)
        choice = bt_turn_step(search->turn, first, worker);
    else if (first > 1 || !current(search) || current(search)->split.place == 0)
        choice = BT_NO_CHOICE;
    if (choice == BT_NO_CHOICE)
        return choice;

    if (!BT_RESERVE(search->frames, search->frame_capacity, search->depth + 1)) {
        bt_out_of_memory(worker);
        return BT_NO_CHOICE;
    }
    frame *next = &search->frames[search->depth++];
    if (search->depth > search->frame_count)
        search->frames[search->frame_count++] = (frame){0};
    next->choice = choice;
    next->bar = bt_turn_bar(search->turn, worker);
    next->known = next->held = false;
    return choice;
}

static void undo(void *state, bt_choice choice) {
    (void)choice;
    ((brancher *)state)->depth--;
}

static bool prune(void *state, int64_t best) {
    brancher *search = state;
    if (search->depth == 0)
        return false;
    if (!bt_turn_spend(search->turn, 0) ||
        bt_turn_rules_out(search->turn, search->frames[0].choice, best))
        return true;
    const frame *here = current(search);
    return !here || bt_proof_budget(&here->proof, &search->root->model,
                                    bt_turn_best(search->turn, best)) < 0;
}

static bool is_solution(void *state) {
    const frame *here = current(state);
    return here && here->value > here->bar;
}

static int64_t value(void *state) {
    const brancher *search = state;
    return search->frames[search->depth - 1].value * search->root->model.value_divisor;
}

static bt_bytes describe(void *state) {
    brancher *search = state;
    const frame *here = &search->frames[search->depth - 1];
    const bt_node *node = &here->node;
    search->moves.size = here->moves_size;
    for (size_t place = 1; place < bt_node_places(node); place++)
        if (node->variables[place].id < node->model->good_count)
            bt_add_move(&search->moves, node->variables[place].id, quantity_at(node, place));
    return bt_turn_describe(search->turn, &search->moves, &search->picks, search->simplex.worker);
}

static void destroy(void *state) {
    brancher *search = state;
    for (size_t i = 0; i < search->frame_count; i++)
        bt_node_free(&search->frames[i].node);
    free(search->frames);
    bt_simplex_free(&search->simplex);
    bt_buffer_free(&search->moves);
    bt_buffer_free(&search->picks);
    free(search);
}

static void *create(const void *input, bt_worker *worker) {
    const bt_turn *turn = input;
    brancher *search = bt_turn_begin(turn, worker) ? bt_allocate(1, sizeof *search) : NULL;
    if (!search)
        return NULL;
    *search = (brancher){.turn = turn, .root = turn->flips->root};
    if (bt_simplex_init(&search->simplex, &search->root->model, search->root->isa, worker))
        return search;
    destroy(search);
    return NULL;
}

static void walk(bt_worker *worker) {
    bt_walk(&bt_branching, worker);
}

const bt_problem bt_branching = {
    .choose = choose,
    .prune = prune,
    .undo = undo,
    .is_solution = is_solution,
    .value = value,
    .describe = describe,
    .create = create,
    .destroy = destroy,
    .fingerprint = bt_turn_fingerprint,
    .tree_version = BT_TURN_TREE_VERSION,
    .walk = walk,
};
