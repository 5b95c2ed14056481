/* Writes a job's summary for people. */
#include <inttypes.h>
#include <stdio.h>

#include "report/entry.h"
#include "report/progress.h"

static uint32_t count_failures(const tdb_summary_entry *entry) {
    uint32_t count = 0;
    for (tdb_run_status status = TDB_RAN_COMPILE_ERROR; status < TDB_RAN_COUNT; status++) {
        count += entry->statuses[status];
    }
    return count;
}

static void write_winner(const tdb_job *job, const tdb_summary_entry *entry, tdb_page *page) {
    if (entry->winner == NULL) {
        tdb_page_figure(page, TDB_FAINT, "-");
    } else {
        const double speed =
            tdb_speed_in_unit(tdb_job_problem(job, entry->problem), tdb_entry_tflops(job, entry));
        tdb_page_figure(page, TDB_BOLD, speed < 1000 ? "%#.4g" : "%.0f", speed);
    }
    if (entry->pick_ns == 0) {
        tdb_page_figure(page, TDB_FAINT, "-");
    } else {
        const double gain = tdb_entry_gain_percent(entry);
        tdb_page_figure(page, gain >= 1 ? TDB_GOOD : TDB_PLAIN, "%+.1f%%", gain);
    }
    if (entry->winner != NULL) {
        tdb_page_cell(page, TDB_PLAIN, "%s%s%s", entry->winner,
                      entry->verified ? "" : " (unverified)",
                      entry->is_finished ? "" : " (so far)");
    }
}

static void write_row(const tdb_job *job, const tdb_summary_entry *entry, tdb_page *page) {
    const uint32_t failures = count_failures(entry);
    tdb_page_cell(page, TDB_PLAIN, "%s", entry->text);
    if (job->dry_run) {
        tdb_page_figure(page, TDB_PLAIN, "%" PRIu64, entry->removed);
        tdb_page_figure(page, TDB_PLAIN, "%" PRIu32, entry->statuses[TDB_RAN_INVALID]);
    }
    tdb_page_figure(page, failures > 0 ? TDB_BAD : TDB_FAINT, "%" PRIu32, failures);
    tdb_page_figure(page, TDB_PLAIN, "%" PRIu32, entry->statuses[TDB_RAN_OK]);
    if (!job->dry_run) {
        write_winner(job, entry, page);
    }
    if (entry->trouble != NULL) {
        tdb_page_cell(page, TDB_BAD, "%s", entry->trouble);
    }
    tdb_page_end_row(page);
}

static void write_tally(const char *title, const tdb_tally *tally, tdb_page *page) {
    if (tally->rules.count == 0) {
        return;
    }
    tdb_buffer_format(page->out, "\n%s\n", title);
    for (uint32_t rule = 0; rule < tally->rules.count; rule++) {
        tdb_page_figure(page, TDB_PLAIN, "%" PRIu64, tdb_tally_count(tally, rule));
        tdb_page_cell(page, TDB_PLAIN, "%s", tdb_names_at(&tally->rules, rule).start);
        tdb_page_end_row(page);
    }
    tdb_page_end_table(page, 2);
}

static void write_totals(const tdb_results *results, double seconds, tdb_page *page) {
    const uint64_t rows = tdb_results_new_rows(results);
    tdb_buffer_format(page->out, "\nAdded %" PRIu64 " row%s to ", rows, tdb_plural(rows));
    tdb_page_text(page, TDB_BOLD, results->path);
    tdb_buffer_add_string(page->out, " in ");
    tdb_write_duration(seconds, page->out);
    const char *separator = ": ";
    for (tdb_run_status status = TDB_RAN_OK; status < TDB_RAN_COUNT; status++) {
        if (results->new_rows[status] > 0) {
            tdb_buffer_format(page->out, "%s%" PRIu64 " %s", separator, results->new_rows[status],
                              tdb_run_status_name(status));
            separator = ", ";
        }
    }
    tdb_buffer_add_string(page->out, ".\n");
}

void tdb_summary_write_text(const tdb_summary *summary, const tdb_results *results,
                            double seconds) {
    const tdb_job *job = summary->job;
    const tdb_summary_entry *entries = TDB_ITEMS(tdb_summary_entry, summary->entries);
    tdb_page page = {.out = &job->run->out, .colour = job->run->host->colour};
    size_t finished = 0;
    bool has_failures = false;
    bool lacks_pick = false;
    uint64_t untimed = 0;
    char headings[64];
    snprintf(headings, sizeof headings, "problem|>failed|>timed|>%s|>over pick|winner",
             tdb_job_problem_count(job) > 0 ? tdb_speed_unit(tdb_job_problem(job, 0)) : "speed");
    tdb_page_headings(&page, job->dry_run ? "problem|>removed|>pruned|>failed|>to time" : headings);
    for (size_t number = 0; number < TDB_ITEM_COUNT(tdb_summary_entry, summary->entries);
         number++) {
        const tdb_summary_entry *entry = &entries[number];
        finished += entry->is_finished;
        untimed += entry->untimed;
        has_failures |= count_failures(entry) > 0;
        lacks_pick |= entry->winner != NULL && entry->pick == NULL;
        if (entry->is_finished || entry->trouble != NULL || entry->statuses[TDB_RAN_OK] > 0) {
            write_row(job, entry, &page);
        }
    }
    tdb_page_end_table(&page, 0);
    write_tally("Removed from the space, by rule:", &summary->removed, &page);
    write_tally("Pruned as invalid, by rule:", &summary->pruned, &page);
    if (job->dry_run && job->space == TDB_SPACE_GREEDY) {
        tdb_buffer_add_string(page.out,
                              "\nThis is phase 1. The other two depend on its timings.\n");
    }
    if (!job->dry_run) {
        write_totals(results, seconds, &page);
    }
    if (untimed > 0) {
        tdb_buffer_format(page.out,
                          "The learned search passed over %" PRIu64
                          " unlikely candidate%s. --space "
                          "exhaustive times those too.\n",
                          untimed, tdb_plural(untimed));
    }
    if (!job->dry_run && has_failures) {
        tdb_buffer_add_string(page.out, "The Note column says why a candidate failed. --retry runs "
                                        "failed ones again.\n");
    }
    if (lacks_pick && job->backend->sweeps && tdb_argument(job->run, "db") == NULL) {
        tdb_buffer_format(page.out,
                          "To see the gain over %s's own pick, give its checkout with --db.\n",
                          job->library->title);
    }
    if (summary->stop != NULL) {
        tdb_buffer_format(
            page.out,
            "Stopped by the %s with %zu of %zu problems done. The same command goes on.\n",
            summary->stop, finished, tdb_job_problem_count(job));
    }
}
