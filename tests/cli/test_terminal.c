/* The program on a pseudo-terminal: defaults, progress and --animate. */
#include "harness/program.h"
#include "harness/test.h"
#include "support/text.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#define SCREEN_GIVEN_BACK "\033[?25h\033[?1049l"
enum { PATIENCE_MS = 60000 };

static int master, slave;
static bt_buffer screen;
static size_t seen;
static pid_t child;

static void attach(void) {
    setenv("TERM", "xterm", 1);
    unsetenv("NO_COLOR");
    dup2(slave, STDOUT_FILENO);
    dup2(slave, STDERR_FILENO);
}

static void start(const char *arguments) {
    master = posix_openpt(O_RDWR | O_NOCTTY);
    require(master >= 0 && grantpt(master) == 0 && unlockpt(master) == 0);
    slave = open(ptsname(master), O_RDWR | O_NOCTTY);
    require(ioctl(master, TIOCSWINSZ, &(struct winsize){.ws_row = 30, .ws_col = 100}) == 0);
    screen.size = seen = 0;
    bt_buffer_printf(&screen, " ");
    child = start_program(arguments, NULL, attach);
}

/* Reads until `text` has come, after whatever was awaited last. */
static void await(const char *text) {
    while (!strstr(screen.data + seen, text)) {
        char block[4096];
        if (poll(&(struct pollfd){.fd = master, .events = POLLIN}, 1, PATIENCE_MS) != 1)
            fail_msg("\"%s\" never came", text);
        const ssize_t size = read(master, block, sizeof block);
        bt_buffer_printf(&screen, "%.*s", (int)BT_MAX(size, 0), block);
    }
    seen = (size_t)(strstr(screen.data + seen, text) - screen.data) + strlen(text);
}

static void press(const char *keys) {
    require(write(master, keys, strlen(keys)) > 0);
}

static void expect_end(int status) {
    assert_int_equal(finish_program(child).status, status);
    struct termios modes;
    require(tcgetattr(slave, &modes) == 0);
    assert_int_equal(modes.c_lflag & (ICANON | ECHO | ISIG), ICANON | ECHO | ISIG);
    close(slave);
    close(master);
}

TEST(a_terminal_gets_pretty_output_in_colour) {
    start("queens -n 4");
    await("\033[0");
    await("solution");
    expect_end(0);
}

TEST(progress_cleans_its_line) {
    start("queens -n 21 --count -j 1");
    await("\r\033[K");
    await("nodes/s");
    kill(child, SIGINT);
    await("\r\033[Kbacktrack: interrupted");
    expect_end(128 + SIGINT);
}

TEST(keys_pause_step_change_speed_and_quit) {
    start("queens -n 12 --animate");
    await("1 step, 0 solutions: choose");
    press("-");
    await("2 steps/s");
    press(" ");
    await("paused");
    press("n");
    await(" steps, 0 solutions");
    await("paused");
    press("+ ");
    await("4 steps/s");
    press("q");
    await(SCREEN_GIVEN_BACK);
    expect_end(0);
}

TEST(the_terminal_is_restored_however_the_animation_ends) {
    static const struct {
        const char *arguments, *keys;
        int signal, status;
    } endings[] = {
        {"queens -n 4 --animate", "++++++++++", 0, 0},
        {"queens -n 12 --animate", "\003", 0, 128 + SIGINT},
        {"queens -n 12 --animate", " ", SIGTERM, 128 + SIGTERM},
        {"queens -n 12 --animate --node-limit 9", "++++++++++", 0, 3},
        {"queens -n 12 --animate --time-limit 0.3", " ", 0, 3},
        {"knapsack -W 5 -w 2,3,4 --animate", "++++++++++", 0, 0},
        {"wordpath -g AB/CD ABC --animate", "++++++++++", 0, 1},
    };
    for (size_t i = 0; i < BT_LENGTH(endings); i++) {
        start(endings[i].arguments);
        await("\033[?1049h");
        press(endings[i].keys);
        kill(child, endings[i].signal);
        await(SCREEN_GIVEN_BACK);
        expect_end(endings[i].status);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_terminal_gets_pretty_output_in_colour),
        cmocka_unit_test(progress_cleans_its_line),
        cmocka_unit_test(keys_pause_step_change_speed_and_quit),
        cmocka_unit_test(the_terminal_is_restored_however_the_animation_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
