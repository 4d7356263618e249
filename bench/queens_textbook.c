/* The textbook bitmask search for queens as plain recursion, and the library without the program.
 *
 *     bench_queens_textbook list N       every solution, with digits formatted by hand
 *     bench_queens_textbook count N      their number
 *     bench_queens_textbook engine N     their number, by the textbook model on the engine
 *     bench_queens_textbook library N    the number that bt_queens_solve lists
 *     bench_queens_textbook construct N  one solution by the formula, through printf
 *     bench_queens_textbook board FILE   status 0 or 1: can the board be completed, row by row? */
#include "input/queens/board.h"
#include "queens/methods.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BAD_USAGE = 2 };

static unsigned size;
static uint32_t whole_row;
static unsigned columns[BT_QUEENS_MAX_ORDERED];
static char text[1 << 16];
static size_t text_size;

static void flush_text(void) {
    if (fwrite(text, 1, text_size, stdout) != text_size)
        exit(EXIT_FAILURE);
    text_size = 0;
}

static void print_solution(void) {
    if (text_size + 3 * size > sizeof text)
        flush_text();
    char *to = text + text_size;
    for (unsigned row = 0; row < size; row++) {
        if (columns[row] >= 10)
            *to++ = (char)('0' + columns[row] / 10);
        *to++ = (char)('0' + columns[row] % 10);
        *to++ = ' ';
    }
    to[-1] = '\n';
    text_size = (size_t)(to - text);
}

static void list(unsigned row, uint32_t straight, uint32_t leftward, uint32_t rightward) {
    if (row == size)
        print_solution();
    for (uint32_t safe = whole_row & ~(straight | leftward | rightward); safe; safe &= safe - 1) {
        const uint32_t queen = safe & -safe;
        columns[row] = (unsigned)__builtin_ctz(safe) + 1;
        list(row + 1, straight | queen, (leftward | queen) >> 1, (rightward | queen) << 1);
    }
}

static uint64_t count(uint32_t straight, uint32_t leftward, uint32_t rightward) {
    uint64_t solutions = straight == whole_row;
    for (uint32_t safe = whole_row & ~(straight | leftward | rightward); safe; safe &= safe - 1) {
        const uint32_t queen = safe & -safe;
        solutions += count(straight | queen, (leftward | queen) >> 1, (rightward | queen) << 1);
    }
    return solutions;
}

static uint64_t ask_library(bool textbook) {
    const bt_queens board = {.size = size};
    bt_result result;
    if (textbook)
        bt_queens_textbook(&board, &(bt_search){.goal = BT_COUNT, .threads = 1}, &result);
    else
        bt_queens_solve(&board, &(bt_search){.goal = BT_ALL, .threads = 1}, &result);
    return (uint64_t)result.count;
}

static bool complete(const bt_queens *board, uint32_t row, uint64_t straight, uint64_t leftward,
                     uint64_t rightward) {
    if (row == board->size)
        return true;
    uint64_t safe = bt_queens_open_squares(board, row) & ~(straight | leftward | rightward);
    for (; safe; safe &= safe - 1) {
        const uint64_t queen = safe & -safe;
        if (complete(board, row + 1, straight | queen, (leftward | queen) >> 1,
                     (rightward | queen) << 1))
            return true;
    }
    return false;
}

static int complete_file(const char *path) {
    text_file file;
    queens_board drawn = {0};
    bt_error error;
    int status = BAD_USAGE;
    if (text_load(path, NULL, MOST_BOARD_BYTES, &file, &error) &&
        board_parse(&file, &drawn, &error) && drawn.size <= BT_QUEENS_MAX_SMALL)
        status = !complete(&(bt_queens){.size = drawn.size, .blocked = drawn.blocked}, 0, 0, 0, 0);
    board_free(&drawn);
    text_free(&file);
    return status;
}

int main(int argc, char **argv) {
    if (argc != 3)
        return BAD_USAGE;
    const char *job = argv[1];
    if (strcmp(job, "board") == 0)
        return complete_file(argv[2]);
    size = (unsigned)strtoul(argv[2], NULL, 10);
    if (strcmp(job, "construct") == 0) {
        for (uint32_t row = 0; row < size; row++)
            printf("%u%c", bt_queens_construct(size, row) + 1, row + 1 < size ? ' ' : '\n');
        return EXIT_SUCCESS;
    }
    if (size < 1 || size > BT_QUEENS_MAX_ORDERED)
        return BAD_USAGE;
    whole_row = UINT32_MAX >> (BT_QUEENS_MAX_ORDERED - size);
    if (strcmp(job, "list") == 0) {
        list(0, 0, 0, 0);
        flush_text();
    } else if (strcmp(job, "count") == 0) {
        printf("%" PRIu64 "\n", count(0, 0, 0));
    } else {
        printf("%" PRIu64 "\n", ask_library(strcmp(job, "engine") == 0));
    }
    return EXIT_SUCCESS;
}
