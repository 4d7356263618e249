/* What every test includes: cmocka, with the headers that it needs first, and seeded randomness. */
#ifndef BACKTRACK_TESTS_HARNESS_TEST_H
#define BACKTRACK_TESTS_HARNESS_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "backtrack/search.h"
#include "support/random.h"

#include <stdlib.h>

/* Defines a test that takes no fixture. */
#define TEST(name) static void name(void **fixture __attribute__((unused)))

/* As assert_true, in a form that tells the analyser that a failure does not return. */
#define require(condition) ((condition) ? (void)0 : (fail_msg_at(#condition, __FILE__, __LINE__)))

static inline _Noreturn void fail_msg_at(const char *condition, const char *file, int line) {
    _assert_true(0, condition, file, line);
    abort();
}

/* Loops over the instruction sets that this CPU runs. */
#define FOR_EACH_ISA(isa)                                                                          \
    for (bt_isa isa = BT_ISA_PORTABLE; (isa) <= bt_isa_available(BT_ISA_WIDEST); (isa)++)

#endif
