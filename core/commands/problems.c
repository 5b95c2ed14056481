#include "commands/arguments.h"
#include "commands/page.h"
#include "support/json.h"
#include "workloads/blas_options.h"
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
    static const char *const kinds[] = {"size", "size", "flag", "choice", "layout"};
    tdb_buffer_truncate(text, 0);
    add_default(operation, field, text);
    tdb_json_begin_object(out, NULL);
    tdb_json_string(out, "name", field->name);
    tdb_json_string(out, "kind", kinds[field->kind]);
    tdb_json_optional_string(out, "default",
                             tdb_field_is_required(field) ? NULL : tdb_buffer_string(text));
    if (field->kind == TDB_FIELD_DIRECTION) {
        tdb_json_begin_array(out, "choices");
        for (int64_t direction = TDB_FORWARD; direction <= TDB_BACKWARD_WEIGHT; direction++) {
            tdb_json_string(out, NULL, tdb_direction_name(direction));
        }
        tdb_json_end_array(out);
    }
    tdb_json_end_object(out);
}

/* What a form would offer for an option; nothing for a flag or a number. */
static size_t choice_count(const tdb_blas_option *option) {
    size_t count = 0;
    while (option->values != NULL && option->values[count] != NULL) {
        count++;
    }
    return count;
}

static void write_option_json(const tdb_blas_option *option, tdb_buffer *text, tdb_buffer *out) {
    static const char *const kinds[] = {"size", "flag", "choice", "type", "type", "choice"};
    tdb_json_begin_object(out, NULL);
    tdb_json_string(out, "name", option->name);
    tdb_json_string(out, "kind", kinds[option->kind]);
    tdb_buffer_truncate(text, 0);
    tdb_blas_option_format(option, 0, text);
    tdb_json_optional_string(out, "default",
                             option->kind == TDB_BLAS_TYPE ? NULL : tdb_buffer_string(text));
    if (option->values != NULL) {
        tdb_json_begin_array(out, "choices");
        for (size_t value = 0; value < choice_count(option); value++) {
            tdb_buffer_truncate(text, 0);
            tdb_blas_option_format(option, (int64_t)value, text);
            tdb_json_string(out, NULL, tdb_buffer_string(text));
        }
        tdb_json_end_array(out);
    }
    tdb_json_end_object(out);
}

static void write_options_text(tdb_buffer *text, tdb_page *page) {
    static const char *const values[] = {"=N", "", "", "=TYPE", "[=TYPE]", "=X"};
    tdb_buffer_truncate(text, 0);
    for (const tdb_blas_option *option = tdb_blas_options; option->name != NULL; option++) {
        tdb_buffer_format(text, " %s%s", option->name, values[option->kind]);
        for (size_t value = 0; option->kind == TDB_BLAS_CHOICE && value < choice_count(option);
             value++) {
            tdb_buffer_add_letter(text, value == 0 ? '=' : '|');
            tdb_blas_option_format(option, (int64_t)value, text);
        }
    }
    tdb_page_paragraph(page, TDB_PLAIN, "  BLAS: ", tdb_buffer_string(text));
}

static void make_example(tdb_problem *example, tdb_operation operation) {
    tdb_problem_make_typical(example, operation,
                             tdb_operation_is_primitive(operation) ? TDB_I32 : TDB_F16);
}

static void write_json(tdb_buffer *text, tdb_buffer *out) {
    tdb_json_begin_object(out, NULL);
    tdb_json_begin_array(out, "types");
    for (tdb_type type = TDB_F32; type < TDB_STRUCT; type++) {
        tdb_json_string(out, NULL, tdb_type_name(type));
    }
    tdb_json_end_array(out);
    tdb_json_begin_array(out, "operations");
    for (tdb_operation operation = 0; operation < TDB_PRIMITIVE; operation++) {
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
            write_field_json(operation, info->fields[position], text, out);
        }
        tdb_json_end_array(out);
        tdb_json_begin_array(out, "blas_options");
        for (const tdb_blas_option *option = tdb_blas_options;
             operation == TDB_GEMM && option->name != NULL; option++) {
            write_option_json(option, text, out);
        }
        tdb_json_end_array(out);
        tdb_json_end_object(out);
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
        const tdb_field *field = info->fields[position];
        if (!tdb_field_is_required(field)) {
            tdb_buffer_format(text, " %s=", field->name);
            add_default(operation, field, text);
        }
    }
    tdb_page_paragraph(page, TDB_PLAIN, "  defaults: ", tdb_buffer_string(text));
    if (operation == TDB_GEMM) {
        write_options_text(text, page);
    }
    if (operation == TDB_PRIMITIVE) {
        tdb_page_paragraph(
            page, TDB_PLAIN, "  ",
            "Likewise any algorithm of rocPRIM's that the sources have, with one or two C++ types: "
            "scan_by_key int,double. struct12 is any other type of 12 bytes.");
    }
}

static void write_text(tdb_buffer *text, tdb_page *page) {
    tdb_buffer_add_string(
        text, "A problem is an operation, a type, and NAME=VALUE for each field. The types are");
    for (tdb_type type = TDB_F32; type < TDB_STRUCT; type++) {
        tdb_buffer_format(text, "%s %s", type == TDB_F32 ? "" : ",", tdb_type_name(type));
    }
    tdb_buffer_add_string(
        text, ". type_b= and out= give the second operand's and the result's. "
              "Lines of hipblaslt-bench, rocblas-bench and rocMLIR's configs files work too.");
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
