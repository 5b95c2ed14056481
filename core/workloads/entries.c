/* Strips line numbers, colours and JSON from lines, and joins those of one record. */
#include "workloads/entries.h"

#include "support/json_parser.h"
#include "workloads/counts.h"
#include "workloads/flags.h"

enum {
    NUMBER_COLUMNS = 6, /* in which `cat -n` and `nl` align a line's number */
    MAX_JOINED_LINES = 200,
};

static tdb_text without_number(tdb_entry_reader *reader, const tdb_line *line) {
    tdb_text rest = line->text;
    const tdb_text word = tdb_text_take_word(&rest);
    const size_t end = (size_t)(word.start - line->text.start) + word.length;
    uint64_t number = 0;
    if (word.length == 0 || !tdb_text_to_unsigned(word, 10, &number)) {
        reader->has_unnumbered_line = true;
        return line->text;
    }
    const bool has_tab = end < line->text.length && line->text.start[end] == '\t';
    /* `uniq -c` aligns its counts one column further. */
    reader->has_unnumbered_line |=
        number != line->number || (end == NUMBER_COLUMNS + 1 && !has_tab);
    const bool is_aligned = has_tab && end == NUMBER_COLUMNS && word.length < end;
    return is_aligned || !reader->has_unnumbered_line
               ? tdb_text_from(line->text, tdb_smaller(end + 1, line->text.length))
               : line->text;
}

/* Docker, Kubernetes and journald each have their own name for the text of a line. */
static const tdb_node *find_message(const tdb_node *object) {
    for (size_t position = 0; tdb_node_is(object, TDB_NODE_MAPPING) && position + 1 < object->count;
         position += 2) {
        const tdb_node *value = &object->children[position + 1];
        if (value->is_quoted && tdb_text_names(object->children[position].text,
                                               "log message msg text textPayload line data")) {
            return value;
        }
    }
    return NULL;
}

/* Leaves the text as it is unless it is a JSON object with a message. */
static tdb_status unwrap_json(tdb_entry_reader *reader, tdb_text *text) {
    if (!tdb_text_starts_with(*text, "{\"") && !tdb_text_starts_with(*text, "{ \"")) {
        return TDB_OK;
    }
    tdb_arena arena = {0};
    const tdb_node *root = NULL;
    tdb_error error;
    const tdb_status status = tdb_json_parse(*text, "", &arena, &root, NULL, &error);
    const tdb_node *message = status == TDB_OK ? find_message(root) : NULL;
    if (message != NULL) {
        tdb_buffer_truncate(&reader->unwrapped, 0);
        tdb_buffer_add_text(&reader->unwrapped, message->text);
        *text = tdb_buffer_text(&reader->unwrapped);
    }
    tdb_arena_free(&arena);
    return status == TDB_ERROR_MEMORY ? TDB_FAIL_MEMORY(reader->error)
                                      : tdb_buffer_status(&reader->unwrapped, reader->error);
}

static void examine(const tdb_scanner *scanner, tdb_entry *entry) {
    tdb_text text = entry->line.text;
    entry->repeats = tdb_take_count(&text);
    text = tdb_text_trim(text);
    entry->is_comment =
        tdb_text_starts_with(text, "#") && (text.length == 1 || !tdb_is_digit(text.start[1]));
    entry->found = entry->is_comment || entry->line.is_too_long ? (tdb_found_record){0}
                                                                : tdb_find_record(scanner, text);
    if (entry->found.dialect != NULL && entry->repeats == 1) {
        entry->repeats = tdb_find_count_after_name(text);
    }
}

static tdb_status pass_on(const tdb_entry_reader *reader, const tdb_entry *entry) {
    return tdb_blame(reader->visit(reader->state, entry), reader->error, entry->line.file,
                     entry->line.number);
}

static tdb_status release(tdb_entry_reader *reader) {
    const bool was_holding = reader->is_holding;
    reader->is_holding = false;
    return was_holding ? pass_on(reader, &reader->held) : TDB_OK;
}

static bool has_last_size(tdb_text command) {
    while (command.length > 0) {
        tdb_text value;
        const tdb_text flag = tdb_take_flag(&command, &value);
        if (tdb_is_flag(flag) && tdb_text_names(flag, "k head_dim_v")) {
            return true;
        }
    }
    return false;
}

static tdb_joint find_joint(const tdb_entry_reader *reader, const tdb_entry *next) {
    const tdb_dialect *dialect = next->found.dialect;
    const tdb_text record = reader->held.found.text;
    if (!reader->is_holding || next->is_comment || next->line.is_too_long ||
        reader->joined_lines == MAX_JOINED_LINES || (dialect != NULL && dialect->marker != NULL)) {
        return TDB_APART;
    }
    if (tdb_text_ends_with(record, "\\")) {
        return TDB_JOINED_BY_BLANK;
    }
    /* A line that can stand alone only continues a record that cannot. */
    return tdb_entry_is_record(next) && has_last_size(record)
               ? TDB_APART
               : reader->held.found.dialect->join(record, next->line.text);
}

static tdb_status join(tdb_entry_reader *reader, tdb_joint joint, const tdb_line *next) {
    tdb_entry *held = &reader->held;
    tdb_buffer *text = &reader->held_text;
    /* A backslash leaves no doubt that the lines belong together. */
    if (tdb_text_ends_with(held->found.text, "\\")) {
        tdb_buffer_truncate(text, (size_t)(held->found.text.start - text->bytes) +
                                      held->found.text.length - 1);
    } else {
        held->is_joined = true;
    }
    tdb_buffer_add_string(text, joint == TDB_JOINED_BY_BLANK ? " " : "");
    tdb_buffer_add_text(text, next->text);
    TDB_TRY(tdb_buffer_status(text, reader->error));

    held->line.text = tdb_buffer_text(text);
    held->line.ended = next->ended;
    reader->joined_lines++;
    examine(reader->scanner, held);
    return held->found.dialect != NULL && held->found.dialect->join != NULL ? TDB_OK
                                                                            : release(reader);
}

static tdb_status take_text(tdb_entry_reader *reader, tdb_line line) {
    tdb_copy_without_colours(line.text, &reader->text);
    TDB_TRY(tdb_buffer_status(&reader->text, reader->error));
    line.text = tdb_buffer_text(&reader->text);
    tdb_entry entry = {.line = line};
    examine(reader->scanner, &entry);
    const tdb_joint joint = find_joint(reader, &entry);
    if (joint != TDB_APART) {
        return join(reader, joint, &line);
    }
    TDB_TRY(release(reader));
    if (entry.found.dialect == NULL || entry.found.dialect->join == NULL) {
        return pass_on(reader, &entry);
    }
    const tdb_buffer spare = reader->held_text;
    reader->held_text = reader->text;
    reader->text = spare;
    reader->held = entry;
    reader->is_holding = true;
    reader->joined_lines = 0;
    return TDB_OK;
}

tdb_status tdb_entry_reader_take(tdb_entry_reader *reader, const tdb_line *line) {
    tdb_line part = *line;
    tdb_text rest = without_number(reader, line);
    const char *plain = rest.start;
    TDB_TRY(line->is_too_long ? TDB_OK : unwrap_json(reader, &rest));
    if (rest.start == plain) {
        part.text = rest;
        return take_text(reader, part);
    }
    while (rest.length > 0) {
        part.text = tdb_text_take(&rest, '\n');
        part.ended = true;
        TDB_TRY(take_text(reader, part));
    }
    return TDB_OK;
}

tdb_status tdb_entry_reader_end(tdb_entry_reader *reader, tdb_status status) {
    status = status == TDB_OK ? release(reader) : status;
    reader->is_holding = false;
    reader->has_unnumbered_line = false;
    tdb_buffer_free(&reader->held_text);
    tdb_buffer_free(&reader->text);
    tdb_buffer_free(&reader->unwrapped);
    return status;
}
