#include "wordpath/path_cases.h"

#include "harness/test.h"
#include "support/memory.h"

#include <string.h>

enum { LONGEST_WALK = 128 };

static const bt_letter run_letters[] = {'a', 'b', 'a', 'a', 'b', 'a', 'b'};

static uint32_t place_of(const path_case *made, size_t cell) {
    const size_t columns = made->grid.columns;
    return (uint32_t)((cell / columns + 1) * (columns + 1) + cell % columns + 1);
}

static void set_cell(bt_letter_grid *grid, uint32_t place, char cell) {
    if (cell >= 'A' && cell <= 'C') {
        grid->cells[place] = BT_CELL_RUN + (bt_cell)(cell - 'A');
        grid->letter_total += grid->runs[cell - 'A'].length;
        grid->run_count = 3;
    } else if (cell != '#') {
        grid->cells[place] = cell == '?' ? BT_CELL_ANY : (bt_cell)cell;
        grid->wildcards += cell == '?';
        grid->letter_total++;
    }
}

void path_case_open(path_case *made, const char *cells, size_t columns, bt_moves moves) {
    const bt_run_of_letters runs[] = {{run_letters, 2}, {run_letters + 2, 2}, {run_letters + 4, 3}};
    const size_t rows = strlen(cells) / columns;
    const uint32_t stride = (uint32_t)columns + 1;
    *made = (path_case){
        .puzzle = {.grid = {.rows = rows, .columns = columns, .text = strdup(cells)},
                   .moves = moves},
        .grid = {.places = (uint32_t)(rows + 2) * stride + 1,
                 .rows = (uint32_t)rows,
                 .columns = (uint32_t)columns,
                 .stride = stride,
                 .moves = moves,
                 .runs = bt_duplicate(runs, 3, sizeof *runs),
                 .alphabet = 128},
        .paths = {.puzzle = &made->puzzle, .grid = &made->grid, .words = made->words},
    };
    bt_letter_grid *grid = &made->grid;
    grid->cells = bt_allocate(grid->places, sizeof *grid->cells);
    require(grid->cells && grid->runs && made->puzzle.grid.text);
    for (uint32_t place = 0; place < grid->places; place++)
        grid->cells[place] = BT_CELL_HOLE;
    for (size_t cell = 0; cell < rows * columns; cell++)
        set_cell(grid, place_of(made, cell), cells[cell]);
    for (int down = -1; down <= 1; down++)
        for (int right = -1; right <= 1; right++)
            if ((down || right) && (moves != BT_MOVES_4 || !down || !right))
                grid->steps[grid->step_count++] = (uint32_t)(down * (int)stride + right);
}

void path_case_add_word(path_case *made, const char *word) {
    const uint32_t length = (uint32_t)strlen(word);
    bt_letter *letters = bt_allocate(length, sizeof *letters);
    require(letters);
    for (uint32_t i = 0; i < length; i++)
        letters[i] = (bt_letter)word[i];
    const size_t index = made->paths.word_count++;
    made->words[index] = (bt_word){.text = strdup(word),
                                   .letters = letters,
                                   .text_size = length,
                                   .length = length,
                                   .number = (uint32_t)(index * index * 200)};
}

void path_case_close(path_case *made) {
    for (size_t i = 0; i < made->paths.word_count; i++) {
        free((void *)made->words[i].text);
        free((void *)made->words[i].letters);
    }
    free((void *)made->puzzle.grid.text);
    free(made->grid.cells);
    free(made->grid.runs);
}

static const char *letters_of(char cell) {
    static const char *const runs[] = {"ab", "aa", "bab"};
    static const char *const singles[] = {"a", "b", "c"};
    return cell >= 'a' ? singles[cell - 'a'] : cell >= 'A' ? runs[cell - 'A'] : "a";
}

/* It may cross itself, so that the word need not have a path. */
static void add_walked_word(path_case *made, uint64_t *seed, size_t longest) {
    const bt_letter_grid *grid = &made->grid;
    char word[LONGEST_WALK + 4] = "";
    const size_t wanted = 1 + bt_random_below(seed, longest);
    uint32_t place = place_of(made, bt_random_below(seed, (size_t)grid->rows * grid->columns));
    for (char *end = word; end < word + wanted;) {
        end = stpcpy(end, letters_of(made->puzzle.grid.text[bt_cell_number(grid, place)]));
        const uint32_t next = place + grid->steps[bt_random_below(seed, grid->step_count)];
        place = grid->cells[next] == BT_CELL_HOLE ? place : next;
    }
    if (bt_random_below(seed, 4) == 0)
        word[bt_random_below(seed, wanted)] = "abc"[bt_random_below(seed, 3)];
    path_case_add_word(made, word);
}

void path_case_random(path_case *made, uint64_t *seed, size_t most_cells, size_t longest_word) {
    static const char *const bags[] = {"a",         "aaaaa#",     "aaaaaaab#", "ab",       "aabc",
                                       "aaaaab?##", "aaaaabABC#", "aab?ABC",   "aaaaaaaab"};
    const char *bag = bags[bt_random_below(seed, BT_LENGTH(bags))];
    const bt_moves moves = (bt_moves)(bt_random_below(seed, 5) % 3);
    most_cells = moves == BT_MOVES_8 ? most_cells / 2 : most_cells;
    const size_t columns = 1 + bt_random_below(seed, 6);
    const size_t rows = BT_MAX(most_cells / columns, 2) - bt_random_below(seed, 2);
    char cells[LONGEST_WALK] = "";
    for (size_t cell = 0; cell < rows * columns; cell++)
        cells[cell] = bag[bt_random_below(seed, strlen(bag))];
    path_case_open(made, cells, columns, moves);
    longest_word = BT_MIN(longest_word, moves == BT_MOVES_LINE ? 4 : made->grid.letter_total + 1);
    for (size_t words = 1 + bt_random_below(seed, MOST_CASE_WORDS); words > 0; words--)
        add_walked_word(made, seed, longest_word);
}

typedef struct brute_force {
    const path_case *made;
    const bt_word *word;
    const uint32_t *beginning;
    uint32_t given;
    uint64_t count, most;
    collection *found;
    bt_word_path *path;
    bool *used;
} brute_force;

/* The letters of the word that the cell spells from `spelt` on, or 0. */
static size_t spells(const path_case *made, size_t cell, const bt_word *word, size_t spelt) {
    const char symbol = made->puzzle.grid.text[cell];
    if (symbol < 'A' || symbol > 'C')
        return symbol == '?' || symbol == word->text[spelt];
    const char *run = letters_of(symbol);
    return strncmp(word->text + spelt, run, strlen(run)) == 0 ? strlen(run) : 0;
}

static bool may_follow(const path_case *made, const uint32_t *cells, uint32_t length, long next) {
    if (length == 0)
        return true;
    const long columns = made->grid.columns;
    const long last = cells[length - 1];
    const long down = labs(next / columns - last / columns);
    const long across = labs(next % columns - last % columns);
    if (made->grid.moves == BT_MOVES_4)
        return down + across == 1;
    if (made->grid.moves == BT_MOVES_8 || length == 1)
        return BT_MAX(down, across) == 1;
    const long before = cells[length - 2];
    return next / columns + before / columns == 2 * (last / columns) &&
           next % columns + before % columns == 2 * (last % columns);
}

static void extend(brute_force *search, size_t spelt) {
    const path_case *made = search->made;
    bt_word_path *path = search->path;
    if (spelt == search->word->length) {
        search->count++;
        if (search->found)
            collection_add(search->found,
                           (bt_bytes){path, sizeof *path + path->length * sizeof *path->cells});
        return;
    }
    const long columns = made->grid.columns;
    const long cells = made->grid.rows * columns;
    const long last = path->length > 0 ? path->cells[path->length - 1] : 0;
    const long end = path->length > 0 ? BT_MIN(last + columns + 2, cells) : cells;
    for (long cell = BT_MAX(last - columns - 1, 0); cell < end && search->count < search->most;
         cell++) {
        const size_t gain =
            search->used[cell] ? 0 : spells(made, (size_t)cell, search->word, spelt);
        if (!gain || !may_follow(made, path->cells, path->length, cell) ||
            (path->length < search->given &&
             search->beginning[path->length] != place_of(made, (size_t)cell)))
            continue;
        search->used[cell] = true;
        path->cells[path->length++] = (uint32_t)cell;
        extend(search, spelt + gain);
        path->length--;
        search->used[cell] = false;
    }
}

uint64_t brute_force_paths(const path_case *made, const bt_word *word, const uint32_t *beginning,
                           uint32_t length, uint64_t most, collection *found) {
    brute_force search = {
        .made = made,
        .word = word,
        .beginning = beginning,
        .given = length,
        .most = most,
        .found = found,
        .path = bt_allocate(sizeof(bt_word_path) + word->length * sizeof(uint32_t), 1),
        .used = bt_allocate(made->grid.places, sizeof(bool))};
    require(search.path && search.used);
    *search.path =
        (bt_word_path){.word = word->text, .word_size = word->text_size, .letters = word->length};
    extend(&search, 0);
    free(search.path);
    free(search.used);
    return search.count;
}

void assert_is_path(const path_case *made, const bt_word *word, bt_bytes solution) {
    bt_word_path *path = bt_duplicate(solution.data, solution.size, 1); /* to align it */
    bool *used = bt_allocate(made->grid.places, sizeof *used);
    require(path && used && path->word == word->text);
    size_t spelt = 0;
    for (uint32_t i = 0; i < path->length; i++) {
        const uint32_t cell = path->cells[i];
        require(cell < made->grid.rows * made->grid.columns && !used[cell] && spelt < word->length);
        const size_t gain = spells(made, cell, word, spelt);
        require(gain > 0 && may_follow(made, path->cells, i, cell));
        used[cell] = true;
        spelt += gain;
    }
    assert_int_equal(spelt, word->length);
    free(used);
    free(path);
}
