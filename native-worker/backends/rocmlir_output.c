/* Parses what rocMLIR's programs print. */
#include "backends/rocmlir_output.h"

/* The optional middle field: milliseconds in an array, or an object with a count. */
static void read_statistics(tdb_text field, tdb_outcome *outcome) {
    tdb_buffer samples = {0};
    if (tdb_text_starts_with(field, "[") && tdb_text_ends_with(field, "]")) {
        for (tdb_text rest = {field.start + 1, field.length - 2}; rest.length > 0;) {
            double milliseconds = 0;
            if (tdb_text_to_real(tdb_text_trim(tdb_text_take(&rest, ',')), &milliseconds)) {
                tdb_buffer_add(&samples, &milliseconds, sizeof milliseconds);
            }
        }
    }
    if (samples.size > 0) {
        tdb_outcome_summarise(outcome, TDB_ITEMS(double, samples), TDB_ITEM_COUNT(double, samples));
    }
    tdb_buffer_free(&samples);
}

bool tdb_rocmlir_read_config(tdb_text line, tdb_report *report) {
    const tdb_text config = tdb_text_trim(line);
    return tdb_debug_check_config(config, NULL) == TDB_OK && tdb_text_contains(config, ",") &&
           tdb_text_copy(config, report->config, sizeof report->config);
}

bool tdb_rocmlir_read_result(tdb_text line, const tdb_problem *problem, tdb_report *report) {
    const tdb_text config = tdb_text_take(&line, '\t');
    const tdb_text middle =
        tdb_text_contains(line, "\t") ? tdb_text_take(&line, '\t') : tdb_text_of("");
    while (tdb_text_contains(line, "\t")) {
        tdb_text_take(&line, '\t');
    }
    const tdb_text last = tdb_text_trim(line);
    double ns = 0;
    if (!tdb_rocmlir_read_config(config, report)) {
        return false;
    }
    if (tdb_text_names(last, "N/A Discarded")) {
        tdb_outcome_fail(&report->outcome, TDB_RAN_INVALID, "the driver says %.*s",
                         TDB_SHOWN(last));
        return true;
    }
    if (!tdb_text_to_real(last, &ns) || !tdb_is_plausible_time(problem, ns)) {
        return false;
    }
    report->outcome = (tdb_outcome){.status = TDB_RAN_OK};
    read_statistics(tdb_text_trim(middle), &report->outcome);
    report->outcome.median_ns = ns;
    return true;
}

tdb_text tdb_rocmlir_find_verdict(tdb_text line) {
    const size_t length = strlen(TDB_ROCMLIR_PASSED);
    const tdb_text rest = tdb_text_from(line, tdb_text_find(line, "["));
    return (tdb_text){rest.start,
                      rest.length >= length && rest.start[length - 1] == ']' ? length : 0};
}
