/* Any bytes as a dictionary. Every instruction set must give the answer that the same lines give
 * when they are split by hand and passed as words, which no sieve sees. */
#include "backtrack/wordpath.h"
#include "fuzz/fuzz.h"
#include "support/memory.h"

#include <string.h>

typedef struct answer {
    bt_status status;
    uint64_t hash;
} answer;

static bool hash_path(void *hash, bt_bytes solution) {
    const bt_word_path *path = solution.data;
    *(uint64_t *)hash = bt_hash(bt_hash(*(uint64_t *)hash, path->word, path->word_size),
                                path->cells, path->length * sizeof *path->cells);
    return true;
}

static answer solve(const bt_wordpath *puzzle, bt_isa isa) {
    answer found = {.hash = BT_HASH_START};
    const bt_search search = {.goal = BT_ALL,
                              .threads = 1,
                              .isa = isa,
                              .output = {.receive = hash_path, .context = &found.hash}};
    bt_result result;
    found.status = bt_wordpath_solve(puzzle, &search, NULL, &result);
    return found;
}

static size_t split(char *text, const char **words) {
    size_t count = 0;
    text += strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    for (char *line = NULL; (line = strsep(&text, "\n"));) {
        line += strspn(line, " \t\r");
        for (char *end = line + strlen(line); end > line && strchr(" \t\r", end[-1]);)
            *--end = '\0';
        if (*line)
            words[count++] = line;
    }
    return count;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const uint32_t starts[] = {0, 1, 2, 4, 6, 7, 8, 10, 11, 12};
    if (size == 0)
        return 0;
    const bt_dictionary dictionary = {.text = {.data = data + 1, .size = size - 1}};
    const bt_wordpath rules = {.grid = {.rows = 3,
                                        .columns = 3,
                                        .text = data[0] & 32 ? "abéßq?thK-" : "abéßqethK#",
                                        .starts = starts},
                               .moves = (bt_moves)(data[0] % 4 % 3),
                               .boggle = data[0] & 4,
                               .case_sensitive = data[0] & 8,
                               .ignore_accents = data[0] & 16};
    bt_wordpath as_file = rules, as_words = rules;
    as_file.dictionaries = &dictionary;
    as_file.dictionary_count = 1;

    char *text = strndup(dictionary.text.data, dictionary.text.size);
    const char **words = bt_allocate(size, sizeof *words);
    if (!text || !words)
        abort();
    const bool has_zero_byte = strlen(text) < dictionary.text.size;
    as_words.words = words;
    as_words.word_count = split(text, words);

    const answer expected = solve(has_zero_byte ? &as_file : &as_words, BT_ISA_PORTABLE);
    for (bt_isa isa = BT_ISA_PORTABLE; isa <= BT_ISA_AVX512; isa++) {
        const answer found = solve(&as_file, isa);
        if (found.status != expected.status || found.hash != expected.hash)
            abort();
    }
    free(text);
    free(words);
    return 0;
}
