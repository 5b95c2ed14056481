/* What dialects use to find their records in a line. */
#include "workloads/dialect.h"

tdb_text tdb_record_text(tdb_text line, size_t offset) {
    line = tdb_text_from(line, offset);
    line = tdb_text_trim(tdb_text_take(&line, '#'));
    while (line.length > 0 && strchr(",;\"' \t", line.start[line.length - 1]) != NULL) {
        line.length--;
    }
    return line;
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
