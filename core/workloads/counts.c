/* Tells a line's count of repeats from other numbers before it. */
#include "workloads/counts.h"

enum {
    MAX_DIGITS = 9,   /* a longer number is a time */
    COUNT_COLUMNS = 7 /* in which `uniq -c` aligns a count */
};

/* 0 when the word is none. */
static uint64_t parse_count(tdb_text word) {
    uint64_t count = 0;
    return word.length <= MAX_DIGITS && tdb_text_to_unsigned(word, 10, &count) ? count : 0;
}

/* Whether the text goes on as a logger's prefix does after a date or a process id. */
static bool continues_prefix(tdb_text text) {
    const tdb_text word = tdb_text_take_word(&text);
    return (word.length > 0 && tdb_is_digit(word.start[0])) ||
           tdb_text_names(word, "trace debug info warn warning error");
}

uint64_t tdb_take_count(tdb_text *line) {
    tdb_text rest = *line;
    const uint64_t count = parse_count(tdb_text_take_word(&rest));
    if (count == 0 || (!tdb_is_blank(line->start[0]) && continues_prefix(rest))) {
        return 1;
    }
    *line = rest;
    return count;
}

uint64_t tdb_find_count_after_name(tdb_text line) {
    const tdb_text name = tdb_text_take(&line, ' ');
    const size_t columns_left = COUNT_COLUMNS - 1;
    if (!tdb_text_ends_with(name, ":") || line.length <= columns_left ||
        line.start[columns_left] != ' ' || !tdb_is_digit(line.start[columns_left - 1])) {
        return 1;
    }
    const uint64_t count = parse_count(tdb_text_trim((tdb_text){line.start, columns_left}));
    return count != 0 ? count : 1;
}
