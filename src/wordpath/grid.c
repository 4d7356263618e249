#include "wordpath/grid.h"

#include "support/error.h"
#include "support/integer.h"
#include "support/memory.h"

enum { CELLS_PER_CHARGE = 256 };

typedef struct coder {
    bt_coded_grid *coded;
    const bt_grid *text;
    bt_alphabet *alphabet;
    bool boggle;
    bt_error *error;
} coder;

static bool lay_out(bt_coded_grid *coded, const bt_grid *text, bt_moves moves, bt_error *error) {
    if (text->rows == 0 || text->columns == 0 || !text->text)
        return BT_ERROR(error, "the grid is empty");
    if (text->rows > BT_WORDPATH_MAX_CELLS / text->columns)
        return BT_ERROR(error, "the grid has more than %d cells", BT_WORDPATH_MAX_CELLS);

    bt_letter_grid *grid = &coded->grid;
    const uint32_t stride = (uint32_t)text->columns + 1;
    *grid = (bt_letter_grid){
        .cells = grid->cells,
        .runs = grid->runs,
        .places = ((uint32_t)text->rows + 2) * stride + 1,
        .rows = (uint32_t)text->rows,
        .columns = (uint32_t)text->columns,
        .stride = stride,
        .moves = moves,
    };
    for (int down = -1; down <= 1; down++)
        for (int right = -1; right <= 1; right++)
            if ((down || right) && (moves != BT_MOVES_4 || !down || !right))
                grid->steps[grid->step_count++] = (uint32_t)down * stride + (uint32_t)right;

    if (grid->places > coded->cell_capacity) {
        free(grid->cells);
        grid->cells = bt_allocate_table(grid->places, sizeof *grid->cells);
        coded->cell_capacity = grid->cells ? grid->places : 0;
    }
    bt_strings_free(&coded->runs);
    return grid->cells || BT_ERROR(error, BT_NO_MEMORY);
}

static bool code_letters(const coder *self, const bt_letter *letters, size_t count, bt_cell *cell) {
    const bt_letter qu[] = {letters[0], 'u'};
    const bt_letter capital_qu[] = {'Q', 'U'};
    if (self->boggle && count == 1 && (letters[0] == 'q' || letters[0] == 'Q'))
        return code_letters(self, letters[0] == 'q' ? qu : capital_qu, 2, cell);

    self->coded->grid.letter_total += count;
    if (count == 1) {
        *cell = letters[0];
        return true;
    }
    const uint32_t run = bt_strings_add(&self->coded->runs, letters, count * sizeof *letters);
    *cell = BT_CELL_RUN + run;
    return run != BT_NO_STRING || BT_ERROR(self->error, BT_NO_MEMORY);
}

static bool refuse_cell(const coder *self, size_t number, const char *fault) {
    return BT_ERROR(self->error, "the cell at row %zu, column %zu %s",
                    number / self->text->columns + 1, number % self->text->columns + 1, fault);
}

static bool code_cell(const coder *self, size_t number, bt_cell *cell) {
    const uint32_t *starts = self->text->starts;
    if (starts && starts[number + 1] <= starts[number])
        return refuse_cell(self, number, "is empty");
    const char *text = self->text->text + (starts ? starts[number] : number);
    const size_t size = starts ? starts[number + 1] - starts[number] : 1;

    if (size == 1 && (text[0] == '#' || text[0] == '.' || text[0] == '?')) {
        *cell = text[0] == '?' ? BT_CELL_ANY : BT_CELL_HOLE;
        self->coded->grid.wildcards += *cell == BT_CELL_ANY;
        self->coded->grid.letter_total += *cell == BT_CELL_ANY;
        return true;
    }
    const bt_spelling outcome = bt_spell(self->alphabet, text, size);
    if (outcome == BT_NOT_UTF8)
        return refuse_cell(self, number, "is not UTF-8");
    if (outcome == BT_SPELLING_FAILED)
        return BT_ERROR(self->error, BT_NO_MEMORY);
    return code_letters(self, self->alphabet->spelt, self->alphabet->length, cell);
}

/* Codes `count` cells of one row. Those of one plain byte, which most grids are made of, go by in a
 * loop that the compiler vectorises, and the others are put right afterwards. */
static bool code_cells(const coder *self, size_t first, size_t count, bt_cell *restrict cells) {
    size_t plain = 0;
    if (!self->text->starts) {
        const unsigned char *bytes = (const unsigned char *)self->text->text + first;
        for (size_t i = 0; i < count; i++) {
            const bool is_plain = bt_is_plain_cell(bytes[i], self->boggle);
            const bt_letter letter = bt_ascii_letter(self->alphabet, bytes[i]);
            cells[i] = is_plain ? letter : BT_CELL_HOLE;
            plain += is_plain;
        }
        self->coded->grid.letter_total += plain;
    }
    for (size_t i = 0; i < count && plain < count; i++)
        if ((plain == 0 || cells[i] == BT_CELL_HOLE) && !code_cell(self, first + i, &cells[i]))
            return false;
    return true;
}

static bool list_runs(bt_coded_grid *coded, bt_error *error) {
    bt_letter_grid *grid = &coded->grid;
    if (!BT_RESERVE(grid->runs, coded->run_capacity, coded->runs.count))
        return BT_ERROR(error, BT_NO_MEMORY);
    for (; grid->run_count < coded->runs.count; grid->run_count++) {
        const bt_bytes run = bt_strings_at(&coded->runs, grid->run_count);
        grid->runs[grid->run_count] = (bt_run_of_letters){
            .letters = run.data, .length = (uint32_t)(run.size / sizeof(bt_letter))};
    }
    return true;
}

bool bt_code_grid(bt_coded_grid *coded, const bt_grid *text, const bt_wordpath *puzzle,
                  bt_alphabet *alphabet, bt_worker *worker, bt_error *error) {
    error->message[0] = '\0';
    if (!lay_out(coded, text, puzzle->moves, error))
        return false;
    const coder self = {.coded = coded,
                        .text = text,
                        .alphabet = alphabet,
                        .boggle = puzzle->boggle,
                        .error = error};
    bt_letter_grid *grid = &coded->grid;
    uint32_t row = 0, column = 0;
    for (uint32_t place = 0, charged = 0, count = 0; place < grid->places; place += count) {
        const bool border = row == 0 || row > grid->rows || column == 0;
        count = column == 0 ? 1 : BT_MIN(grid->stride - column, CELLS_PER_CHARGE);
        for (uint32_t i = 0; border && i < count; i++)
            grid->cells[place + i] = BT_CELL_HOLE;
        if (!border && !code_cells(&self, bt_cell_number(grid, place), count, grid->cells + place))
            return false;
        column += count;
        row += column == grid->stride;
        column %= grid->stride;
        if (!bt_continue(worker, place / CELLS_PER_CHARGE - charged))
            return false;
        charged = place / CELLS_PER_CHARGE;
    }
    grid->alphabet = bt_alphabet_size(alphabet);
    return list_runs(coded, error);
}

void bt_coded_grid_free(bt_coded_grid *coded) {
    free(coded->grid.cells);
    free(coded->grid.runs);
    bt_strings_free(&coded->runs);
}
