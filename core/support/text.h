/* Borrowed pieces of text. Nothing here depends on the locale. */
#ifndef TDB_SUPPORT_TEXT_H
#define TDB_SUPPORT_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    const char *start;
    size_t length;
} tdb_text;

/* The arguments of a "%.*s" in a message, cut to a length that a person would read. */
#define TDB_SHOWN(text) (int)((text).length < 80 ? (text).length : 80), (text).start

static inline tdb_text tdb_text_of(const char *string) {
    return (tdb_text){string, strlen(string)};
}

static inline tdb_text tdb_text_from(tdb_text text, size_t offset) {
    return (tdb_text){offset > 0 ? text.start + offset : text.start, text.length - offset};
}

static inline bool tdb_is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

static inline char tdb_lower(char letter) {
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

static inline char tdb_upper(char letter) {
    return (char)(letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter);
}

static inline bool tdb_is_letter(char letter) {
    return tdb_lower(letter) >= 'a' && tdb_lower(letter) <= 'z';
}

static inline bool tdb_is_alphanumeric(char letter) {
    return tdb_is_digit(letter) || tdb_is_letter(letter);
}

static inline bool tdb_is_blank(char letter) {
    return letter == ' ' || (letter >= '\t' && letter <= '\r');
}

/* Letters, digits and underscores, and no digit first. */
static inline bool tdb_is_identifier(tdb_text text) {
    size_t length = 0;
    while (length < text.length &&
           (tdb_is_alphanumeric(text.start[length]) || text.start[length] == '_')) {
        length++;
    }
    return length > 0 && length == text.length && !tdb_is_digit(text.start[0]);
}

static inline bool tdb_same(const char *left, const char *right) {
    return strcmp(left, right) == 0;
}

bool tdb_text_equal(tdb_text left, tdb_text right);
int tdb_text_compare(tdb_text left, tdb_text right);
bool tdb_text_is(tdb_text text, const char *string);
bool tdb_text_starts_with(tdb_text text, const char *prefix);
bool tdb_text_ends_with(tdb_text text, const char *suffix);

/* The offset of the first `needle`, or the text's length when there is none. */
size_t tdb_text_find(tdb_text text, const char *needle);
bool tdb_text_contains(tdb_text text, const char *needle);

/* Whether `text` is one of the blank-separated `names`, ignoring case, blanks, '_' and '-'. */
bool tdb_text_names(tdb_text text, const char *names);

/* Removes blanks, no-break spaces and byte-order marks from both ends. */
tdb_text tdb_text_trim(tdb_text text);

/* Takes what stands before the first `separator` (all, without one) off the front of `rest`. */
tdb_text tdb_text_take(tdb_text *rest, char separator);

/* Takes the next blank-separated word off the front of `rest`. Empty at the end. */
tdb_text tdb_text_take_word(tdb_text *rest);

/* The whole text must be digits of `base` (10 or 16), and fit. */
bool tdb_text_to_unsigned(tdb_text text, unsigned base, uint64_t *value);

/* Decimal digits after an optional sign. */
bool tdb_text_to_integer(tdb_text text, int64_t *value);

/* A number with no sign, such as 12, 1.5, 1,5 or 2e-3. Exact to 15 digits, and within two units in
 * the last place beyond. */
bool tdb_text_to_real(tdb_text text, double *value);

/* true, false, yes, no, on, off, t, n, 1 or 0, in any case. */
bool tdb_text_to_flag(tdb_text text, bool *value);

/* Copies with a terminator; false when the text had to be cut. */
bool tdb_text_copy(tdb_text text, char *destination, size_t capacity);

bool tdb_text_has_controls(tdb_text text);

/* What follows a path's last slash. */
const char *tdb_path_name(const char *path);

#endif
