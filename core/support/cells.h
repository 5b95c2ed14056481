/* One row of a table, as a program or a spreadsheet saves it. */
#ifndef TDB_SUPPORT_CELLS_H
#define TDB_SUPPORT_CELLS_H

#include "support/error.h"
#include "support/text.h"

#define TDB_MAX_TITLE_LINES 20 /* above a table's header */
#define TDB_MAX_CELLS 256

/* Stands for any run of blanks. */
#define TDB_BLANKS ' '

typedef struct {
    tdb_text cells[TDB_MAX_CELLS]; /* trimmed and unquoted */
    size_t count;
} tdb_row;

/* The separator that a header uses most: tab, semicolon, comma or bar; with none, TDB_BLANKS. */
char tdb_find_separator(tdb_text header);

tdb_status tdb_split_row(tdb_text line, char separator, tdb_row *row, tdb_error *error);

/* The first cell that is one of the blank-separated names; the row's count when none is. */
size_t tdb_find_cell(const tdb_row *row, const char *names);

/* Whether the row ends inside a quoted cell, which then goes on in the next line. */
bool tdb_row_is_open(const tdb_row *row);

/* Whether a line holds only blanks, separators, and the rules or fences around a table. */
bool tdb_is_empty_row(tdb_text line);

#endif
