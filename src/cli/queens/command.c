/* The options of `backtrack queens`, and the board that they describe. */
#include "cli/queens/command.h"

#include "cli/queens/answer.h"
#include "cli/queens/verify.h"
#include "cli/terminal.h"
#include "support/integer.h"

enum { DEFAULT_SIZE = 8 };

typedef struct queens_settings {
    uint64_t size;
    bool unique;
    const char *board, *verify;
    text_list queens;
} queens_settings;

#define FIELD(name) offsetof(queens_settings, name)

/* clang-format off */
static const option_spec options[] = {
    {.name = "size", .letter = 'n', .kind = OPTION_NUMBER, .field = FIELD(size), .argument = "N",
     .least = 1, .most = BT_QUEENS_MAX_CONSTRUCTED, .help = "Board size; default 8"},
    {.name = "unique", .kind = OPTION_FLAG, .field = FIELD(unique),
     .excludes = "board queen trace animate",
     .help = "One solution for each class under rotation and reflection"},
    {.name = "board", .kind = OPTION_FILE, .field = FIELD(board), .argument = "FILE",
     .help = "Complete a board: Q a queen, # or x blocked, . free"},
    {.name = "queen", .kind = OPTION_TEXT, .field = FIELD(queens), .argument = "ROW,COL",
     .repeatable = true, .help = "Place a queen first; repeatable"},
    {.name = "verify", .kind = OPTION_FILE, .field = FIELD(verify), .argument = "FILE",
     .excludes = "unique board queen all limit count time-limit node-limit memory-limit "
                 "checkpoint shard merge trace animate",
     .help = "Check placements in the plain format, one a line"},
};
/* clang-format on */

/* The contradictions that the table cannot express. */
static bool options_agree(session *run, const queens_settings *settings) {
    const common_settings *common = &run->settings;
    bt_error *error = &run->error;
    if (run->arguments.operand_count > 0)
        return BT_ERROR(error,
                        "unexpected \"%.40s\"; give a size as -n N, or a file as --board FILE",
                        run->arguments.operands[0]);
    if ((common->checkpoint || common->merge) && !common->count)
        return BT_ERROR(error, "--%s needs --count: lines already printed cannot be resumed",
                        common->merge ? "merge" : "checkpoint");
    if (common->shard.parts && run->search.goal == BT_FIRST)
        return BT_ERROR(error, "--shard needs --all, --limit or --count");
    if (common->encoding && !settings->board && !settings->verify)
        return BT_ERROR(error, "--encoding needs a file to read, from --board or --verify");
    return true;
}

static bool read_board(session *run, const queens_settings *settings, queens_board *board) {
    text_file file = {0};
    bool read =
        text_load(settings->board, run->settings.encoding, MOST_BOARD_BYTES, &file, &run->error) &&
        board_parse(&file, board, &run->error);
    if (read && settings->size && settings->size != board->size)
        read = BT_ERROR(&run->error, "%s: the board is of size %u, not %u; drop --size", file.name,
                        board->size, (unsigned)settings->size);
    text_free(&file);
    return read;
}

static bool set_up(session *run, const queens_settings *settings, uint32_t size,
                   queens_board *board) {
    if (!settings->board && size > BT_QUEENS_MAX_SEARCHED)
        return BT_ERROR(&run->error, "--queen takes a size up to %d, not %u",
                        BT_QUEENS_MAX_SEARCHED, size);
    bool ready = settings->board ? read_board(run, settings, board)
                                 : board_make_empty(size, board, &run->error);
    for (size_t i = 0; ready && i < settings->queens.count; i++)
        ready = board_add_queen(board, settings->queens.items[i], &run->error);
    return ready;
}

/* Whether the queens that were given can stand as they are. If not, `fault` says why. */
static bt_queens_verdict check_given(const queens_board *drawn, const bt_queens *board,
                                     bt_error *fault) {
    if (drawn->crowded) {
        const uint32_t row = drawn->extra.row;
        describe_clash((square){.row = row, .column = drawn->given[row]}, drawn->extra, fault);
        return BT_QUEENS_CLASH;
    }
    for (uint32_t row = 0; row < board->size; row++) {
        const uint32_t column = board->given[row];
        if (column != BT_NO_QUEEN && bt_queens_is_blocked(board, row, column)) {
            bt_error_format(fault, "the queen at %u,%u is on a blocked square", row + 1,
                            column + 1);
            return BT_QUEENS_CLASH;
        }
    }
    return find_clash(board->given, board->size, fault);
}

static exit_status complete(session *run, const queens_board *drawn) {
    const bt_queens board = {.size = drawn->size, .given = drawn->given, .blocked = drawn->blocked};
    bt_error fault;
    const bt_queens_verdict verdict = check_given(drawn, &board, &fault);
    if (verdict == BT_QUEENS_NO_MEMORY)
        return FAIL(run, BT_NO_MEMORY);
    const exit_status status = answer_queens(run, &board);
    if (verdict == BT_QUEENS_CLASH && status != EXIT_ERROR)
        terminal_say(fault.message);
    return status;
}

static exit_status run_queens(session *run, const void *given_settings) {
    const queens_settings *settings = given_settings;
    if (!options_agree(run, settings))
        return EXIT_ERROR;
    if (settings->verify)
        return verify_placements(run, settings->verify, (uint32_t)settings->size);

    const uint32_t size = settings->size ? (uint32_t)settings->size : DEFAULT_SIZE;
    if (!settings->board && settings->queens.count == 0)
        return answer_queens(run, &(bt_queens){.size = size, .unique = settings->unique});

    queens_board drawn = {0};
    const exit_status status =
        set_up(run, settings, size, &drawn) ? complete(run, &drawn) : EXIT_ERROR;
    board_free(&drawn);
    return status;
}

const command queens_command = {
    .name = "queens",
    .summary = "Place n queens on a board so that no two attack each other",
    .usage = "[OPTIONS]",
    .examples = "backtrack queens -n 8 --all\n"
                "backtrack queens -n 16 --count\n"
                "backtrack queens --queen 4,2 --queen 5,4 --all\n"
                "backtrack queens -n 1000000 | backtrack queens --verify -\n",
    .options = {options, BT_LENGTH(options)},
    .settings_size = sizeof(queens_settings),
    .run = run_queens,
};
