/* The usual way to find a dictionary on a grid: a trie of pointers and a recursive search.
 *
 *     bench_wordpath_textbook boggle|line DICTIONARY GRIDS
 *
 * GRIDS has a grid a line, with "/" between rows. Letters are a to z. It prints the number of words
 * and the Boggle score of each grid. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct node {
    struct node *children[26];
    bool is_word;
    long found_on; /* the last grid that had this word */
} node;

typedef struct search {
    char *cells;
    long rows, columns, number, words, score;
    bool boggle;
} search;

static void insert(node *at, const char *word) {
    for (; *word >= 'a' && *word <= 'z'; word++) {
        node **child = &at->children[*word - 'a'];
        if (!*child && !(*child = calloc(1, sizeof **child)))
            exit(2);
        at = *child;
    }
    at->is_word = true;
}

/* Steps onto a cell. On a line, `way` is the one direction to go on in, or -1 at the start. */
static void visit(search *grid, node *at, long row, long column, int length, int way) {
    static const int scores[] = {0, 0, 0, 1, 1, 2, 3, 5, 11};
    if (row < 0 || row >= grid->rows || column < 0 || column >= grid->columns)
        return;
    char *cell = &grid->cells[row * (grid->columns + 1) + column];
    const char letter = *cell;
    at = letter >= 'a' && letter <= 'z' ? at->children[letter - 'a'] : NULL;
    if (at && grid->boggle && letter == 'q') {
        at = at->children['u' - 'a'];
        length++;
    }
    if (!at)
        return;
    if (at->is_word && at->found_on != grid->number && (length >= 3 || !grid->boggle)) {
        at->found_on = grid->number;
        grid->words++;
        grid->score += scores[length < 8 ? length : 8];
    }
    *cell = '#';
    for (int next = 0; next < 9; next++)
        if (next != 4 && (grid->boggle || way < 0 || next == way))
            visit(grid, at, row + next / 3 - 1, column + next % 3 - 1, length + 1, next);
    *cell = letter;
}

int main(int count, char **arguments) {
    FILE *dictionary = count == 4 ? fopen(arguments[2], "r") : NULL;
    FILE *grids = dictionary ? fopen(arguments[3], "r") : NULL;
    if (!grids)
        return 2;
    static node root;
    char *line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, dictionary) > 0)
        insert(&root, line);
    for (long number = 1, size = 0; (size = getline(&line, &capacity, grids)) > 0; number++) {
        search grid = {.cells = line,
                       .columns = (long)strcspn(line, "/\n"),
                       .number = number,
                       .boggle = strcmp(arguments[1], "boggle") == 0};
        grid.rows = size / (grid.columns + 1);
        for (long cell = 0; cell < grid.rows * grid.columns; cell++)
            visit(&grid, &root, cell / grid.columns, cell % grid.columns, 1, -1);
        printf("%ld %ld\n", grid.words, grid.score);
    }
    free(line);
    return 0;
}
