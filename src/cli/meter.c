#include "cli/meter.h"

#include "cli/common_options.h"
#include "cli/escape.h"
#include "cli/terminal.h"
#include "support/file.h"
#include "support/integer.h"
#include "support/text.h"

#include <sys/stat.h>
#include <unistd.h>

#define ERASE_LINE "\r\033[K"
static const double QUIET_SECONDS = 1;

bool meter_open(meter *line, unsigned when, bool quiet) {
    *line = (meter){.redraws = terminal_is_capable(STDERR_FILENO)};
    if (when == WHEN_NEVER || (when != WHEN_ALWAYS && (quiet || !line->redraws)))
        return false;
    struct stat output;
    line->shares_screen =
        line->redraws && !(fstat(STDOUT_FILENO, &output) == 0 && S_ISREG(output.st_mode));
    return true;
}

static void put_duration(bt_buffer *text, double seconds) {
    static const struct {
        const char *name;
        double seconds;
    } units[] = {{"s", 1}, {"min", 60}, {"h", 3600}, {"days", 86400}, {"years", 365.25 * 86400}};
    size_t unit = 0;
    while (unit + 1 < BT_LENGTH(units) && seconds >= 2 * units[unit + 1].seconds)
        unit++;
    bt_buffer_printf(text, "%.*f %s", unit > 0, seconds / units[unit].seconds, units[unit].name);
}

static void put_rate(bt_buffer *text, double rate) {
    static const char *const prefixes[] = {"", "k", "M", "G", "T"};
    size_t prefix = 0;
    for (; prefix + 1 < BT_LENGTH(prefixes) && rate >= 1000; prefix++)
        rate /= 1000;
    bt_buffer_printf(text, "%.1f%s nodes/s", rate, prefixes[prefix]);
}

static void put_progress(bt_buffer *text, const bt_progress *progress, const view *looks) {
    if (progress->share_done >= 0)
        bt_buffer_printf(text, "%.1f%% done, ", 100 * progress->share_done);
    if (progress->seconds_left >= 0) {
        put_duration(text, progress->seconds_left);
        bt_put(text, " left, ");
    }
    if (looks->value && progress->value != INT64_MIN) {
        bt_put(text, "best ");
        looks->value(looks->context, progress->value, text);
        if (progress->bound != INT64_MAX) {
            bt_put(text, " of at most ");
            looks->value(looks->context, progress->bound, text);
        }
    } else {
        put_amount(text, progress->count, "solution");
    }
    bt_put(text, ", ");
    put_rate(text, progress->nodes_per_second);
}

/* Progress is a courtesy: if it cannot be written, the search still goes on. */
void meter_show(meter *line, const bt_progress *progress, const view *looks) {
    const double now = bt_now();
    if (now < line->quiet_until)
        return;
    bt_buffer text = {0};
    bt_put(&text, line->redraws ? ERASE_LINE : "backtrack: ");
    put_progress(&text, progress, looks);
    if (line->redraws) { /* a line that wrapped could not be erased */
        const size_t room = strlen(ERASE_LINE) + terminal_size(STDERR_FILENO).columns - 1;
        text.size = BT_MIN(text.size, room);
        line->showing = true;
    } else {
        bt_put_char(&text, '\n');
        line->quiet_until = now + QUIET_SECONDS;
    }
    if (!text.failed)
        (void)bt_write_all(STDERR_FILENO, bt_buffer_bytes(&text));
    bt_buffer_free(&text);
}

void meter_clear(meter *line) {
    if (line->showing)
        (void)bt_write_all(STDERR_FILENO, bt_string_bytes(ERASE_LINE));
    line->showing = false;
}

void meter_make_way(meter *line) {
    if (!line->shares_screen)
        return;
    meter_clear(line);
    line->quiet_until = bt_now() + QUIET_SECONDS;
}
