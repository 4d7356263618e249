/* A depth-first search learns that it took a cell which a later letter needs only when it gets
 * there, and then undoes all that lies between. Belief propagation weighs all letters at once.
 *
 * A sweep along the word adds up, for each candidate, the weight of the walks that reach it; with
 * the sweep from the other end, that gives its share of all walks. Each letter then bids for its
 * cells by those shares, and a cell that others bid for weighs less in the next sweep. Likely cells
 * are favoured more and more, until the heaviest walk uses no cell twice. Candidates that clash
 * lose favour, and if the clash lasts, the letters round it start afresh.
 *
 * A guess is checked cell by cell, so no answer rests on floating point. Only operations that IEEE
 * 754 rounds exactly are used, so every machine makes the same guesses. */
#include "wordpath/paths/guess.h"

#include "support/memory.h"
#include "support/random.h"

#include <math.h>

enum {
    ENOUGH_CANDIDATES = 1 << 20, /* beyond a few for each letter: more make a sweep too slow */
    CANDIDATES_A_LETTER = 4,
    GUESSES_A_ROUND = 64, /* by then `doubt` is a thousandth */
    SHORTEST_RESTART = 8, /* letters on either side of a clash */
    SWEEP_WORK = 2,       /* nodes' worth, for each candidate */
};

static const float COOLING = 0.9F;
static const float LEAST_DOUBT = 1e-5F;
static const float SETBACK = 0.7F; /* the most of its bias that a candidate loses in a clash */
static const float LEAST_BIAS = 1e-4F;
static const double TINY = 1e-12;      /* keeps every weight above 0 */
static const double CERTAINTY = 1.001; /* keeps odds finite */
static const double HIGHEST_BID = 1000;

typedef struct bt_belief {
    float walks[2]; /* that arrive from the word's start, and from its end */
    float bias;     /* random, so that each fresh start goes another way */
    float favour;
    float bid;
    float weight; /* of the walks through it, in the latest sweep */
} belief;

typedef struct bt_demand {
    double bids;
    float weight;    /* of the candidate here, if it is of the letter just swept; else 0 */
    uint32_t holder; /* the position, from 1, that has the cell in this guess */
} demand;

typedef struct bt_stance {
    float doubt; /* what every candidate's share is raised by, before it is favoured for it */
    uint32_t candidate; /* in the latest guess */
    bool clashed;
} stance;

static size_t fixed_memory(const bt_letter_grid *grid, uint32_t letter_count) {
    return grid->places * sizeof(demand) +
           letter_count * (sizeof(stance) + sizeof(bt_candidate_list));
}

enum { CANDIDATE_SIZE = sizeof(belief) + 2 * sizeof(uint32_t) }; /* the list grows by doubling */

size_t bt_most_candidates(const bt_letter_grid *grid, uint32_t letter_count, size_t memory) {
    const size_t fixed = fixed_memory(grid, letter_count);
    if (grid->run_count > 0 || grid->moves == BT_MOVES_LINE || fixed > memory)
        return 0;
    const size_t enough = ENOUGH_CANDIDATES + (size_t)CANDIDATES_A_LETTER * letter_count;
    const size_t useful = BT_MIN(enough, (size_t)letter_count * grid->places);
    return BT_MIN(useful, (memory - fixed) / CANDIDATE_SIZE);
}

size_t bt_guess_memory(const bt_letter_grid *grid, uint32_t letter_count) {
    return fixed_memory(grid, letter_count) +
           bt_most_candidates(grid, letter_count, SIZE_MAX) * CANDIDATE_SIZE;
}

static demand *demand_for(const bt_guesser *self, uint32_t candidate) {
    return &self->demands[self->table->places[candidate]];
}

static float weight_beside(const bt_guesser *self, uint32_t candidate) {
    const bt_letter_grid *grid = self->table->grid;
    const uint32_t place = self->table->places[candidate];
    float sum = 0;
    for (unsigned step = 0; step < grid->step_count; step++)
        sum += self->demands[place + grid->steps[step]].weight;
    return sum;
}

static void clear_weights(const bt_guesser *self, bt_candidate_list list) {
    for (uint32_t i = list.first; i < list.end; i++)
        demand_for(self, i)->weight = 0;
}

/* 1 for a cell that no other letter wants, and more for each bid. */
static double price(const bt_guesser *self, uint32_t candidate) {
    const double others = demand_for(self, candidate)->bids - self->beliefs[candidate].bid;
    return 1 + BT_MAX(others, 0);
}

/* Weighs one letter's candidates, after those of the letter `before` it in this sweep. */
static void weigh(const bt_guesser *self, uint32_t position, bt_candidate_list before, bool back) {
    const bt_candidate_list list = self->table->lists[position];
    if (list.end - list.first == 1) { /* it owns its cell, and all walks pass there */
        clear_weights(self, before);
        demand_for(self, list.first)->weight = self->beliefs[list.first].weight = 1;
        return;
    }
    double arriving = 0;
    double whole = 0;
    for (uint32_t i = list.first; i < list.end; i++) {
        belief *cell = &self->beliefs[i];
        cell->walks[back] = weight_beside(self, i) + (float)TINY;
        cell->weight = (float)(cell->walks[back] * cell->favour / price(self, i));
        arriving += cell->weight;
        whole += (double)cell->weight * cell->walks[!back];
    }
    clear_weights(self, before);
    for (uint32_t i = list.first; i < list.end; i++) {
        belief *cell = &self->beliefs[i];
        const double share = (double)cell->weight * cell->walks[!back] / whole + TINY;
        const double odds = share / (CERTAINTY - share) * price(self, i);
        const float bid = (float)((cell->bid + BT_MIN(odds, HIGHEST_BID)) / 2);
        demand_for(self, i)->bids += (double)bid - cell->bid;
        demand_for(self, i)->weight = cell->weight = (float)(cell->weight / arriving);
        cell->bid = bid;
        cell->favour = cell->bias * sqrtf((float)share + self->stances[position].doubt);
    }
}

static bool sweep(const bt_guesser *self, bool back) {
    const uint32_t count = self->table->letter_count;
    bt_candidate_list before = {0};
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t position = back ? count - 1 - i : i;
        weigh(self, position, before, back);
        before = self->table->lists[position];
        if (!bt_judge_charge(self->judge, SWEEP_WORK * (before.end - before.first)))
            return false;
    }
    clear_weights(self, before);
    return true;
}

/* The heaviest of a letter's cells that is next to `head`, where a used cell counts for little. */
static uint32_t likeliest(const bt_guesser *self, uint32_t position, uint32_t head) {
    const bt_candidate_list list = self->table->lists[position];
    uint32_t best = list.first;
    if (list.end - list.first == 1)
        return best;
    double heaviest = -1;
    self->demands[head].weight = 1;
    for (uint32_t i = list.first; i < list.end; i++) {
        const double weight =
            self->beliefs[i].weight / (demand_for(self, i)->holder ? HIGHEST_BID : 1);
        if (weight > heaviest && (position == 0 || weight_beside(self, i) > 0)) {
            best = i;
            heaviest = weight;
        }
    }
    self->demands[head].weight = 0;
    return best;
}

/* Walks the word, after a sweep back. Says whether no cell was used twice. */
static bool walk_likeliest(const bt_guesser *self, uint32_t *places) {
    const uint32_t count = self->table->letter_count;
    bool is_path = true;
    for (uint32_t position = 0, head = 0; position < count; position++) {
        self->stances[position].candidate = likeliest(self, position, head);
        places[position] = head = self->table->places[self->stances[position].candidate];
        uint32_t *holder = &self->demands[head].holder;
        self->stances[position].clashed = *holder != 0;
        if (*holder) {
            self->stances[*holder - 1].clashed = true;
            is_path = false;
        }
        *holder = position + 1;
    }
    for (uint32_t position = 0; position < count; position++)
        self->demands[places[position]].holder = 0;
    return is_path;
}

static float random_fraction(bt_guesser *self) {
    return (float)bt_random_below(&self->seed, 1024) / 1024;
}

static void start_afresh(bt_guesser *self, uint32_t position) {
    const bt_candidate_list list = self->table->lists[position];
    self->stances[position].doubt = 1;
    for (uint32_t i = list.first; i < list.end; i++) {
        belief *cell = &self->beliefs[i];
        cell->favour = cell->bias = 1 + random_fraction(self) / 2;
        cell->walks[0] = cell->walks[1] = 1;
    }
}

/* Each second round reaches twice as far from a clash, each fourth four times, and so on. */
static void cool(bt_guesser *self) {
    const uint32_t count = self->table->letter_count;
    for (stance *letter = self->stances; letter < self->stances + count; letter++) {
        letter->doubt = BT_MAX(letter->doubt * COOLING, LEAST_DOUBT);
        float *bias = &self->beliefs[letter->candidate].bias;
        if (letter->clashed && *bias > LEAST_BIAS)
            *bias *= 1 - SETBACK * random_fraction(self);
    }
    if (++self->guesses % GUESSES_A_ROUND != 0)
        return;
    const uint64_t round = self->guesses / GUESSES_A_ROUND;
    const uint64_t reach = SHORTEST_RESTART * (round & -round);
    for (uint32_t clash = 0, next = 0; clash < count; clash++)
        for (; self->stances[clash].clashed && next < count && next <= clash + reach; next++)
            if (next + reach >= clash)
                start_afresh(self, next);
}

static bool begin(bt_guesser *self) {
    const bt_candidates *table = self->table;
    self->beliefs = bt_allocate(table->size, sizeof *self->beliefs);
    self->demands = bt_allocate(table->grid->places, sizeof *self->demands);
    self->stances = bt_allocate(table->letter_count, sizeof *self->stances);
    if (!self->beliefs || !self->demands || !self->stances)
        return bt_judge_out_of_memory(self->judge);
    for (uint32_t position = 0; position < table->letter_count; position++)
        start_afresh(self, position);
    return true;
}

bool bt_guess(bt_guesser *guesser, uint64_t budget, uint32_t *places) {
    if (!guesser->table->lists || guesser->judge->stopped || (!guesser->beliefs && !begin(guesser)))
        return false;
    for (guesser->credit += (int64_t)budget; guesser->credit > 0; cool(guesser)) {
        const uint64_t work_before = guesser->judge->work;
        if (!sweep(guesser, false) || !sweep(guesser, true))
            return false;
        if (walk_likeliest(guesser, places))
            return true;
        guesser->credit -= (int64_t)(guesser->judge->work - work_before);
    }
    return false;
}

void bt_guesser_free(bt_guesser *guesser) {
    free(guesser->beliefs);
    free(guesser->demands);
    free(guesser->stances);
}
