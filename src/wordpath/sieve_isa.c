/* Takes 64 bytes at a time, and makes a mask of each kind of byte, with a bit for each. To learn
 * which lines hold a byte of some kind, add its mask to the mask of all bytes but line feeds. A
 * carry then starts in just those lines, and runs up to the line feed:
 *
 *     text              c a t \n c q t \n
 *     not line feeds    1 1 1 0  1 1 1 0        (lowest bit on the left)
 *     bad pairs         0 0 0 0  0 1 1 0
 *     sum               1 1 1 0  1 0 1 1   <-   the second line has a bad pair
 */
#include "wordpath/sieve.h"

#include "support/integer.h"
#include "support/vector_text.h"

enum { BLOCK = 64, LETTER_BIT = 0x40 /* set in the ASCII letters, and in no space or digit */ };

#if defined(BT_FOR_AVX2) || defined(BT_FOR_AVX512)

/* The 32 by 32 bits of bt_pairs, as eight tables of 16 bytes. */
enum { TABLES = 8 };
typedef struct pair_tables {
    uint8_t bits[TABLES][16];
} pair_tables;

static pair_tables tables_of(const bt_pairs *pairs) {
    pair_tables tables;
    for (unsigned first = 0; first < BT_PAIR_CLASSES; first++)
        for (unsigned byte = 0; byte < 4; byte++)
            tables.bits[2 * byte + first / 16][first % 16] =
                (uint8_t)(pairs->after[first] >> 8 * byte);
    return tables;
}

/* Bit i says whether text[i] may follow text[i - 1]. */
BT_INLINE uint64_t allowed_pairs(const pair_tables *tables, const char *text) {
    static const uint8_t single_bits[16] = {1, 2, 4, 8, 16, 32, 64, 128};
    const bt_vector8 first = (bt_vector8)bt_vector_load(text - 1);
    const bt_vector8 second = (bt_vector8)bt_vector_load(text);
    const bt_vector8 table = (second >> 2 & 6) | (first >> 4 & 1);
    bt_vector8 bits = {0};
    for (unsigned i = 0; i < TABLES; i++)
        bits |= bt_text_look_up(tables->bits[i], first & 15) & (bt_vector8)(table == (uint8_t)i);
    return bt_text_mask((bt_vector8)((bits & bt_text_look_up(single_bits, second & 7)) != 0));
}

#else

typedef bt_pairs pair_tables;

static pair_tables tables_of(const bt_pairs *pairs) {
    return *pairs;
}

BT_INLINE uint64_t allowed_pairs(const pair_tables *tables, const char *text) {
    uint64_t allowed = 0;
    for (int i = BT_VECTOR_BYTES - 1; i >= 0; i--)
        allowed = 2 * allowed + bt_pair_allowed(tables, (uint8_t)text[i - 1], (uint8_t)text[i]);
    return allowed;
}

#endif

typedef struct masks {
    uint64_t line_feeds, text, bad_pairs, other_script;
} masks;

/* Reads block[-1] too. */
BT_INLINE masks classify(const pair_tables *tables, const char *block) {
    masks kinds = {0};
    for (unsigned at = 0; at < BLOCK; at += BT_VECTOR_BYTES) {
        const bt_vector8 before = (bt_vector8)bt_vector_load(block + at - 1);
        const bt_vector8 bytes = (bt_vector8)bt_vector_load(block + at);
        const bt_vector8 blank =
            (bt_vector8)((bytes == ' ') | (bytes == '\t') | (bytes == '\r') | (bytes == '\n'));
        const uint64_t letters = bt_text_mask((bt_vector8)((before & bytes & LETTER_BIT) != 0));
        kinds.line_feeds |= bt_text_mask((bt_vector8)(bytes == '\n')) << at;
        kinds.text |= bt_text_mask(~blank) << at;
        kinds.bad_pairs |= (letters & ~allowed_pairs(tables, block + at)) << at;
        kinds.other_script |= bt_text_mask(bytes) << at;
    }
    return kinds;
}

/* The line feeds that end a line with one of `bytes` in it. */
BT_INLINE uint64_t lines_with(uint64_t bytes, uint64_t line_feeds, bool *carry) {
    const bt_uint128 sum = (bt_uint128)~line_feeds + bytes + *carry;
    *carry = sum >> 64;
    return (uint64_t)sum & line_feeds;
}

/* Where the line starts that follows the last of these line feeds. */
BT_INLINE size_t start_after(const bt_sieve *sieve, uint64_t line_feeds) {
    return line_feeds ? sieve->done + BLOCK - (size_t)__builtin_clzll(line_feeds)
                      : sieve->line_start;
}

BT_INLINE size_t sift_block(bt_sieve *sieve, masks kinds, bt_text_line *kept) {
    const uint64_t feeds = kinds.line_feeds;
    const uint64_t words = lines_with(kinds.text, feeds, &sieve->has_text);
    const uint64_t bad = lines_with(kinds.bad_pairs, feeds, &sieve->has_bad_pair);
    const uint64_t foreign = lines_with(kinds.other_script, feeds, &sieve->has_other_script);
    size_t count = 0;
    for (uint64_t ends = (words & ~bad) | foreign; ends; ends &= ends - 1) {
        const uint64_t before = (ends - 1) & ~ends;
        kept[count++] = (bt_text_line){
            .start = start_after(sieve, feeds & before),
            .end = sieve->done + (size_t)__builtin_ctzll(ends),
            .number = sieve->lines + (size_t)__builtin_popcountll(words & before),
        };
    }
    sieve->line_start = start_after(sieve, feeds);
    sieve->lines += (size_t)__builtin_popcountll(words);
    sieve->done += BLOCK;
    return count;
}

size_t BT_ISA_NAME(bt_sift)(bt_sieve *sieve, bt_text_line kept[BT_SIEVE_LINES]) {
    const pair_tables tables = tables_of(sieve->pairs);
    bt_sieve now = *sieve;
    const size_t end = BT_MIN(now.done + BT_SIEVE_BYTES, now.size + 1);
    size_t count = 0;
    while (now.done < end) {
        const char *block = now.text + now.done;
        char padded[1 + BLOCK]; /* the text is read as if line feeds surrounded it */
        if (now.done == 0 || now.size - now.done < BLOCK) {
            const size_t back = now.done > 0;
            memset(padded, '\n', sizeof padded);
            memcpy(padded + 1 - back, block - back, BT_MIN(now.size - now.done, BLOCK) + back);
            block = padded + 1;
        }
        count += sift_block(&now, classify(&tables, block), kept + count);
    }
    *sieve = now;
    return count;
}
