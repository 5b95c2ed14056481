/* The lines in which AITER, vLLM and SGLang say that a layer runs untuned. No library here has
 * their tables, so the records are skipped, but a report must not call the workload tuned. */
#include "workloads/dialect.h"

static tdb_status announce(tdb_record_sink *sink, const char *who, tdb_text layer) {
    sink->announced_misses++;
    sink->other_calls++;
    return sink->may_drop
               ? TDB_OK
               : TDB_FAIL(
                     sink->error, TDB_ERROR_INPUT,
                     "%s says that it has no tuned config for %.*s, and its tables are not read",
                     who, TDB_SHOWN(layer));
}

/* "[aiter] shape is M:72, N:2112, K:7168, not found tuned config in ...", and for a MoE layer
 * "[aiter] [fused_moe] using 2stage default for (...)". */
static bool locate_aiter_miss(const tdb_line_search *search, tdb_found_record *found) {
    const tdb_text rest = tdb_text_from(search->line, search->offset);
    const size_t shape = tdb_text_find(rest, "shape is ");
    const size_t verdict = tdb_text_find(rest, "not found tuned config");
    const size_t layer = tdb_text_find(rest, " default for (");
    if (shape < verdict && verdict < rest.length) {
        found->text = tdb_record_text((tdb_text){rest.start, verdict}, shape + strlen("shape is "));
        return true;
    }
    found->text = layer < rest.length ? tdb_text_from(rest, layer + strlen(" default for ")) : rest;
    return layer < rest.length;
}

static tdb_status read_aiter_miss(tdb_text text, tdb_record_sink *sink) {
    return announce(sink, "AITER", text);
}

const tdb_dialect tdb_aiter_miss_dialect = {
    .marker = "[aiter]",
    .locate = locate_aiter_miss,
    .read = read_aiter_miss,
};

/* The layer is in the name of the file that was not found. SGLang says the same where it borrows
 * another version's file, or has only one file for both products. */
static bool locate_engine_miss(const tdb_line_search *search, tdb_found_record *found) {
    const tdb_text line = search->line;
    found->text = tdb_text_from(line, search->offset + strlen("config file not found at "));
    found->text.length = tdb_text_find(found->text, ".json");
    while (tdb_text_contains(found->text, "/")) {
        tdb_text_take(&found->text, '/');
    }
    return tdb_text_contains(line, "Using default") && !tdb_text_contains(line, "down_moe=False") &&
           !tdb_text_contains(line, "Fallback to triton version");
}

static tdb_status read_engine_miss(tdb_text text, tdb_record_sink *sink) {
    return announce(sink, "vLLM or SGLang", text);
}

const tdb_dialect tdb_engine_miss_dialect = {
    .marker = "config file not found at ",
    .locate = locate_engine_miss,
    .read = read_engine_miss,
};
