/* An audit's heaviest problems that are not tuned. */
#ifndef TDB_ANALYSIS_OFFENDERS_H
#define TDB_ANALYSIS_OFFENDERS_H

#include "analysis/audit.h"

#define TDB_MAX_OFFENDERS 1000

typedef struct {
    size_t position;     /* among the audit's problems */
    tdb_problem problem; /* in its library's order */
    const tdb_device *device;
    const char *library;
    int64_t padding; /* as in an assessment */
    bool has_nearest;
    tdb_problem
        nearest; /* the row that serves it, or else the closest that its arch has of its kind */
    float distance;
} tdb_offender;

/* Adds up to `most`. */
tdb_status tdb_find_offenders(tdb_audit *audit, size_t most, tdb_buffer *offenders,
                              tdb_error *error);

#endif
