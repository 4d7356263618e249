#include "cli/terminal.h"

#include "cli/common_options.h"
#include "cli/escape.h"
#include "cli/values.h"
#include "support/error.h"
#include "support/file.h"
#include "support/integer.h"
#include "support/text.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

enum { USUAL_COLUMNS = 80, USUAL_ROWS = 24 };

bool terminal_is_capable(int descriptor) {
    const char *kind = getenv("TERM");
    return isatty(descriptor) && !(kind && strcmp(kind, "dumb") == 0);
}

bool terminal_wants_color(unsigned when) {
    if (when == WHEN_ALWAYS || when == WHEN_NEVER)
        return when == WHEN_ALWAYS;
    const char *refusal = getenv("NO_COLOR");
    return !(refusal && *refusal) && terminal_is_capable(STDOUT_FILENO);
}

extent terminal_size(int descriptor) {
    struct winsize window;
    if (ioctl(descriptor, TIOCGWINSZ, &window) == 0 && window.ws_col > 0 && window.ws_row > 0)
        return (extent){.columns = window.ws_col, .rows = window.ws_row};
    const char *text = getenv("COLUMNS");
    uint64_t columns = 0;
    bt_error ignored;
    if (!text || !parse_number(text, 1, UINT16_MAX, &columns, &ignored))
        columns = USUAL_COLUMNS;
    return (extent){.columns = columns, .rows = USUAL_ROWS};
}

void put_style(bt_buffer *out, bool color, text_style style) {
    static const char *const sequences[] = {
        [STYLE_PLAIN] = "\033[0m",     [STYLE_BOLD] = "\033[0;1m",
        [STYLE_FAINT] = "\033[0;2m",   [STYLE_ACCENT] = "\033[0;1;36m",
        [STYLE_GOOD] = "\033[0;1;32m", [STYLE_BAD] = "\033[0;1;31m",
    };
    if (color)
        bt_put(out, sequences[style]);
}

void terminal_say(const char *message) {
    bt_buffer line = {0};
    bt_put(&line, "backtrack: ");
    put_terminal_text(&line, bt_string_bytes(message));
    bt_put_char(&line, '\n');
    const bt_bytes bytes =
        line.failed ? bt_string_bytes("backtrack: " BT_NO_MEMORY "\n") : bt_buffer_bytes(&line);
    (void)bt_write_all(STDERR_FILENO, bytes); /* there is nowhere left to report a failure */
    bt_buffer_free(&line);
}

/* The program's only globals: a signal handler has no other way in. */
static volatile int caught_signal;
static _Atomic time_t caught_at;

/* A signal that follows the first by a second or two ends the process at once, even if a stalled
 * reader holds it up. One that follows at once, as `timeout` sends, does not. */
static void on_signal(int number) {
    const time_t now = time(NULL);
    if (caught_at == 0) {
        caught_at = now;
        __atomic_store_n(&caught_signal, number, __ATOMIC_RELAXED);
    } else if (now - caught_at > 1) {
        interrupts_raise();
    }
}

const volatile int *interrupts_catch(void) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    const struct sigaction catching = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < BT_LENGTH(numbers); i++) {
        struct sigaction before;
        if (sigaction(numbers[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(numbers[i], &catching, NULL); /* what nohup ignores stays ignored */
    }
    return &caught_signal;
}

void interrupts_raise(void) {
    const int number = __atomic_load_n(&caught_signal, __ATOMIC_RELAXED);
    if (number) {
        (void)signal(number, SIG_DFL);
        (void)raise(number);
    }
}
