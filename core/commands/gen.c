#include <inttypes.h>

#include "commands/describe.h"
#include "commands/measurement_input.h"
#include "commands/page.h"
#include "generate/generator.h"
#include "support/json.h"

static void write_report_json(const tdb_list_report *report, tdb_buffer *out) {
    const tdb_table_info *table = &report->info;
    tdb_json_begin_object(out, NULL);
    tdb_json_string(out, "library", table->library);
    tdb_json_string(out, "table", table->name);
    tdb_describe_device_json(table->arch, report->whole_arch ? 0 : table->cus,
                             report->whole_arch ? NULL : table->product, out);
    tdb_json_optional_string(out, "kernel", report->whole_arch ? NULL : table->variant);
    tdb_json_integer(out, "problems", (int64_t)report->problem_count);
    tdb_json_optional_string(out, "base", report->seed_name);
    tdb_json_integer(out, "added", report->list.length - report->list.seed_length);
    tdb_json_integer(out, "gap", report->list.gap);
    tdb_json_begin_array(out, "cover");
    for (uint32_t entry = 0; entry < report->list.length; entry++) {
        tdb_json_string(out, NULL, report->list.texts[entry]);
    }
    tdb_json_end_array(out);
    tdb_json_end_object(out);
}

static void write_report_row(const tdb_list_report *report, tdb_page *page) {
    const tdb_table_info *table = &report->info;
    const tdb_list *list = &report->list;
    tdb_page_cell(page, TDB_PLAIN, "%s", table->library);
    tdb_page_cell(page, TDB_BOLD, "%s %s", table->name, report->whole_arch ? "" : table->variant);
    if (report->whole_arch || table->cus == 0) {
        tdb_page_cell(page, TDB_PLAIN, "%s", report->whole_arch ? "all" : table->product);
    } else {
        tdb_page_cell(page, TDB_PLAIN, "%" PRIu32 " CUs %s", table->cus, table->product);
    }
    tdb_page_figure(page, TDB_PLAIN, "%zu", report->problem_count);
    tdb_page_figure(page, TDB_BOLD, "%" PRIu32, list->length);
    if (list->gap == 0) {
        tdb_page_cell(page, TDB_GOOD, "smallest possible");
    } else {
        tdb_page_cell(page, TDB_DOUBTFUL, "at most %" PRIu32 " too long", list->gap);
    }
    if (report->seed_name != NULL) {
        tdb_page_cell(page, TDB_PLAIN, "%" PRIu32 " added to the base's %s",
                      list->length - list->seed_length, report->seed_name);
    }
    tdb_page_end_row(page);
}

static void write_reports(tdb_invocation *run, const tdb_list_report *reports, size_t count,
                          size_t left_out_count) {
    if (tdb_argument(run, "json") == NULL) {
        tdb_page page = {.out = &run->out, .colour = run->host->colour};
        tdb_page_headings(&page, "library|table|device|>problems|>cover");
        for (size_t position = 0; position < count; position++) {
            write_report_row(&reports[position], &page);
        }
        tdb_page_end_table(&page, 0);
        return;
    }
    tdb_json_begin_object(&run->out, NULL);
    tdb_json_integer(&run->out, "left_out", (int64_t)left_out_count);
    tdb_json_begin_array(&run->out, "tables");
    for (size_t position = 0; position < count; position++) {
        write_report_json(&reports[position], &run->out);
    }
    tdb_json_end_array(&run->out);
    tdb_json_end_line(&run->out);
}

static void warn_of_gaps(const tdb_host *host, const tdb_list_report *reports, size_t count) {
    for (const tdb_list_report *report = reports; report < reports + count; report++) {
        if (report->list.gap > 0) {
            tdb_host_tell(
                host,
                "tunedb: warning: %s: the search reached its node limit. The cover has %" PRIu32
                " configs, a gap of %" PRIu32 " to the lower bound; --max-nodes searches further",
                report->info.name, report->list.length, report->list.gap);
        }
    }
}

static tdb_status generate_and_save(tdb_invocation *run, tdb_generator *generator, const char *path,
                                    tdb_buffer *file) {
    tdb_dataset dataset;
    TDB_TRY(tdb_read_dataset(run, generator->base, &dataset));
    TDB_TRY(tdb_generate(generator, &dataset));
    TDB_TRY(tdb_builder_finish(generator->builder, NULL, file, run->error));
    TDB_TRY(tdb_host_save(run->host, path, file, run->error));
    const tdb_list_report *reports = TDB_ITEMS(tdb_list_report, generator->reports);
    const size_t count = TDB_ITEM_COUNT(tdb_list_report, generator->reports);
    warn_of_gaps(run->host, reports, count);
    if (!tdb_same(path, "-")) {
        write_reports(run, reports, count, dataset.left_out_count);
    }
    return TDB_OK;
}

static tdb_status run_gen(tdb_invocation *run) {
    tdb_builder builder = {0};
    tdb_generator generator = {
        .host = run->host, .arena = &run->arena, .builder = &builder, .error = run->error};
    const char *path = NULL;
    tdb_strings inputs;
    tdb_strings bases;
    TDB_TRY(tdb_all_arguments(run, "base", true, &inputs));
    TDB_TRY(tdb_all_arguments(run, "base", false, &bases));
    TDB_TRY(tdb_output_argument(run, inputs, "tuned.tdb", &path));
    TDB_TRY(tdb_read_cover_options(run, &generator.options));
    if (bases.count > 0) {
        TDB_TRY(tdb_sources_open(run->host, bases.items, bases.count, &run->sources, run->error));
        generator.base = run->sources.db;
    }
    tdb_buffer file = {0};
    const tdb_status status = generate_and_save(run, &generator, path, &file);
    tdb_buffer_free(&file);
    tdb_buffer_free(&generator.reports);
    tdb_builder_free(&builder);
    return status;
}

static const tdb_option options[] = {
    {"output", "FILE", "the .tdb file to write", NULL},
    {"base", "SOURCE", "keep this source's tables, and only add what the new problems need", NULL},
    TDB_MEASUREMENT_OPTIONS,
    TDB_JSON_OPTION,
    {0},
};

const tdb_command tdb_gen_command = {
    .name = "gen",
    .usage = "MEASUREMENTS... -o OUT.tdb [--base SOURCE] [--th 0.93] [--no-splitk]",
    .summary = "Build tables and their predictors from .debug measurement files",
    .example = "tunedb gen results/*.debug --base rocmlir.tdb -o tuned.tdb",
    .options = options,
    .run = run_gen,
};
