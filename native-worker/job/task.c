/* Fills and sends tasks and reports. */
#include "job/task.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "libraries/best/lookup/measured.h"
#include "process/child.h"

void tdb_outcome_fail(tdb_outcome *outcome, tdb_run_status status, const char *format, ...) {
    *outcome = (tdb_outcome){.status = status};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(outcome->note, sizeof outcome->note, format, arguments);
    va_end(arguments);
}

static int compare_times(const void *left, const void *right) {
    return TDB_ORDER(*(const double *)left, *(const double *)right);
}

static double quantile(const double *sorted, size_t count, double share) {
    const double place = share * (double)(count - 1);
    const size_t below = (size_t)place;
    const size_t above = below + 1 < count ? below + 1 : below;
    return sorted[below] + (place - (double)below) * (sorted[above] - sorted[below]);
}

void tdb_outcome_summarise(tdb_outcome *outcome, double *samples_ns, size_t count) {
    qsort(samples_ns, count, sizeof *samples_ns, compare_times);
    const double range = quantile(samples_ns, count, 0.75) - quantile(samples_ns, count, 0.25);
    outcome->samples = (uint32_t)count;
    outcome->median_ns = quantile(samples_ns, count, 0.5);
    outcome->spread = range < 1e6 * outcome->median_ns ? range / outcome->median_ns : 1e6;
}

void tdb_report_ending(tdb_report *report, tdb_run_status status, int wait_status,
                       const char *complaint) {
    char ending[64];
    tdb_describe_ending(wait_status, ending, sizeof ending);
    tdb_outcome_fail(&report->outcome, status, "%s%s%s", ending, complaint[0] != '\0' ? ": " : "",
                     complaint);
    report->interrupted = tdb_was_interrupted(wait_status);
}

bool tdb_is_plausible_time(const tdb_problem *problem, double ns) {
    return ns > 0 && ns < 1e15 && tdb_problem_tflops(problem, ns) < TDB_MAX_TFLOPS;
}

void tdb_set_label(char *label, size_t capacity, const char *text) {
    tdb_text_copy(tdb_text_trim(tdb_text_of(text)), label, capacity);
    for (char *letter = label; *letter != '\0'; letter++) {
        const bool ends_in_blank = *letter == ' ' && letter[1] == '\0';
        const bool plain = *letter >= ' ' && *letter < 0x7F && *letter != '"' && !ends_in_blank;
        *letter = (char)(plain ? *letter : '_');
    }
}

void tdb_set_kernel_hash(tdb_provenance *provenance, uint64_t hash) {
    snprintf(provenance->kernel_hash, sizeof provenance->kernel_hash, "%016" PRIx64, hash);
}
