#include "cli/queens/verify.h"

#include "cli/escape.h"
#include "cli/terminal.h"
#include "input/queens/placement.h"
#include "support/memory.h"
#include "support/text.h"

/* Over twice the longest line that the program prints. */
static const size_t MOST_PLACEMENT_BYTES = (size_t)2 << 30;

typedef struct findings {
    size_t valid;    /* placements before the first that is not */
    size_t bad_line; /* 0 if all are valid */
    bt_error fault;
} findings;

void describe_clash(square first, square second, bt_error *fault) {
    const char *line = first.column == second.column ? "column" : "diagonal";
    bt_error_format(fault, "the queens at %u,%u and %u,%u share a %s", first.row + 1,
                    first.column + 1, second.row + 1, second.column + 1,
                    first.row == second.row ? "row" : line);
}

bt_queens_verdict find_clash(const uint32_t *columns, uint32_t size, bt_error *fault) {
    uint32_t rows[2];
    const bt_queens_verdict verdict = bt_queens_check(columns, size, rows);
    if (verdict == BT_QUEENS_CLASH)
        describe_clash((square){.row = rows[0], .column = columns[rows[0]]},
                       (square){.row = rows[1], .column = columns[rows[1]]}, fault);
    return verdict;
}

static bool fits_board(const placement *queens, uint32_t size, bt_error *fault) {
    if (size && queens->size != size)
        return BT_ERROR(fault, "the placement is of size %u, not %u", queens->size, size);
    for (uint32_t row = 0; row < queens->size; row++)
        if (queens->columns[row] >= queens->size)
            return BT_ERROR(fault, "the queen in row %u is off the board; columns run from 1 to %u",
                            row + 1, queens->size);
    return true;
}

static bool check_lines(const text_file *file, uint32_t size, placement *queens, findings *found,
                        bt_error *error) {
    for (text_line line = {0}; !found->bad_line && text_next_line(file, &line);) {
        if (!placement_parse(file, &line, queens, error))
            return false;
        if (queens->size == 0)
            continue;
        const bt_queens_verdict verdict =
            fits_board(queens, size, &found->fault)
                ? find_clash(queens->columns, queens->size, &found->fault)
                : BT_QUEENS_CLASH;
        if (verdict == BT_QUEENS_NO_MEMORY)
            return BT_ERROR(error, BT_NO_MEMORY);
        if (verdict == BT_QUEENS_SAFE)
            found->valid++;
        else
            found->bad_line = line.number;
    }
    if (!found->valid && !found->bad_line)
        return BT_ERROR(error, "%s: there is nothing to verify; give one placement a line",
                        file->name);
    return true;
}

static exit_status report(session *run, const char *name, const findings *found) {
    bt_buffer *out = &run->out;
    if (run->format == FORMAT_JSON) {
        if (found->bad_line)
            bt_buffer_printf(out, "{\"type\":\"invalid\",\"line\":%zu,\"reason\":\"%s\"}\n",
                             found->bad_line, found->fault.message);
        bt_buffer_printf(out,
                         "{\"type\":\"summary\",\"status\":\"complete\",\"count\":%zu,"
                         "\"valid\":%s}\n",
                         found->valid, found->bad_line ? "false" : "true");
    } else if (run->format == FORMAT_PRETTY && !found->bad_line) {
        put_amount(out, found->valid, "placement");
        bt_put(out, " checked; no two queens clash\n");
    }
    if (!found->bad_line)
        return EXIT_ANSWERED;
    bt_error line;
    bt_error_format(&line, "%s:%zu: %s", name, found->bad_line, found->fault.message);
    terminal_say(line.message);
    return EXIT_NO_SOLUTION;
}

exit_status verify_placements(session *run, const char *path, uint32_t size) {
    if (run->format == FORMAT_CSV || run->format == FORMAT_SVG)
        return FAIL(run, "--verify has no table or picture; use --format pretty, plain or json");
    text_file file = {0};
    placement queens = {0};
    findings found = {0};
    const bool read =
        text_load(path, run->settings.encoding, MOST_PLACEMENT_BYTES, &file, &run->error) &&
        check_lines(&file, size, &queens, &found, &run->error);
    const exit_status status = read ? report(run, file.name, &found) : EXIT_ERROR;
    free(queens.columns);
    text_free(&file);
    return status;
}
