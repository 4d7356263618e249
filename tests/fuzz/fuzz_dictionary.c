/* Any text is refused with a message, or is a dictionary in which the search for one path and the
 * search for every path find the same words. The first byte picks the options. */
#include "fuzz/fuzz.h"
#include "input/wordpath/dictionary.h"

#include <stdlib.h>

static uint64_t words_found(const bt_wordpath *puzzle) {
    const bt_search search = {.goal = BT_COUNT, .threads = 1};
    bt_wordpath_summary summary = {0};
    bt_result result;
    if (bt_wordpath_solve(puzzle, &search, &summary, &result) != BT_COMPLETE)
        abort();
    return summary.words;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const uint32_t starts[] = {0, 1, 2, 3, 5, 7, 8, 10, 11, 12};
    static const bt_grid grids[] = {
        {.rows = 3, .columns = 3, .text = "teAsaq#in"},
        {.rows = 3, .columns = 3, .text = "te?ßéathq#", .starts = starts},
    };
    if (size == 0)
        return 0;
    bt_dictionary dictionary;
    bt_wordpath puzzle = {.grid = grids[data[0] & 1],
                          .dictionaries = &dictionary,
                          .dictionary_count = 1,
                          .moves = (bt_moves)(data[0] % 3),
                          .boggle = data[0] & 2,
                          .case_sensitive = data[0] & 4,
                          .ignore_accents = data[0] & 8};
    text_file file;
    bt_error error = {""};
    if (text_from_bytes("words", (bt_bytes){data + 1, size - 1}, &file, &error) &&
        dictionary_read(&file, &dictionary, &error)) {
        const uint64_t words = words_found(&puzzle);
        puzzle.every_path = true;
        if (words_found(&puzzle) != words)
            abort();
    } else if (!error.message[0]) {
        abort();
    }
    text_free(&file);
    return 0;
}
