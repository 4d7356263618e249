/* Row and column numbers in text that ends with a zero byte. */
#ifndef BACKTRACK_INPUT_QUEENS_SCAN_H
#define BACKTRACK_INPUT_QUEENS_SCAN_H

#include "backtrack/base.h"

static inline const char *skip_blanks(const char *at) {
    while (*at == ' ' || *at == '\t')
        at++;
    return at;
}

/* Moves past a number and the blanks round it, if there is one. A number that is too large reads
 * as UINT32_MAX, which is off every board. */
static inline bool scan_number(const char **at, uint32_t *number) {
    const char *start = skip_blanks(*at);
    const char *digit = start;
    uint64_t value = 0;
    for (; *digit >= '0' && *digit <= '9'; digit++)
        if (value <= UINT32_MAX)
            value = 10 * value + (uint64_t)(*digit - '0');
    *number = value < UINT32_MAX ? (uint32_t)value : UINT32_MAX;
    if (digit != start)
        *at = skip_blanks(digit);
    return digit != start;
}

#endif
