#include "cli/animation.h"

#include "cli/escape.h"
#include "cli/terminal.h"
#include "cli/tracing.h"
#include "support/error.h"
#include "support/file.h"
#include "support/integer.h"
#include "support/text.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <unistd.h>

/* The other screen, with the cursor hidden and long lines cut; and back. */
#define TAKE_SCREEN "\033[?1049h\033[?25l\033[?7l"
#define GIVE_SCREEN_BACK "\033[0m\033[?7h\033[?25h\033[?1049l"
#define KEYS "space pause, n step, + faster, - slower, q quit"

static const double FIRST_SPEED = 4;
static const double SLOWEST = 0.5;
static const double FASTEST = 4096;
static const double LONGEST_WAIT = 0.05; /* seconds without a look at the deadline and signals */

bool animation_open(animation *show, const view *looks, double deadline, bt_error *error) {
    *show = (animation){.view = looks,
                        .deadline = deadline,
                        .interrupt = interrupts_catch(),
                        .steps_per_second = FIRST_SPEED};
    const char *name = terminal_is_capable(STDOUT_FILENO) ? ttyname(STDOUT_FILENO) : NULL;
    if (!name)
        return BT_ERROR(error, "--animate needs a terminal; --trace prints the same steps as text");

    /* Keys come from the terminal itself, since standard input may have been the puzzle. */
    show->keyboard = open(name, O_RDONLY | O_NOCTTY | O_CLOEXEC);
    if (show->keyboard < 0 || tcgetattr(STDOUT_FILENO, &show->modes) != 0) {
        bt_error_format(error, "--animate cannot read keys from %s: %s", name, strerror(errno));
        close(show->keyboard);
        return false;
    }
    /* Ctrl-C is read as a key, and Ctrl-Z and Ctrl-\ cannot leave the terminal in this mode. */
    struct termios keys_at_once = show->modes;
    keys_at_once.c_lflag &= ~(tcflag_t)(ICANON | ECHO | ISIG);
    keys_at_once.c_cc[VMIN] = 1;
    keys_at_once.c_cc[VTIME] = 0;
    show->quit = tcsetattr(STDOUT_FILENO, TCSANOW, &keys_at_once) != 0 ||
                 !bt_write_all(STDOUT_FILENO, bt_string_bytes(TAKE_SCREEN));
    return true;
}

/* As many lines of the frame as fit, and the keys below them. */
static void paint(animation *show) {
    bt_buffer *screen = &show->screen;
    screen->size = 0;
    bt_put(screen, "\033[H");
    size_t rows = terminal_size(STDOUT_FILENO).rows;
    for (size_t i = 0; i < show->frame.size && rows > 2; i++) {
        if (show->frame.data[i] == '\n') {
            bt_put(screen, "\033[K");
            rows--;
        }
        bt_put_char(screen, show->frame.data[i]);
    }
    if (show->paused)
        bt_put(screen, "\033[K\npaused: " KEYS "\033[J");
    else
        bt_buffer_printf(screen, "\033[K\n%g steps/s: " KEYS "\033[J", show->steps_per_second);
    if (screen->failed || !bt_write_all(STDOUT_FILENO, bt_buffer_bytes(screen)))
        show->quit = true;
}

/* Returns whether the key asks for the next step. */
static bool obey(animation *show, char key) {
    if (key == ' ' || key == 'p')
        show->paused = !show->paused;
    else if (key == '+' || key == '=')
        show->steps_per_second = BT_MIN(2 * show->steps_per_second, FASTEST);
    else if (key == '-')
        show->steps_per_second = BT_MAX(show->steps_per_second / 2, SLOWEST);
    else if (key == 'q')
        show->quit = true;
    else if ((cc_t)key == show->modes.c_cc[VINTR])
        (void)raise(SIGINT);
    const bool steps = key == 'n' || key == '\n';
    show->paused |= steps;
    paint(show);
    return steps;
}

static void wait_for_next_step(animation *show) {
    const double shown_at = bt_now();
    while (!show->quit && !*show->interrupt) {
        const double now = bt_now();
        const double left =
            show->paused ? LONGEST_WAIT : shown_at + 1 / show->steps_per_second - now;
        if (left <= 0 || (show->deadline > 0 && now >= show->deadline))
            return;
        const struct timespec wait = {.tv_nsec = (long)(1e9 * BT_MIN(left, LONGEST_WAIT))};
        struct pollfd keyboard = {.fd = show->keyboard, .events = POLLIN};
        if (ppoll(&keyboard, 1, &wait, NULL) <= 0)
            continue;
        char key = 'q'; /* if the terminal has gone */
        if (read(show->keyboard, &key, 1) < 0 || obey(show, key))
            return;
    }
}

bool animation_step(animation *show, bt_step step, const bt_choice *path, size_t depth) {
    bt_buffer *frame = &show->frame;
    show->steps++;
    show->solutions += step == BT_STEP_SOLUTION;
    frame->size = 0;
    put_amount(frame, show->steps, "step");
    bt_put(frame, ", ");
    put_amount(frame, show->solutions, "solution");
    bt_put(frame, ": ");
    put_step(frame, show->view, &show->label, step, path, depth);
    bt_put(frame, "\n\n");
    show->view->frame(show->view->context, step, path, depth, frame);
    show->quit |= frame->failed;
    paint(show);
    wait_for_next_step(show);
    return !show->quit;
}

bool animation_close(animation *show, bt_buffer *out) {
    /* If these fail the terminal has gone, and writing `out` will report that. */
    (void)bt_write_all(STDOUT_FILENO, bt_string_bytes(GIVE_SCREEN_BACK));
    (void)tcsetattr(STDOUT_FILENO, TCSAFLUSH, &show->modes);
    close(show->keyboard);
    bt_buffer_append(out, show->frame.data, show->frame.size);
    out->failed |= show->frame.failed || show->screen.failed;
    bt_buffer_free(&show->frame);
    bt_buffer_free(&show->label);
    bt_buffer_free(&show->screen);
    return show->quit;
}
