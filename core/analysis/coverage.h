/* Which devices have tables of their own, by operation and type, for one library. */
#ifndef TDB_ANALYSIS_COVERAGE_H
#define TDB_ANALYSIS_COVERAGE_H

#include "analysis/inquiry.h"

typedef enum {
    TDB_CELL_OWN,
    TDB_CELL_BORROWED,
    TDB_CELL_MISSING,
    TDB_CELL_STATE_COUNT,
} tdb_cell_state;

typedef struct {
    tdb_cell_state state;
    const tdb_table_info *table; /* NULL when missing */
    tdb_evidence evidence;
    const char *reason; /* the trail's words on how the table was found, or why none was */
} tdb_cell;

typedef struct {
    const tdb_library_tools *tools;
    const char *policy;
    tdb_problem *columns; /* a typical problem of each operation and type */
    size_t column_count;
    tdb_device *devices;
    size_t device_count;
    tdb_cell *cells; /* row by row */
    size_t totals[TDB_CELL_STATE_COUNT];
} tdb_coverage;

const char *tdb_cell_state_name(tdb_cell_state state);

/* `query` names the library and its options. With no device in it, the rows are every arch on sale
 * and every device that has a table. The result lives in the arena. */
tdb_status tdb_coverage_build(const tdb_db *db, const tdb_query *query, tdb_arena *arena,
                              tdb_coverage *coverage, tdb_error *error);

#endif
