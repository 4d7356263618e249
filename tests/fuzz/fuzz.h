/* What each libFuzzer target defines. It aborts if a parser breaks a promise. */
#ifndef BACKTRACK_TESTS_FUZZ_FUZZ_H
#define BACKTRACK_TESTS_FUZZ_FUZZ_H

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
