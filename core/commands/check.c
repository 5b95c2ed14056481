/* `tunedb check` lists the defects of sources and measurements. */
#include <inttypes.h>

#include "analysis/baseline.h"
#include "analysis/examples.h"
#include "analysis/measurement_checks.h"
#include "analysis/overrides.h"
#include "commands/check_sarif.h"
#include "commands/consulting.h"
#include "commands/describe.h"
#include "commands/opening.h"
#include "commands/pytorch.h"
#include "commands/query.h"
#include "libraries/reading.h"
#include "support/folder.h"
#include "support/json.h"

/* Findings come in runs about one table, so the last example is kept. */
typedef struct {
    const tdb_table_info *table;
    tdb_question question;
    bool is_found;
} kept_example;

static tdb_status write_subject(tdb_invocation *run, const tdb_db *db, const tdb_finding *finding,
                                kept_example *example) {
    const tdb_table_info *table = finding->table;
    if (table != NULL && table != example->table) {
        example->table = table;
        TDB_TRY(tdb_table_example(db, table, &example->question, &example->is_found, run->error));
    }
    tdb_json_optional_string(&run->out, "library", table != NULL ? table->library : NULL);
    tdb_json_optional_string(&run->out, "table", table != NULL ? table->name : NULL);
    const tdb_question *general = table != NULL && example->is_found ? &example->question : NULL;
    tdb_describe_question_json("example", finding->question != NULL ? finding->question : general,
                               &run->out);
    tdb_json_flag(&run->out, "example_is_row", finding->question != NULL);
    return TDB_OK;
}

static tdb_status write_json(tdb_invocation *run, const tdb_db *db, const tdb_check *check,
                             size_t file_count, tdb_buffer *text) {
    tdb_buffer *out = &run->out;
    kept_example example = {0};
    const tdb_findings *findings = &check->findings;
    tdb_json_begin_object(out, NULL);
    tdb_json_begin_array(out, "findings");
    for (size_t position = 0; position < tdb_finding_count(findings); position++) {
        const tdb_finding *finding = &TDB_ITEMS(tdb_finding, findings->items)[position];
        tdb_write_finding_message(finding, text);
        tdb_json_begin_object(out, NULL);
        tdb_json_string(out, "code", finding->kind->code);
        tdb_json_string(out, "severity", tdb_severity_name(finding->kind->severity));
        tdb_json_string(out, "file", finding->file);
        tdb_json_optional_integer(out, "line", (int64_t)finding->line, finding->line != 0);
        tdb_json_string(out, "message", tdb_buffer_string(text));
        tdb_json_string(out, "remedy", finding->kind->remedy);
        TDB_TRY(write_subject(run, db, finding, &example));
        tdb_json_end_object(out);
    }
    tdb_json_end_array(out);
    tdb_json_begin_object(out, "totals");
    for (tdb_severity severity = 0; severity < TDB_SEVERITY_COUNT; severity++) {
        tdb_json_integer(out, tdb_severity_name(severity), (int64_t)check->totals[severity]);
    }
    tdb_json_end_object(out);
    tdb_json_optional_integer(out, "in_baseline", (int64_t)check->known_count, check->has_baseline);
    tdb_json_begin_object(out, "counts");
    tdb_json_integer(out, "files", (int64_t)file_count);
    for (uint32_t number = 0; number < findings->counts.rules.count; number++) {
        tdb_json_integer(out, tdb_names_at(&findings->counts.rules, number).start,
                         (int64_t)tdb_tally_count(&findings->counts, number));
    }
    tdb_json_end_object(out);
    tdb_json_end_line(out);
    return TDB_OK;
}

/* "FILE:LINE: SEVERITY: MESSAGE [CODE]" is what editors and CI systems read. */
static void write_finding(const tdb_finding *finding, bool ends_run, tdb_buffer *text,
                          tdb_page *page) {
    static const tdb_style styles[TDB_SEVERITY_COUNT] = {TDB_BAD, TDB_DOUBTFUL, TDB_FAINT};
    tdb_page_text(page, TDB_BOLD, finding->file);
    tdb_buffer_format(page->out, finding->line != 0 ? ":%" PRIu64 ": " : ": ", finding->line);
    tdb_page_text(page, styles[finding->kind->severity],
                  tdb_severity_name(finding->kind->severity));
    tdb_buffer_add_string(page->out, ": ");
    tdb_write_finding_message(finding, text);
    tdb_page_text(page, TDB_PLAIN, tdb_buffer_string(text));
    tdb_buffer_format(page->out, " [%s]\n", finding->kind->code);
    if (ends_run) {
        tdb_page_paragraph(page, TDB_FAINT, "    ", finding->kind->remedy);
    }
}

static void write_text(const tdb_check *check, size_t file_count, tdb_buffer *text,
                       tdb_page *page) {
    const tdb_findings *findings = &check->findings;
    const size_t count = tdb_finding_count(findings);
    for (size_t position = 0; position < count; position++) {
        const tdb_finding *finding = &TDB_ITEMS(tdb_finding, findings->items)[position];
        write_finding(finding, position + 1 == count || finding[1].kind != finding->kind, text,
                      page);
    }
    tdb_buffer_format(page->out, "%s%zu file%s checked", count > 0 ? "\n" : "", file_count,
                      tdb_plural(file_count));
    for (tdb_severity severity = 0; severity < TDB_SEVERITY_COUNT; severity++) {
        tdb_buffer_format(page->out, "%s %" PRIu64 " %s%s", severity == 0 ? ":" : ",",
                          check->totals[severity], tdb_severity_name(severity),
                          tdb_plural(check->totals[severity]));
    }
    for (uint32_t number = 0; number < findings->counts.rules.count; number++) {
        tdb_buffer_format(page->out, "%s %" PRIu64 " %s", number == 0 ? ";" : ",",
                          tdb_tally_count(&findings->counts, number),
                          tdb_names_at(&findings->counts.rules, number).start);
    }
    tdb_buffer_add_string(page->out, ".\n");
    if (check->has_baseline) {
        tdb_buffer_format(page->out, "Left out, as the baseline has them too: %" PRIu64 ".\n",
                          check->known_count);
    }
}

static bool is_measurement(const tdb_host *host, const char *path) {
    tdb_override_facts facts;
    return tdb_same(path, "-") || tdb_path_has_ending(path, ".debug") ||
           (tdb_path_has_ending(path, ".tsv .csv .gz") && !tdb_is_claimed(host, path) &&
            !tdb_identify_overrides(host, path, &facts));
}

/* Moves the files of measurements out of the operands. */
static tdb_status take_measurements(tdb_invocation *run, tdb_strings *files) {
    tdb_strings named;
    TDB_TRY(tdb_all_arguments(run, "measurements", false, &named));
    *files =
        (tdb_strings){TDB_NEW(&run->arena, const char *, named.count + run->operands.count), 0};
    TDB_TRY(files->items != NULL ? TDB_OK : TDB_FAIL_MEMORY(run->error));
    for (; files->count < named.count; files->count++) {
        files->items[files->count] = named.items[files->count];
    }
    const size_t count = run->operands.count;
    run->operands.count = 0;
    for (size_t position = 0; position < count; position++) {
        const char *path = run->operands.items[position];
        tdb_strings *list = is_measurement(run->host, path) ? files : &run->operands;
        list->items[list->count++] = path;
    }
    return TDB_OK;
}

static tdb_status check_overlay(tdb_invocation *run, const char *source,
                                const tdb_installable *kind, tdb_findings *findings) {
    static const tdb_finding_kind stale = {"stale-overlay", TDB_SEVERITY_ERROR,
                                           "Its env.sh sets nothing in another build.", true};
    tdb_path storage;
    tdb_strings sources;
    tdb_overlay_record record = {.kind = kind};
    const char *folder = tdb_find_overlay(run->host, source, kind, &storage);
    if (folder == NULL) {
        return TDB_OK;
    }
    TDB_TRY(tdb_all_arguments(run, "db", true, &sources));
    TDB_TRY(tdb_read_overlay_record(run->host, folder, &record, NULL, run->error));
    const tdb_status status = tdb_check_overlay_base(run, sources, folder, &record);
    if (status == TDB_ERROR_INPUT) {
        tdb_findings_add(findings, &stale, folder, 0, "%s", run->error->message);
    }
    return status == TDB_ERROR_INPUT ? TDB_OK : status;
}

static tdb_status open_and_check(tdb_invocation *run, tdb_findings *findings, const tdb_db **db) {
    if (tdb_argument(run, "arch") != NULL || tdb_argument(run, "gpu") != NULL) {
        tdb_device *device = TDB_NEW(&run->arena, tdb_device, 1);
        TDB_TRY(device != NULL ? tdb_read_device(run, device) : TDB_FAIL_MEMORY(run->error));
        run->sources.arch = device->arch;
    }
    TDB_TRY(tdb_read_validators(run, &run->sources.validators));
    TDB_TRY(tdb_open_sources(run, true, db));
    for (size_t source = 0; source < run->opened.count; source++) {
        for (size_t kind = 0; kind < tdb_installable_count(); kind++) {
            TDB_TRY(
                check_overlay(run, run->opened.items[source], tdb_installable_at(kind), findings));
        }
    }
    return TDB_OK;
}

static tdb_status apply_baseline(tdb_invocation *run, tdb_check *check) {
    tdb_strings old;
    tdb_strings present;
    TDB_TRY(tdb_all_arguments(run, "baseline", false, &old));
    TDB_TRY(tdb_all_arguments(run, "db", true, &present));
    if (old.count == 0) {
        return TDB_OK;
    }
    tdb_check baseline = {0};
    tdb_sources sources = {.keeps_going = true,
                           .findings = &baseline.findings,
                           .arch = run->sources.arch,
                           .validators = run->sources.validators};
    tdb_copies copies = {run->host, .sources = &sources};
    tdb_status status = tdb_open_named(run, old.items, old.count, &sources);
    status =
        status == TDB_OK ? tdb_check_tables(sources.db, &copies, &baseline, run->error) : status;
    if (status == TDB_OK) {
        status = tdb_drop_known_findings((tdb_checked_sources){&baseline, old.items, old.count},
                                         (tdb_checked_sources){check, present.items, present.count},
                                         run->error);
    }
    tdb_copies_free(&copies);
    tdb_sources_close(run->host, &sources);
    tdb_findings_free(&baseline.findings);
    return status;
}

static tdb_status check_sources(tdb_invocation *run, tdb_check *check, tdb_buffer *text) {
    const tdb_db *db = NULL;
    tdb_strings measurements;
    TDB_TRY(take_measurements(run, &measurements));
    if (measurements.count == 0 || run->operands.count > 0 || tdb_argument(run, "db") != NULL) {
        TDB_TRY(open_and_check(run, &check->findings, &db));
    }
    TDB_TRY(tdb_check_measurements(run->host, measurements.items, measurements.count,
                                   &check->findings, run->error));
    const size_t file_count = run->sources.file_count + measurements.count;
    TDB_TRY(tdb_check_tables(db, tdb_copies_of(run), check, run->error));
    TDB_TRY(apply_baseline(run, check));
    if (tdb_argument(run, "sarif") != NULL) {
        tdb_write_sarif(check, &run->out);
    } else if (tdb_argument(run, "json") != NULL) {
        TDB_TRY(write_json(run, db, check, file_count, text));
    } else {
        write_text(check, file_count, text,
                   &(tdb_page){.out = &run->out, .colour = run->host->colour});
    }
    if (run->sources.db != NULL && run->sources.built.size == 0) {
        tdb_host_tell(run->host, "tunedb: note: a .tdb file shows only the defects between tables. "
                                 "Give the library's own files for the rest");
    }
    run->unanswered = check->totals[TDB_SEVERITY_ERROR] > 0;
    return tdb_buffer_status(text, run->error);
}

static tdb_status run_check(tdb_invocation *run) {
    tdb_check check = {0};
    tdb_buffer text = {0};
    run->sources.findings = &check.findings;
    const tdb_status status = check_sources(run, &check, &text);
    run->sources.findings = NULL;
    tdb_findings_free(&check.findings);
    tdb_buffer_free(&text);
    return status;
}

static const tdb_option options[] = {
    TDB_DB_OPTION,
    {"measurements", "FILE", "measurements, whatever the file's name; may be repeated", NULL},
    {"arch", "ARCH", "read only this arch's installed tables, and hold overrides to them", NULL},
    {"gpu", "NAME", "the same, for a product's arch", NULL},
    {"baseline", "OLD", "report only what this earlier version of the sources does not have", NULL},
    {"sarif", NULL, "print SARIF, for a review tool", NULL},
    TDB_PYTORCH_OPTIONS,
    TDB_JSON_OPTION,
    {0},
};

const tdb_command tdb_check_command = {
    .name = "check",
    .usage = "[SOURCE]... [FILE.debug]...",
    .summary = "Find the defects of tuning files and measurements, each with its line and a remedy",
    .example = "tunedb check Logic/asm_full",
    .options = options,
    .only_looks = true,
    .run = run_check,
};
