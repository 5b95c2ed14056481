/* Writes the values and brackets of JSON. */
#include "support/json.h"

#include "support/escape.h"

enum {
    PLAIN_RUN = 256
};

/* The last byte written tells whether a value came before this one. */
static bool follows_value(const tdb_buffer *out) {
    if (out->size == 0) {
        return false;
    }
    const char last = out->bytes[out->size - 1];
    return last != '{' && last != '[' && last != '\n';
}

/* Copies the plain start of the string as it scans it, since most have nothing to escape. */
static void add_quoted(tdb_buffer *out, const char *string) {
    char *end = tdb_buffer_reserve(out, PLAIN_RUN + 1);
    if (end == NULL) {
        return;
    }
    *end++ = '"';
    for (const char *limit = end + PLAIN_RUN; end < limit && tdb_needs_no_escape(*string);) {
        *end++ = *string++;
    }
    tdb_buffer_commit(out, end);
    if (*string != '\0') {
        tdb_escape_json(out, tdb_text_of(string));
    }
    tdb_buffer_add_letter(out, '"');
}

static void begin_value(tdb_buffer *out, const char *key) {
    if (follows_value(out)) {
        tdb_buffer_add_letter(out, ',');
    }
    if (key != NULL) {
        add_quoted(out, key);
        tdb_buffer_add_letter(out, ':');
    }
}

void tdb_json_begin_object(tdb_buffer *out, const char *key) {
    begin_value(out, key);
    tdb_buffer_add_letter(out, '{');
}

void tdb_json_end_object(tdb_buffer *out) {
    tdb_buffer_add_letter(out, '}');
}

void tdb_json_begin_array(tdb_buffer *out, const char *key) {
    begin_value(out, key);
    tdb_buffer_add_letter(out, '[');
}

void tdb_json_end_array(tdb_buffer *out) {
    tdb_buffer_add_letter(out, ']');
}

void tdb_json_end_line(tdb_buffer *out) {
    tdb_buffer_add_string(out, "}\n");
}

void tdb_json_null(tdb_buffer *out, const char *key) {
    begin_value(out, key);
    tdb_buffer_add_string(out, "null");
}

void tdb_json_flag(tdb_buffer *out, const char *key, bool value) {
    begin_value(out, key);
    tdb_buffer_add_string(out, value ? "true" : "false");
}

void tdb_json_integer(tdb_buffer *out, const char *key, int64_t value) {
    begin_value(out, key);
    tdb_buffer_add_integer(out, value);
}

void tdb_json_string(tdb_buffer *out, const char *key, const char *value) {
    begin_value(out, key);
    add_quoted(out, value);
}

void tdb_json_optional_string(tdb_buffer *out, const char *key, const char *value) {
    if (value == NULL || value[0] == '\0') {
        tdb_json_null(out, key);
    } else {
        tdb_json_string(out, key, value);
    }
}

void tdb_json_optional_integer(tdb_buffer *out, const char *key, int64_t value, bool present) {
    if (present) {
        tdb_json_integer(out, key, value);
    } else {
        tdb_json_null(out, key);
    }
}

void tdb_json_fixed(tdb_buffer *out, const char *key, double value, int decimals) {
    begin_value(out, key);
    tdb_buffer_add_fixed(out, value, decimals);
}

void tdb_json_real(tdb_buffer *out, const char *key, double value) {
    begin_value(out, key);
    const size_t start = out->size;
    tdb_buffer_format(out, "%.6g", value);
    /* The host's locale may write a decimal comma. */
    char *comma = out->failed ? NULL : strchr(out->bytes + start, ',');
    if (comma != NULL) {
        *comma = '.';
    }
}
