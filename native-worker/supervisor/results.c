/* Locks the results file, and appends rows to it. */
#include "supervisor/results.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/native.h"
#include "process/clock.h"
#include "supervisor/resume.h"

#define SYNC_INTERVAL_S 10.0
#define LOCK_PATIENCE_S 1.0

static tdb_status name_file(tdb_results *results) {
    const tdb_job *job = results->job;
    const char *given = tdb_argument(job->run, "output");
    if (given == NULL || given[0] == '\0' || tdb_same(given, "-") ||
        tdb_text_ends_with(tdb_text_of(given), ".gz")) {
        return TDB_FAIL(job->run->error, TDB_ERROR_USAGE,
                        "name a plain file to append to, as in -o results.debug");
    }
    tdb_buffer path = {0};
    for (const char *letter = given; *letter != '\0'; letter++) {
        if (letter[0] == '%' && letter[1] == 'a') {
            tdb_buffer_add_integer(&path, job->shard);
            letter++;
        } else {
            tdb_buffer_add_letter(&path, *letter);
        }
    }
    char *copy = tdb_arena_take(&job->run->arena, &path);
    TDB_TRY(copy != NULL ? TDB_OK : TDB_FAIL_MEMORY(job->run->error));
    results->path = copy;
    return tdb_native_make_parents(copy)
               ? TDB_OK
               : tdb_blame(tdb_native_fail(job->run->error), job->run->error, copy, 0);
}

/* The lock ends with this process. A killed one's may linger for a moment. */
static tdb_status lock(const tdb_results *results) {
    const tdb_invocation *run = results->job->run;
    const double start = tdb_now();
    while (fcntl(results->descriptor, F_OFD_SETLK, &(struct flock){.l_type = F_WRLCK}) != 0) {
        if (errno != EAGAIN && errno != EACCES) {
            tdb_host_tell(run->host,
                          "tunedb: warning: %s: this file system has no locks. Make sure that no "
                          "other worker writes to the file",
                          results->path);
            break;
        }
        if (tdb_now() - start > LOCK_PATIENCE_S) {
            return TDB_FAIL(run->error, TDB_ERROR_IO,
                            "another worker is writing to this file. Give each its own; in -o, %%a "
                            "stands for the shard's number");
        }
        tdb_pause(0.02);
    }
    return TDB_OK;
}

static tdb_status open_file(tdb_results *results) {
    tdb_error *error = results->job->run->error;
    struct stat facts;
    results->descriptor = open(results->path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (results->descriptor < 0 || fstat(results->descriptor, &facts) != 0) {
        return tdb_native_fail(error);
    }
    if (!S_ISREG(facts.st_mode)) {
        return TDB_FAIL(error, TDB_ERROR_USAGE, "results need a plain file, to be resumed from");
    }
    TDB_TRY(lock(results));
    TDB_TRY(tdb_resume(results));
    results->size = (uint64_t)lseek(results->descriptor, 0, SEEK_END);
    return TDB_OK;
}

tdb_status tdb_results_open(tdb_results *results, const tdb_job *job) {
    *results = (tdb_results){
        .job = job, .descriptor = -1, .header = -1, .synced_at = tdb_now(), .is_synced = true};
    results->ledgers = TDB_NEW(&job->run->arena, tdb_ledger, tdb_job_problem_count(job));
    TDB_TRY(results->ledgers != NULL ? TDB_OK : TDB_FAIL_MEMORY(job->run->error));
    if (job->dry_run) {
        return TDB_OK;
    }
    TDB_TRY(name_file(results));
    if (job->kernel != NULL) {
        tdb_buffer text = {0};
        tdb_kernel_declare(job->kernel, &text);
        results->declaration = tdb_arena_take(&job->run->arena, &text);
        TDB_TRY(results->declaration != NULL ? TDB_OK : TDB_FAIL_MEMORY(job->run->error));
    }
    return tdb_blame(open_file(results), job->run->error, results->path, 0);
}

void tdb_results_add(tdb_results *results, size_t problem, uint32_t trial, uint32_t round,
                     const tdb_outcome *outcome) {
    const tdb_problem *subject = tdb_job_problem(results->job, problem);
    tdb_ledger *ledger = &results->ledgers[problem];
    /* The ledger gets the time as the row has it, so that a resumed run decides alike. */
    tdb_outcome rounded = *outcome;
    const double step = outcome->median_ns >= 100 && outcome->median_ns < 1e9 ? 100 : 0;
    rounded.median_ns =
        step > 0 ? (double)(int64_t)(outcome->median_ns * step + 0.5) / step : outcome->median_ns;
    tdb_ledger_note(ledger, trial, round, &rounded);
    tdb_ledger_trial(ledger, trial)->is_fresh = true;
    results->new_rows[outcome->status]++;
    if (results->path == NULL) {
        return;
    }
    if (results->header != tdb_debug_header_of(subject)) {
        results->header = tdb_debug_header_of(subject);
        tdb_debug_write_header(results->header, &results->unwritten);
    }
    tdb_provenance provenance = results->job->provenance;
    provenance.parameters = results->declaration;
    results->declaration = NULL;
    tdb_debug_write_row(&provenance, subject, tdb_ledger_config(ledger, trial), round, &rounded,
                        &results->unwritten);
}

/* The open file still has every row, though its name has gone to another or to none. */
static tdb_status rescue_rows(const tdb_results *results) {
    tdb_invocation *run = results->job->run;
    char own[64];
    char rescued[PATH_MAX];
    tdb_text rows;
    snprintf(own, sizeof own, "/proc/self/fd/%d", results->descriptor);
    snprintf(rescued, sizeof rescued, "%s.%d.rescued", results->path, (int)getpid());
    TDB_TRY(tdb_host_map(run->host, own, &rows, run->error));
    const tdb_status status = tdb_native_save(NULL, rescued, rows.start, rows.length, run->error);
    tdb_host_unmap(run->host, rows);
    TDB_TRY(tdb_blame(status, run->error, rescued, 0));
    return TDB_FAIL(run->error, TDB_ERROR_IO,
                    "the file was replaced or removed during the run, which has stopped. All the "
                    "rows are in %s; give that file this name to resume from them",
                    rescued);
}

static tdb_status check_is_intact(const tdb_results *results) {
    tdb_error *error = results->job->run->error;
    struct stat written;
    struct stat named;
    if (fstat(results->descriptor, &written) != 0) {
        return tdb_native_fail(error);
    }
    if (stat(results->path, &named) != 0 || named.st_ino != written.st_ino) {
        return rescue_rows(results);
    }
    return (uint64_t)written.st_size == results->size
               ? TDB_OK
               : TDB_FAIL(error, TDB_ERROR_IO,
                          "another program has written to the file during the run, which has "
                          "stopped. The same command resumes from the rows that are left");
}

tdb_status tdb_results_flush(tdb_results *results, bool sync) {
    tdb_error *error = results->job->run->error;
    tdb_buffer *rows = &results->unwritten;
    TDB_TRY(tdb_buffer_status(rows, error));
    const bool needs_check = results->path != NULL && (sync || rows->size > 0);
    results->size += rows->size;
    bool written = tdb_native_write(results->descriptor, rows->bytes, rows->size);
    results->is_synced &= rows->size == 0;
    tdb_buffer_truncate(rows, 0);
    if (written && !results->is_synced &&
        (sync || tdb_now() - results->synced_at > SYNC_INTERVAL_S)) {
        written = fdatasync(results->descriptor) == 0 || errno == EINVAL;
        results->synced_at = tdb_now();
        results->is_synced = true;
    }
    TDB_TRY(written ? TDB_OK : tdb_blame(tdb_native_fail(error), error, results->path, 0));
    return needs_check ? tdb_blame(check_is_intact(results), error, results->path, 0) : TDB_OK;
}

uint64_t tdb_results_new_rows(const tdb_results *results) {
    uint64_t count = 0;
    for (size_t status = 0; status < TDB_RAN_COUNT; status++) {
        count += results->new_rows[status];
    }
    return count;
}

void tdb_results_close(tdb_results *results) {
    if (results->ledgers == NULL) {
        return;
    }
    for (size_t problem = 0; problem < tdb_job_problem_count(results->job); problem++) {
        tdb_ledger_free(&results->ledgers[problem]);
    }
    tdb_buffer_free(&results->unwritten);
    if (results->descriptor >= 0) {
        close(results->descriptor);
    }
}
