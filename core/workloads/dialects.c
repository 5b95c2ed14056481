#include "workloads/dialects.h"

#include "workloads/bench_lines.h"
#include "workloads/flags.h"
#include "workloads/miopen_lines.h"
#include "workloads/primitives.h"
#include "workloads/rocmlir_configs.h"
#include "workloads/rocmlir_results.h"
#include "workloads/short_form.h"
#include "workloads/tunableop.h"

#define ESCAPE '\x1B'

tdb_text tdb_without_colours(tdb_text line, tdb_buffer *storage) {
    if (line.length == 0 || memchr(line.start, ESCAPE, line.length) == NULL) {
        return line;
    }
    tdb_buffer_truncate(storage, 0);
    while (line.length > 0) {
        tdb_buffer_add_text(storage, tdb_text_take(&line, ESCAPE));
        size_t length = tdb_text_starts_with(line, "[");
        while (length > 0 && length < line.length && line.start[length] < '@') {
            length++;
        }
        line = tdb_text_from(line, length + (length > 0 && length < line.length));
    }
    return tdb_buffer_text(storage);
}

/* Whether the lower-case `word` stands at `offset` less `lead`, in any case. */
static bool has_word(tdb_text line, size_t offset, size_t lead, const char *word) {
    const size_t length = strlen(word);
    if (offset < lead || length > line.length - (offset - lead)) {
        return false;
    }
    size_t same = 0;
    while (same < length && tdb_lower(line.start[offset - lead + same]) == word[same]) {
        same++;
    }
    return same == length;
}

static bool has_word_anywhere(tdb_text line, const char *word) {
    size_t offset = 0;
    while (offset < line.length && !has_word(line, offset, 0, word)) {
        offset++;
    }
    return offset < line.length;
}

static bool has_flag(tdb_text line, const char *flag) {
    const size_t length = strlen(flag);
    for (size_t offset = 0; offset + length < line.length; offset++) {
        if (has_word(line, offset, 0, flag) && !tdb_is_alphanumeric(line.start[offset + length])) {
            return true;
        }
    }
    return false;
}

static size_t word_start(tdb_text line, size_t offset) {
    while (offset > 0 &&
           (tdb_is_alphanumeric(line.start[offset - 1]) || line.start[offset - 1] == '_')) {
        offset--;
    }
    return offset;
}

/* Without a comment, and the quotes and empty cells that a spreadsheet adds. */
static tdb_found_record found_at(tdb_text line, size_t offset,
                                 tdb_status (*read)(tdb_text, tdb_record_sink *)) {
    line = tdb_text_from(line, offset);
    line = tdb_text_trim(tdb_text_take(&line, '#'));
    while (line.length > 0 && strchr(",;\"' \t", line.start[line.length - 1]) != NULL) {
        line.length--;
    }
    return (tdb_found_record){read, .text = line};
}

static tdb_status refuse_search(tdb_text text, tdb_record_sink *sink) {
    (void)text;
    return tdb_sink_refuse(sink, tdb_text_of("LogCmdFindConvolution"), "is a search, and no call");
}

/* A configs line starts with a flag or a conv's verb, and has sizes. */
static tdb_found_record find_configs_line(tdb_text line, size_t dash) {
    size_t end = dash;
    while (end > 0 && line.start[end - 1] == ' ') {
        end--;
    }
    const size_t verb = word_start(line, end);
    const size_t start = tdb_is_conv_verb((tdb_text){line.start + verb, end - verb}) ? verb : dash;
    const tdb_text rest = tdb_text_from(line, dash);
    if (!has_flag(rest, "-k") && !has_flag(rest, "-head_dim_qk")) {
        return (tdb_found_record){0};
    }
    const char *arch = tdb_find_device_prefix((tdb_text){line.start, start});
    if (arch != NULL) {
        return found_at(line, (size_t)(arch - line.start), tdb_rocmlir_result_read);
    }
    const bool has_sizes = has_flag(rest, "-n") || has_flag(rest, "-seq_len_q");
    /* Other programs have -n and -k too. */
    const bool is_own = dash == 0 || start != dash || has_flag(rest, "-t") ||
                        has_flag(rest, "-transa") || has_flag(rest, "-seq_len_q");
    return has_sizes && is_own ? found_at(line, start, tdb_rocmlir_configs_read)
                               : (tdb_found_record){0};
}

/* Where the bench program's name starts whose dash is at `offset`; the line's length for none. */
static size_t find_bench_name(tdb_text line, size_t offset) {
    static const char *const programs[] = {"hipblaslt-bench", "rocblas-bench"};
    for (size_t each = 0; each < TDB_COUNT(programs); each++) {
        const size_t lead = strlen(programs[each]) - strlen("-bench");
        if (has_word(line, offset, lead, programs[each])) {
            return offset - lead;
        }
    }
    return line.length;
}

static tdb_found_record find_bench_line(tdb_text line, size_t start, size_t dash) {
    tdb_found_record found = found_at(line, start, tdb_bench_line_read);
    const tdb_text after = tdb_text_from(found.text, dash - start + 1);
    const size_t next = find_bench_name(after, tdb_text_find(after, "-bench -"));
    found.rest = tdb_text_from(after, next);
    found.text.length -= found.rest.length;
    found.is_doubtful = !tdb_text_contains(found.text, " -");
    return found;
}

static tdb_found_record find_at_dash(tdb_text line, size_t offset, bool *has_tried_flags) {
    const size_t program = find_bench_name(line, offset);
    if (program < line.length) {
        return find_bench_line(line, program, offset);
    }
    const bool starts_flag = offset + 1 < line.length && tdb_is_letter(line.start[offset + 1]) &&
                             (offset == 0 || strchr(" \t,;\"'-", line.start[offset - 1]) != NULL);
    if (!starts_flag || *has_tried_flags) {
        return (tdb_found_record){0};
    }
    *has_tried_flags = true;
    const tdb_text rest = tdb_text_from(line, offset);
    const bool is_other = has_word_anywhere(rest, "blas-bench") ||
                          has_word_anywhere(rest, "blaslt-bench") ||
                          has_word_anywhere(rest, "miopendriver");
    return is_other ? (tdb_found_record){0} : find_configs_line(line, offset);
}

static tdb_found_record find_at_letter(tdb_text line, size_t offset) {
    if (has_word(line, offset, strlen("mi"), "miopendriver")) {
        const bool is_search = has_word_anywhere((tdb_text){line.start, offset}, "logcmdfind");
        tdb_found_record found = is_search
                                     ? found_at(line, line.length, refuse_search)
                                     : found_at(line, offset - strlen("mi"), tdb_miopen_line_read);
        found.is_doubtful = !is_search && !tdb_text_contains(found.text, " -");
        return found;
    }
    if (has_word(line, offset, strlen("tunable"), "tunableop_") &&
        word_start(line, offset) < offset - strlen("tunable") &&
        !has_word(line, offset, strlen("_tunable"), "_")) {
        return found_at(line, word_start(line, offset), tdb_tunableop_read);
    }
    const size_t end = offset + strlen("or");
    if (has_word(line, offset, strlen("validat"), "validator") && end < line.length &&
        strchr(",;\t\"", line.start[end]) != NULL) {
        return found_at(line, offset - strlen("validat"), tdb_validator_read);
    }
    return (tdb_found_record){0};
}

static tdb_found_record find_marked_record(tdb_text line) {
    tdb_found_record found = {0};
    bool has_tried_flags = false;
    bool has_tried_brace = false;
    for (size_t offset = 0; found.read == NULL && offset < line.length; offset++) {
        const char letter = line.start[offset];
        if (letter == '-') {
            found = find_at_dash(line, offset, &has_tried_flags);
        } else if ((letter == 'o' || letter == 'O') && offset + 1 < line.length &&
                   strchr("pPrR", line.start[offset + 1]) != NULL) {
            found = find_at_letter(line, offset);
        } else if (letter == '{' && !has_tried_brace) {
            has_tried_brace = true;
            const tdb_text rest = tdb_text_from(line, offset);
            const bool is_item =
                has_word_anywhere(rest, "function:") &&
                (has_word_anywhere(rest, "call_count") || has_word_anywhere(rest, "transa"));
            found = is_item ? found_at(line, offset, tdb_profile_item_read) : found;
        }
    }
    return found;
}

tdb_found_record tdb_find_next_record(tdb_found_record found) {
    return find_marked_record(found.rest);
}

tdb_found_record tdb_find_record(tdb_text line, const char *algorithms) {
    tdb_found_record found = find_marked_record(line);
    if (found.read != NULL) {
        return found;
    }
    line = tdb_text_trim(line);
    found =
        found_at(line, tdb_text_starts_with(line, "\"") || tdb_text_starts_with(line, "'"), NULL);
    tdb_text rest = found.text;
    if (tdb_rocmlir_configs_recognises(found.text)) {
        found.read = tdb_rocmlir_configs_read;
    } else if (tdb_short_form_recognises(found.text) ||
               tdb_is_algorithm(tdb_text_take_word(&rest), algorithms)) {
        found.read = tdb_short_form_read;
    }
    found.is_doubtful = found.read != tdb_short_form_read || !tdb_text_contains(found.text, "=");
    return found;
}
