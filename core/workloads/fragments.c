/* The remains of a record that has lost its start. They are skipped, and must not pass for a line
 * of rocMLIR's, whose flags are much the same. */
#include "workloads/dialect.h"

static bool locate(const tdb_line_search *search, tdb_found_record *found) {
    static const char *const signs[] = {
        "--lda",         "--ldc",         "--a_type",         "--compute_type",
        "--transposeA",  "--batch_count", "--in_layout",      "--out_layout",
        "--spatial_dim", "--fil_d",       "--activation_type"};
    const tdb_text line = search->line;
    found->text = tdb_text_of("part");
    const bool has_long_flag = tdb_text_contains(line, "--");
    for (size_t each = 0; has_long_flag && each < TDB_COUNT(signs); each++) {
        if (tdb_text_contains(line, signs[each])) {
            return true;
        }
    }
    return tdb_text_contains(line, "call_count: ") || tdb_text_contains(line, "computeDesc=[");
}

static tdb_status refuse(tdb_text text, tdb_record_sink *sink) {
    (void)text;
    return TDB_FAIL(
        sink->error, TDB_ERROR_INPUT,
        "this is part of a record whose start is missing. Was it wrapped, or broken into?");
}

const tdb_dialect tdb_fragment_dialect = {.locate = locate, .is_fragment = true, .read = refuse};
