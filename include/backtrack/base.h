/* The small types that the engine and the solvers share. */
#ifndef BACKTRACK_BASE_H
#define BACKTRACK_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define BT_INLINE static inline __attribute__((always_inline))

/* A number of solutions. A count that does not fit is an error, never a wrap. */
__extension__ typedef unsigned __int128 bt_count;

/* Bytes that someone else owns. */
typedef struct bt_bytes {
    const void *data;
    size_t size;
} bt_bytes;

/* Why a call failed: one line, without a line end. */
typedef struct bt_error {
    char message[1024];
} bt_error;

/* Instruction sets for kernels, narrowest first. All of them give the same answers. */
typedef enum bt_isa { BT_ISA_WIDEST, BT_ISA_PORTABLE, BT_ISA_AVX2, BT_ISA_AVX512 } bt_isa;

/* The widest instruction set that this CPU runs and `cap` allows. */
bt_isa bt_isa_available(bt_isa cap);

/* Bytes that grow. Start from {0}, and end with bt_buffer_free. If memory runs out, `failed` is set
 * and stays set, so one check after many appends is enough. */
typedef struct bt_buffer {
    char *data;
    size_t size, capacity;
    bool failed;
} bt_buffer;

/* Makes room for `extra` more bytes, and returns where they start, or NULL if memory ran out. The
 * caller adds what it writes there to `size`. */
char *bt_buffer_grow(bt_buffer *buffer, size_t extra);

/* The same, without a call when there is room already. */
static inline char *bt_buffer_reserve(bt_buffer *buffer, size_t extra) {
    return extra < buffer->capacity - buffer->size ? buffer->data + buffer->size
                                                   : bt_buffer_grow(buffer, extra);
}

/* Appends `size` bytes. */
void bt_buffer_append(bt_buffer *buffer, const void *data, size_t size);

/* Appends as printf would. A zero byte follows, which `size` does not count. */
__attribute__((format(printf, 2, 3))) void bt_buffer_printf(bt_buffer *buffer, const char *format,
                                                            ...);

/* Appends a number in decimal. */
void bt_buffer_count(bt_buffer *buffer, bt_count count);

/* Releases the bytes, and leaves the buffer empty. */
void bt_buffer_free(bt_buffer *buffer);

/* Folds bytes into a fingerprint that starts as BT_HASH_START. This is 64-bit FNV-1a, and will
 * stay so: checkpoints store it. */
uint64_t bt_hash(uint64_t hash, const void *data, size_t size);
#define BT_HASH_START UINT64_C(0xcbf29ce484222325)

#endif
