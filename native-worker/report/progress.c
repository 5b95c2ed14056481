/* Prints the job's progress. */
#include "report/progress.h"

#include <inttypes.h>

#include "commands/describe.h"
#include "process/clock.h"

#define TERMINAL_INTERVAL_S 0.2
#define FIRST_LOG_INTERVAL_S 2.0
#define LAST_LOG_INTERVAL_S 60.0

void tdb_write_duration(double seconds, tdb_buffer *out) {
    const uint64_t whole = (uint64_t)(seconds + 0.5);
    if (seconds < 9.95) {
        tdb_buffer_format(out, "%.1f s", seconds);
    } else if (whole < 60) {
        tdb_buffer_format(out, "%" PRIu64 " s", whole);
    } else if (whole < 3600) {
        tdb_buffer_format(out, "%" PRIu64 " min %" PRIu64 " s", whole / 60, whole % 60);
    } else {
        tdb_buffer_format(out, "%" PRIu64 " h %" PRIu64 " min", whole / 3600, whole / 60 % 60);
    }
}

void tdb_progress_begin(tdb_progress *progress, const tdb_results *results, bool is_refining) {
    const tdb_job *job = results->job;
    const tdb_provenance *provenance = &job->provenance;
    const size_t count = tdb_job_problem_count(job);
    *progress = (tdb_progress){.start = tdb_now(), .shown_at = tdb_now()};
    if (is_refining) {
        tdb_host_tell(job->run->host, "Refining the ladders, to %zu problems.", count);
        return;
    }
    tdb_buffer text = {0};
    tdb_buffer_format(&text, "%s %zu problem%s", job->dry_run ? "Planning" : "Tuning", count,
                      tdb_plural(count));
    if (job->shard_count > 1) {
        tdb_buffer_format(&text, " (shard %" PRIu32 "/%" PRIu32 ")", job->shard, job->shard_count);
    }
    tdb_buffer_format(&text, job->device_count > 1 ? " on %zu x " : " on ", job->device_count);
    tdb_describe_device(&provenance->device, &text);
    tdb_buffer_format(&text, " with %s",
                      provenance->toolchain[0] != '\0' ? provenance->toolchain
                                                       : provenance->backend);
    if (results->resumed_rows > 0) {
        tdb_buffer_format(&text, ". %" PRIu64 " candidate%s done before", results->resumed_rows,
                          results->resumed_rows == 1 ? " was" : "s were");
    }
    tdb_host_tell(job->run->host, "%s.", tdb_buffer_string(&text));
    tdb_buffer_free(&text);
}

static bool is_due(const tdb_progress *progress, bool on_terminal) {
    const double tenth = (tdb_now() - progress->start) / 10;
    const double log_interval =
        FIRST_LOG_INTERVAL_S + (tenth < LAST_LOG_INTERVAL_S ? tenth : LAST_LOG_INTERVAL_S);
    return tdb_now() - progress->shown_at >= (on_terminal ? TERMINAL_INTERVAL_S : log_interval);
}

void tdb_progress_show(tdb_progress *progress, const tdb_results *results) {
    const tdb_host *host = results->job->run->host;
    if (!is_due(progress, host->progress != NULL)) {
        return;
    }
    progress->shown_at = tdb_now();
    const size_t count = tdb_job_problem_count(results->job);
    const double done = (double)progress->worked + progress->partial;
    const double left = (double)(count - progress->finished) - progress->partial;
    const uint64_t rows = tdb_results_new_rows(results);
    tdb_buffer text = {0};
    tdb_buffer_format(&text, "%zu of %zu problems, %" PRIu64 " %s%s (%" PRIu64 " not ok), ",
                      progress->finished, count, rows, results->job->dry_run ? "candidate" : "row",
                      tdb_plural(rows), rows - results->new_rows[TDB_RAN_OK]);
    if (done > 0) {
        tdb_buffer_add_string(&text, "about ");
        tdb_write_duration((progress->shown_at - progress->start) * left / done, &text);
    }
    tdb_buffer_add_string(&text, done > 0 ? " left" : "time left unknown");
    if (host->progress != NULL) {
        tdb_host_progress(host, "%s", tdb_buffer_string(&text));
    } else {
        tdb_host_tell(host, "%s", tdb_buffer_string(&text));
    }
    tdb_buffer_free(&text);
}
