/* How much of a workload runs tuned kernels. */
#ifndef TDB_ANALYSIS_AUDIT_H
#define TDB_ANALYSIS_AUDIT_H

#include "analysis/inquiry.h"
#include "workloads/workload.h"

/* How well a problem is served: its kind of match, or a table borrowed from another arch. */
typedef enum {
    TDB_GRADE_EXACT,
    TDB_GRADE_NEAREST,
    TDB_GRADE_PREDICTED,
    TDB_GRADE_GENERAL,
    TDB_GRADE_BORROWED,
    TDB_GRADE_DEFAULT,
    TDB_GRADE_UNDETERMINED,
    TDB_GRADE_NONE,
    TDB_GRADE_COUNT,
} tdb_grade;

/* One distinct problem, whichever dialects it was written in. */
typedef struct {
    uint32_t entry; /* the first of the workload's that is this problem */
    tdb_grade grade;
    uint64_t calls;
    tdb_call_time time;
    double flops;         /* of all calls */
    const char *caller;   /* the first BLAS library that logged it, or NULL */
    bool is_logged_twice; /* by another one too */
} tdb_audited;

typedef struct {
    size_t problems;
    uint64_t calls;
    double flops;
} tdb_share;

/* Starts with the members up to `ignores_named_devices` set, and the rest zero. */
typedef struct {
    tdb_workload *workload;
    tdb_query query; /* its device, which may be NULL, is that of records that name none */
    bool by_calls;   /* else the weight is FLOPs */
    bool ignores_named_devices;

    tdb_inquiry inquiry;
    const tdb_device *usual_device; /* of the records that name none; or NULL */
    const tdb_device *first_device; /* of those that have problems */
    bool has_several_devices;
    tdb_buffer problems; /* of tdb_audited, the heaviest first */
    tdb_share shares[TDB_GRADE_COUNT];
    tdb_share total;
} tdb_audit;

const char *tdb_grade_name(tdb_grade grade);

/* Completes the workload's devices, adds to its warnings, and skips the problems that no loaded
 * library takes. */
tdb_status tdb_audit_run(tdb_audit *audit, const tdb_db *db, tdb_arena *arena, tdb_error *error);

static inline size_t tdb_audit_size(const tdb_audit *audit) {
    return TDB_ITEM_COUNT(tdb_audited, audit->problems);
}

static inline const tdb_audited *tdb_audit_at(const tdb_audit *audit, size_t position) {
    return &TDB_ITEMS(tdb_audited, audit->problems)[position];
}

/* Leaves the answer for one of the workload's entries in the inquiry. */
tdb_status tdb_audit_ask(tdb_audit *audit, uint32_t entry, tdb_error *error);

#endif
