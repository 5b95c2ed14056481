#include "model/answer.h"

const char *tdb_match_name(tdb_match match) {
    static const char *const names[] = {"none",    "exact",   "nearest",     "predicted",
                                        "general", "default", "undetermined"};
    return (size_t)match < TDB_COUNT(names) ? names[match] : "unknown";
}

const char *tdb_evidence_name(tdb_evidence evidence) {
    static const char *const names[] = {"imported", "measured", "unmeasured"};
    return (size_t)evidence < TDB_COUNT(names) ? names[evidence] : "unknown";
}
