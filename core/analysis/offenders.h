/* An audit's heaviest problems that are not tuned. */
#ifndef TDB_ANALYSIS_OFFENDERS_H
#define TDB_ANALYSIS_OFFENDERS_H

#include "analysis/audit.h"
#include "analysis/tuned.h"

#define TDB_MAX_OFFENDERS 1000

typedef struct {
    size_t position;     /* among the audit's problems */
    tdb_problem problem; /* in its library's order */
    const tdb_device *device;
    tdb_tiling tiling;         /* of its pick */
    int64_t padding;           /* as in an assessment */
    tdb_nearest_tuned nearest; /* the row that serves it, or else the closest of its kind */
} tdb_offender;

/* Adds up to `most`. */
tdb_status tdb_find_offenders(tdb_audit *audit, size_t most, tdb_buffer *offenders,
                              tdb_error *error);

#endif
