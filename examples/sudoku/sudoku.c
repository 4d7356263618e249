/* A fourth problem on the engine: Sudoku.
 *
 *     sudoku 81-CELLS [CHECKPOINT]     digits, and any other character for a blank
 *
 * It prints up to two solutions, which shows whether the puzzle is proper; given a checkpoint file,
 * it counts them all instead. Threads, their order and resuming come from the engine. */
#include <backtrack/search.h>

#include <stdio.h>
#include <string.h>

typedef struct sudoku {
    char cells[81];
    unsigned char blanks[81]; /* the cells to fill, in order */
    unsigned char blank_count, filled;
} sudoku;

static bool fits(const sudoku *grid, int cell, char digit) {
    const int row = cell / 9 * 9, column = cell % 9, box = cell / 27 * 27 + column / 3 * 3;
    for (int i = 0; i < 9; i++)
        if (grid->cells[row + i] == digit || grid->cells[column + 9 * i] == digit ||
            grid->cells[box + i / 3 * 9 + i % 3] == digit)
            return false;
    return true;
}

static bool is_solution(void *state) {
    const sudoku *grid = state;
    return grid->filled == grid->blank_count;
}

/* Choice c writes the digit c + 1 in the next blank. */
static bt_choice choose(void *state, bt_choice first) {
    sudoku *grid = state;
    for (bt_choice choice = first; choice < 9 && !is_solution(grid); choice++) {
        if (fits(grid, grid->blanks[grid->filled], (char)('1' + choice))) {
            grid->cells[grid->blanks[grid->filled++]] = (char)('1' + choice);
            return choice;
        }
    }
    return BT_NO_CHOICE;
}

static void undo(void *state, bt_choice choice) {
    sudoku *grid = state;
    (void)choice;
    grid->cells[grid->blanks[--grid->filled]] = 0;
}

static bt_bytes describe(void *state) {
    return (bt_bytes){.data = ((sudoku *)state)->cells, .size = 81};
}

static bool print(void *context, bt_bytes cells) {
    return fprintf(context, "%.81s\n", (const char *)cells.data) > 0;
}

static int fail(const char *message) {
    (void)fprintf(stderr, "sudoku: %s\n", message);
    return 2;
}

int main(int argc, char **argv) {
    if (argc < 2 || strlen(argv[1]) != 81)
        return fail("give the 81 cells as one argument");
    sudoku grid = {0};
    for (unsigned char cell = 0; cell < 81; cell++) {
        if (!strchr("123456789", argv[1][cell]))
            grid.blanks[grid.blank_count++] = cell;
        else if (fits(&grid, cell, argv[1][cell]))
            grid.cells[cell] = argv[1][cell];
        else
            return fail("two of the given digits clash");
    }
    const bt_problem problem = {.choose = choose,
                                .undo = undo,
                                .is_solution = is_solution,
                                .describe = describe,
                                .input_size = sizeof grid};
    const bt_search list = {
        .goal = BT_ALL, .limit = 2, .output = {.receive = print, .context = stdout}};
    const bt_search count = {.goal = BT_COUNT, .checkpoint = argv[2]};
    bt_result result;
    if (bt_run(&problem, &grid, argv[2] ? &count : &list, &result) == BT_FAILED)
        return fail(result.error.message);
    if ((argv[2] && printf("%llu\n", (unsigned long long)result.count) < 0) || fflush(stdout) != 0)
        return fail("cannot write the answer");
    return result.count == 0;
}
