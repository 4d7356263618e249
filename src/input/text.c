#include "input/text.h"

#include "support/error.h"
#include "support/file.h"
#include "support/text.h"

#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <unistd.h>
#include <utf8proc.h>

enum { BLOCK = 128 }; /* bytes that are tested for plain ASCII at a time */

bool text_next_line(const text_file *file, text_line *line) {
    if (line->next >= file->size)
        return false;
    line->data = file->data + line->next;
    line->size = strcspn(line->data, "\r\n");
    line->number++;
    const char *end = line->data + line->size;
    line->next += line->size + (end[0] == '\r' && end[1] == '\n' ? 2 : 1);
    return true;
}

static size_t line_at(const char *data, size_t offset) {
    size_t line = 1;
    for (size_t i = 0; i < offset; i++)
        line += data[i] == '\n' || (data[i] == '\r' && (i + 1 == offset || data[i + 1] != '\n'));
    return line;
}

static bool is_plain_block(const uint8_t *bytes) {
    uint8_t high_bits = 0;
    for (size_t i = 0; i < BLOCK; i++)
        high_bits |= (uint8_t)(bytes[i] | (bytes[i] - 1)); /* a zero byte wraps round */
    return high_bits < 0x80;
}

/* How many bytes at the start are text. */
static size_t valid_size(const uint8_t *bytes, size_t size, bool *is_ascii) {
    *is_ascii = true;
    size_t at = 0;
    while (at < size) {
        const size_t block_end = at + BLOCK;
        if (block_end <= size && is_plain_block(bytes + at))
            at = block_end;
        while (at < block_end && at < size) {
            int32_t code = 0;
            const ssize_t length = utf8proc_iterate(bytes + at, (ssize_t)(size - at), &code);
            if (length <= 0 || code == 0)
                return at;
            *is_ascii &= length == 1;
            at += (size_t)length;
        }
    }
    return size;
}

static bool opens_with(const bt_buffer *bytes, const char *signature) {
    const size_t size = strlen(signature);
    return bytes->size >= size && memcmp(bytes->data, signature, size) == 0;
}

/* What to do about a file that is not UTF-8, as far as its first bytes tell. */
static const char *cure_for(const bt_buffer *bytes) {
    if (opens_with(bytes, "PK\3\4") || opens_with(bytes, "\xd0\xcf\x11\xe0"))
        return "; this is a workbook or an archive, so save it as CSV or plain text";
    if (opens_with(bytes, "\x1f\x8b"))
        return "; the file is compressed, so pipe it in through zcat";
    if (opens_with(bytes, "\xff\xfe") || opens_with(bytes, "\xfe\xff"))
        return "; the file starts as UTF-16 does, so add --encoding UTF-16";
    return "; name the file's encoding with --encoding, such as UTF-16 or CP1252";
}

static bool adopt_storage(text_file *file, const char *cure, bt_error *error) {
    bt_put_char(&file->storage, '\0');
    if (file->storage.failed)
        return BT_ERROR(error, BT_NO_MEMORY);
    const size_t skip = opens_with(&file->storage, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    file->data = file->storage.data + skip;
    file->size = file->storage.size - 1 - skip;
    const size_t valid = valid_size((const uint8_t *)file->data, file->size, &file->is_ascii);
    return valid == file->size ||
           BT_ERROR(error, "%s:%zu: byte 0x%02x is not UTF-8 text%s", file->name,
                    line_at(file->data, valid), (unsigned char)file->data[valid], cure);
}

static bool convert(text_file *file, const char *encoding, bt_error *error) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return errno == EINVAL
                   ? BT_ERROR(error, "--encoding: \"%s\" is unknown; `iconv -l` lists the names",
                              encoding)
                   : BT_ERROR(error, "--encoding: %s", strerror(errno));
    if (opens_with(&file->storage, BYTE_ORDER_MARK)) { /* --encoding was meant for another file */
        iconv_close(converter);
        return true;
    }
    bt_buffer converted = {0};
    char *from = file->storage.data;
    size_t left = file->storage.size;
    int failure = E2BIG;
    while (failure == E2BIG && bt_buffer_reserve(&converted, left + BLOCK)) {
        char *to = converted.data + converted.size;
        size_t room = converted.capacity - converted.size;
        const bool done = iconv(converter, &from, &left, &to, &room) != (size_t)-1 &&
                          iconv(converter, NULL, NULL, &to, &room) != (size_t)-1;
        failure = done ? 0 : errno;
        converted.size = (size_t)(to - converted.data);
    }
    iconv_close(converter);
    bt_buffer_free(&file->storage);
    file->storage = converted;
    if (converted.failed)
        return BT_ERROR(error, BT_NO_MEMORY);
    return !failure || BT_ERROR(error, "%s:%zu: this is not %s text; check --encoding", file->name,
                                line_at(converted.data, converted.size), encoding);
}

bool text_load(const char *path, const char *encoding, size_t limit, text_file *file,
               bt_error *error) {
    const bool standard = strcmp(path, "-") == 0;
    *file = (text_file){.name = standard ? "standard input" : path};
    const int descriptor = standard ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    const bool whole = descriptor >= 0 && bt_read_all(descriptor, limit, &file->storage);
    const int failure = errno;
    if (!standard && descriptor >= 0)
        close(descriptor);
    if (!whole && failure == EFBIG)
        return BT_ERROR(error, "%s: larger than the limit of %zu bytes", file->name, limit);
    if (!whole)
        return BT_ERROR(error, "%s: %s", file->name, strerror(failure));
    return (!encoding || convert(file, encoding, error)) &&
           adopt_storage(file, cure_for(&file->storage), error);
}

bool text_from_bytes(const char *name, bt_bytes bytes, text_file *file, bt_error *error) {
    *file = (text_file){.name = name};
    bt_buffer_append(&file->storage, bytes.data, bytes.size);
    return adopt_storage(file, "", error);
}

void text_free(text_file *file) {
    bt_buffer_free(&file->storage);
}
