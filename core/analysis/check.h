/* The defects of some sources, over all libraries. */
#ifndef TDB_ANALYSIS_CHECK_H
#define TDB_ANALYSIS_CHECK_H

#include "analysis/copies.h"

/* Starts as {0}. Reading the sources adds the findings of single files. */
typedef struct {
    tdb_findings findings;
    uint64_t totals[TDB_SEVERITY_COUNT];
    bool has_baseline;
    uint64_t known_count; /* of the findings that it has too, and that are left out */
} tdb_check;

/* Adds what shows only in all tables together, then sorts the findings by file and counts them.
 * `db` may be NULL. */
tdb_status tdb_check_tables(const tdb_db *db, tdb_copies *copies, tdb_check *check,
                            tdb_error *error);

void tdb_count_findings(tdb_check *check);

#endif
