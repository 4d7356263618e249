/* Pricing the flips, and putting them in order. */
#include "knapsack/several/flips.h"

#include "support/memory.h"
#include "support/random.h"

enum {
    COST_BITS = 62,
    NOISE_BITS = 40, /* a cost this far below the good's own value is rounding, and counts as 0 */
};

static int64_t price(const bt_flips *flips, size_t place, int64_t amount) {
    const bt_root *root = flips->root;
    const bt_int128 gain = root->simplex.gains[place];
    const bt_int128 unit_cost = amount > 0 ? -gain : gain;
    const int64_t value = bt_model_column(&root->model, root->node.variables[place].id)[0];
    if (unit_cost <= (bt_int128)root->proof.value_multiplier * llabs(value) >> NOISE_BITS)
        return 0;
    const bt_int128 cost = unit_cost * llabs(amount) >> flips->cost_shift;
    return (int64_t)BT_MIN(cost, INT64_C(1) << COST_BITS);
}

static bool comes_before(const bt_flip *a, const bt_flip *b) {
    if (a->cost != b->cost)
        return a->cost < b->cost;
    return llabs(a->amount) != llabs(b->amount) ? llabs(a->amount) < llabs(b->amount)
                                                : a->lot < b->lot;
}

static void sift_down(bt_flips *flips, size_t hole) {
    bt_flip *heap = flips->waiting;
    const bt_flip sinking = heap[hole];
    for (size_t child; (child = 2 * hole + 1) < flips->waiting_count; hole = child) {
        child += child + 1 < flips->waiting_count && comes_before(&heap[child + 1], &heap[child]);
        if (!comes_before(&heap[child], &sinking))
            break;
        heap[hole] = heap[child];
    }
    heap[hole] = sinking;
}

static void add_first_flip(bt_flips *flips, size_t place, int64_t amount, size_t free_flips[2]) {
    const int64_t cost = price(flips, place, amount);
    flips->waiting[flips->waiting_count++] =
        (bt_flip){.cost = cost, .amount = amount, .place = (uint32_t)place};
    free_flips[amount > 0] += cost == 0;
}

/* Where many flips cost nothing, a good selection needs some of each direction and of mixed sizes.
 * So each draws a lot below the number of its direction, and the two directions take turns. */
static bool build_heap(bt_flips *flips, const size_t free_flips[2], bt_worker *worker) {
    for (size_t i = flips->waiting_count; i-- > 0;) {
        bt_flip *flip = &flips->waiting[i];
        uint64_t seed = i;
        flip->lot = (uint32_t)bt_random_below(&seed, 16 * free_flips[flip->amount > 0]);
        sift_down(flips, i);
        if (!bt_continue(worker, 1))
            return false;
    }
    return true;
}

bool bt_flips_start(bt_flips *flips, const bt_root *root, bt_worker *worker) {
    const size_t places = bt_node_places(&root->node);
    bt_flips_free(flips);
    *flips = (bt_flips){.root = root, .slot_count = root->model.row_count + root->price_count};
    flips->waiting = bt_allocate_table(places + root->model.row_count, sizeof *flips->waiting);
    flips->slots = bt_allocate(places, sizeof *flips->slots);
    if (!flips->waiting || !flips->slots)
        return bt_out_of_memory(worker);
    while (root->proof.ceiling >> flips->cost_shift >= INT64_C(1) << COST_BITS)
        flips->cost_shift++;

    size_t free_flips[2] = {0};
    for (size_t place = 1; place < places; place++) {
        const bt_variable *variable = &root->node.variables[place];
        if (variable->id < root->model.good_count && variable->low < 0)
            add_first_flip(flips, place, -1, free_flips);
        if (variable->id < root->model.good_count && variable->high > 0)
            add_first_flip(flips, place, 1, free_flips);
        if (!bt_continue(worker, 1))
            return false;
    }
    return build_heap(flips, free_flips, worker);
}

void bt_flips_free(bt_flips *flips) {
    free(flips->list);
    free(flips->waiting);
    free(flips->slots);
}

/* A flip that leaves the heap is followed by one twice as long, while the range lasts. */
static bt_flip take_cheapest(bt_flips *flips) {
    bt_flip *top = flips->waiting;
    const bt_flip cheapest = *top;
    const bt_variable *variable = bt_flip_variable(flips, top);
    if (top->amount > 0 ? top->amount <= variable->high / 2 : top->amount >= variable->low / 2) {
        top->amount *= 2;
        top->cost = price(flips, top->place, top->amount);
    } else {
        *top = flips->waiting[--flips->waiting_count];
    }
    sift_down(flips, 0);
    return cheapest;
}

bool bt_flips_extend(bt_flips *flips, size_t count, int64_t budget, bt_worker *worker) {
    while (flips->count < count && flips->waiting_count > 0 && flips->waiting->cost <= budget) {
        if (!BT_RESERVE(flips->list, flips->capacity, flips->count + 1))
            return bt_out_of_memory(worker);
        bt_flip flip = take_cheapest(flips);
        uint32_t *slot = &flips->slots[flip.place];
        if (*slot == 0)
            *slot = flip.place < flips->root->model.row_count ? flip.place
                                                              : (uint32_t)flips->slot_count++;
        flip.slot = *slot;
        flips->list[flips->count++] = flip;
        if (!bt_continue(worker, 8))
            return false;
    }
    return true;
}

int64_t bt_flips_budget(const bt_flips *flips, int64_t best) {
    const bt_int128 budget = bt_proof_budget(&flips->root->proof, &flips->root->model, best);
    return budget < 0 ? -1 : (int64_t)(budget >> flips->cost_shift);
}

int64_t bt_flips_bound(const bt_flips *flips, size_t step) {
    if (step >= flips->count && flips->waiting_count == 0)
        return -1;
    const bt_flip *next = step < flips->count ? &flips->list[step] : flips->waiting;
    return bt_proof_bound(&flips->root->proof, &flips->root->model,
                          (bt_int128)next->cost << flips->cost_shift);
}
