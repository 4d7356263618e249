#include "wordpath/puzzles.h"

#include "harness/test.h"
#include "support/memory.h"
#include "support/text.h"

/* A key is 4 times a base, plus these. */
enum { CAPITAL = 1, ACCENT = 2 };
enum { Q = 2, U = 3, S = 4, NAMED_BASES = 7, LONGEST_WALK = 7 };

/* By base and the two flags: two ways to write it. Later bases are Chinese, or ASCII. */
static const char *const spellings[NAMED_BASES][4][2] = {
    {{"a", "a"}, {"A", "A"}, {"å", "a\u030a"}, {"\u212b", "A\u030a"}},
    {{"e", "e"}, {"E", "E"}, {"é", "e\u0301"}, {"É", "E\u0301"}},
    {{"q", "q"},
     {"Q", "Q"},
     {"q\u0323\u0307", "q\u0307\u0323"},
     {"Q\u0323\u0307", "Q\u0307\u0323"}},
    {{"u", "u"}, {"U", "U"}, {"ü", "u\u0308"}, {"Ü", "U\u0308"}},
    {{"s", "s"}, {"S", "S"}, {"š", "s\u030c"}, {"Š", "S\u030c"}},
    {{"и", "и"}, {"И", "И"}, {"й", "и\u0306"}, {"Й", "И\u0306"}},
    {{"ω", "ω"}, {"Ω", "\u2126"}, {"ώ", "ω\u0301"}, {"Ώ", "Ω\u0301"}},
};
static const char ascii_bases[] = "aequsbcdfghijklmnoprtvwxyz0123456789-'";

static unsigned draw(model_puzzle *model, size_t bound) {
    return (unsigned)bt_random_below(&model->seed, bound);
}

/* The flags that the rules pay no heed to. */
static unsigned ignored(const model_puzzle *model) {
    return (model->puzzle.case_sensitive ? 0 : CAPITAL) |
           (model->puzzle.ignore_accents ? ACCENT : 0);
}

static unsigned possible_flags(const model_puzzle *model, unsigned base) {
    if (model->ascii)
        return base < 26 ? CAPITAL : 0;
    return base < NAMED_BASES ? CAPITAL | ACCENT : 0;
}

static uint16_t draw_key(model_puzzle *model) {
    const unsigned base = draw(model, model->bases);
    const unsigned flags = draw(model, 4) ? 0 : draw(model, 4);
    return (uint16_t)(4 * base + (flags & possible_flags(model, base) & ~ignored(model)));
}

/* Writes the letters in any of the ways that match them. */
static void write_phrase(model_puzzle *model, const phrase *letters, bt_buffer *text) {
    for (uint32_t i = 0; i < letters->length; i++) {
        const unsigned key = letters->keys[i], base = key / 4;
        const unsigned flags =
            key % 4 | (draw(model, 4) & possible_flags(model, base) & ignored(model));
        if (model->ascii) {
            bt_put_char(text, (char)(ascii_bases[base] - (flags ? 'a' - 'A' : 0)));
        } else if (!model->puzzle.case_sensitive && key == 4 * S && i + 1 < letters->length &&
                   letters->keys[i + 1] == key && draw(model, 2)) {
            bt_put(text, "ß");
            i++;
        } else if (base < NAMED_BASES) {
            bt_put(text, spellings[base][flags][draw(model, 2)]);
        } else {
            const char chinese[] = {'\xe5', (char)(0x80 + base / 64), (char)(0x80 + base % 64), 0};
            bt_put(text, chinese);
        }
    }
}

void model_open(model_puzzle *model, uint64_t seed) {
    static const unsigned bases[] = {2, 4, 5, 7, 26, 38, 60, 3000};
    *model = (model_puzzle){.seed = seed};
    bt_wordpath *puzzle = &model->puzzle;
    puzzle->moves = (bt_moves)draw(model, 3);
    puzzle->min_length = draw(model, 2) ? 0 : draw(model, 5);
    puzzle->boggle = draw(model, 2);
    puzzle->case_sensitive = draw(model, 3) == 0;
    puzzle->ignore_accents = draw(model, 3) == 0;
    model->ascii = draw(model, 2);
    model->bases = bases[draw(model, model->ascii ? 6 : 8)];
    model->oddity = draw(model, 2) ? 0 : 3 + draw(model, 20);
}

void model_draw_grid(model_puzzle *model, size_t rows, size_t columns, model_grid *grid) {
    *grid = (model_grid){0};
    for (size_t i = 0; i < rows * columns; i++) {
        phrase *cell = &grid->cells[i];
        const unsigned kind = draw(model, 100) < model->oddity ? draw(model, 4) : 4;
        grid->wild[i] = kind == 0;
        if (kind < 2)
            bt_put_char(&grid->text, "?#?."[kind + 2 * draw(model, 2)]);
        else
            for (unsigned left = kind == 4 ? 1 : kind; left > 0; left--)
                cell->keys[cell->length++] = draw_key(model);
        write_phrase(model, cell, &grid->text);
        if (model->puzzle.boggle && cell->length == 1 && (cell->keys[0] & ~CAPITAL) == 4 * Q)
            cell->keys[cell->length++] = (uint16_t)(4 * U + cell->keys[0] % 4);
        grid->starts[i + 1] = (uint32_t)grid->text.size;
    }
    grid->grid = (bt_grid){.rows = rows,
                           .columns = columns,
                           .text = grid->text.data,
                           .starts = grid->text.size > rows * columns ? grid->starts : NULL};
}

/* The cell in one of nine directions, or -1. */
static int step_from(const model_grid *grid, int cell, int direction) {
    const int columns = (int)grid->grid.columns;
    const int row = cell / columns + direction / 3 - 1, column = cell % columns + direction % 3 - 1;
    const bool inside = row >= 0 && row < (int)grid->grid.rows && column >= 0 && column < columns;
    return inside ? row * columns + column : -1;
}

/* It may cross itself, or take steps that the rules do not allow. */
static phrase walk(model_puzzle *model, const model_grid *grid) {
    phrase word = {0};
    int cell = (int)draw(model, grid->grid.rows * grid->grid.columns);
    int direction = (int)draw(model, 9);
    for (const unsigned length = 1 + draw(model, LONGEST_WALK);
         word.length < length && cell >= 0;) {
        const phrase *letters = &grid->cells[cell];
        if (letters->length == 0 || draw(model, 30) == 0)
            word.keys[word.length++] = draw_key(model);
        else
            for (uint32_t i = 0; i < letters->length; i++)
                word.keys[word.length++] = letters->keys[i];
        if (model->puzzle.moves != BT_MOVES_LINE || draw(model, 10) == 0)
            direction = model->puzzle.moves == BT_MOVES_4 && draw(model, 8)
                            ? 1 + 2 * (int)draw(model, 4)
                            : (int)draw(model, 9);
        cell = step_from(grid, cell, direction);
    }
    word.length -= word.length > 1 && draw(model, 10) == 0;
    return word;
}

static bool is_same(const phrase *a, const phrase *b) {
    return a->length == b->length && memcmp(a->keys, b->keys, a->length * sizeof *a->keys) == 0;
}

static void add_word(model_puzzle *model, phrase letters) {
    static const char *const before[] = {"", "", "", "", " ", "\t", "\n", " \r\n"};
    static const char *const after[] = {"\n", "\n", "\r\n", " \n"};
    const bool argument = model->word_count < model->puzzle.word_count;
    bt_put(&model->text, argument ? "" : before[draw(model, 8)]);
    model_word word = {.letters = letters, .start = model->text.size, .is_first = true};
    write_phrase(model, &letters, &model->text);
    word.size = model->text.size - word.start;
    if (argument)
        bt_put_char(&model->text, '\0');
    else
        bt_put(&model->text, after[draw(model, 4)]);
    for (size_t i = 0; i < model->word_count && word.is_first; i++)
        word.is_first = !is_same(&model->words[i].letters, &letters);
    model->words[model->word_count++] = word;
}

void model_draw_words(model_puzzle *model, const model_grid *grids, size_t grid_count,
                      size_t count) {
    bt_wordpath *puzzle = &model->puzzle;
    model->words = bt_allocate(MOST_ARGUMENTS + count, sizeof *model->words);
    require(model->words);
    puzzle->word_count = draw(model, MOST_ARGUMENTS + 1);
    const size_t ends[] = {puzzle->word_count, puzzle->word_count + draw(model, count + 1),
                           puzzle->word_count + count};
    size_t text_ends[3];
    for (size_t part = 0; part < 3; part++) {
        bt_put(&model->text, part > 0 && draw(model, 4) == 0 ? "\xef\xbb\xbf" : "");
        const size_t first = model->word_count;
        while (model->word_count < ends[part])
            add_word(model, model->word_count > 0 && draw(model, 10) == 0
                                ? model->words[draw(model, model->word_count)].letters
                                : walk(model, &grids[draw(model, grid_count)]));
        model->text.size -=
            part > 0 && model->word_count > first && draw(model, 2); /* no last LF */
        text_ends[part] = model->text.size;
    }
    for (size_t i = 0; i < model->word_count; i++)
        model->words[i].text = model->text.data + model->words[i].start;
    for (size_t i = 0; i < puzzle->word_count; i++)
        model->arguments[i] = model->words[i].text;
    for (size_t i = 0; i < 2; i++)
        model->dictionaries[i].text = (bt_bytes){.data = model->text.data + text_ends[i],
                                                 .size = text_ends[i + 1] - text_ends[i]};
    puzzle->words = model->arguments;
    puzzle->dictionaries = model->dictionaries;
    puzzle->dictionary_count = 2;
}

void model_close(model_puzzle *model) {
    free(model->words);
    bt_buffer_free(&model->text);
}

/* ---- The brute force ---- */

/* How many letters of the word, from `done` on, the cell spells. */
static uint32_t spells(const model_grid *grid, int cell, const phrase *word, uint32_t done) {
    const phrase *letters = &grid->cells[cell];
    if (grid->wild[cell])
        return done < word->length;
    const bool fits =
        done + letters->length <= word->length &&
        memcmp(letters->keys, word->keys + done, letters->length * sizeof *word->keys) == 0;
    return fits ? letters->length : 0;
}

static bool may_go(bt_moves moves, int direction, int last) {
    return direction != 4 && (moves != BT_MOVES_4 || direction % 2) &&
           (moves != BT_MOVES_LINE || last < 0 || direction == last);
}

typedef struct hunt {
    const model_grid *grid;
    const phrase *word;
    bt_moves moves;
    uint64_t found, most;
    bool used[MOST_CELLS];
} hunt;

static void hunt_from(hunt *self, int cell, int last, uint32_t done) {
    if (cell < 0 || self->used[cell] || self->found == self->most)
        return;
    const uint32_t gain = spells(self->grid, cell, self->word, done);
    self->found += gain > 0 && done + gain == self->word->length;
    if (gain == 0 || done + gain == self->word->length)
        return;
    self->used[cell] = true;
    for (int direction = 0; direction < 9; direction++)
        if (may_go(self->moves, direction, last))
            hunt_from(self, step_from(self->grid, cell, direction), direction, done + gain);
    self->used[cell] = false;
}

uint64_t model_paths(const model_puzzle *model, const model_grid *grid, const model_word *word,
                     uint64_t most) {
    if (!word->is_first || word->letters.length < model->puzzle.min_length)
        return 0;
    hunt self = {.grid = grid, .word = &word->letters, .moves = model->puzzle.moves, .most = most};
    for (size_t cell = 0; cell < grid->grid.rows * grid->grid.columns; cell++)
        hunt_from(&self, (int)cell, -1, 0);
    return self.found;
}

uint32_t model_score(const model_puzzle *model, const model_word *word) {
    const uint32_t length = word->letters.length;
    if (!model->puzzle.boggle || length < 3)
        return 0;
    return length <= 4 ? 1 : length <= 6 ? length - 3 : length == 7 ? 5 : 11;
}

bool model_is_path(const model_puzzle *model, const model_grid *grid, const model_word *word,
                   const uint32_t *cells, uint32_t length) {
    bool used[MOST_CELLS] = {0};
    uint32_t done = 0;
    for (int i = 0, last = -1; i < (int)length; i++) {
        int direction = 0;
        while (i > 0 && direction < 9 &&
               step_from(grid, (int)cells[i - 1], direction) != (int)cells[i])
            direction++;
        if (i > 0 && (direction == 9 || !may_go(model->puzzle.moves, direction, last)))
            return false;
        last = i > 0 ? direction : -1;
        const uint32_t gain = spells(grid, (int)cells[i], &word->letters, done);
        if (used[cells[i]] || gain == 0)
            return false;
        used[cells[i]] = true;
        done += gain;
    }
    return done == word->letters.length;
}
