/* What every dialect's reader gives, and what it needs to know. */
#ifndef TDB_WORKLOADS_RECORD_H
#define TDB_WORKLOADS_RECORD_H

#include "workloads/draft.h"
#include "workloads/order.h"

typedef struct {
    tdb_problem problem;
    tdb_text config;     /* one that the line brings along; usually empty */
    const char *library; /* the one that the dialect implies, or NULL */
    const char *caller;  /* the BLAS library whose log the line is from, or NULL */
    tdb_convention order;
    bool once; /* the dialect drops repeats of a problem */
} tdb_record;

typedef struct {
    const char *arch;               /* some dialects expand differently by arch; may be empty */
    tdb_type types[TDB_TYPE_COUNT]; /* for problems that name none; ends with TDB_TYPE_UNSET */
    tdb_type last_resort;           /* when they name none, nor does their dialect, nor `types` */
    const char *algorithms; /* of primitives, beside the usual ones; blank-separated, or NULL */
    tdb_status (*visit)(void *state, const tdb_record *record);
    void *state;
    tdb_error *error;
    bool may_drop;          /* drop the lines that the dialect's own tools drop on this arch */
    uint64_t dropped_lines; /* counts them */
    uint64_t other_calls;   /* counts the logged calls that are no GEMM, which may be dropped too */
} tdb_record_sink;

/* Finishes the draft and passes it on: once, or without a type once for each of the sink's. */
tdb_status tdb_sink_draft(tdb_record_sink *sink, const tdb_draft *draft, tdb_text config);

#endif
