/* `tunedb problems` lists the operations, with their fields. */
#include "commands/arguments.h"
#include "commands/page.h"
#include "model/blas.h"
#include "support/json.h"
#include "workloads/short_form.h"
#include "workloads/values.h"

static void add_default(tdb_operation operation, const tdb_field *field, tdb_buffer *text) {
    const tdb_field *leader = tdb_field_leader(operation, field);
    if (leader != NULL) {
        tdb_buffer_add_string(text, leader->name);
    } else {
        tdb_value_format(field, field->fallback, text);
    }
}

static void write_field_json(tdb_operation operation, const tdb_field *field, tdb_buffer *text,
                             tdb_buffer *out) {
    static const char *const kinds[] = {
        [TDB_FIELD_SIZE] = "size",     [TDB_FIELD_AMOUNT] = "size",   [TDB_FIELD_NUMBER] = "size",
        [TDB_FIELD_FLAG] = "flag",     [TDB_FIELD_CHOICE] = "choice", [TDB_FIELD_FACTOR] = "choice",
        [TDB_FIELD_LAYOUT] = "layout", [TDB_FIELD_TYPE] = "type",     [TDB_FIELD_TENSOR] = "type"};
    const bool has_default = !tdb_field_is_required(field) && field->kind != TDB_FIELD_TYPE;
    tdb_buffer_truncate(text, 0);
    add_default(operation, field, text);
    tdb_json_begin_object(out, NULL);
    tdb_json_string(out, "name", field->name);
    tdb_json_string(out, "kind", kinds[field->kind]);
    tdb_json_optional_string(out, "default", has_default ? tdb_buffer_string(text) : NULL);
    if (field->choices != NULL) {
        tdb_json_begin_array(out, "choices");
        for (size_t value = 0; value < tdb_field_choice_count(field); value++) {
            tdb_buffer_truncate(text, 0);
            tdb_value_format(field, (int64_t)value, text);
            tdb_json_string(out, NULL, tdb_buffer_string(text));
        }
        tdb_json_end_array(out);
    }
    tdb_json_end_object(out);
}

/* "=fwd|bwd|wrw". The first is the default. */
static void add_choices(const tdb_field *field, tdb_buffer *text) {
    for (size_t value = 0; value < tdb_field_choice_count(field); value++) {
        tdb_buffer_add_letter(text, value == 0 ? '=' : '|');
        tdb_value_format(field, (int64_t)value, text);
    }
}

static void write_options_text(const tdb_operation_info *info, tdb_buffer *text, tdb_page *page) {
    static const char *const values[] = {[TDB_FIELD_NUMBER] = "=N",
                                         [TDB_FIELD_FACTOR] = "=X",
                                         [TDB_FIELD_TYPE] = "=TYPE",
                                         [TDB_FIELD_TENSOR] = "[=TYPE]"};
    tdb_buffer_truncate(text, 0);
    for (size_t position = info->field_count; position < tdb_named_field_count(info); position++) {
        const tdb_field *option = &info->fields[position];
        tdb_buffer_format(text, " %s%s", option->name,
                          values[option->kind] != NULL ? values[option->kind] : "");
        if (option->kind == TDB_FIELD_CHOICE) {
            add_choices(option, text);
        }
    }
    tdb_page_paragraph(page, TDB_PLAIN, "  BLAS: ", tdb_buffer_string(text));
}

static void make_example(tdb_problem *example, tdb_operation operation) {
    tdb_problem_make_typical(example, operation,
                             tdb_operation_is_primitive(operation) ? TDB_I32 : TDB_F16);
}

static void write_operation_json(tdb_operation operation, tdb_buffer *text, tdb_buffer *out) {
    const tdb_operation_info *info = tdb_operation_describe(operation);
    tdb_problem example;
    make_example(&example, operation);
    tdb_buffer_truncate(text, 0);
    tdb_short_form_write(&example, text);
    tdb_json_begin_object(out, NULL);
    tdb_json_string(out, "name", info->name);
    tdb_json_string(out, "example", tdb_buffer_string(text));
    tdb_json_begin_array(out, "fields");
    for (size_t position = 0; position < info->field_count; position++) {
        write_field_json(operation, &info->fields[position], text, out);
    }
    tdb_json_end_array(out);
    tdb_json_begin_array(out, "blas_options");
    for (size_t position = info->field_count; position < tdb_named_field_count(info); position++) {
        write_field_json(operation, &info->fields[position], text, out);
    }
    tdb_json_end_array(out);
    tdb_json_end_object(out);
}

static void write_json(tdb_buffer *text, tdb_buffer *out) {
    tdb_json_begin_object(out, NULL);
    tdb_json_begin_array(out, "types");
    for (tdb_type type = TDB_F32; type < TDB_TYPE_COUNT; type++) {
        if (type != TDB_STRUCT) {
            tdb_json_string(out, NULL, tdb_type_name(type));
        }
    }
    tdb_json_end_array(out);
    tdb_json_begin_array(out, "operations");
    for (tdb_operation operation = 0; operation < TDB_OPERATION_COUNT; operation++) {
        if (!tdb_operation_describe(operation)->is_family) {
            write_operation_json(operation, text, out);
        }
    }
    tdb_json_end_array(out);
    tdb_json_end_line(out);
}

static void write_operation_text(tdb_operation operation, tdb_buffer *text, tdb_page *page) {
    tdb_problem example;
    make_example(&example, operation);
    tdb_buffer_truncate(text, 0);
    tdb_short_form_write(&example, text);
    tdb_buffer_add_letter(page->out, '\n');
    tdb_page_paragraph(page, TDB_BOLD, "", tdb_buffer_string(text));
    tdb_buffer_truncate(text, 0);
    const tdb_operation_info *info = tdb_operation_describe(operation);
    for (size_t position = 0; position < info->field_count; position++) {
        const tdb_field *field = &info->fields[position];
        if (field->kind == TDB_FIELD_CHOICE) {
            tdb_buffer_format(text, " %s", field->name);
            add_choices(field, text);
        } else if (!tdb_field_is_required(field)) {
            tdb_buffer_format(text, " %s=", field->name);
            add_default(operation, field, text);
        }
    }
    tdb_page_paragraph(page, TDB_PLAIN, "  defaults: ", tdb_buffer_string(text));
    if (info->option_count > 0) {
        write_options_text(info, text, page);
    }
    if (info->help != NULL) {
        tdb_page_paragraph(page, TDB_PLAIN, "  ", info->help);
    }
}

static void write_text(tdb_buffer *text, tdb_page *page) {
    tdb_buffer_add_string(
        text, "A problem is an operation, a type, and NAME=VALUE for each field. The types are");
    for (tdb_type type = TDB_F32; type < TDB_TYPE_COUNT; type++) {
        if (type != TDB_STRUCT) {
            tdb_buffer_format(text, "%s %s", type == TDB_F32 ? "" : ",", tdb_type_name(type));
        }
    }
    tdb_buffer_add_string(text,
                          ". type_b= and out= give the second operand's and the result's. "
                          "Of several choices, the first is the default. Lines of hipblaslt-bench, "
                          "rocblas-bench, MIOpenDriver and rocMLIR's configs files work too.");
    tdb_page_paragraph(page, TDB_PLAIN, "", tdb_buffer_string(text));
    for (tdb_operation operation = 0; operation < TDB_OPERATION_COUNT; operation++) {
        write_operation_text(operation, text, page);
    }
}

static tdb_status run_problems(tdb_invocation *run) {
    tdb_buffer text = {0};
    if (tdb_argument(run, "json") != NULL) {
        write_json(&text, &run->out);
    } else {
        write_text(&text, &(tdb_page){.out = &run->out, .colour = run->host->colour});
    }
    run->out.failed |= text.failed;
    tdb_buffer_free(&text);
    return TDB_OK;
}

static const tdb_option options[] = {TDB_JSON_OPTION, {0}};

const tdb_command tdb_problems_command = {
    .name = "problems",
    .usage = "[--json]",
    .summary = "Show how to write a problem of each operation",
    .example = "tunedb problems",
    .options = options,
    .run = run_problems,
};
