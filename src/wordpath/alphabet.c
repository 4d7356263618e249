#include "wordpath/alphabet.h"

#include "support/memory.h"

#include <string.h>

bt_alphabet bt_alphabet_for(const bt_wordpath *puzzle) {
    return (bt_alphabet){
        .folding = {.keep_case = puzzle->case_sensitive, .drop_accents = puzzle->ignore_accents}};
}

bool bt_alphabet_copy_codes(bt_alphabet *to, const bt_alphabet *from) {
    for (size_t i = 0; i < from->letters.count; i++) {
        const bt_bytes letter = bt_strings_at(&from->letters, i);
        if (bt_strings_append(&to->letters, letter.data, letter.size) == BT_NO_STRING)
            return false;
    }
    return true;
}

void bt_alphabet_free(bt_alphabet *alphabet) {
    bt_strings_free(&alphabet->letters);
    bt_strings_free(&alphabet->characters);
    bt_strings_free(&alphabet->readings);
    free(alphabet->spelt);
}

/* Adds the reading of a character that was not seen before. */
static bool learn(bt_alphabet *alphabet, const char *character, size_t size) {
    bt_buffer folded = {0};
    bt_buffer reading = {0};
    bt_fold(&folded, character, size, alphabet->folding);
    for (size_t done = 0, used = 0; done < folded.size && !folded.failed; done += used) {
        used = bt_character_size(folded.data + done, folded.size - done);
        bt_letter letter = (unsigned char)folded.data[done];
        if (used > 1) {
            const uint32_t number = bt_strings_add(&alphabet->letters, folded.data + done, used);
            folded.failed = number == BT_NO_STRING;
            letter = BT_ASCII_LETTERS + number;
        }
        bt_buffer_append(&reading, &letter, sizeof letter);
    }
    const bool learnt =
        !folded.failed && !reading.failed &&
        bt_strings_append(&alphabet->readings, reading.data, reading.size) != BT_NO_STRING;
    bt_buffer_free(&folded);
    bt_buffer_free(&reading);
    return learnt;
}

static bool append_character(bt_alphabet *alphabet, const char *character, size_t size) {
    bt_letter ascii = bt_ascii_letter(alphabet, (unsigned char)character[0]);
    bt_bytes reading = {.data = &ascii, .size = sizeof ascii};
    if (size > 1) {
        const uint32_t number = bt_strings_add(&alphabet->characters, character, size);
        if (number > alphabet->readings.count ||
            (number == alphabet->readings.count && !learn(alphabet, character, size)))
            return false;
        reading = bt_strings_at(&alphabet->readings, number);
    }
    const bt_letter *letters = reading.data;
    const size_t count = reading.size / sizeof *letters;
    if (!BT_RESERVE(alphabet->spelt, alphabet->capacity, alphabet->length + count))
        return false;
    for (size_t i = 0; i < count; i++)
        alphabet->spelt[alphabet->length++] = letters[i];
    return true;
}

static bt_spelling spell_any_script(bt_alphabet *alphabet, const char *text, size_t size) {
    alphabet->length = 0;
    for (size_t done = 0, used = 0; done < size; done += used) {
        used = bt_character_size(text + done, size - done);
        if (used == 1 && (unsigned char)text[done] >= BT_ASCII_LETTERS)
            return BT_NOT_UTF8;
        if (!append_character(alphabet, text + done, used))
            return BT_SPELLING_FAILED;
    }
    return BT_SPELT;
}

bt_spelling bt_spell(bt_alphabet *alphabet, const char *text, size_t size) {
    if (!BT_RESERVE(alphabet->spelt, alphabet->capacity, size + 1))
        return BT_SPELLING_FAILED;
    bt_letter *restrict spelt = alphabet->spelt;
    unsigned bits = 0;
    for (size_t i = 0; i < size; i++) {
        bits |= (unsigned char)text[i];
        spelt[i] = bt_ascii_letter(alphabet, (unsigned char)text[i]);
    }
    alphabet->length = size;
    return bits < BT_ASCII_LETTERS ? BT_SPELT : spell_any_script(alphabet, text, size);
}
