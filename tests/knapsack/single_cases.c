#include "knapsack/single_cases.h"

#include "harness/test.h"
#include "support/memory.h"

typedef struct pair {
    int64_t value, weight;
} pair;

/* `basis` holds two small items, the same for a whole instance. */
static pair draw(single_family family, int64_t range, const pair basis[2], uint64_t *seed) {
    const int64_t weight = bt_random_between(seed, 1, range);
    const int64_t other = bt_random_between(seed, 1, range);
    const int64_t tenth = range / 10 + 1;
    const int64_t few = bt_random_between(seed, 1, 8);
    switch (family) {
    case WEAKLY_CORRELATED:
        return (pair){BT_MAX(1, weight + other / 5 - tenth), weight};
    case STRONGLY_CORRELATED:
        return (pair){weight + tenth, weight};
    case INVERSE_CORRELATED:
        return (pair){weight, weight + tenth};
    case ALMOST_CORRELATED:
        return (pair){weight + tenth + other / 250 + few % 2, weight};
    case SIMILAR_WEIGHTS:
        return (pair){other, range + weight / 10};
    case SUBSET_SUM:
        return (pair){weight, weight};
    case SPANNER:
        return (pair){few * basis[other % 2].value, few * basis[other % 2].weight};
    case MULTIPLE_CORRELATED:
        return (pair){weight + (weight % 6 == 0 ? 3 : 2) * tenth, weight};
    case PROFIT_CEILING:
        return (pair){(weight + 2) / 3 * 3, weight};
    case CIRCLE: /* a parabola is as concave */
        return (pair){3 * weight - (int64_t)((bt_int128)weight * weight / range), weight};
    case ON_A_LATTICE:
        return (pair){few * basis[0].value + other % 9 * basis[1].value,
                      few * basis[0].weight + other % 9 * basis[1].weight};
    case JOOKEN:
        if (few > 5)
            return (pair){1 + other % 20, 1 + weight % 20};
        return (pair){(range >> few) + range / 200 + 1 + other % 20,
                      (range >> few) + range / 200 + 1 + weight % 20};
    default:
        return (pair){other, weight};
    }
}

/* Leaves out the items that are too heavy for it. */
static void set_capacity(single_case *instance, int64_t capacity) {
    size_t kept = 0;
    for (size_t i = 0; i < instance->count; i++) {
        instance->values[kept] = instance->values[i];
        instance->weights[kept] = instance->weights[i];
        kept += instance->weights[i] <= capacity;
    }
    instance->count = kept;
    instance->capacity = capacity;
}

void single_generate(single_case *instance, single_family family, size_t count, int64_t range,
                     uint64_t *seed) {
    pair basis[2];
    for (size_t i = 0; i < 2; i++) {
        basis[i].value = bt_random_between(seed, 1, range / 4 + 1);
        basis[i].weight = bt_random_between(seed, 1, range / 4 + 1);
    }
    int64_t total = 0;
    for (size_t i = 0; i < count; i++) {
        const pair item = draw(family, range, basis, seed);
        instance->values[i] = item.value;
        instance->weights[i] = item.weight;
        total += item.weight;
    }
    instance->count = count;
    instance->banked = 0;
    set_capacity(instance, family == JOOKEN ? range : bt_random_between(seed, 0, total));
}

void single_stock(single_case *instance, int64_t most, uint64_t *seed) {
    const size_t count = instance->count;
    int64_t total = 0;
    for (size_t i = 0; i < count; i++) {
        const int64_t stock = bt_random_between(seed, 1, most);
        total += stock * instance->weights[i];
        for (int64_t bundled = 1; bundled < stock; bundled = 2 * bundled + 1) {
            const int64_t units = BT_MIN(bundled + 1, stock - bundled);
            instance->values[instance->count] = units * instance->values[i];
            instance->weights[instance->count++] = units * instance->weights[i];
        }
    }
    set_capacity(instance, bt_random_between(seed, 0, total));
}

/* In Gray code order, so that each selection differs from the last in one item. */
int64_t single_by_brute_force(const single_case *instance) {
    pair total = {0};
    int64_t best = 0;
    for (uint32_t i = 1; i < UINT32_C(1) << instance->count; i++) {
        const int item = __builtin_ctz(i);
        const int64_t sign = (i ^ i >> 1) >> item & 1 ? 1 : -1;
        total.value += sign * instance->values[item];
        total.weight += sign * instance->weights[item];
        if (total.weight <= instance->capacity)
            best = BT_MAX(best, total.value);
    }
    return best;
}

int64_t single_by_table(const single_case *instance) {
    int64_t *best = bt_allocate((size_t)instance->capacity + 1, sizeof *best);
    require(best);
    for (size_t i = 0; i < instance->count; i++) {
        const pair item = {instance->values[i], instance->weights[i]};
        for (int64_t room = instance->capacity; room >= item.weight; room--)
            best[room] = BT_MAX(best[room], best[room - item.weight] + item.value);
    }
    const int64_t optimum = best[instance->capacity];
    free(best);
    return optimum;
}

typedef struct trial {
    const single_case *instance;
    const bt_single_tuning *tuning;
    size_t memory_limit;
    bt_worker *worker;
} trial;

static void offer(void *context, const bool *taken) {
    const trial *run = context;
    pair total = {.value = run->instance->banked};
    for (size_t i = 0; i < run->instance->count; i++) {
        total.value += taken[i] ? run->instance->values[i] : 0;
        total.weight += taken[i] ? run->instance->weights[i] : 0;
    }
    assert_true(total.weight <= run->instance->capacity);
    bt_offer(run->worker, total.value, (bt_bytes){.data = taken, .size = run->instance->count});
}

static void kernel(void *state, bt_worker *worker) {
    trial *run = state;
    run->worker = worker;
    const bt_zero_one problem = {.count = run->instance->count,
                                 .values = run->instance->values,
                                 .weights = run->instance->weights,
                                 .capacity = run->instance->capacity,
                                 .memory_limit = run->memory_limit,
                                 .banked = run->instance->banked,
                                 .improve = offer,
                                 .context = run};
    if (run->tuning)
        bt_knapsack_single_tuned(&problem, worker, run->tuning);
    else
        bt_knapsack_single(&problem, worker);
}

bt_result single_solve(const single_case *instance, const bt_single_tuning *tuning,
                       bt_search search) {
    static const bt_problem problem = {.input_size = sizeof(trial), .kernel = kernel};
    const trial run = {
        .instance = instance, .tuning = tuning, .memory_limit = bt_memory_limit(&search)};
    search.goal = BT_BEST;
    search.threads = 1;
    bt_result result;
    assert_int_not_equal(bt_run(&problem, &run, &search, &result), BT_FAILED);
    return result;
}
