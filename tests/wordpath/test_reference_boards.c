/* Published Boggle scores. It needs the reference data, in the folder that BACKTRACK_CORPUS names.
 */
#include "harness/program.h"
#include "harness/test.h"

#include <stdio.h>
#include <string.h>

enum { LINE = 4096 };

#define BOGGLE "wordpath --boggle -d \"$BACKTRACK_CORPUS/wordpath/enable2k.txt\" "

static FILE *open_reference(const char *name, const char *ending) {
    const char *corpus = getenv("BACKTRACK_CORPUS");
    if (!corpus)
        skip();
    char path[LINE];
    (void)snprintf(path, sizeof path, "%s/wordpath/%s%s", corpus, name, ending);
    FILE *file = fopen(path, "r");
    require(file && setvbuf(file, NULL, _IONBF, 0) == 0); /* a child would rewind a buffer */
    return file;
}

TEST(record_boards_have_their_words_and_scores) {
    FILE *records = open_reference("records", ".tsv");
    char line[LINE], grid[64], words[16], score[16], text[LINE];
    require(fgets(line, sizeof line, records)); /* the header */
    size_t rows = 0;
    for (; fgets(line, sizeof line, records); rows++) {
        require(sscanf(line, "%63s %15s %15s", grid, words, score) == 3);
        expect_output(BOGGLE "--boards -", grid, line);
        (void)snprintf(text, sizeof text, BOGGLE "-f json -g %s", grid);
        const char *summary = strstr(run_program(text, NULL).out, "\"summary\"");
        require(summary);
        (void)snprintf(text, sizeof text, "\"count\":%s,\"score\":%s}", words, score);
        assert_contains(summary, text);
    }
    assert_true(rows > 0);
    assert_int_equal(fclose(records), 0);
}

static void check_set(const char *name, unsigned threads) {
    FILE *scores = open_reference(name, ".scores");
    char line[LINE];
    (void)snprintf(line, sizeof line, BOGGLE "-j %u --boards \"$BACKTRACK_CORPUS/wordpath/%s.txt\"",
                   threads, name);
    const char *out = run_program(line, NULL).out;
    while (fgets(line, sizeof line, scores)) {
        const char *end = strchr(out, '\n');
        require(end);
        const char *tab = memrchr(out, '\t', (size_t)(end - out));
        require(tab);
        assert_memory_equal(tab + 1, line, (size_t)(end - tab));
        out = end + 1;
    }
    assert_string_equal(out, "");
    assert_int_equal(fclose(scores), 0);
}

TEST(sets_of_boards_have_their_scores) {
    static const char *const isas[] = {"portable", "avx2", "avx512"};
    static const char *const sets[] = {"boards/uniform-4x4", "boards/english-4x4",
                                       "boards/rich-4x4",    "boards/uniform-5x5",
                                       "boards/english-5x5", "boards/rich-5x5"};
    for (unsigned isa = 0; isa < BT_LENGTH(isas); isa++) {
        require(setenv("BACKTRACK_ISA", isas[isa], 1) == 0);
        for (unsigned set = 0; set < BT_LENGTH(sets); set++)
            check_set(sets[set], 1 + (isa + set) % 3);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(record_boards_have_their_words_and_scores),
        cmocka_unit_test(sets_of_boards_have_their_scores),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
