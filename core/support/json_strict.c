/* Copies JSON token by token, and changes the few that the standard does not allow. */
#include "support/json_strict.h"

#define ESCAPE_LENGTH (sizeof "\\u0000" - 1)

/* Whether the text starts with an escape of one of the 1,024 code points from `first`. */
static bool starts_with_surrogate(tdb_text text, uint64_t first) {
    uint64_t code = 0;
    return text.length >= ESCAPE_LENGTH && tdb_text_starts_with(text, "\\u") &&
           tdb_text_to_unsigned((tdb_text){text.start + 2, 4}, 16, &code) && code - first < 1024;
}

/* Returns how much of the text the escape at its start takes. */
static size_t copy_escape(tdb_text text, tdb_buffer *out) {
    const bool is_high = starts_with_surrogate(text, 0xD800);
    const bool is_pair =
        is_high && starts_with_surrogate(tdb_text_from(text, ESCAPE_LENGTH), 0xDC00);
    if (!is_pair && (is_high || starts_with_surrogate(text, 0xDC00))) {
        tdb_buffer_add_string(out, "\\uFFFD");
        return ESCAPE_LENGTH;
    }
    const size_t length = is_pair ? 2 * ESCAPE_LENGTH : tdb_smaller(2, text.length);
    tdb_buffer_add(out, text.start, length);
    return length;
}

static size_t copy_string(tdb_text text, tdb_buffer *out) {
    tdb_buffer_add_letter(out, '"');
    for (size_t length = 1; length < text.length;) {
        if (text.start[length] == '\\') {
            length += copy_escape(tdb_text_from(text, length), out);
            continue;
        }
        tdb_buffer_add_letter(out, text.start[length]);
        if (text.start[length++] == '"') {
            return length;
        }
    }
    return text.length;
}

static bool is_in_word(char letter) {
    return tdb_is_alphanumeric(letter) || letter == '-' || letter == '+' || letter == '.';
}

static size_t copy_word(tdb_text text, tdb_buffer *out) {
    tdb_text word = {text.start, 0};
    while (word.length < text.length && is_in_word(text.start[word.length])) {
        word.length++;
    }
    const bool is_number = tdb_is_digit(word.start[word.length - 1]);
    const char *quote = !is_number && tdb_text_names(word, "nan inf infinity") ? "\"" : "";
    tdb_buffer_add_string(out, quote);
    tdb_buffer_add_text(out, word);
    tdb_buffer_add_string(out, quote);
    return word.length;
}

static bool is_last_comma(tdb_text text) {
    size_t next = 1;
    while (text.start[0] == ',' && next < text.length && tdb_is_blank(text.start[next])) {
        next++;
    }
    return text.start[0] == ',' && next < text.length &&
           (text.start[next] == '}' || text.start[next] == ']');
}

size_t tdb_json_make_strict(tdb_text text, tdb_buffer *out) {
    size_t longest = 0;
    text = tdb_text_from(text, tdb_text_starts_with(text, "\xEF\xBB\xBF") ? 3 : 0);
    while (text.length > 0) {
        size_t length = 1;
        if (text.start[0] == '"') {
            length = copy_string(text, out);
        } else if (is_in_word(text.start[0])) {
            length = copy_word(text, out);
        } else if (!is_last_comma(text)) {
            tdb_buffer_add_letter(out, text.start[0]);
        }
        longest = length > longest ? length : longest;
        text = tdb_text_from(text, length);
    }
    return longest;
}
