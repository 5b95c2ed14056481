/* Reads tables of problems, line by line. Starts as {0}. */
#ifndef TDB_WORKLOADS_TABLE_READER_H
#define TDB_WORKLOADS_TABLE_READER_H

#include "support/lines.h"
#include "workloads/table_rows.h"

typedef enum {
    TDB_LINE_OTHER, /* no header has come yet */
    TDB_LINE_EMPTY, /* or a comment */
    TDB_LINE_HEADER,
    TDB_LINE_ROW,
} tdb_line_role;

typedef struct {
    tdb_table_layout layout;
    bool in_table;
    bool has_rows;
    bool follows_version;   /* a "Git Version:" line has come, as in hipBLASLt's override files */
    bool follows_winner;    /* the next header is that of hipblaslt-bench's winner */
    bool repeats_a_problem; /* the rows are further solutions of the problem before them */
    /* A row whose quoted cell has a line break in it, so far. */
    tdb_buffer open_row;
    tdb_line open_line;
} tdb_table_reader;

/* Passes a row's problems on. */
tdb_status tdb_table_reader_take(tdb_table_reader *reader, const tdb_line *line,
                                 tdb_record_sink *sink, tdb_line_role *role);

/* Frees the reader, which can then take another file. Passes a failed `status` on, and else fails
 * if a row is still open. */
tdb_status tdb_table_reader_end(tdb_table_reader *reader, tdb_status status, tdb_error *error);

#endif
