/* The problems on which two versions of a library's tables are compared. Starts as {0}. */
#ifndef TDB_ANALYSIS_PROBES_H
#define TDB_ANALYSIS_PROBES_H

#include "analysis/coverage.h"
#include "support/names.h"

typedef struct {
    tdb_buffer items; /* of tdb_record */
    tdb_names keys;
    tdb_buffer key;
} tdb_probes;

static inline size_t tdb_probe_count(const tdb_probes *probes) {
    return TDB_ITEM_COUNT(tdb_record, probes->items);
}

/* Adds the probe, unless an equal one is there for all devices or for the same arch. */
tdb_status tdb_probes_add(tdb_probes *probes, const tdb_record *probe, tdb_error *error);

/* Adds small, odd and large sizes of each column's kind. */
tdb_status tdb_probes_add_grid(tdb_probes *probes, const tdb_coverage *plan, tdb_error *error);

void tdb_probes_free(tdb_probes *probes);

#endif
