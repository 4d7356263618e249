/* What the two methods share: the steps at the root, and handing selections to the engine. */
#include "knapsack/several/turn.h"

#include "support/memory.h"
#include "support/text.h"

void bt_apply_moves(const bt_root *root, bt_bytes moves, int64_t *quantities) {
    memcpy(quantities, root->home, root->model.good_count * sizeof *quantities);
    const bt_move *move = moves.data;
    for (size_t i = 0; i < moves.size / sizeof *move; i++)
        quantities[move[i].good] += move[i].amount;
}

/* Uses up and frees `quantities`, which is NULL if there was no memory for it. */
static bt_bytes list_picks(const bt_model *model, int64_t *quantities, bt_buffer *picks,
                           bt_worker *worker) {
    if (quantities)
        bt_model_picks(model, quantities, picks);
    if (!quantities || picks->failed)
        bt_out_of_memory(worker);
    free(quantities);
    return bt_buffer_bytes(picks);
}

bt_bytes bt_turn_describe(const bt_turn *turn, const bt_buffer *moves, bt_buffer *picks,
                          bt_worker *worker) {
    const bt_root *root = turn->flips->root;
    if (moves->failed)
        bt_out_of_memory(worker);
    if (turn->scouting)
        return bt_buffer_bytes(moves);
    int64_t *quantities = bt_allocate_table(root->model.good_count, sizeof *quantities);
    if (quantities)
        bt_apply_moves(root, bt_buffer_bytes(moves), quantities);
    return list_picks(&root->model, quantities, picks, worker);
}

bool bt_turn_begin(const bt_turn *turn, bt_worker *worker) {
    const bt_standing *standing = turn->standing;
    const bt_model *model = &turn->flips->root->model;
    if (turn->scouting)
        return true;
    bt_buffer picks = {0};
    if (standing->quantities)
        list_picks(model, bt_duplicate(standing->quantities, model->good_count, sizeof(int64_t)),
                   &picks, worker);
    bt_offer(worker, standing->best * model->value_divisor, bt_buffer_bytes(&picks));
    bt_buffer_free(&picks);
    int64_t bound = 0;
    if (standing->bound < INT64_MAX &&
        !__builtin_mul_overflow(standing->bound, model->value_divisor, &bound))
        bt_report_bound(worker, bound);
    return bt_continue(worker, 1);
}

uint64_t bt_turn_fingerprint(const void *turn) {
    return bt_model_fingerprint(((const bt_turn *)turn)->knapsack);
}

bool bt_turn_rules_out(const bt_turn *turn, size_t step, int64_t best) {
    best = bt_turn_best(turn, best);
    return best >= turn->standing->bound ||
           turn->flips->list[step].cost > bt_flips_budget(turn->flips, best);
}

bt_choice bt_turn_step(const bt_turn *turn, bt_choice first, const bt_worker *worker) {
    const size_t step = BT_MAX(first, turn->standing->step);
    bt_scouting *scouting = turn->scouting;
    if (scouting && !scouting->dropped)
        scouting->step = step;
    if (scouting && (scouting->dropped || scouting->work > scouting->allowance))
        return BT_NO_CHOICE;
    if (step >= turn->flips->count ||
        bt_turn_rules_out(turn, step, scouting ? worker->best : INT64_MIN))
        return BT_NO_CHOICE;
    return step;
}
