/* What the finished problems of a job have shown. Starts as {0}. */
#ifndef TDB_WORKER_LEARNING_EXPERIENCE_H
#define TDB_WORKER_LEARNING_EXPERIENCE_H

#include "job/job.h"
#include "libraries/best/lookup/features.h"
#include "search/ledger.h"

/* Where a problem lies among others. */
typedef struct {
    float features[TDB_MAX_FEATURES];
    size_t count;
    tdb_operation operation;
} tdb_location;

tdb_location tdb_locate(const tdb_problem *problem);

/* A size that doubles adds 1 or 2. Another type or layout adds 16 or more. */
float tdb_distance(const tdb_location *first, const tdb_location *second);

typedef struct {
    uint32_t config; /* its number in the experience */
    float ns;        /* 0 when it failed */
} tdb_recalled;

/* One problem's first timings. */
typedef struct {
    size_t problem;
    tdb_location location;
    const tdb_recalled *timings;
    size_t count;
    tdb_recalled winner;
} tdb_memory;

typedef struct {
    tdb_names configs;
    tdb_buffer memories; /* of tdb_memory */
    tdb_arena arena;
} tdb_experience;

/* Does nothing for a problem on which nothing ran. */
tdb_status tdb_remember(tdb_experience *experience, const tdb_job *job, size_t problem,
                        const tdb_ledger *ledger);

void tdb_experience_free(tdb_experience *experience);

#endif
