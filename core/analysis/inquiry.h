/* Asks a database one query after another, with room for every candidate and the whole trail. */
#ifndef TDB_ANALYSIS_INQUIRY_H
#define TDB_ANALYSIS_INQUIRY_H

#include "libraries/library_tools.h"

typedef struct {
    const tdb_db *db;
    tdb_query query;
    tdb_answer answer;
    const tdb_library_tools *tools; /* of the library that answered */
    tdb_assessment *assessments;    /* one for each candidate, after tdb_inquiry_assess */
} tdb_inquiry;

tdb_status tdb_inquiry_init(tdb_inquiry *inquiry, const tdb_db *db, tdb_arena *arena,
                            tdb_error *error);

/* The query's device, problem and config must outlive the use of its answer. */
tdb_status tdb_inquiry_ask(tdb_inquiry *inquiry, const tdb_query *query, tdb_error *error);

tdb_status tdb_inquiry_assess(tdb_inquiry *inquiry, tdb_error *error);

/* Replaces `text` with the step's sentence, and returns the name of its kind. */
const char *tdb_inquiry_step(const tdb_inquiry *inquiry, size_t position, tdb_buffer *text);

#endif
