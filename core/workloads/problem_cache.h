/* MIGraphX's problem cache: an array of [{"name": ..., "problem": ...}, solution]. */
#ifndef TDB_WORKLOADS_PROBLEM_CACHE_H
#define TDB_WORKLOADS_PROBLEM_CACHE_H

#include "support/lines.h"
#include "support/names.h"
#include "support/tree.h"

#define TDB_PROBLEM_CACHE_OPENING "[[{"

typedef struct {
    tdb_line line;    /* whose text is the problem, or else the entry's name */
    bool has_problem; /* in a text, as rocMLIR's entries do */
    bool has_solution;
    bool is_placeholder; /* tuning was begun and never finished */
    const tdb_node *pair;
} tdb_cache_entry;

typedef tdb_status (*tdb_cache_visitor)(void *state, const tdb_cache_entry *entry);

tdb_status tdb_read_problem_cache(tdb_text json, const char *file, tdb_cache_visitor visit,
                                  void *state, tdb_error *error);

/* Adds an entry as a line of a cache. */
void tdb_write_cache_entry(const tdb_cache_entry *entry, tdb_buffer *out);

/* The same for one of rocMLIR's problems and its perfconfig. */
void tdb_write_cache_solution(tdb_text key, const char *config, tdb_buffer *out);

/* Closes the array that those entries began. */
void tdb_end_problem_cache(tdb_buffer *out);

/* Whether the entry is one of rocMLIR's problems, whose key its line has. */
bool tdb_is_mlir_entry(const tdb_cache_entry *entry);

#endif
