/* Looks for all dialects' markers in one pass over a line. */
#include "workloads/scanner.h"

#include "workloads/dialects.h"

#define ESCAPE "\x1B"

enum {
    MASK_BITS = 32
};

void tdb_copy_without_colours(tdb_text line, tdb_buffer *copy) {
    tdb_buffer_truncate(copy, 0);
    while (line.length > 0) {
        const size_t plain = tdb_text_find(line, ESCAPE);
        tdb_buffer_add(copy, line.start, plain);
        line = tdb_text_from(line, plain + (plain < line.length));
        size_t length = tdb_text_starts_with(line, "[");
        while (length > 0 && length < line.length && line.start[length] < '@') {
            length++;
        }
        line = tdb_text_from(line, length + (length > 0 && length < line.length));
    }
}

static void allow_letter(uint32_t *letters, char letter, uint32_t bit) {
    letters[(uint8_t)letter] |= bit;
    letters[(uint8_t)tdb_upper(letter)] |= bit;
}

void tdb_scanner_init(tdb_scanner *scanner, const char *algorithms) {
    *scanner = (tdb_scanner){.algorithms = algorithms};
    for (; tdb_dialects[scanner->dialect_count] != NULL; scanner->dialect_count++) {
        const char *marker = tdb_dialects[scanner->dialect_count]->marker;
        const uint32_t bit = (uint32_t)1 << scanner->dialect_count % MASK_BITS;
        if (marker != NULL) {
            allow_letter(scanner->first_letters, marker[0], bit);
            allow_letter(scanner->second_letters, marker[1], bit);
            scanner->single_letters |= marker[1] == '\0' ? bit : 0;
        }
    }
}

static bool locate(const tdb_dialect *dialect, const tdb_line_search *search,
                   tdb_found_record *found) {
    *found = (tdb_found_record){.dialect = dialect};
    if (dialect->locate == NULL) {
        found->text = tdb_record_text(search->line, search->offset);
        return true;
    }
    return dialect->locate(search, found);
}

/* Asks the dialects of one bit whose marker stands at the search's offset. Those that are tried
 * once and have no record add the bit to `spent`. */
static bool try_marker(const tdb_scanner *scanner, unsigned bit, const tdb_line_search *search,
                       uint32_t *spent, tdb_found_record *found) {
    for (size_t number = bit; number < scanner->dialect_count; number += MASK_BITS) {
        const tdb_dialect *dialect = tdb_dialects[number];
        const bool is_spent = dialect->is_tried_once && (*spent >> bit & 1) != 0;
        if (dialect->marker == NULL || is_spent ||
            !tdb_has_word_at(search->line, search->offset, dialect->marker)) {
            continue;
        }
        if (locate(dialect, search, found)) {
            return true;
        }
        *spent |= (uint32_t)dialect->is_tried_once << bit;
    }
    return false;
}

static tdb_found_record find_marked_record(const tdb_scanner *scanner, tdb_text line) {
    const uint8_t *letters = (const uint8_t *)line.start;
    tdb_found_record found;
    uint32_t spent = 0;
    for (size_t offset = 0; offset + 1 < line.length; offset++) {
        uint32_t bits = scanner->first_letters[letters[offset]] &
                        (scanner->second_letters[letters[offset + 1]] | scanner->single_letters);
        for (; bits != 0; bits &= bits - 1) {
            const tdb_line_search search = {line, offset, scanner->algorithms};
            if (try_marker(scanner, (unsigned)__builtin_ctz(bits), &search, &spent, &found)) {
                return found;
            }
        }
    }
    return (tdb_found_record){0};
}

tdb_found_record tdb_find_next_record(const tdb_scanner *scanner, tdb_found_record found) {
    return find_marked_record(scanner, found.rest);
}

tdb_found_record tdb_find_record(const tdb_scanner *scanner, tdb_text line) {
    tdb_found_record found = find_marked_record(scanner, line);
    if (found.dialect != NULL) {
        return found;
    }
    const tdb_line_search search = {line, 0, scanner->algorithms};
    for (const tdb_dialect *const *dialect = tdb_dialects; *dialect != NULL; dialect++) {
        if ((*dialect)->marker == NULL && locate(*dialect, &search, &found)) {
            return found;
        }
    }
    return (tdb_found_record){0};
}
