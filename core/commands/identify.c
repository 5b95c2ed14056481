/* `tunedb identify` says what each file is, and so which command takes it. */
#include <inttypes.h>

#include "analysis/identity.h"
#include "commands/arguments.h"
#include "commands/workload_report.h"
#include "support/json.h"

static void describe(const tdb_identity *identity, tdb_buffer *text) {
    static const char *const words[] = {
        [TDB_IS_TABLES] = "tables",
        [TDB_IS_LOG] = "a log",
        [TDB_IS_TRACE] = "a trace",
        [TDB_IS_MODEL] = "a model's config",
        [TDB_IS_MEASUREMENTS] = "timings",
        [TDB_IS_TUNER_RESULTS] = "a tuner's results",
        [TDB_IS_FOLDER] = "a folder with no tables",
    };
    const tdb_error *cause = &identity->cause;
    if (identity->kind == TDB_IS_UNUSABLE) {
        if (cause->line != 0) {
            tdb_buffer_format(text, "line %" PRIu64 ": ", cause->line);
        }
        tdb_buffer_add_string(text, cause->message);
        return;
    }
    tdb_buffer_add_string(text, identity->is_installed ? "installed " : "");
    tdb_buffer_add_string(text, words[identity->kind]);
    if (identity->problem_count > 0) {
        tdb_buffer_format(text, " of %zu problem%s", identity->problem_count,
                          tdb_plural(identity->problem_count));
    }
}

static void write_json(const char *path, const tdb_identity *identity, const char *summary,
                       tdb_buffer *out) {
    tdb_json_begin_object(out, NULL);
    tdb_json_string(out, "path", path);
    tdb_json_string(out, "kind", tdb_file_kind_name(identity->kind));
    tdb_json_string(out, "summary", summary);
    tdb_json_flag(out, "is_installed", identity->is_installed);
    tdb_json_flag(out, "is_also_tables", identity->is_also_tables);
    tdb_json_end_line(out);
}

/* Notes are left to the audit, as its options settle what is assumed. */
static tdb_status report(tdb_invocation *run, const char *path, tdb_identity *identity,
                         tdb_page *page) {
    TDB_TRY(tdb_identify(run->host, path, identity, run->error));
    tdb_buffer summary = {0};
    describe(identity, &summary);
    if (identity->kind == TDB_IS_LOG || identity->kind == TDB_IS_TRACE) {
        tdb_names_free(&identity->workload.notes);
        tdb_tell_losses(run->host, &identity->workload);
    }
    if (tdb_argument(run, "json") != NULL) {
        write_json(path, identity, tdb_buffer_string(&summary), &run->out);
    } else {
        tdb_page_text(page, TDB_BOLD, path);
        tdb_buffer_add_string(page->out, ": ");
        tdb_page_text(page, identity->kind == TDB_IS_UNUSABLE ? TDB_BAD : TDB_PLAIN,
                      tdb_buffer_string(&summary));
        tdb_buffer_add_letter(page->out, '\n');
    }
    run->unanswered |= identity->kind == TDB_IS_UNUSABLE;
    run->out.failed |= summary.failed;
    tdb_buffer_free(&summary);
    return tdb_host_flush(run->host, &run->out, run->error);
}

static tdb_status run_identify(tdb_invocation *run) {
    tdb_page page = {.out = &run->out, .colour = run->host->colour};
    if (run->operands.count == 0) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE, "give one or more files or folders");
    }
    for (size_t position = 0; position < run->operands.count; position++) {
        const char *path = run->operands.items[position];
        if (tdb_same(path, "-")) {
            return TDB_FAIL(run->error, TDB_ERROR_USAGE,
                            "standard input can be read only once. Save it to a file");
        }
        tdb_identity identity = {0};
        const tdb_status status = report(run, path, &identity, &page);
        tdb_workload_free(&identity.workload);
        TDB_TRY(status);
    }
    return TDB_OK;
}

static const tdb_option options[] = {TDB_JSON_OPTION, {0}};

const tdb_command tdb_identify_command = {
    .name = "identify",
    .usage = "PATH...",
    .summary = "Say what each file is: tables, a log, a trace, a model's config or timings",
    .example = "tunedb identify results/*",
    .options = options,
    .run = run_identify,
};
