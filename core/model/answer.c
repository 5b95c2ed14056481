/* The parts of an answer that are not inline: steps' details, and the names of its grades. */
#include "model/answer.h"

void tdb_step_fill(tdb_step *step, uint32_t code, const void *details, size_t size) {
    *step = (tdb_step){.code = code};
    memcpy(step->numbers, details, size);
}

const char *tdb_match_name(tdb_match match) {
    static const char names[][13] = {"none",    "exact",   "nearest",      "predicted",
                                     "general", "default", "undetermined", "asked"};
    return (size_t)match < TDB_COUNT(names) ? names[match] : "unknown";
}

const char *tdb_evidence_name(tdb_evidence evidence) {
    static const char names[][11] = {"imported", "measured", "unmeasured"};
    return (size_t)evidence < TDB_COUNT(names) ? names[evidence] : "unknown";
}

const char *tdb_route_name(tdb_route route) {
    static const char names[][9] = {"tables", "untuned", "fallback", "override"};
    return (size_t)route < TDB_COUNT(names) ? names[route] : "unknown";
}
