/* `tunedb gen` turns measurements into a database. */
#include <inttypes.h>

#include "commands/gen_report.h"
#include "commands/measurement_input.h"
#include "commands/opening.h"
#include "generate/generator.h"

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

static tdb_status read_least_gain(const tdb_invocation *run, double *share) {
    const char *given = tdb_argument(run, "min-gain");
    tdb_text text = tdb_text_of(given != NULL ? given : "0");
    text.length -= tdb_text_ends_with(text, "%");
    if (!tdb_text_to_real(tdb_text_trim(text), share) || *share > 1000) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE,
                        "--min-gain takes a percentage, such as 2, not '%.*s'", TDB_SHOWN(text));
    }
    *share /= 100;
    return TDB_OK;
}

static tdb_status generate_and_save(tdb_invocation *run, tdb_generator *generator,
                                    tdb_revision *revision, const char *path, tdb_buffer *file) {
    tdb_dataset dataset;
    TDB_TRY(read_least_gain(run, &revision->least_gain));
    TDB_TRY(tdb_read_dataset(run, generator->base, revision, &dataset));
    TDB_TRY(tdb_revising_tools()->tuning.rows.revise(revision));
    TDB_TRY(tdb_generate(generator, &dataset));
    if (generator->reports.size == 0 && revision->changes.size == 0) {
        return TDB_FAIL(run->error, TDB_ERROR_INPUT, "no result can be used");
    }
    TDB_TRY(tdb_builder_finish(generator->builder, NULL, file, run->error));
    TDB_TRY(tdb_host_save(run->host, path, file, run->error));
    const tdb_list_report *reports = TDB_ITEMS(tdb_list_report, generator->reports);
    const size_t count = TDB_ITEM_COUNT(tdb_list_report, generator->reports);
    warn_of_gaps(run->host, reports, count);
    if (!tdb_is_standard_output(path)) {
        tdb_write_gen_report(run, &generator->reports, &revision->changes, dataset.left_out_count);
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
    TDB_TRY(tdb_read_predictor_option(run, &generator.wants_forest_alone));
    if (bases.count > 0) {
        TDB_TRY(tdb_open_named(run, bases.items, bases.count, &run->sources));
        generator.base = run->sources.db;
    }
    tdb_buffer file = {0};
    tdb_revision revision = {
        run->host,           generator.base,     tdb_argument(run, "gpu"), .arena = &run->arena,
        .builder = &builder, .error = run->error};
    const tdb_status status = generate_and_save(run, &generator, &revision, path, &file);
    tdb_buffer_free(&revision.results);
    tdb_buffer_free(&revision.changes);
    tdb_buffer_free(&file);
    tdb_buffer_free(&generator.reports);
    tdb_builder_free(&builder);
    return status;
}

static const tdb_option options[] = {
    {"output", "FILE", "the .tdb file to write", NULL},
    {"base", "SOURCE", "keep this source's tables, and only add what the new problems need", NULL},
    TDB_MEASUREMENT_OPTIONS,
    {"min-gain", "PERCENT",
     "replace a row of rocPRIM's only for this gain, beside the noise test (0)", NULL},
    {"gpu", "NAME", "the GPU of rocPRIM results that name none", NULL},
    TDB_JSON_OPTION,
    {0},
};

const tdb_command tdb_gen_command = {
    .name = "gen",
    .usage = "MEASUREMENTS... -o OUT.tdb [--base SOURCE] [--th 0.93] [--no-splitk]",
    .summary = "Build tables from .debug files, or from the JSON of rocPRIM's tuners",
    .example = "tunedb gen results/*.debug --base rocmlir.tdb -o tuned.tdb",
    .options = options,
    .run = run_gen,
};
