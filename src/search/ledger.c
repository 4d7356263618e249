#include "search/ledger.h"

#include "support/error.h"
#include "support/memory.h"
#include "support/text.h"

#include <inttypes.h>

#define MAGIC "backtrack checkpoint "
enum { FORMAT_VERSION = 1 };

void bt_ledger_free(bt_ledger *ledger) {
    bt_podium_free(&ledger->podium);
    bt_pieces_free(&ledger->pieces);
}

/* ---- Writing ---- */

static void write_path(bt_buffer *text, bt_path path) {
    for (size_t depth = 0; depth < path.depth; depth++) {
        bt_put_char(text, ' ');
        bt_put_number(text, path.choices[depth]);
    }
    bt_put_char(text, '\n');
}

static void write_best(bt_buffer *text, const bt_entry *best) {
    bt_buffer_printf(text, "value %" PRId64 "\npath", best->value);
    write_path(text, best->path);
    bt_put(text, "solution ");
    const unsigned char *bytes = best->solution.data;
    for (size_t i = 0; i < best->solution.size; i++) {
        bt_put_char(text, "0123456789abcdef"[bytes[i] / 16]);
        bt_put_char(text, "0123456789abcdef"[bytes[i] % 16]);
    }
    bt_put_char(text, '\n');
}

void bt_ledger_write(const bt_ledger *ledger, bt_buffer *text) {
    bt_buffer_printf(text, MAGIC "%d\nproblem %016" PRIx64 "\ngoal %s\n", FORMAT_VERSION,
                     ledger->fingerprint, ledger->goal == BT_BEST ? "best" : "count");
    bt_buffer_printf(text, "shard %u/%u\npartition %016" PRIx64 "\ncount ", ledger->shard,
                     ledger->shards, ledger->partition);
    bt_buffer_count(text, ledger->count);
    bt_put_char(text, '\n');
    if (ledger->tree_version > 0)
        bt_buffer_printf(text, "tree %u\n", ledger->tree_version);
    if (ledger->podium.count > 0)
        write_best(text, &ledger->podium.entries[0]);
    for (const bt_piece *piece = ledger->pieces.first; piece; piece = piece->next) {
        if (piece->stage == BT_FINISHED)
            continue;
        bt_buffer_printf(text, "left %zu:", piece->floor);
        write_path(text, piece->path);
    }
    bt_buffer_printf(text, "checksum %016" PRIx64 "\n",
                     bt_hash(BT_HASH_START, text->data, text->size));
}

/* ---- Reading. A mistake sets `damaged`, which is looked at once, at the end. ---- */

typedef struct reader {
    const char *next, *end;
    bool damaged, no_memory;
    bt_buffer choices;
} reader;

static bool accept(reader *in, const char *word) {
    const size_t size = strlen(word);
    if (size > (size_t)(in->end - in->next) || memcmp(in->next, word, size) != 0)
        return false;
    in->next += size;
    return true;
}

static void expect(reader *in, const char *word) {
    in->damaged |= !accept(in, word);
}

/* The value of the next character as a digit, or 16 if it is none. */
static unsigned peek_digit(const reader *in) {
    if (in->next < in->end && *in->next >= '0' && *in->next <= '9')
        return (unsigned)(*in->next - '0');
    if (in->next < in->end && *in->next >= 'a' && *in->next <= 'f')
        return (unsigned)(*in->next - 'a' + 10);
    return 16;
}

static bt_count read_number(reader *in, unsigned base, bt_count most) {
    bt_count number = 0;
    in->damaged |= peek_digit(in) >= base;
    for (; peek_digit(in) < base; in->next++)
        in->damaged |= __builtin_mul_overflow(number, base, &number) ||
                       __builtin_add_overflow(number, peek_digit(in), &number);
    in->damaged |= number > most;
    return number > most ? 0 : number;
}

static uint64_t read_hash_line(reader *in, const char *label) {
    expect(in, label);
    const uint64_t hash = (uint64_t)read_number(in, 16, UINT64_MAX);
    expect(in, "\n");
    return hash;
}

/* The path is valid until the next one is read. */
static bt_path read_path(reader *in) {
    in->choices.size = 0;
    while (accept(in, " ")) {
        const bt_choice choice = (bt_choice)read_number(in, 10, BT_NO_CHOICE);
        bt_buffer_append(&in->choices, &choice, sizeof choice);
    }
    expect(in, "\n");
    in->no_memory |= in->choices.failed;
    return (bt_path){.choices = (void *)in->choices.data,
                     .depth = in->choices.size / sizeof(bt_choice)};
}

static void read_best(reader *in, bt_podium *podium) {
    bt_entry best = {.arrival = BT_ARRIVAL_RESUMED};
    const int64_t sign = accept(in, "-") ? -1 : 1;
    best.value = sign * (int64_t)read_number(in, 10, INT64_MAX);
    expect(in, "\npath");
    best.path = read_path(in);
    expect(in, "solution ");
    bt_buffer solution = {0};
    while (!in->damaged && !accept(in, "\n")) {
        unsigned byte = 0;
        for (int half = 0; half < 2; half++) {
            in->damaged |= peek_digit(in) == 16;
            byte = 16 * byte + peek_digit(in);
            in->next += !in->damaged;
        }
        bt_put_char(&solution, (char)byte);
    }
    best.solution = bt_buffer_bytes(&solution);
    in->no_memory |= solution.failed || !bt_podium_offer(podium, &best);
    bt_buffer_free(&solution);
}

static void read_piece(reader *in, bt_pieces *pieces) {
    const size_t floor = (size_t)read_number(in, 10, SIZE_MAX);
    expect(in, ":");
    const bt_path path = read_path(in);
    in->damaged |= floor > path.depth + 1;
    in->no_memory |= !bt_pieces_insert(pieces, pieces->last, path, floor);
}

static void read_body(reader *in, bt_ledger *ledger) {
    ledger->fingerprint = read_hash_line(in, "\nproblem ");
    ledger->goal = accept(in, "goal best") ? BT_BEST : BT_COUNT;
    if (ledger->goal == BT_COUNT)
        expect(in, "goal count");
    expect(in, "\nshard ");
    ledger->shard = (unsigned)read_number(in, 10, BT_MAX_SHARDS);
    expect(in, "/");
    ledger->shards = (unsigned)read_number(in, 10, BT_MAX_SHARDS);
    in->damaged |= ledger->shard < 1 || ledger->shard > ledger->shards;
    ledger->partition = read_hash_line(in, "\npartition ");
    expect(in, "count ");
    ledger->count = read_number(in, 10, ~(bt_count)0);
    expect(in, "\n");
    if (accept(in, "tree ")) {
        ledger->tree_version = (unsigned)read_number(in, 10, UINT32_MAX);
        expect(in, "\n");
    }
    if (ledger->goal == BT_BEST && accept(in, "value "))
        read_best(in, &ledger->podium);
    while (accept(in, "left "))
        read_piece(in, &ledger->pieces);
}

bool bt_ledger_recognise(bt_bytes text) {
    return text.size >= strlen(MAGIC) && memcmp(text.data, MAGIC, strlen(MAGIC)) == 0;
}

bool bt_ledger_read(bt_bytes text, bt_ledger *ledger, bt_error *error) {
    *ledger = (bt_ledger){.podium.places = 1};
    if (!bt_ledger_recognise(text))
        return BT_ERROR(error, "not a checkpoint");
    const char *start = text.data;
    reader in = {.next = start + strlen(MAGIC), .end = start + text.size};
    const unsigned version = (unsigned)read_number(&in, 10, UINT32_MAX);
    if (version > FORMAT_VERSION)
        return BT_ERROR(error, "checkpoint format %u needs a later release of backtrack", version);

    read_body(&in, ledger);
    const uint64_t checksum = bt_hash(BT_HASH_START, start, (size_t)(in.next - start));
    const bool sums = read_hash_line(&in, "checksum ") == checksum && in.next == in.end;
    bt_buffer_free(&in.choices);
    if (in.no_memory)
        return BT_ERROR(error, BT_NO_MEMORY);
    return (sums && !in.damaged) || BT_ERROR(error, "the checkpoint is damaged");
}
