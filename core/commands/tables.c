/* `tunedb tables` lists the tables of some sources, and their libraries. */
#include <inttypes.h>

#include "analysis/examples.h"
#include "commands/c_header.h"
#include "commands/describe.h"
#include "commands/opening.h"
#include "commands/page.h"
#include "commands/query.h"
#include "libraries/database.h"
#include "libraries/registry.h"
#include "support/json.h"

static void write_format_json(const tdb_export_format *format, tdb_buffer *out) {
    tdb_json_begin_object(out, NULL);
    tdb_json_string(out, "name", format->name);
    tdb_json_string(out, "help", format->help);
    tdb_json_string(out, "file", format->file);
    tdb_json_end_object(out);
}

static void write_formats_json(tdb_buffer *out) {
    tdb_json_begin_array(out, "formats");
    for (size_t position = 0; tdb_tools_at(position) != NULL; position++) {
        const tdb_export_tools *export = &tdb_tools_at(position)->export;
        for (size_t format = 0; format < export->format_count; format++) {
            write_format_json(&export->formats[format], out);
        }
    }
    write_format_json(&tdb_c_header_format, out);
    tdb_json_end_array(out);
}

static void write_library_json(const tdb_library_tools *tools, const tdb_question *example,
                               tdb_buffer *out) {
    tdb_json_begin_object(out, NULL);
    tdb_json_string(out, "name", tools->name);
    tdb_json_string(out, "title", tools->title);
    tdb_describe_question_json("example", example, out);
    const tdb_library *library = tdb_library_find(tools->name);
    tdb_json_flag(out, "is_blas", library->is_column_major && library->depends_on_options);
    tdb_json_begin_array(out, "policies");
    for (const tdb_policy_info *policy = tools->policies; policy->name != NULL; policy++) {
        tdb_json_begin_object(out, NULL);
        tdb_json_string(out, "name", policy->name);
        tdb_json_string(out, "help", policy->help);
        tdb_json_end_object(out);
    }
    tdb_json_end_array(out);
    tdb_json_begin_array(out, "options");
    for (const tdb_option *option = tools->options; option != NULL && option->name != NULL;
         option++) {
        tdb_json_begin_object(out, NULL);
        tdb_json_string(out, "name", option->name);
        tdb_json_optional_string(out, "value", option->value);
        tdb_json_string(out, "help", option->help);
        tdb_json_end_object(out);
    }
    tdb_json_end_array(out);
    tdb_json_end_object(out);
}

static void write_table_json(const tdb_table_info *table, tdb_buffer *out) {
    tdb_json_begin_object(out, NULL);
    tdb_json_string(out, "library", table->library);
    tdb_json_string(out, "name", table->name);
    tdb_describe_device_json(table->arch, table->cus, table->product, out);
    tdb_json_string(out, "operation", table->operation);
    tdb_json_string(out, "type", table->type);
    tdb_describe_variant_json(table, out);
    tdb_json_optional_string(out, "alias_of", table->alias_of);
    tdb_json_string(out, "policy", table->policy);
    tdb_json_string(out, "evidence", tdb_evidence_name(table->evidence));
    tdb_json_integer(out, "configs", table->config_count);
    tdb_json_string(out, "origin", table->origin);
    tdb_json_end_object(out);
}

static tdb_status write_json(const tdb_db *db, tdb_buffer *out, tdb_error *error) {
    tdb_json_begin_object(out, NULL);
    tdb_json_begin_array(out, "libraries");
    for (size_t loaded = 0; loaded < db->library_count; loaded++) {
        const tdb_table_info *table = tdb_leading_table(&db->libraries[loaded]);
        tdb_question example;
        bool is_found = false;
        TDB_TRY(tdb_table_example(db, table, &example, &is_found, error));
        write_library_json(tdb_tools_find(table->library), is_found ? &example : NULL, out);
    }
    tdb_json_end_array(out);
    write_formats_json(out);
    tdb_json_begin_array(out, "tables");
    for (size_t position = 0; position < tdb_table_count(db); position++) {
        write_table_json(tdb_table_at(db, position), out);
    }
    tdb_json_end_array(out);
    tdb_json_end_line(out);
    return TDB_OK;
}

static void write_text(const tdb_db *db, tdb_page *page) {
    tdb_page_headings(page, "library|table|variant|>CUs|product|>configs|evidence|origin");
    for (size_t position = 0; position < tdb_table_count(db); position++) {
        const tdb_table_info *table = tdb_table_at(db, position);
        tdb_page_cell(page, TDB_PLAIN, "%s", table->library);
        tdb_page_cell(page, TDB_BOLD, "%s", table->name);
        tdb_page_cell(page, TDB_PLAIN, "%s", table->variant);
        tdb_page_figure(page, TDB_PLAIN, table->cus != 0 ? "%" PRIu32 : "any", table->cus);
        tdb_page_cell(page, TDB_PLAIN, "%s", table->product[0] != '\0' ? table->product : "any");
        tdb_page_figure(page, TDB_PLAIN, "%" PRIu32, table->config_count);
        tdb_page_cell(page, TDB_PLAIN, "%s", tdb_evidence_name(table->evidence));
        tdb_page_cell(page, TDB_PLAIN, "%s%s%s", table->origin,
                      table->alias_of[0] != '\0' ? ", alias of " : "", table->alias_of);
        tdb_page_end_row(page);
    }
    tdb_page_end_table(page, 0);
}

static tdb_status run_tables(tdb_invocation *run) {
    const tdb_db *db = NULL;
    run->sources.is_lazy = tdb_argument(run, "outline") != NULL;
    TDB_TRY(tdb_open_sources(run, true, &db));
    if (tdb_argument(run, "json") != NULL) {
        return write_json(db, &run->out, run->error);
    }
    write_text(db, &(tdb_page){.out = &run->out, .colour = run->host->colour});
    return TDB_OK;
}

static const tdb_option options[] = {
    TDB_DB_OPTION,
    {"outline", NULL, "list an installed library's files without reading them", NULL},
    TDB_JSON_OPTION,
    {0},
};

const tdb_command tdb_tables_command = {
    .name = "tables",
    .usage = "[SOURCE]...",
    .summary = "List the tables of some sources",
    .example = "tunedb tables rocmlir.tdb",
    .options = options,
    .only_looks = true,
    .run = run_tables,
};
