/* How much of a workload runs tuned kernels. */
#ifndef TDB_ANALYSIS_AUDIT_H
#define TDB_ANALYSIS_AUDIT_H

#include "analysis/audited.h"
#include "analysis/inquiry.h"
#include "analysis/kernel_names.h"

typedef struct {
    size_t problems;
    uint64_t calls;
    double flops;
    double time_us;
} tdb_share;

typedef struct {
    const tdb_library_tools *tools;
    tdb_share shares[TDB_GRADE_COUNT];
    tdb_share total;
} tdb_library_shares;

typedef enum {
    TDB_BY_TIME,
    TDB_BY_FLOPS,
    TDB_BY_CALLS,
} tdb_weight;

/* Starts with the members up to `ignores_named_devices` set, and the rest zero. */
typedef struct {
    tdb_workload *workload;
    tdb_query query; /* its device, which may be NULL, is that of records that name none */
    tdb_weight weight;
    tdb_consultation *consultation; /* that is to settle undetermined answers; or NULL */
    tdb_copies *copies;             /* NULL to take copies for tuned tables */
    bool ignores_named_devices;

    tdb_inquiry inquiry;
    const tdb_device *usual_device; /* of the records that name none; or NULL */
    const tdb_device *first_device; /* of those that have problems */
    bool has_several_devices;
    tdb_buffer problems; /* of tdb_audited, the heaviest first */
    tdb_share shares[TDB_GRADE_COUNT];
    tdb_share total;
    tdb_buffer libraries; /* of tdb_library_shares, which alone count alternatives */
    size_t estimated_count;
    size_t claimed_count; /* of problems from lines that count no calls */
    double traced_us;     /* the time of the problems that a trace timed */
    tdb_buffer unserved;  /* the numbers of the entries that no loaded library takes */
    /* The problems that were put to another library than their own, and the first one's two. */
    size_t what_if_count;
    const char *what_if_from, *what_if_to;
} tdb_audit;

const char *tdb_grade_name(tdb_grade grade);

/* Completes the workload's devices, adds to its warnings, and skips the problems that no loaded
 * library takes. */
tdb_status tdb_audit_run(tdb_audit *audit, const tdb_db *db, tdb_arena *arena, tdb_error *error);

void tdb_audit_free(tdb_audit *audit);

static inline size_t tdb_audit_size(const tdb_audit *audit) {
    return TDB_ITEM_COUNT(tdb_audited, audit->problems);
}

static inline const tdb_audited *tdb_audit_at(const tdb_audit *audit, size_t position) {
    return &TDB_ITEMS(tdb_audited, audit->problems)[position];
}

static inline size_t tdb_audit_library_count(const tdb_audit *audit) {
    return TDB_ITEM_COUNT(tdb_library_shares, audit->libraries);
}

static inline tdb_library_shares *tdb_audit_library(const tdb_audit *audit, size_t position) {
    return &TDB_ITEMS(tdb_library_shares, audit->libraries)[position];
}

/* Leaves the answer for one of the workload's entries in the inquiry. */
tdb_status tdb_audit_ask(tdb_audit *audit, uint32_t entry, tdb_error *error);

#endif
