/* Compares, splits and parses pieces of text. */
#include "support/text.h"

bool tdb_text_equal(tdb_text left, tdb_text right) {
    return left.length == right.length &&
           (left.length == 0 || memcmp(left.start, right.start, left.length) == 0);
}

bool tdb_text_is(tdb_text text, const char *string) {
    return tdb_text_equal(text, tdb_text_of(string));
}

bool tdb_text_starts_with(tdb_text text, const char *prefix) {
    size_t length = 0;
    while (length < text.length && prefix[length] != '\0' && prefix[length] == text.start[length]) {
        length++;
    }
    return prefix[length] == '\0';
}

bool tdb_text_ends_with(tdb_text text, const char *suffix) {
    const size_t length = strlen(suffix);
    return text.length >= length && tdb_text_is(tdb_text_from(text, text.length - length), suffix);
}

static bool is_joiner(char letter) {
    return letter == '_' || letter == '-' || letter == ' ';
}

/* `name` ends at a blank or a zero byte. */
static bool spelled_alike(tdb_text text, const char *name) {
    for (size_t offset = 0;; offset++, name++) {
        while (offset < text.length && is_joiner(text.start[offset])) {
            offset++;
        }
        while (*name == '_' || *name == '-') {
            name++;
        }
        const bool name_ended = *name == ' ' || *name == '\0';
        if (offset == text.length || name_ended) {
            return offset == text.length && name_ended;
        }
        if (tdb_lower(text.start[offset]) != tdb_lower(*name)) {
            return false;
        }
    }
}

bool tdb_text_names(tdb_text text, const char *names) {
    while (*names != '\0') {
        if (spelled_alike(text, names)) {
            return true;
        }
        while (*names != '\0' && *names++ != ' ') {
        }
    }
    return false;
}

static const char no_break_space[] = "\xC2\xA0";
static const char byte_order_mark[] = "\xEF\xBB\xBF";

/* The length of the blank that `text` starts with; 0 for anything else. */
static size_t leading_blank(tdb_text text) {
    if (text.length == 0) {
        return 0;
    }
    if ((unsigned char)text.start[0] < 0x80) {
        return tdb_is_blank(text.start[0]);
    }
    if (tdb_text_starts_with(text, no_break_space)) {
        return sizeof no_break_space - 1;
    }
    return tdb_text_starts_with(text, byte_order_mark) ? sizeof byte_order_mark - 1 : 0;
}

static size_t trailing_blank(tdb_text text) {
    if (text.length == 0) {
        return 0;
    }
    if ((unsigned char)text.start[text.length - 1] < 0x80) {
        return tdb_is_blank(text.start[text.length - 1]);
    }
    return tdb_text_ends_with(text, no_break_space) ? sizeof no_break_space - 1 : 0;
}

static tdb_text trim_start(tdb_text text) {
    for (size_t blank = leading_blank(text); blank > 0; blank = leading_blank(text)) {
        text = tdb_text_from(text, blank);
    }
    return text;
}

tdb_text tdb_text_trim(tdb_text text) {
    if (text.length > 0 && tdb_is_alphanumeric(text.start[0]) &&
        tdb_is_alphanumeric(text.start[text.length - 1])) {
        return text;
    }
    text = trim_start(text);
    for (size_t blank = trailing_blank(text); blank > 0; blank = trailing_blank(text)) {
        text.length -= blank;
    }
    return text;
}

tdb_text tdb_text_take(tdb_text *rest, char separator) {
    if (rest->length == 0) {
        return *rest;
    }
    /* Most pieces are a few bytes long, for which a call to memchr costs more than it saves. */
    tdb_text taken = {rest->start, 0};
    while (taken.length < rest->length && taken.start[taken.length] != separator) {
        taken.length++;
    }
    *rest = tdb_text_from(*rest, taken.length + (taken.length < rest->length));
    return taken;
}

tdb_text tdb_text_take_word(tdb_text *rest) {
    *rest = trim_start(*rest);
    tdb_text word = {rest->start, 0};
    while (word.length < rest->length && leading_blank(tdb_text_from(*rest, word.length)) == 0) {
        word.length++;
    }
    *rest = tdb_text_from(*rest, word.length);
    return word;
}

static unsigned digit_value(char letter) {
    if (tdb_is_digit(letter)) {
        return (unsigned)(letter - '0');
    }
    return tdb_is_letter(letter) ? (unsigned)(tdb_lower(letter) - 'a') + 10 : UINT8_MAX;
}

bool tdb_text_to_unsigned(tdb_text text, unsigned base, uint64_t *value) {
    uint64_t sum = 0;
    for (size_t offset = 0; offset < text.length; offset++) {
        const unsigned digit = digit_value(text.start[offset]);
        if (digit >= base || (sum > UINT32_MAX && sum > (UINT64_MAX - digit) / base)) {
            return false;
        }
        sum = sum * base + digit;
    }
    *value = sum;
    return text.length > 0;
}

bool tdb_text_copy(tdb_text text, char *destination, size_t capacity) {
    if (capacity == 0) {
        return false;
    }
    const size_t length = text.length < capacity ? text.length : capacity - 1;
    if (length > 0) {
        memcpy(destination, text.start, length);
    }
    destination[length] = '\0';
    return length == text.length;
}

static inline bool has_controls_in(const char *letters, size_t count) {
    unsigned char found = 0;
    for (size_t offset = 0; offset < count; offset++) {
        const unsigned char letter = (unsigned char)letters[offset];
        found |= (unsigned char)((letter < ' ') | (letter == 0x7F));
    }
    return found != 0;
}

/* A database has megabytes of names. Compilers vectorise a block of a fixed size, and the last
 * block may overlap the one before. */
bool tdb_text_has_controls(tdb_text text) {
    enum {
        BLOCK = 64
    };
    if (text.length < BLOCK) {
        return has_controls_in(text.start, text.length);
    }
    bool found = has_controls_in(text.start + text.length - BLOCK, BLOCK);
    for (size_t offset = 0; offset + BLOCK < text.length; offset += BLOCK) {
        found |= has_controls_in(text.start + offset, BLOCK);
    }
    return found;
}
