/* What dialects use to find their records in a line. */
#include "workloads/dialect.h"

#include "workloads/flags.h"

enum {
    MAX_JOINED_FLAGS = 128
};

tdb_text tdb_record_text(tdb_text line, size_t offset) {
    line = tdb_text_from(line, offset);
    line.length = tdb_text_find(line, "#");
    line = tdb_text_trim(line);
    while (line.length > 0 && strchr(",;\"' \t", line.start[line.length - 1]) != NULL) {
        line.length--;
    }
    return line;
}

static bool ends_command(tdb_text text, size_t offset) {
    static const bool ends[256] = {['"'] = 1, ['\''] = 1, ['`'] = 1, ['|'] = 1, ['>'] = 1,
                                   ['<'] = 1, ['&'] = 1,  [';'] = 1, [')'] = 1, [','] = 1};
    const char letter = text.start[offset];
    const char next = (char)(offset + 1 < text.length ? text.start[offset + 1] : ' ');
    if (letter == ',') {
        return !tdb_is_digit(next);
    }
    return ends[(uint8_t)letter] || (letter == '\\' && next == 'n') ||
           (letter == '2' && next == '>' && tdb_is_blank(text.start[offset - 1]));
}

tdb_text tdb_command_text(tdb_text text) {
    size_t length = 1;
    while (length < text.length && !ends_command(text, length)) {
        length++;
    }
    return tdb_text_trim((tdb_text){text.start, tdb_smaller(length, text.length)});
}

static bool has_flag(tdb_text command, tdb_text flag) {
    while (command.length > 0) {
        if (tdb_text_equal(tdb_text_take_word(&command), flag)) {
            return true;
        }
    }
    return false;
}

/* The rest of a command has a flag among its first three words, then never two values in a row, and
 * no flag that the command has already. */
static bool is_rest_of(tdb_text record, tdb_text next) {
    size_t values = 0;
    size_t flags = 0;
    while (next.length > 0 && flags < MAX_JOINED_FLAGS) {
        const tdb_text word = tdb_text_take_word(&next);
        const bool is_flag = tdb_is_flag(word);
        if (is_flag ? has_flag(record, word) : values == (flags > 0 ? 1U : 2U)) {
            return false;
        }
        values = is_flag ? 0 : values + 1;
        flags += is_flag;
    }
    return flags > 0;
}

static tdb_text last_word(tdb_text text) {
    size_t start = text.length;
    while (start > 0 && !tdb_is_blank(text.start[start - 1])) {
        start--;
    }
    return tdb_text_from(text, start);
}

/* Types such as f16_r have a digit, and no flag's name ends like one of the others. */
static bool looks_like_value(tdb_text word) {
    for (size_t offset = 0; offset < word.length; offset++) {
        if (tdb_is_digit(word.start[offset])) {
            return true;
        }
    }
    return tdb_text_is(word, "N") || tdb_text_is(word, "T") ||
           tdb_text_names(word, "none relu gelu index heuristic conv true false nchw nhwc");
}

tdb_joint tdb_join_command(tdb_text record, tdb_text next) {
    const tdb_text last = last_word(record);
    const bool starts_with_blank = next.length > 0 && tdb_is_blank(next.start[0]);
    next = tdb_text_trim(next);
    next.length -= tdb_text_ends_with(next, "\\");
    next = tdb_text_trim(next);
    tdb_text rest = next;
    const tdb_text first = tdb_text_take_word(&rest);
    uint64_t number = 0;
    /* A bare number may be the rest of the last one, or other output. Set apart, it spoils the
     * record. */
    if (rest.length == 0 && tdb_text_to_unsigned(first, 10, &number)) {
        return TDB_JOINED_BY_BLANK;
    }
    if (!is_rest_of(record, next)) {
        return TDB_APART;
    }
    const bool is_new_word = starts_with_blank || tdb_is_flag(first) ||
                             (tdb_is_flag(last) && looks_like_value(first)) ||
                             last.length == record.length;
    return is_new_word && !tdb_text_ends_with(last, "-") ? TDB_JOINED_BY_BLANK
                                                         : TDB_JOINED_DIRECTLY;
}

tdb_text tdb_whole_line_text(tdb_text line) {
    line = tdb_text_trim(line);
    return tdb_record_text(line,
                           tdb_text_starts_with(line, "\"") || tdb_text_starts_with(line, "'"));
}

bool tdb_has_word(tdb_text line, const char *word) {
    size_t offset = 0;
    while (offset < line.length && !tdb_has_word_at(line, offset, word)) {
        offset++;
    }
    return offset < line.length;
}

size_t tdb_word_start(tdb_text line, size_t offset) {
    while (offset > 0 &&
           (tdb_is_alphanumeric(line.start[offset - 1]) || line.start[offset - 1] == '_')) {
        offset--;
    }
    return offset;
}
