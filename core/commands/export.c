/* `tunedb export` selects tables, and has a format write them. */
#include "analysis/dropped.h"
#include "commands/c_header.h"
#include "commands/export_winners.h"
#include "commands/opening.h"
#include "commands/pytorch.h"
#include "commands/query.h"
#include "generate/arch_lists.h"

typedef struct {
    tdb_invocation *run;
    const tdb_export_format *format;
    const tdb_library_tools *library; /* NULL for a format of any library */
    const char *path;
    tdb_device device; /* its arch and CU count restrict the tables, where they are set */
    bool portfolio_order;
    tdb_sources selected;
    tdb_sources lists;
    tdb_sources before;
    tdb_sources after;
    tdb_sources *apart; /* for a format that merges, what is selected of each source */
    size_t apart_count;
} exporter;

static void consider(exporter *state, const tdb_export_format *format,
                     const tdb_library_tools *library, tdb_buffer *names) {
    const char *wanted = tdb_argument(state->run, "format");
    tdb_buffer_add_item(names, ", ", format->name);
    if (wanted != NULL && tdb_text_names(tdb_text_of(wanted), format->name)) {
        state->format = format;
        state->library = library;
    }
}

static tdb_status read_format(exporter *state) {
    tdb_buffer names = {0};
    const tdb_library_tools *tools = NULL;
    for (size_t position = 0; (tools = tdb_tools_at(position)) != NULL; position++) {
        for (size_t format = 0; format < tools->export.format_count; format++) {
            consider(state, &tools->export.formats[format], tools, &names);
        }
    }
    consider(state, &tdb_overlay_format, NULL, &names);
    consider(state, &tdb_c_header_format, NULL, &names);
    const tdb_status status = state->format
                                  ? TDB_OK
                                  : TDB_FAIL(state->run->error, TDB_ERROR_USAGE,
                                             "--format takes one of %s", tdb_buffer_string(&names));
    tdb_buffer_free(&names);
    return status;
}

/* Fails for an option that only the other kind of format takes. */
static tdb_status check_options(const exporter *state) {
    static const char *const of_winners[] = {"gpu",        "allow-emulated", "workspace",
                                             "validators", "python",         "git-revision",
                                             "loss",       "logic",          "json"};
    const bool takes_winners = tdb_format_takes_winners(state->format);
    const char *wrong = takes_winners && tdb_argument(state->run, "order") != NULL ? "order" : NULL;
    for (size_t position = 0; !takes_winners && position < TDB_COUNT(of_winners); position++) {
        wrong =
            tdb_argument(state->run, of_winners[position]) != NULL ? of_winners[position] : wrong;
    }
    if (!state->format->takes_keys) {
        wrong = tdb_argument(state->run, "keys") != NULL ? "keys" : wrong;
        wrong = tdb_argument(state->run, "predict") != NULL ? "predict" : wrong;
    }
    return wrong == NULL ? TDB_OK
                         : TDB_FAIL(state->run->error, TDB_ERROR_USAGE, "--format %s takes no --%s",
                                    state->format->name, wrong);
}

static tdb_status read_options(exporter *state) {
    tdb_invocation *run = state->run;
    /* A source may be the very file or folder that is updated. */
    tdb_strings inputs = {0};
    if (!state->format->updates && !state->format->merges) {
        TDB_TRY(tdb_all_arguments(run, "db", true, &inputs));
    }
    TDB_TRY(tdb_output_argument(run, inputs, "PATH", &state->path));
    const char *order = tdb_argument(run, "order");
    if (order != NULL &&
        (!tdb_text_names(tdb_text_of(order), "cover portfolio") || !state->format->writes_lists)) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE,
                        "--order takes cover or portfolio, and only for a format of lists");
    }
    state->portfolio_order = order != NULL && tdb_text_names(tdb_text_of(order), "portfolio");
    const char *arch = tdb_argument(run, "arch");
    if (arch != NULL && tdb_text_has_controls(tdb_text_of(arch))) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE, "--arch has a control character in it");
    }
    if (arch != NULL) {
        TDB_TRY(tdb_device_init(&state->device, arch, NULL, 0, run->error));
    }
    return tdb_number_argument(run, "cus", 1, UINT32_MAX, &state->device.cus);
}

static tdb_status select_tables(const exporter *state, const tdb_db *db, tdb_builder *builder) {
    const tdb_device *device = &state->device;
    tdb_error *error = state->run->error;
    size_t foreign_count = 0;
    bool has_cus = device->cus == 0;
    for (size_t position = 0; position < tdb_table_count(db); position++) {
        const tdb_table_info *table = tdb_table_at(db, position);
        if (state->library != NULL && !tdb_same(table->library, state->library->name)) {
            foreign_count++;
        } else if ((device->arch[0] == '\0' || tdb_same(table->arch, device->arch)) &&
                   (device->cus == 0 || table->cus == 0 || table->cus == device->cus)) {
            has_cus = has_cus || table->cus == device->cus;
            TDB_TRY(tdb_builder_copy(builder, tdb_table_of(table), error));
        }
    }
    if (state->library != NULL && foreign_count == tdb_table_count(db)) {
        return TDB_FAIL(
            error, TDB_ERROR_INPUT,
            "the sources have no tables of library %s, and the configs of custom kernels or other "
            "libraries are never exported as %s's. Use --format c-header",
            state->library->name, state->library->title);
    }
    if (tdb_builder_count(builder) == 0 || !has_cus) {
        return TDB_FAIL(error, TDB_ERROR_INPUT,
                        "no table is for this --arch and --cus. `tunedb tables` lists them");
    }
    if (foreign_count > 0) {
        tdb_host_tell(state->run->host, "tunedb: note: %zu table%s of other libraries left out",
                      foreign_count, tdb_plural(foreign_count));
    }
    return TDB_OK;
}

/* Opens what a step has built, and frees the builder. */
static tdb_status open_built(tdb_status status, tdb_builder *builder, tdb_sources *result,
                             tdb_error *error) {
    if (status == TDB_OK) {
        status = tdb_builder_finish(builder, NULL, &result->built, error);
    }
    tdb_builder_free(builder);
    return status == TDB_OK ? tdb_open(result->built.bytes, result->built.size, &result->db, error)
                            : status;
}

static tdb_status write_together(const exporter *state, const tdb_export *job) {
    tdb_host_hold_saves(job->host);
    return tdb_host_release_saves(job->host, state->format->write(job), job->error);
}

static tdb_status export_lists(exporter *state, tdb_export job) {
    const tdb_host *host = job.host;
    tdb_builder builder = {0};
    const tdb_arch_list_job lists = {
        host, job.db, state->device.cus != 0, state->portfolio_order, &builder, job.error};
    TDB_TRY(open_built(tdb_make_arch_lists(&lists), &builder, &state->lists, job.error));
    job.db = state->lists.db;
    size_t count = tdb_table_count(job.db);
    job.list_count = &count;
    /* A destination that holds no tables has nothing to lose; the writer refuses what it cannot
     * update. */
    const tdb_status read = tdb_is_standard_output(job.path)
                                ? TDB_ERROR_IO
                                : tdb_sources_open(host, &job.path, 1, &state->before, job.error);
    TDB_TRY(read == TDB_ERROR_MEMORY ? read : write_together(state, &job));
    if (read == TDB_OK) {
        TDB_TRY(tdb_sources_open(host, &job.path, 1, &state->after, job.error));
        TDB_TRY(tdb_report_dropped_configs(host, state->before.db, state->after.db, job.error));
    }
    tdb_host_tell(host, "Wrote %zu list%s to %s.", count, tdb_plural(count), job.path);
    return TDB_OK;
}

static tdb_status open_apart(exporter *state, const char *path, tdb_sources *selected) {
    tdb_invocation *run = state->run;
    tdb_sources whole = {.library = state->library->name};
    tdb_builder builder = {0};
    tdb_status status = tdb_open_named(run, &path, 1, &whole);
    status = status == TDB_OK ? select_tables(state, whole.db, &builder) : status;
    status = open_built(status, &builder, selected, run->error);
    tdb_sources_close(run->host, &whole);
    return tdb_blame(status, run->error, path, 0);
}

static tdb_status export_merged(exporter *state) {
    tdb_invocation *run = state->run;
    tdb_strings paths;
    TDB_TRY(tdb_all_arguments(run, "db", true, &paths));
    if (paths.count == 0) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE,
                        "give the files or folders to write with --db");
    }
    tdb_export_source *sources = TDB_NEW(&run->arena, tdb_export_source, paths.count);
    state->apart = TDB_NEW(&run->arena, tdb_sources, paths.count);
    TDB_TRY(sources != NULL && state->apart != NULL ? TDB_OK : TDB_FAIL_MEMORY(run->error));
    for (size_t position = 0; position < paths.count; position++) {
        state->apart_count++;
        TDB_TRY(open_apart(state, paths.items[position], &state->apart[position]));
        sources[position] = (tdb_export_source){paths.items[position], state->apart[position].db};
    }
    return write_together(state, &(tdb_export){run->host, .path = state->path, .error = run->error,
                                               .sources = sources, .source_count = paths.count});
}

static tdb_status export_tables(exporter *state) {
    tdb_invocation *run = state->run;
    const tdb_db *db = NULL;
    tdb_builder builder = {0};
    TDB_TRY(read_format(state));
    TDB_TRY(check_options(state));
    if (tdb_format_takes_winners(state->format)) {
        return tdb_export_winners(run, state->format);
    }
    TDB_TRY(read_options(state));
    if (state->format->merges) {
        return export_merged(state);
    }
    TDB_TRY(tdb_open_sources(run, true, &db));
    TDB_TRY(open_built(select_tables(state, db, &builder), &builder, &state->selected, run->error));
    const tdb_export job = {run->host,
                            state->selected.db,
                            state->path,
                            tdb_argument(run, "arch"),
                            .error = run->error,
                            .keys = tdb_argument(run, "keys"),
                            .predicts = tdb_argument(run, "predict") != NULL};
    if (state->format->writes_lists) {
        return export_lists(state, job);
    }
    TDB_TRY(write_together(state, &job));
    if (!state->format->updates) {
        tdb_host_tell(run->host, "Wrote %s.", state->path);
    }
    return TDB_OK;
}

static tdb_status run_export(tdb_invocation *run) {
    exporter state = {.run = run};
    const tdb_status status = export_tables(&state);
    tdb_sources_close(run->host, &state.selected);
    tdb_sources_close(run->host, &state.lists);
    tdb_sources_close(run->host, &state.before);
    tdb_sources_close(run->host, &state.after);
    for (size_t position = 0; position < state.apart_count; position++) {
        tdb_sources_close(run->host, &state.apart[position]);
    }
    return status;
}

static void write_format(const tdb_export_format *format, tdb_page *page) {
    tdb_page_cell(page, TDB_BOLD, "%s", format->name);
    tdb_page_cell(page, TDB_PLAIN, "%s", format->help);
    tdb_page_end_row(page);
}

static void write_formats(tdb_page *page) {
    tdb_buffer_add_string(page->out, "\nFormats:\n");
    for (size_t position = 0; tdb_tools_at(position) != NULL; position++) {
        const tdb_export_tools *export = &tdb_tools_at(position)->export;
        for (size_t format = 0; format < export->format_count; format++) {
            write_format(&export->formats[format], page);
        }
    }
    write_format(&tdb_overlay_format, page);
    write_format(&tdb_c_header_format, page);
    tdb_page_end_table(page, 2);
}

static const tdb_option options[] = {
    TDB_DB_OPTION,
    {"format", "FORMAT", "what to write", NULL},
    {"output", "PATH", "the file or folder to write or update", NULL},
    {"order", "ORDER",
     "of measured lists: cover, as upstream has it, or portfolio, which loses least", NULL},
    {"arch", "ARCH", "only this arch; migraphx writes it with any features given", NULL},
    {"cus", "N", "only the measurements of devices with this CU count", NULL},
    {"predict", NULL, "migraphx-cache: give a problem with no winner the predictor's config", NULL},
    {"keys", "LOG", "migraphx-cache: write these problems, from a run with MIGRAPHX_TRACE_MLIR=1",
     NULL},
    {"gpu", "NAME", "the GPU whose winners are written; by default the one that was measured",
     NULL},
    {"allow-emulated", NULL, "take winners that were timed on the stand-in for HIP", NULL},
    {"workspace", "BYTES", "your program's; a winner that needs more is left out", NULL},
    {"loss", "PERCENT", "write a grid with this mean loss of speed, in place of exact sizes", NULL},
    {"logic", "SOURCE", "for --format logic: hipBLASLt's logic files, which have the solutions",
     NULL},
    {"json", NULL, "print a grid's report as JSON", NULL},
    TDB_PYTORCH_OPTIONS,
    {"git-revision", "TEXT", "hipBLASLt's, where neither its header nor PyTorch tells it", NULL},
    {0},
};

const tdb_command tdb_export_command = {
    .name = "export",
    .usage = "--db SOURCE --format FORMAT -o PATH",
    .summary = "Write tables in a library's own format",
    .example =
        "tunedb export --db tuned.tdb --format rocmlir-monolith -o QuickTuningPerfconfigs.inc",
    .options = options,
    .write_more_help = write_formats,
    .run = run_export,
};
