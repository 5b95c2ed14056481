/* Escapes text for JSON, terminals, Markdown and shells. */
#include "support/escape.h"

#define NOT_UTF8 UINT32_MAX

static const char replacement[] = "\xEF\xBF\xBD";

/* Takes one character off the front of `rest`, or one byte if no character starts there. */
static uint32_t take_character(tdb_text *rest) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)rest->start;
    const size_t length = 1U + (bytes[0] >= 0xC0) + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    uint32_t code = length == 1 ? bytes[0] : bytes[0] & (0xFFU >> (length + 1));
    bool valid = length <= rest->length && (length == 1 ? code < 0x80 : bytes[0] < 0xF8);
    for (size_t offset = 1; valid && offset < length; offset++) {
        valid = (bytes[offset] & 0xC0) == 0x80;
        code = code << 6 | (bytes[offset] & 0x3FU);
    }
    valid = valid && code >= smallest[length] && code <= 0x10FFFF && (code >> 11) != 0x1B;
    *rest = tdb_text_from(*rest, valid ? length : 1);
    return valid ? code : NOT_UTF8;
}

static void copy_plain(tdb_buffer *out, tdb_text *rest) {
    size_t length = 0;
    while (length < rest->length && tdb_needs_no_escape(rest->start[length])) {
        length++;
    }
    tdb_buffer_add(out, rest->start, length);
    *rest = tdb_text_from(*rest, length);
}

static bool is_control(uint32_t code) {
    return code < ' ' || (code >= 0x7F && code < 0xA0);
}

void tdb_escape_json(tdb_buffer *out, tdb_text text) {
    for (copy_plain(out, &text); text.length > 0; copy_plain(out, &text)) {
        const char *start = text.start;
        const uint32_t code = take_character(&text);
        if (code == NOT_UTF8) {
            tdb_buffer_add_string(out, replacement);
        } else if (code == '"' || code == '\\') {
            tdb_buffer_format(out, "\\%c", *start);
        } else if (is_control(code)) {
            tdb_buffer_format(out, "\\u%04x", (unsigned)code);
        } else {
            tdb_buffer_add(out, start, (size_t)(text.start - start));
        }
    }
}

void tdb_escape_terminal(tdb_buffer *out, tdb_text text) {
    for (copy_plain(out, &text); text.length > 0; copy_plain(out, &text)) {
        const char *start = text.start;
        const uint32_t code = take_character(&text);
        if (code == NOT_UTF8 || is_control(code)) {
            tdb_buffer_add_string(out, code == '\t' ? " " : replacement);
        } else {
            tdb_buffer_add(out, start, (size_t)(text.start - start));
        }
    }
}

static bool is_markup(tdb_text text, size_t offset) {
    const char letter = text.start[offset];
    const bool is_inside_word = offset > 0 && offset + 1 < text.length &&
                                tdb_is_alphanumeric(text.start[offset - 1]) &&
                                tdb_is_alphanumeric(text.start[offset + 1]);
    if (letter == '_') {
        return !is_inside_word;
    }
    return letter != '\0' && strchr("\\`*[]<>|&~$#@", letter) != NULL;
}

void tdb_escape_markdown(tdb_buffer *out, tdb_text text) {
    size_t start = 0;
    for (size_t offset = 0; offset < text.length; offset++) {
        if (is_markup(text, offset)) {
            tdb_escape_terminal(out, (tdb_text){text.start + start, offset - start});
            tdb_buffer_format(out, "\\%c", text.start[offset]);
            /* A backslash does not stop a mention or a reference, but a zero-width space does. */
            tdb_buffer_add_string(
                out, text.start[offset] == '@' || text.start[offset] == '#' ? "&#8203;" : "");
            start = offset + 1;
        }
    }
    tdb_escape_terminal(out, tdb_text_from(text, start));
}

void tdb_escape_shell(tdb_buffer *out, tdb_text text) {
    bool is_plain = text.length > 0;
    for (size_t offset = 0; offset < text.length; offset++) {
        is_plain &=
            tdb_is_alphanumeric(text.start[offset]) || strchr("_-./", text.start[offset]) != NULL;
    }
    tdb_buffer_add_string(out, is_plain ? "" : "'");
    for (size_t offset = 0; offset < text.length; offset++) {
        tdb_buffer_add_string(out, text.start[offset] == '\'' ? "'\\'" : "");
        tdb_buffer_add_letter(out, text.start[offset]);
    }
    tdb_buffer_add_string(out, is_plain ? "" : "'");
}

void tdb_escape_base64(tdb_buffer *out, const uint8_t *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t offset = 0; offset < size; offset += 3) {
        const size_t count = size - offset < 3 ? size - offset : 3;
        uint32_t group = 0;
        for (size_t place = 0; place < count; place++) {
            group |= (uint32_t)bytes[offset + place] << (16 - 8 * place);
        }
        char quartet[] = {'=', '=', '=', '='};
        for (size_t place = 0; place <= count; place++) {
            quartet[place] = digits[group >> (18 - 6 * place) & 0x3F];
        }
        tdb_buffer_add(out, quartet, sizeof quartet);
    }
}
