/* The wordpath subcommand: its options, and the way from them to a puzzle. */
#include "cli/wordpath/command.h"

#include "cli/wordpath/answer.h"
#include "cli/wordpath/scores.h"
#include "input/wordpath/dictionary.h"
#include "support/integer.h"
#include "support/memory.h"
#include "support/text.h"
#include "support/unicode.h"

#include <sys/stat.h>

typedef struct wordpath_settings {
    const char *grid, *grid_file, *boards;
    uint64_t rows, columns, min_length;
    text_list dictionaries;
    unsigned moves; /* a bt_moves, from 1 */
    bool boggle, case_sensitive, ignore_accents;
} wordpath_settings;

#define FIELD(name) offsetof(wordpath_settings, name)

enum { BOGGLE_MIN_LENGTH = 3 };

/* clang-format off */
static const option_spec options[] = {
    {.name = "grid", .letter = 'g', .kind = OPTION_TEXT, .field = FIELD(grid), .argument = "TEXT",
     .excludes = "grid-file boards", .help = "Rows between / or line ends; # is a hole, ? any letter"},
    {.name = "grid-file", .letter = 'G', .kind = OPTION_FILE, .field = FIELD(grid_file),
     .argument = "FILE", .excludes = "boards", .help = "The same from a file"},
    {.name = "rows", .kind = OPTION_NUMBER, .field = FIELD(rows), .argument = "R", .least = 1,
     .most = BT_WORDPATH_MAX_CELLS, .help = "Fold a flat string into R rows"},
    {.name = "cols", .kind = OPTION_NUMBER, .field = FIELD(columns), .argument = "C", .least = 1,
     .most = BT_WORDPATH_MAX_CELLS, .help = "Fold a flat string into C columns"},
    {.name = "dict", .letter = 'd', .kind = OPTION_FILE, .field = FIELD(dictionaries),
     .argument = "FILE", .repeatable = true, .help = "Words, one a line, in any order; repeatable"},
    {.name = "moves", .letter = 'm', .kind = OPTION_WORD, .field = FIELD(moves),
     .argument = "4|8|line", .help = "4 (default), 8 with diagonals, or straight lines"},
    {.name = "min-length", .kind = OPTION_NUMBER, .field = FIELD(min_length), .argument = "L",
     .most = UINT32_MAX, .help = "Skip shorter words"},
    {.name = "boggle", .kind = OPTION_FLAG, .field = FIELD(boggle),
     .help = "8 moves, 3 letters or more, q reads qu, and scores"},
    {.name = "boards", .kind = OPTION_FILE, .field = FIELD(boards), .argument = "FILE",
     .excludes = "all limit count checkpoint merge trace animate",
     .help = "Count the words in many grids, one a line"},
    {.name = "case-sensitive", .kind = OPTION_FLAG, .field = FIELD(case_sensitive),
     .help = "By default case is folded"},
    {.name = "ignore-accents", .kind = OPTION_FLAG, .field = FIELD(ignore_accents),
     .help = "An accented letter also matches its bare form"},
};
/* clang-format on */

/* As a grid or a word, a file's name would match nothing, in silence. A bare name such as "words"
 * is taken as typed, whatever the directory holds. */
static bool names_file(const char *argument) {
    struct stat file;
    return (*argument == '/' || strchr(argument, '.')) && stat(argument, &file) == 0 &&
           S_ISREG(file.st_mode);
}

static bool check_usage(session *run, const wordpath_settings *settings) {
    const common_settings *common = &run->settings;
    if (!settings->grid && !settings->grid_file && !settings->boards)
        return BT_ERROR(&run->error,
                        "no grid; give --grid TEXT, --grid-file FILE or --boards FILE");
    if (settings->grid && (strcmp(settings->grid, "-") == 0 || names_file(settings->grid)))
        return BT_ERROR(&run->error, "--grid: \"%s\" names a file; read it with --grid-file",
                        settings->grid);
    if (run->arguments.operand_count == 0 && settings->dictionaries.count == 0)
        return BT_ERROR(&run->error, "no words; give them as arguments, or with --dict FILE");
    if ((common->checkpoint || common->merge) && !(common->all && common->count))
        return BT_ERROR(&run->error, "--%s goes only with --all --count; add those, or drop it",
                        common->merge ? "merge" : "checkpoint");
    if (settings->boards && run->format == FORMAT_SVG)
        return BT_ERROR(&run->error, "--boards and --format svg cannot go together; drop one");
    if (common->encoding && settings->grid && settings->dictionaries.count == 0)
        return BT_ERROR(&run->error, "--encoding is for files, and arguments are UTF-8; drop it");
    return true;
}

static bool check_words(const command_line *arguments, bt_error *error) {
    for (size_t i = 0; i < arguments->operand_count; i++) {
        const char *word = arguments->operands[i];
        const size_t size = strlen(word);
        const size_t valid = bt_utf8_prefix(word, size);
        if (size == 0)
            return BT_ERROR(error, "word %zu is empty; drop it", i + 1);
        if (names_file(word))
            return BT_ERROR(error, "word %zu: \"%s\" names a file; read it with --dict", i + 1,
                            word);
        if (valid < size)
            return BT_ERROR(error,
                            "word %zu: byte 0x%02x is not UTF-8 text; put the words in a "
                            "file, and use --dict with --encoding",
                            i + 1, (unsigned char)word[valid]);
    }
    return true;
}

static bt_wordpath rules_of(const session *run, const wordpath_settings *settings) {
    const bt_moves usual_moves = settings->boggle ? BT_MOVES_8 : BT_MOVES_4;
    const bool usual_length = settings->boggle && !arguments_has(&run->arguments, "min-length");
    return (bt_wordpath){
        .words = (const char *const *)run->arguments.operands,
        .word_count = run->arguments.operand_count,
        .moves = settings->moves ? (bt_moves)(settings->moves - 1) : usual_moves,
        .min_length = usual_length ? BOGGLE_MIN_LENGTH : settings->min_length,
        .boggle = settings->boggle,
        .case_sensitive = settings->case_sensitive,
        .ignore_accents = settings->ignore_accents,
        .every_path = run->settings.all || run->settings.limit,
    };
}

/* All that a run reads. */
typedef struct inputs {
    text_file grid_text;
    bt_buffer cells;
    board_file boards;
    text_file *files;
    bt_dictionary *dictionaries;
} inputs;

static bool read_grids(session *run, const wordpath_settings *settings, inputs *read,
                       bt_grid *grid) {
    const grid_request request = {.rows = settings->rows,
                                  .columns = settings->columns,
                                  .boggle = settings->boggle,
                                  .is_argument = settings->grid};
    const char *encoding = run->settings.encoding;
    bt_error *error = &run->error;
    if (settings->boards) {
        read->boards.request = request;
        return text_load(settings->boards, encoding, LARGEST_GRID_FILE, &read->boards.text,
                         error) &&
               boards_index(&read->boards, error);
    }
    text_file *text = &read->grid_text;
    return (settings->grid
                ? text_from_bytes("--grid", bt_string_bytes(settings->grid), text, error)
                : text_load(settings->grid_file, encoding, LARGEST_GRID_FILE, text, error)) &&
           grid_read(text, (bt_bytes){text->data, text->size}, &request, &read->cells, grid, error);
}

static bool read_dictionaries(session *run, const text_list *names, inputs *read,
                              bt_wordpath *puzzle) {
    read->files = bt_allocate(names->count, sizeof *read->files);
    read->dictionaries = bt_allocate(names->count, sizeof *read->dictionaries);
    if (!read->files || !read->dictionaries)
        return BT_ERROR(&run->error, BT_NO_MEMORY);
    for (size_t i = 0; i < names->count; i++)
        if (!text_load(names->items[i], run->settings.encoding, LARGEST_DICTIONARY, &read->files[i],
                       &run->error) ||
            !dictionary_read(&read->files[i], &read->dictionaries[i], &run->error))
            return false;
    puzzle->dictionaries = read->dictionaries;
    puzzle->dictionary_count = names->count;
    return true;
}

static exit_status run_wordpath(session *run, const void *own_settings) {
    const wordpath_settings *settings = own_settings;
    if (run->search.goal == BT_FIRST)
        run->search.goal = BT_ALL; /* one answer is a path for each word */
    bt_wordpath puzzle = rules_of(run, settings);
    inputs read = {0};
    exit_status status = EXIT_ERROR;
    if (check_usage(run, settings) && check_words(&run->arguments, &run->error) &&
        read_grids(run, settings, &read, &puzzle.grid) &&
        read_dictionaries(run, &settings->dictionaries, &read, &puzzle))
        status = settings->boards ? score_boards(run, &puzzle, &read.boards)
                                  : answer_puzzle(run, &puzzle);

    for (size_t i = 0; read.files && i < settings->dictionaries.count; i++)
        text_free(&read.files[i]);
    free(read.files);
    free(read.dictionaries);
    boards_free(&read.boards);
    bt_buffer_free(&read.cells);
    text_free(&read.grid_text);
    return status;
}

const command wordpath_command = {
    .name = "wordpath",
    .summary = "Trace words through the neighbouring cells of a grid",
    .usage = "GRID-OPTION [OPTIONS] [WORD...]",
    .examples = "backtrack wordpath -g ABCE/SFCS/ADEE ABCCED SEE\n"
                "backtrack wordpath -g pers/latg/sine/ters --boggle -d words.txt\n"
                "backtrack wordpath -G puzzle.txt --moves line -d words.txt --format svg\n",
    .options = {options, BT_LENGTH(options)},
    .settings_size = sizeof(wordpath_settings),
    .run = run_wordpath,
};
