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
    tdb_matrix_order order;
    uint64_t calls; /* that the record stands for, if it says; else 0 */
    tdb_text arch;  /* of the device that it names; usually empty */
    uint32_t cus;
    bool once; /* the dialect drops repeats of a problem */
} tdb_record;

/* A record that outlives its line. */
typedef struct {
    tdb_problem problem;
    const char *config;  /* or NULL */
    const char *library; /* that the dialect implies, or NULL */
    const char *caller;  /* the BLAS library that logged it, or NULL */
    tdb_matrix_order order;
} tdb_listed_problem;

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
    uint64_t
        other_calls; /* counts the records of what no table decides, which may be dropped too */
    bool is_lenient; /* pass over flags and words that are unknown */
    bool is_log;     /* lines may be cut short or be prose, and a table's calls and devices count */
    /* Gets each of a TunableOp file's validators. May be NULL. */
    tdb_status (*validate)(void *state, tdb_text key, tdb_text value);
} tdb_record_sink;

/* Finishes the draft and passes it on: once, or without a type once for each of the sink's.
 * `rest` has the record's other members. */
tdb_status tdb_sink_draft(tdb_record_sink *sink, const tdb_draft *draft, tdb_record rest);

/* For a record of what no table decides: "axpy", "is no GEMM". */
tdb_status tdb_sink_refuse(tdb_record_sink *sink, tdb_text what, const char *why);

#endif
