/* One problem of an audit, with its grade and its weight. */
#ifndef TDB_ANALYSIS_AUDITED_H
#define TDB_ANALYSIS_AUDITED_H

#include "libraries/library_tools.h"
#include "workloads/workload.h"

/* How well a problem is served: its kind of match, or a table borrowed from another arch. */
typedef enum {
    TDB_GRADE_EXACT,
    TDB_GRADE_NEAREST,
    TDB_GRADE_PREDICTED,
    TDB_GRADE_GENERAL,
    TDB_GRADE_BORROWED,
    TDB_GRADE_COPIED, /* its table has the contents of another GPU's */
    TDB_GRADE_DEFAULT,
    TDB_GRADE_FALLBACK, /* one of rocBLAS's compiled kernels, which are the same for every arch */
    TDB_GRADE_ASKED,
    TDB_GRADE_UNDETERMINED,
    TDB_GRADE_NONE,
    TDB_GRADE_COUNT,
} tdb_grade;

typedef enum {
    TDB_TIME_ESTIMATED,
    TDB_TIME_OF_KERNEL, /* its share of the time that a trace has under its kernel's name */
    TDB_TIME_MEASURED,
} tdb_time_source;

/* One distinct problem, whichever dialects it was written in. */
typedef struct {
    uint32_t entry;          /* the first of the workload's that is this problem */
    uint32_t reworded_entry; /* one that is logged in another wording, or else the same */
    tdb_grade grade;
    bool is_tuned_by_file;           /* which makes it exact, whatever the tables have */
    const tdb_library_tools *tools;  /* of the library that answered */
    bool is_alternative, is_claimed; /* as its records */
    uint64_t calls;
    double flops;       /* of all calls */
    tdb_call_time time; /* that was measured */
    double estimate_us; /* of one call */
    uint32_t kernel;    /* among the workload's kernels by name, or TDB_NO_NAME */
    double time_us;     /* of all calls */
    tdb_time_source time_source;
    const char *ran; /* the kernel that ran for most of its time, or NULL */
    double ran_us;
    const char *caller;   /* the first BLAS library that logged it, or NULL */
    bool is_logged_twice; /* by another one too */
} tdb_audited;

#endif
