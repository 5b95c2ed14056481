#include "support/cells.h"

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

tdb_text tdb_take_cell(tdb_text *rest, char separator, bool *more) {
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

tdb_status tdb_split_row(tdb_text line, char separator, tdb_row *row, tdb_error *error) {
    row->count = 0;
    for (bool more = true; more;) {
        if (row->count == TDB_MAX_CELLS) {
            return TDB_FAIL(error, TDB_ERROR_LIMIT, "the row has more than the limit of %d columns",
                            TDB_MAX_CELLS);
        }
        row->cells[row->count++] = tdb_take_cell(&line, separator, &more);
    }
    return TDB_OK;
}

bool tdb_is_empty_row(tdb_text line) {
    line = tdb_text_trim(line);
    for (size_t offset = 0; offset < line.length; offset++) {
        if (strchr("\t;,| \"-:+=", line.start[offset]) == NULL) {
            return false;
        }
    }
    return true;
}
