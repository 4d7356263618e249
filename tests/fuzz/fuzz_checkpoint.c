/* A checkpoint that is accepted must be written back as one that reads the same. */
#include "fuzz/fuzz.h"
#include "search/ledger.h"
#include "support/text.h"

#include <inttypes.h>
#include <stdlib.h>

static bool read_and_rewrite(bt_bytes text, bt_buffer *rewritten) {
    bt_ledger ledger;
    bt_error error;
    const bool accepted = bt_ledger_read(text, &ledger, &error);
    if (accepted)
        bt_ledger_write(&ledger, rewritten);
    bt_ledger_free(&ledger);
    return accepted;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    bt_buffer texts[3] = {0};
    read_and_rewrite((bt_bytes){data, size}, &texts[0]);

    texts[0].size = 0; /* again with the right checksum, which a fuzzer would never find */
    bt_buffer_append(&texts[0], data, size);
    bt_buffer_printf(&texts[0], "checksum %016" PRIx64 "\n", bt_hash(BT_HASH_START, data, size));
    if (read_and_rewrite(bt_buffer_bytes(&texts[0]), &texts[1]) &&
        (!read_and_rewrite(bt_buffer_bytes(&texts[1]), &texts[2]) ||
         strcmp(texts[1].data, texts[2].data) != 0))
        abort();
    for (int i = 0; i < 3; i++)
        bt_buffer_free(&texts[i]);
    return 0;
}
