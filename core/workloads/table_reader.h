/* Reads tables of problems, line by line. Starts as {0}. */
#ifndef TDB_WORKLOADS_TABLE_READER_H
#define TDB_WORKLOADS_TABLE_READER_H

#include "support/lines.h"
#include "workloads/columns.h"
#include "workloads/record.h"

typedef enum {
    TDB_LINE_OTHER, /* no header has come yet */
    TDB_LINE_EMPTY, /* or a comment */
    TDB_LINE_HEADER,
    TDB_LINE_ROW,
} tdb_line_role;

typedef struct {
    tdb_columns columns;
    bool in_table;
    bool has_rows;
    size_t calls_column, arch_column, cus_column; /* TDB_MAX_CELLS for none */
    /* A row whose quoted cell has a line break in it, so far. */
    tdb_buffer open_row;
    tdb_line open_line;
} tdb_table_reader;

/* Passes a row's problems on. */
tdb_status tdb_table_reader_take(tdb_table_reader *reader, const tdb_line *line,
                                 tdb_record_sink *sink, tdb_line_role *role);

/* Frees the reader. Passes a failed `status` on, and else fails if a row is still open. */
tdb_status tdb_table_reader_end(tdb_table_reader *reader, tdb_status status, tdb_error *error);

#endif
