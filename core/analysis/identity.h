/* What a user's file or folder is, by its contents. */
#ifndef TDB_ANALYSIS_IDENTITY_H
#define TDB_ANALYSIS_IDENTITY_H

#include "support/host.h"
#include "workloads/workload.h"

typedef enum {
    TDB_IS_UNUSABLE,
    TDB_IS_TABLES,
    TDB_IS_LOG,
    TDB_IS_TRACE,
    TDB_IS_MODEL,
    TDB_IS_MEASUREMENTS,
    TDB_IS_TUNER_RESULTS, /* of a library's own tuner, which only `gen` takes */
    TDB_IS_FOLDER,        /* with no tables */
} tdb_file_kind;

/* Starts as {0}. */
typedef struct {
    tdb_file_kind kind;
    bool is_installed;     /* tables of which a question reads only those that it reaches */
    bool is_also_tables;   /* a log whose winners can be laid over tables */
    size_t problem_count;  /* 0 for tables, which are not read */
    tdb_workload workload; /* of a log or trace; free it */
    tdb_error cause;       /* why it is unusable */
} tdb_identity;

const char *tdb_file_kind_name(tdb_file_kind kind);

/* Any file but one of tables is read to its end, so that it will not fail later. This fails only
 * when memory runs out. */
tdb_status tdb_identify(const tdb_host *host, const char *path, tdb_identity *identity,
                        tdb_error *error);

#endif
