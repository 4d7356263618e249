/* The textbook bitmask search for queens, as plain recursion.
 *
 *     bench_queens_textbook list N      every solution, with digits formatted by hand
 *     bench_queens_textbook count N     their number, without a use of symmetry
 *     bench_queens_textbook engine N    the same search, as the library's textbook model
 *     bench_queens_textbook library N   the number of solutions that bt_queens_solve lists */
#include "queens/methods.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

int main(int argc, char **argv) {
    size = argc == 3 ? (unsigned)strtoul(argv[2], NULL, 10) : 0;
    if (size < 1 || size > BT_QUEENS_MAX_ORDERED)
        return EXIT_FAILURE;
    whole_row = UINT32_MAX >> (BT_QUEENS_MAX_ORDERED - size);
    if (strcmp(argv[1], "list") == 0) {
        list(0, 0, 0, 0);
        flush_text();
    } else if (strcmp(argv[1], "count") == 0) {
        printf("%" PRIu64 "\n", count(0, 0, 0));
    } else {
        printf("%" PRIu64 "\n", ask_library(strcmp(argv[1], "engine") == 0));
    }
    return EXIT_SUCCESS;
}
