/* Finds a table's separator, and splits its rows into cells. */
#include "support/cells.h"

#include "support/bytes.h"

static const char separators[] = "\t;,|";

char tdb_find_separator(tdb_text header) {
    char best = TDB_BLANKS;
    size_t best_count = 0;
    header = tdb_text_trim(header);
    for (const char *separator = separators; *separator != '\0'; separator++) {
        size_t count = 0;
        for (size_t offset = 0; offset < header.length; offset++) {
            count += header.start[offset] == *separator;
        }
        if (count > best_count) {
            best = *separator;
            best_count = count;
        }
    }
    return best;
}

/* The offset of the quote that closes the one at offset 0, or the length when none does. */
static size_t closing_quote(tdb_text text) {
    for (size_t offset = 1; offset < text.length; offset++) {
        if (text.start[offset] != '"') {
            continue;
        }
        if (offset + 1 == text.length || text.start[offset + 1] != '"') {
            return offset;
        }
        offset++;
    }
    return text.length;
}

static tdb_text take_unquoted(tdb_text *rest, char separator, bool *more) {
    if (separator == TDB_BLANKS) {
        const tdb_text word = tdb_text_take_word(rest);
        *rest = tdb_text_trim(*rest);
        *more = rest->length > 0;
        return word;
    }
    const size_t before = rest->length;
    const tdb_text cell = tdb_text_take(rest, separator);
    *more = cell.length < before;
    return tdb_text_trim(cell);
}

/* `more` tells whether a separator followed the cell. */
static tdb_text take_cell(tdb_text *rest, char separator, bool *more) {
    const tdb_text whole = *rest;
    const tdb_text cell = take_unquoted(rest, separator, more);
    if (cell.length == 0 || cell.start[0] != '"') {
        return cell;
    }
    const tdb_text quoted = tdb_text_from(whole, (size_t)(cell.start - whole.start));
    const size_t end = closing_quote(quoted);
    if (end == quoted.length) {
        return cell;
    }
    *rest = tdb_text_from(quoted, end);
    take_unquoted(rest, separator, more);
    return tdb_text_trim((tdb_text){quoted.start + 1, end - 1});
}

#define EACH_BYTE(value) (UINT64_C(0x0101010101010101) * (value))

/* The top bit of every byte that is below `bound`, which is at most 0x80. */
static uint64_t bytes_below(uint64_t word, uint8_t bound) {
    return ~(((word & EACH_BYTE(0x7F)) + EACH_BYTE(0x80U - bound)) | word) & EACH_BYTE(0x80);
}

/* Splits a row as programs write it, eight bytes at a time. Gives up at anything that would need
 * trimming or unquoting. */
static bool split_plain_row(tdb_text line, char separator, tdb_row *row) {
    size_t count = 0;
    size_t start = 0;
    for (size_t offset = 0; offset < line.length; offset += 8) {
        uint8_t bytes[8] = {'x', 'x', 'x', 'x', 'x', 'x', 'x', 'x'};
        if (line.length - offset >= sizeof bytes) {
            memcpy(bytes, line.start + offset, sizeof bytes);
        } else {
            memcpy(bytes, line.start + offset, line.length - offset);
        }
        const uint64_t word = tdb_load_u64(bytes);
        uint64_t ends = bytes_below(word ^ EACH_BYTE((uint8_t)separator), 1);
        const uint64_t unusual = bytes_below(word, '"' + 1) | (word & EACH_BYTE(0x80));
        if ((unusual & ~ends) != 0 || count + sizeof bytes >= TDB_MAX_CELLS) {
            return false;
        }
        for (; ends != 0; ends &= ends - 1) {
            const size_t end = offset + (size_t)__builtin_ctzll(ends) / 8;
            row->cells[count++] = (tdb_text){line.start + start, end - start};
            start = end + 1;
        }
    }
    row->cells[count] = tdb_text_from(line, start);
    row->count = count + 1;
    return true;
}

tdb_status tdb_split_row(tdb_text line, char separator, tdb_row *row, tdb_error *error) {
    if (separator != TDB_BLANKS && split_plain_row(line, separator, row)) {
        return TDB_OK;
    }
    row->count = 0;
    for (bool more = true; more;) {
        if (row->count == TDB_MAX_CELLS) {
            return TDB_FAIL(error, TDB_ERROR_LIMIT, "the row has more than the limit of %d columns",
                            TDB_MAX_CELLS);
        }
        row->cells[row->count++] = take_cell(&line, separator, &more);
    }
    return TDB_OK;
}

size_t tdb_find_cell(const tdb_row *row, const char *names) {
    size_t column = 0;
    while (column < row->count && !tdb_text_names(row->cells[column], names)) {
        column++;
    }
    return column;
}

bool tdb_row_is_open(const tdb_row *row) {
    for (size_t position = 0; position < row->count; position++) {
        const tdb_text cell = row->cells[position];
        /* A cell keeps its opening quote only when nothing closed it, or when it is a doubled one.
         */
        if (tdb_text_starts_with(cell, "\"") && !tdb_text_starts_with(cell, "\"\"")) {
            return true;
        }
    }
    return false;
}

bool tdb_is_empty_row(tdb_text line) {
    if (line.length > 0 && tdb_is_alphanumeric(line.start[0])) {
        return false;
    }
    line = tdb_text_trim(line);
    for (size_t offset = 0; offset < line.length; offset++) {
        if (strchr("\t;,| \"-:+=`", line.start[offset]) == NULL) {
            return false;
        }
    }
    return true;
}
