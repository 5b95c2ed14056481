/* MIGraphX's problem cache: an array of [{"name": ..., "problem": ...}, solution]. */
#ifndef TDB_WORKLOADS_PROBLEM_CACHE_H
#define TDB_WORKLOADS_PROBLEM_CACHE_H

#include "support/lines.h"

#define TDB_PROBLEM_CACHE_OPENING "[[{"

typedef struct {
    tdb_line line;    /* whose text is the problem, or else the entry's name */
    bool has_problem; /* in a text, as rocMLIR's entries do */
    bool has_solution;
    bool is_placeholder; /* tuning was begun and never finished */
} tdb_cache_entry;

typedef tdb_status (*tdb_cache_visitor)(void *state, const tdb_cache_entry *entry);

tdb_status tdb_read_problem_cache(tdb_text json, const char *file, tdb_cache_visitor visit,
                                  void *state, tdb_error *error);

#endif
