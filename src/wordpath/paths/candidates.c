#include "wordpath/paths/candidates.h"

#include "support/memory.h"

enum { MOST_ROUNDS = 8 }; /* of settling owners: later ones seldom find more */

typedef struct sifter {
    bt_candidates *table;
    bt_judge *judge;
    uint32_t *marks; /* by place: a cell is marked if this is `stamp` */
    uint32_t stamp;
    size_t most, capacity;
} sifter;

/* False if there is no room. */
static bool offer(sifter *self, bt_letter letter, uint32_t place) {
    bt_candidates *table = self->table;
    const bt_cell cell = table->grid->cells[place];
    if ((cell != letter && cell != BT_CELL_ANY) || self->marks[place] == self->stamp)
        return true;
    if (table->size >= self->most)
        return false;
    if (!BT_RESERVE(table->places, self->capacity, (size_t)table->size + 1))
        return bt_judge_out_of_memory(self->judge);
    self->marks[place] = self->stamp;
    table->places[table->size++] = place;
    return true;
}

/* Lists the cells that some walk reaches at each letter. False if that was cut short. */
static bool walk_forwards(sifter *self, const bt_trail *trail) {
    bt_candidates *table = self->table;
    const bt_letter_grid *grid = table->grid;
    self->stamp++;
    for (uint32_t place = 0;
         (place = bt_set_next(trail->starts, place, grid->places)) != BT_NO_PLACE; place++)
        if (!offer(self, trail->letters[0], place))
            return false;
    table->lists[0].end = table->size;
    for (uint32_t position = 1; position < table->letter_count; position++) {
        const bt_candidate_list before = table->lists[position - 1];
        self->stamp++;
        for (uint32_t i = before.first; i < before.end; i++)
            for (unsigned step = 0; step < grid->step_count; step++)
                if (!offer(self, trail->letters[position], table->places[i] + grid->steps[step]))
                    return false;
        table->lists[position] = (bt_candidate_list){.first = before.end, .end = table->size};
        if (!bt_judge_charge(self->judge, 1 + before.end - before.first))
            return false;
    }
    return true;
}

/* Keeps the cells of a list that are marked, or those that are not. Says whether any was lost. */
static bool keep(sifter *self, bt_candidate_list *list, bool marked) {
    uint32_t *places = self->table->places;
    const uint32_t end = list->end;
    list->end = list->first;
    for (uint32_t i = list->first; i < end; i++)
        if ((self->marks[places[i]] == self->stamp) == marked)
            places[list->end++] = places[i];
    return list->end < end;
}

/* Narrows one letter's cells to those next to a cell of `other`. Says whether any is left. */
static bool narrow(sifter *self, bt_candidate_list *list, bt_candidate_list other) {
    const bt_letter_grid *grid = self->table->grid;
    self->stamp++;
    for (uint32_t i = other.first; i < other.end; i++)
        for (unsigned step = 0; step < grid->step_count; step++)
            self->marks[self->table->places[i] + grid->steps[step]] = self->stamp;
    keep(self, list, true);
    return list->first < list->end && bt_judge_charge(self->judge, other.end - other.first);
}

static bool narrow_all(sifter *self, bool forwards) {
    bt_candidate_list *lists = self->table->lists;
    const uint32_t count = self->table->letter_count;
    for (uint32_t i = 1; i < count; i++)
        if (!(forwards ? narrow(self, &lists[i], lists[i - 1])
                       : narrow(self, &lists[count - 1 - i], lists[count - i])))
            return false;
    return true;
}

/* A letter with one cell owns it, and the others lose it. Says whether any did. */
static bool settle_owners(sifter *self) {
    const bt_candidates *table = self->table;
    bt_candidate_list *const end = table->lists + table->letter_count;
    bool lost = false;
    self->stamp++;
    for (bt_candidate_list *list = table->lists; list < end; list++) {
        if (list->end - list->first == 1) {
            lost |= keep(self, list, false);
            self->marks[table->places[list->first]] = self->stamp;
        }
    }
    for (bt_candidate_list *list = table->lists; list < end; list++)
        if (list->end - list->first > 1)
            lost |= keep(self, list, false);
    return lost;
}

static bool sift(sifter *self) {
    if (self->table->size == 0 || !narrow_all(self, false))
        return false;
    for (int round = 0; round < MOST_ROUNDS && settle_owners(self); round++)
        if (!narrow_all(self, true) || !narrow_all(self, false))
            return false;
    return true;
}

bool bt_candidates_find(bt_candidates *table, const bt_trail *trail, size_t most, bt_judge *judge) {
    *table = (bt_candidates){.grid = trail->planes->grid, .letter_count = trail->letter_count};
    if (most == 0)
        return true;
    sifter self = {.table = table, .judge = judge, .most = most};
    self.marks = bt_allocate(table->grid->places, sizeof *self.marks);
    table->lists = bt_allocate(table->letter_count, sizeof *table->lists);
    if (!self.marks || !table->lists)
        bt_judge_out_of_memory(judge);
    const bool listed = self.marks && table->lists && walk_forwards(&self, trail);
    const bool possible = listed ? sift(&self) : !judge->stopped;
    free(self.marks);
    if (!listed)
        bt_candidates_free(table);
    return possible;
}

void bt_candidates_free(bt_candidates *table) {
    free(table->lists);
    free(table->places);
    *table = (bt_candidates){0};
}
