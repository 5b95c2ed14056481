/* Finds the record in a line, behind whatever a launcher or a logger put before it. */
#ifndef TDB_WORKLOADS_DIALECTS_H
#define TDB_WORKLOADS_DIALECTS_H

#include "support/buffer.h"
#include "workloads/record.h"

typedef struct {
    tdb_status (*read)(tdb_text text, tdb_record_sink *sink); /* NULL when the line has no record */
    tdb_text text;
    bool is_doubtful; /* if it cannot be read, it may be no record at all */
    tdb_text rest;    /* another record, where two processes wrote into one line; usually empty */
} tdb_found_record;

/* `algorithms` are a sink's. */
tdb_found_record tdb_find_record(tdb_text line, const char *algorithms);

tdb_found_record tdb_find_next_record(tdb_found_record found);

/* The line without colour codes. If it has any, the result is in `storage`. */
tdb_text tdb_without_colours(tdb_text line, tdb_buffer *storage);

#endif
