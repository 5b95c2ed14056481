/* Reads back the rows of an earlier run. */
#include "supervisor/resume.h"

#include <inttypes.h>
#include <unistd.h>

#include "cli/native.h"
#include "generate/debug_reader.h"
#include "generate/declarations.h"
#include "job/spelling.h"
#include "libraries/settings.h"
#include "search/candidates.h"

typedef struct {
    tdb_results *results;
    tdb_measurements names; /* the first subjects are the job's problems, in order */
    uint64_t foreign_rows;
    char older_hash[20]; /* of foreign rows that lack a parameter; else empty */
    tdb_buffer spelled;
} resumer;

/* The number of the header that is, or with `partly` starts with, this text; else -1. */
static int header_of(tdb_text text, bool partly) {
    int found = -1;
    for (int number = 0; number < TDB_DEBUG_HEADER_COUNT; number++) {
        tdb_buffer header = {0};
        tdb_debug_write_header(number, &header);
        tdb_buffer_truncate(&header, partly ? text.length : header.size - 1);
        found = tdb_text_equal(text, tdb_buffer_text(&header)) ? number : found;
        tdb_buffer_free(&header);
    }
    return found;
}

/* Gives the length of the whole lines. */
static tdb_status inspect(tdb_results *results, tdb_text contents, size_t *length) {
    const char *last_break = memrchr(contents.start, '\n', contents.length);
    *length = last_break != NULL ? (size_t)(last_break - contents.start) + 1 : 0;
    tdb_text rest = contents;
    const tdb_text first = tdb_text_take(&rest, '\n');
    /* After a power cut, the end of a file can read as zeros. */
    const tdb_text written = {first.start, strnlen(first.start, first.length)};
    if (*length > 0 ? !tdb_text_contains(first, "\tKernelHash\t")
                    : header_of(written, true) < 0 || (written.length == 0 && first.length > 0)) {
        return TDB_FAIL(results->job->run->error, TDB_ERROR_USAGE,
                        "this is not a file as tunedb-worker writes it, so nothing is added to it. "
                        "Name another with -o");
    }
    for (rest = (tdb_text){contents.start, *length}; rest.length > 0;) {
        const tdb_text line = tdb_text_trim(tdb_text_take(&rest, '\n'));
        if (tdb_text_starts_with(line, "DataType") || tdb_text_starts_with(line, "Direction")) {
            results->header = header_of(line, false);
        }
    }
    return TDB_OK;
}

static tdb_text cell_of(const tdb_debug_row *row, tdb_debug_column column) {
    return tdb_debug_cell(row->columns, row->cells, column);
}

static bool has_this_toolchain(const tdb_job *job, const tdb_debug_row *row) {
    return tdb_text_is(cell_of(row, TDB_COLUMN_BACKEND), job->provenance.backend) &&
           tdb_text_is(cell_of(row, TDB_COLUMN_TOOLCHAIN), job->provenance.toolchain);
}

static bool is_of_this_build(const tdb_job *job, const tdb_debug_row *row) {
    const tdb_text hash = cell_of(row, TDB_COLUMN_KERNEL_HASH);
    bool is_own = tdb_text_is(hash, job->provenance.kernel_hash);
    for (size_t position = 0; job->kernel != NULL && position < job->kernel->earlier_hash_count;
         position++) {
        is_own = is_own || tdb_text_names(hash, job->kernel->earlier_hashes[position]);
    }
    return is_own && has_this_toolchain(job, row);
}

static void note_foreign_row(resumer *state, const tdb_debug_row *row) {
    const tdb_job *job = state->results->job;
    state->foreign_rows++;
    for (size_t position = 0; job->kernel != NULL && has_this_toolchain(job, row) &&
                              position < job->kernel->parameter_count;
         position++) {
        if (tdb_find_setting(cell_of(row, TDB_COLUMN_CONFIG),
                             tdb_text_of(job->kernel->parameters[position].name))
                .start == NULL) {
            tdb_text_copy(cell_of(row, TDB_COLUMN_KERNEL_HASH), state->older_hash,
                          sizeof state->older_hash);
        }
    }
}

static tdb_status enter_row(resumer *state, const tdb_debug_row *row, uint32_t round,
                            const tdb_outcome *outcome) {
    const tdb_job *job = state->results->job;
    tdb_ledger *ledger = &state->results->ledgers[row->measurement.subject];
    tdb_text config = tdb_names_at(&state->names.configs, row->measurement.config);
    tdb_config_age age = TDB_CONFIG_WHOLE;
    /* A row that failed for its undeclared value has been reported by that. */
    if (!tdb_text_is(cell_of(row, TDB_COLUMN_NOTE), TDB_UNDECLARED_RULE)) {
        age = tdb_adopt_config(job, config, "in the results file", &state->spelled);
        config = tdb_buffer_text(&state->spelled);
    } else if (tdb_is_declared_config(job, config)) {
        /* Its value has been added since, so it is still to run, in a later round. */
        ledger->base_round = round > ledger->base_round ? round : ledger->base_round;
        return TDB_OK;
    }
    TDB_TRY(tdb_buffer_status(&state->spelled, job->run->error));
    if (age == TDB_CONFIG_OUTDATED ||
        (outcome->status == TDB_RAN_OK && tdb_excluded_by(job, config.start) != NULL)) {
        return TDB_OK;
    }
    uint32_t trial = 0;
    TDB_TRY(tdb_ledger_enter(ledger, config, &trial, job->run->error));
    tdb_ledger_note(ledger, trial, round, outcome);
    tdb_ledger_trial(ledger, trial)->is_filled = age == TDB_CONFIG_FILLED;
    return TDB_OK;
}

/* The next row declares the kernel's parameters, unless the file's last declaration is the same. */
static void compare_declarations(const resumer *state) {
    tdb_results *results = state->results;
    const tdb_job *job = results->job;
    const tdb_text declared = tdb_declared(&state->names, job->provenance.kernel);
    if (results->declaration != NULL && tdb_text_is(declared, results->declaration)) {
        results->declaration = NULL;
    }
    for (size_t problem = 0; problem < tdb_job_problem_count(job); problem++) {
        results->ledgers[problem].has_other_space =
            results->declaration != NULL && declared.length > 0;
    }
}

static tdb_status take_row(void *context, const tdb_debug_row *row) {
    resumer *state = context;
    const tdb_job *job = state->results->job;
    const tdb_measurement *measurement = &row->measurement;
    if (measurement->subject >= tdb_job_problem_count(job)) {
        return TDB_OK;
    }
    tdb_ledger *ledger = &state->results->ledgers[measurement->subject];
    const uint32_t round =
        measurement->precedence > TDB_FIRST_ROUND ? measurement->precedence - TDB_FIRST_ROUND : 1;
    if (!is_of_this_build(job, row)) {
        tdb_ledger_note_foreign(ledger, round);
        note_foreign_row(state, row);
        return TDB_OK;
    }
    tdb_outcome outcome = {tdb_debug_row_status(row), .verified = tdb_debug_row_is_verified(row)};
    const tdb_text median = cell_of(row, TDB_COLUMN_MEDIAN);
    if (outcome.status == TDB_RAN_OK &&
        (!tdb_text_to_real(median, &outcome.median_ns) || outcome.median_ns <= 0)) {
        return TDB_FAIL(job->run->error, TDB_ERROR_INPUT, "the row is ok, but has no MedianNs");
    }
    uint64_t samples = 0;
    tdb_text_to_real(cell_of(row, TDB_COLUMN_SPREAD), &outcome.spread);
    tdb_text_to_unsigned(cell_of(row, TDB_COLUMN_SAMPLES), 10, &samples);
    outcome.spread = outcome.spread < 1e6 ? outcome.spread : 0;
    outcome.samples = (uint32_t)samples;
    return enter_row(state, row, round, &outcome);
}

static tdb_status read_rows(resumer *state) {
    tdb_results *results = state->results;
    const tdb_job *job = results->job;
    for (size_t problem = 0; problem < tdb_job_problem_count(job); problem++) {
        uint32_t subject = 0;
        TDB_TRY(tdb_measurements_add_subject(
            &state->names, &job->provenance.device, tdb_text_of(job->provenance.kernel),
            tdb_job_problem(job, problem), &subject, job->run->error));
    }
    TDB_TRY(tdb_read_debug_file(job->run->host, results->path,
                                (tdb_debug_options){true, take_row, state, NULL}, &state->names,
                                job->run->error));
    compare_declarations(state);
    bool starts_again = false;
    for (size_t problem = 0; problem < tdb_job_problem_count(job); problem++) {
        const tdb_ledger *ledger = &results->ledgers[problem];
        results->resumed_rows += ledger->configs.count;
        starts_again |=
            state->foreign_rows > 0 && ledger->base_round > 0 && ledger->configs.count == 0;
    }
    if (starts_again) {
        tdb_host_tell(job->run->host,
                      "tunedb: warning: %s has %" PRIu64
                      " rows from another kernel, command or toolchain. Their problems are tuned "
                      "again, and new rows supersede old ones config by config",
                      results->path, state->foreign_rows);
    }
    if (starts_again && state->older_hash[0] != '\0') {
        tdb_host_tell(job->run->host,
                      "tunedb: note: if the kernel has only gained a parameter, and runs as before "
                      "at its default, the line `continues %s` in its description keeps those rows",
                      state->older_hash);
    }
    return TDB_OK;
}

tdb_status tdb_resume(tdb_results *results) {
    const tdb_invocation *run = results->job->run;
    tdb_text contents;
    size_t length = 0;
    TDB_TRY(tdb_host_map(run->host, results->path, &contents, run->error));
    tdb_status status = inspect(results, contents, &length);
    tdb_host_unmap(run->host, contents);
    TDB_TRY(status);
    if (length < contents.length && ftruncate(results->descriptor, (off_t)length) != 0) {
        return tdb_native_fail(run->error);
    }
    resumer state = {.results = results};
    status = length > 0 ? read_rows(&state) : TDB_OK;
    tdb_measurements_free(&state.names);
    tdb_buffer_free(&state.spelled);
    return status;
}
