#include "workloads/short_form.h"

#include "model/problem_check.h"
#include "tunedb/tools.h"
#include "workloads/blas_options.h"
#include "workloads/primitives.h"
#include "workloads/values.h"

bool tdb_short_form_recognises(tdb_text line) {
    tdb_operation operation = TDB_GEMM;
    return tdb_operation_parse(tdb_text_take_word(&line), &operation);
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
        tdb_buffer_add_item(&names, " ", info->fields[position]->name);
    }
    tdb_error_set(
        error, TDB_ERROR_INPUT, "'%.*s' is neither a type nor a field of %s. Its fields are: %s%s",
        TDB_SHOWN(name), info->name, tdb_buffer_string(&names),
        operation == TDB_GEMM ? ", and the BLAS options that `tunedb problems` lists" : "");
    tdb_buffer_free(&names);
    return TDB_ERROR_INPUT;
}

static bool takes_true(tdb_operation operation, size_t slot) {
    if (slot >= TDB_SLOT_BLAS_OPTIONS) {
        const tdb_blas_option_kind kind = tdb_blas_options[slot - TDB_SLOT_BLAS_OPTIONS].kind;
        return kind == TDB_BLAS_FLAG || kind == TDB_BLAS_TENSOR;
    }
    return slot < TDB_MAX_FIELDS &&
           tdb_operation_describe(operation)->fields[slot]->kind == TDB_FIELD_FLAG;
}

/* A word with no value is a type, a direction, or a flag to switch on. */
static tdb_status read_bare_word(tdb_draft *draft, tdb_text word, tdb_error *error) {
    const tdb_operation operation = draft->problem.operation;
    tdb_type type = TDB_TYPE_UNSET;
    tdb_type type_b = TDB_TYPE_UNSET;
    if (tdb_parse_type_pair(word, &type, &type_b) || tdb_text_names(word, TDB_XF32_NAMES)) {
        return tdb_draft_set(draft, TDB_SLOT_TYPE, word, error);
    }
    if (operation == TDB_CONV && tdb_text_names(word, "fwd bwd wrw")) {
        return tdb_draft_set(draft, tdb_slot_find(operation, tdb_text_of("direction")), word,
                             error);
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

tdb_status tdb_short_form_read(tdb_text line, tdb_record_sink *sink) {
    tdb_draft draft;
    TDB_TRY(tdb_draft_start(&draft, tdb_text_take_word(&line), sink->error));
    if (tdb_operation_is_primitive(draft.problem.operation)) {
        TDB_TRY(read_item_types(&draft, &line, sink->error));
    }
    tdb_text config = tdb_text_of("");
    while (line.length > 0) {
        TDB_TRY(read_setting(&draft, &line, &config, sink->error));
    }
    return tdb_sink_draft(sink, &draft, (tdb_record){.config = config});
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

void tdb_short_form_write(const tdb_problem *problem, tdb_buffer *out) {
    const tdb_operation_info *info = tdb_operation_describe(problem->operation);
    tdb_buffer_add_string(out, tdb_problem_operation_name(problem));
    tdb_buffer_add_letter(out, ' ');
    tdb_short_form_write_types(problem, out);
    for (size_t position = 0; position < info->field_count; position++) {
        const tdb_field *field = info->fields[position];
        const int64_t value = tdb_field_get(problem, field);
        if (value != tdb_field_default(problem, field)) {
            tdb_buffer_add_letter(out, ' ');
            tdb_buffer_add_string(out, field->name);
            tdb_buffer_add_letter(out, '=');
            tdb_value_format(field, value, out);
        }
    }
    if (tdb_problem_type_out(problem) != tdb_default_output_type(problem->type)) {
        tdb_buffer_format(out, " out=%s", tdb_type_name(problem->type_out));
    }
    tdb_blas_write(problem, out);
}

void tdb_short_form_write_sizes(const tdb_problem *problem, tdb_buffer *out) {
    const tdb_operation_info *info = tdb_operation_describe(problem->operation);
    const char *separator = "";
    for (size_t position = 0; position < info->field_count; position++) {
        const tdb_field *field = info->fields[position];
        const int64_t value = tdb_field_get(problem, field);
        if (field->kind == TDB_FIELD_SIZE && (value != field->fallback || position == 0)) {
            tdb_buffer_format(out, "%s%s=", separator, field->name);
            tdb_buffer_add_integer(out, value);
            separator = " ";
        }
    }
}

size_t tdb_problem_format(const tdb_problem *problem, char *text, size_t capacity) {
    tdb_buffer whole = {0};
    if (tdb_problem_check_kind(problem, NULL) == TDB_OK &&
        tdb_problem_check_blas(problem, NULL) == TDB_OK) {
        tdb_short_form_write(problem, &whole);
    }
    const size_t length = whole.size;
    tdb_text_copy(tdb_buffer_text(&whole), text, capacity);
    tdb_buffer_free(&whole);
    return length;
}
