/* A table whose header names a problem's fields. */
#ifndef TDB_WORKLOADS_COLUMNS_H
#define TDB_WORKLOADS_COLUMNS_H

#include "support/cells.h"
#include "workloads/draft.h"

typedef struct {
    char separator;
    size_t count;
    tdb_operation operation; /* of rows that name none */
    size_t operation_column; /* TDB_MAX_CELLS when there is none */
    uint8_t slots[TDB_OPERATION_COUNT][TDB_MAX_CELLS];
} tdb_columns;

/* Sets `is_header` when the line names every required field of some operation. Only then does it
 * change `columns`, leave the names in `header`, or fail. */
tdb_status tdb_columns_read_header(tdb_text line, tdb_columns *columns, tdb_row *header,
                                   bool *is_header, tdb_error *error);

/* Fails when the row's cells cannot line up with the header's. */
tdb_status tdb_columns_check_width(const tdb_columns *columns, const tdb_row *row,
                                   tdb_error *error);

/* Starts a draft from a row. An empty cell gives no value. */
tdb_status tdb_columns_read_row(const tdb_columns *columns, const tdb_row *row, tdb_draft *draft,
                                tdb_error *error);

/* "M (rows)" names m. */
tdb_text tdb_without_note(tdb_text name);

#endif
