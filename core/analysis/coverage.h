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
    tdb_reach reach;
    size_t shape_count;
    const tdb_copy *copy; /* of the table that serves most sizes, where that is a copy */
    const char *reason;   /* the trail's words on how the table was found, or why none was */
} tdb_cell;

typedef struct {
    const tdb_db *db;
    const tdb_library_tools *tools;
    const char *policy;
    tdb_coverage_column *columns;
    size_t column_count;
    tdb_device *devices;
    size_t device_count;
    tdb_cell *cells; /* row by row */
    size_t totals[TDB_CELL_STATE_COUNT];
    size_t own_by_evidence[TDB_EVIDENCE_UNMEASURED + 1];
    size_t listed_only; /* cells that are not missing, but serve only the sizes in their tables */
    size_t copied;      /* own cells whose table is a copy */
} tdb_coverage;

const char *tdb_cell_state_name(tdb_cell_state state);
const char *tdb_reach_name(tdb_reach reach);

static inline const tdb_cell *tdb_coverage_cell(const tdb_coverage *coverage, size_t row,
                                                size_t column) {
    return &coverage->cells[row * coverage->column_count + column];
}

/* `query` names the library and its options. With no device in it, the rows are every arch on sale
 * and every device that has a table. The plan, which has no cells yet, lives in the arena. */
tdb_status tdb_coverage_plan(const tdb_db *db, const tdb_query *query, tdb_arena *arena,
                             tdb_coverage *coverage, tdb_error *error);

/* Narrows a plan to the common columns, and makes its rows the known products. */
tdb_status tdb_coverage_of_products(tdb_coverage *coverage, tdb_arena *arena, tdb_error *error);

/* Gives a plan its cells. */
tdb_status tdb_coverage_fill(tdb_coverage *coverage, tdb_query query, tdb_copies *copies,
                             tdb_arena *arena, tdb_error *error);

/* Sorts by family, arch and size, drops repeats, and returns how many are left. */
size_t tdb_sort_devices(tdb_device *devices, size_t count);

#endif
