/* Scores 4x4 Boggle boards through the library alone, and prints their total score.
 *
 *     bench_wordpath_library DICTIONARY BOARDS
 *
 * BOARDS has 16 letters a line. */
#include "backtrack/wordpath.h"
#include "support/file.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>

enum { SIDE = 4, LINE = SIDE * SIDE + 1 };

static bool read_board(void *text, size_t index, bt_buffer *scratch, bt_grid *grid,
                       bt_error *error) {
    (void)scratch, (void)error;
    *grid = (bt_grid){.rows = SIDE, .columns = SIDE, .text = (const char *)text + index * LINE};
    return true;
}

static bool add_score(void *total, bt_bytes solution) {
    *(uint64_t *)total += ((const bt_board_score *)solution.data)->score;
    return true;
}

int main(int count, char **arguments) {
    static bt_buffer words, letters;
    if (count != 3 || !bt_read_all(open(arguments[1], O_RDONLY), SIZE_MAX / 2, &words) ||
        !bt_read_all(open(arguments[2], O_RDONLY), SIZE_MAX / 2, &letters))
        return 2;
    const bt_dictionary dictionary = {.name = arguments[1], .text = {words.data, words.size}};
    const bt_wordpath puzzle = {.dictionaries = &dictionary,
                                .dictionary_count = 1,
                                .moves = BT_MOVES_8,
                                .min_length = 3,
                                .boggle = true};
    const bt_boards boards = {
        .count = letters.size / LINE, .read = read_board, .context = letters.data};
    uint64_t total = 0;
    const bt_search search = {
        .goal = BT_ALL, .threads = 1, .output = {.receive = add_score, .context = &total}};
    bt_result result;
    if (bt_wordpath_score(&puzzle, &boards, &search, &result) != BT_COMPLETE)
        return 2;
    printf("%" PRIu64 "\n", total);
    return 0;
}
