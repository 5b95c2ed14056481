/* What the columns of a table of problems say beside the problems' own fields. */
#ifndef TDB_WORKLOADS_TABLE_ROWS_H
#define TDB_WORKLOADS_TABLE_ROWS_H

#include "workloads/columns.h"
#include "workloads/dialect.h"

typedef enum {
    TDB_ROLE_CALLS,
    TDB_ROLE_DEVICE,
    TDB_ROLE_CUS,
    TDB_ROLE_TIME,
    TDB_ROLE_TRANSPOSES, /* both in one cell, as "TN" */
    TDB_ROLE_BIAS_TYPE,
    TDB_ROLE_AUX_TYPE,
    TDB_ROLE_SCALES,
    TDB_ROLE_COUNT,
} tdb_column_role;

typedef struct {
    tdb_columns columns;
    size_t places[TDB_ROLE_COUNT]; /* TDB_MAX_CELLS for none */
    size_t transpose_column; /* which tells a row of a library's own format from other output */
    double time_unit_us;
    bool counts_as_hip;       /* its CU counts are HIP's */
    bool is_override;         /* its library takes each row's solution in place of its own pick */
    const char *caller;       /* the BLAS library whose own format it is, or NULL */
    uint32_t notes_given;     /* a bit for each, as every row would give the same */
    const tdb_dialect *owner; /* that reads the rows' problems itself, or NULL */
    tdb_claimed_table claimed;
} tdb_table_layout;

/* Completes a layout whose columns were just read from this header, and notes those that mean
 * nothing here. `follows_version` tells an override file of hipBLASLt's. */
tdb_status tdb_table_layout_finish(tdb_table_layout *layout, const tdb_row *header,
                                   bool follows_version, tdb_record_sink *sink);

/* Passes a row's problems on. */
tdb_status tdb_table_read_row(tdb_table_layout *layout, const tdb_row *row, tdb_record_sink *sink);

#endif
