/* Results made ready to compete: each with its table, its bucket and its whole config. */
#ifndef TDB_ROCPRIM_CONTENDERS_H
#define TDB_ROCPRIM_CONTENDERS_H

#include "libraries/rocprim/tools/destination.h"

typedef struct {
    const tdb_result *result;
    const char *config; /* in rocPRIM's names and order; empty for the shipped one */
    uint32_t destination;
    tdb_bucket bucket;
    double score; /* its speed, weighted as upstream weighs it */
} tdb_contender;

typedef struct {
    tdb_buffer destinations; /* of tdb_destination */
    tdb_buffer contenders; /* of tdb_contender, by destination and bucket, and then as they came */
} tdb_contest;

/* Tells the user what was filled in or left out. `base` may be NULL. */
tdb_status tdb_contest_prepare(tdb_revision *revision, const tdb_rocprim_index *base,
                               tdb_contest *contest);

void tdb_contest_free(tdb_contest *contest);

#endif
