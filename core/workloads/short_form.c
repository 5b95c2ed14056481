/* Reads and writes the short form. */
#include "workloads/short_form.h"

#include "model/blas.h"
#include "model/problem.h"
#include "tunedb/tools.h"
#include "workloads/primitives.h"
#include "workloads/values.h"

static bool locate(const tdb_line_search *search, tdb_found_record *found) {
    found->text = tdb_whole_line_text(search->line);
    tdb_text rest = found->text;
    const tdb_text first = tdb_text_take_word(&rest);
    tdb_operation operation = TDB_GEMM;
    if (!tdb_operation_parse(first, &operation) && !tdb_is_algorithm(first, search->algorithms)) {
        return false;
    }
    found->may_be_prose = !tdb_text_contains(found->text, "=");
    return true;
}

/* A comma before a digit belongs to a number or a config. */
static bool separates(tdb_text word, size_t offset) {
    const bool before_digit = offset + 1 < word.length && tdb_is_digit(word.start[offset + 1]);
    return word.start[offset] == ';' || (word.start[offset] == ',' && !before_digit);
}

/* Takes a name or a value, with the separator after it. An '=' stays. */
static tdb_text take_piece(tdb_text *rest) {
    *rest = tdb_text_trim(*rest);
    size_t length = 0;
    while (length < rest->length && rest->start[length] != '=' && !separates(*rest, length) &&
           tdb_text_trim(tdb_text_from(*rest, length)).start == rest->start + length) {
        length++;
    }
    const tdb_text piece = {rest->start, length};
    *rest = tdb_text_trim(tdb_text_from(*rest, length));
    if (rest->length > 0 && (rest->start[0] == ',' || rest->start[0] == ';')) {
        *rest = tdb_text_from(*rest, 1);
    }
    return piece;
}

static tdb_status fail_unknown_name(tdb_operation operation, tdb_text name, tdb_error *error) {
    const tdb_operation_info *info = tdb_operation_describe(operation);
    tdb_buffer names = {0};
    for (size_t position = 0; position < info->field_count; position++) {
        tdb_buffer_add_item(&names, " ", info->fields[position].name);
    }
    tdb_error_set(
        error, TDB_ERROR_INPUT, "'%.*s' is neither a type nor a field of %s. Its fields are: %s%s",
        TDB_SHOWN(name), info->name, tdb_buffer_string(&names),
        info->option_count > 0 ? ", and the BLAS options that `tunedb problems` lists" : "");
    tdb_buffer_free(&names);
    return TDB_ERROR_INPUT;
}

static bool takes_true(tdb_operation operation, size_t slot) {
    const tdb_field *fields = tdb_operation_describe(operation)->fields;
    return slot < TDB_MAX_FIELDS &&
           (fields[slot].kind == TDB_FIELD_FLAG || fields[slot].kind == TDB_FIELD_TENSOR);
}

/* The field that has this word among its choices. A number or "none" could be any field's. */
static size_t find_chooser(tdb_operation operation, tdb_text word) {
    const tdb_operation_info *info = tdb_operation_describe(operation);
    for (size_t slot = 0; slot < info->field_count; slot++) {
        int64_t value = 0;
        if (tdb_field_find_choice(&info->fields[slot], word, &value) &&
            !tdb_is_digit(word.start[0]) && !tdb_text_names(word, "none no")) {
            return slot;
        }
    }
    return TDB_NO_SLOT;
}

/* A word with no value is a type, a choice, or a flag to switch on. */
static tdb_status read_bare_word(tdb_draft *draft, tdb_text word, tdb_error *error) {
    const tdb_operation operation = draft->problem.operation;
    tdb_type type = TDB_TYPE_UNSET;
    tdb_type type_b = TDB_TYPE_UNSET;
    if (tdb_parse_type_pair(word, &type, &type_b) || tdb_text_names(word, TDB_XF32_NAMES)) {
        return tdb_draft_set(draft, TDB_SLOT_TYPE, word, error);
    }
    const size_t chooser = find_chooser(operation, word);
    if (chooser != TDB_NO_SLOT) {
        return tdb_draft_set(draft, chooser, word, error);
    }
    const size_t slot = tdb_slot_find(operation, word);
    if (slot == TDB_NO_SLOT) {
        return fail_unknown_name(operation, word, error);
    }
    if (!takes_true(operation, slot)) {
        return TDB_FAIL(error, TDB_ERROR_INPUT, "%.*s needs a value, after an '='",
                        TDB_SHOWN(word));
    }
    return tdb_draft_set(draft, slot, tdb_text_of("true"), error);
}

static tdb_status read_setting(tdb_draft *draft, tdb_text *rest, tdb_text *config,
                               tdb_error *error) {
    const tdb_text name = take_piece(rest);
    if (!tdb_text_starts_with(*rest, "=")) {
        return name.length > 0 ? read_bare_word(draft, name, error) : TDB_OK;
    }
    *rest = tdb_text_from(*rest, 1);
    const size_t slot = tdb_slot_find(draft->problem.operation, name);
    if (slot != TDB_NO_SLOT) {
        return tdb_draft_set(draft, slot, take_piece(rest), error);
    }
    if (tdb_text_names(name, "config perf_config")) {
        *config = tdb_text_take_word(rest);
        return TDB_OK;
    }
    return fail_unknown_name(draft->problem.operation, name, error);
}

/* A C++ type can have blanks and commas, so the types are all that stands before the first setting.
 */
static tdb_status read_item_types(tdb_draft *draft, tdb_text *rest, tdb_error *error) {
    size_t length = tdb_text_find(*rest, "=");
    if (length < rest->length) {
        const tdb_text before = tdb_text_trim((tdb_text){rest->start, length});
        length = before.length > 0 ? (size_t)(before.start - rest->start) + before.length : 0;
        while (length > 0 &&
               (tdb_is_alphanumeric(rest->start[length - 1]) || rest->start[length - 1] == '_')) {
            length--;
        }
    }
    tdb_text types = {rest->start, length};
    *rest = tdb_text_from(*rest, length);
    return tdb_draft_set(draft, TDB_SLOT_TYPE, tdb_text_trim(tdb_text_take(&types, ';')), error);
}

static tdb_status read_line(tdb_text line, tdb_record_sink *sink) {
    tdb_draft draft;
    TDB_TRY(tdb_draft_start(&draft, tdb_text_take_word(&line), sink->error));
    if (tdb_operation_is_primitive(draft.problem.operation)) {
        TDB_TRY(read_item_types(&draft, &line, sink->error));
    }
    tdb_text config = tdb_text_of("");
    while (line.length > 0) {
        TDB_TRY(read_setting(&draft, &line, &config, sink->error));
    }
    tdb_record record = {0};
    char storage[TDB_CONFIG_SIZE];
    TDB_TRY(tdb_record_set_config(&record, config, storage, sink->error));
    return tdb_sink_draft(sink, &draft, record);
}

void tdb_short_form_write_types(const tdb_problem *problem, tdb_buffer *out) {
    if (tdb_operation_is_primitive(problem->operation)) {
        tdb_primitive_write_types(problem, out);
        return;
    }
    tdb_buffer_add_string(out, tdb_type_name(problem->type));
    if (tdb_problem_type_b(problem) != problem->type) {
        tdb_buffer_format(out, "_%s", tdb_type_name(problem->type_b));
    }
}

static void write_fields(const tdb_problem *problem, size_t first, size_t end, tdb_buffer *out) {
    const tdb_field *fields = tdb_operation_describe(problem->operation)->fields;
    for (const tdb_field *field = fields + first; field < fields + end; field++) {
        if (!tdb_field_is_default(problem, field)) {
            tdb_buffer_add_letter(out, ' ');
            tdb_buffer_add_string(out, field->name);
            tdb_buffer_add_letter(out, '=');
            tdb_value_format(field, tdb_field_get(problem, field), out);
        }
    }
}

void tdb_short_form_write_options(const tdb_problem *problem, tdb_buffer *out) {
    const tdb_operation_info *info = tdb_operation_describe(problem->operation);
    write_fields(problem, info->field_count, tdb_named_field_count(info), out);
}

void tdb_short_form_write(const tdb_problem *problem, tdb_buffer *out) {
    tdb_buffer_add_string(out, tdb_problem_operation_name(problem));
    tdb_buffer_add_letter(out, ' ');
    tdb_short_form_write_types(problem, out);
    write_fields(problem, 0, tdb_operation_describe(problem->operation)->field_count, out);
    if (tdb_problem_type_out(problem) != tdb_problem_default_output(problem)) {
        tdb_buffer_format(out, " out=%s", tdb_type_name(problem->type_out));
    }
    tdb_short_form_write_options(problem, out);
}

static bool write_line(const tdb_problem *problem, tdb_buffer *out) {
    tdb_short_form_write(problem, out);
    return true;
}

const tdb_dialect tdb_short_form_dialect = {
    .locate = locate,
    .read = read_line,
    .write = write_line,
};

void tdb_short_form_write_sizes(const tdb_problem *problem, tdb_buffer *out) {
    const tdb_operation_info *info = tdb_operation_describe(problem->operation);
    const char *separator = "";
    for (size_t position = 0; position < info->field_count; position++) {
        const tdb_field *field = &info->fields[position];
        const int64_t value = tdb_field_get(problem, field);
        if (field->kind == TDB_FIELD_SIZE && (value != field->fallback || position == 0)) {
            tdb_buffer_format(out, "%s%s=", separator, field->name);
            tdb_buffer_add_integer(out, value);
            separator = " ";
        }
    }
}

/* A number is written whatever it is, but a choice or a type out of range has no name. */
static bool can_be_written(const tdb_problem *problem) {
    if (tdb_problem_check_kind(problem, NULL) != TDB_OK) {
        return false;
    }
    const tdb_operation_info *info = tdb_operation_describe(problem->operation);
    for (size_t position = 0; position < tdb_named_field_count(info); position++) {
        const tdb_field *field = &info->fields[position];
        const bool needs_name = field->choices != NULL || field->width == 1;
        if (needs_name && tdb_field_check(field, tdb_field_get(problem, field), NULL) != TDB_OK) {
            return false;
        }
    }
    return true;
}

size_t tdb_problem_format(const tdb_problem *problem, char *text, size_t capacity) {
    tdb_buffer whole = {0};
    if (can_be_written(problem)) {
        tdb_short_form_write(problem, &whole);
    }
    const size_t length = whole.failed ? 0 : whole.size;
    tdb_text_copy((tdb_text){tdb_buffer_string(&whole), length}, text, capacity);
    tdb_buffer_free(&whole);
    return length;
}
