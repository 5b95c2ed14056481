/* The steps of AITER's trail. Those without a comment are of a tdb_row_step, or have no details. */
#ifndef TDB_AITER_LOOKUP_STEPS_H
#define TDB_AITER_LOOKUP_STEPS_H

#include "libraries/aiter/lookup/key.h"

enum {
    TDB_AITER_ASKS,        /* a tdb_aiter_question */
    TDB_AITER_ASSUMED_CUS, /* the same */
    TDB_AITER_BY_VARIABLE, /* about the variable */
    TDB_AITER_IGNORES_TRANSPOSES,
    TDB_AITER_REPLACED, /* about the file */
    TDB_AITER_HAS_NO_TABLE,
    TDB_AITER_HAS_NO_KERNEL,
    TDB_AITER_BYPASSED,
    TDB_AITER_EXACT,
    TDB_AITER_PADDED,
    TDB_AITER_REPEATED,
    TDB_AITER_NEEDS_FLYDSL,
    TDB_AITER_LACKS_FLYDSL,
    TDB_AITER_NEEDS_SHUFFLING,
    TDB_AITER_OTHER_ACTIVATION,
    TDB_AITER_MISSES, /* a tdb_aiter_tries */
    TDB_AITER_COMPILED,
    TDB_AITER_COMPILED_UNLOGGED,
    TDB_AITER_NOT_COMPILED,
    TDB_AITER_NEAR_SIZE,
    TDB_AITER_NEAR_DEVICE,
    TDB_AITER_DEFAULT,
    TDB_AITER_DEFAULT_OF_16_ROWS,
    TDB_AITER_DEFAULT_BY_TORCH,
    TDB_AITER_DEFAULT_OF_MOE,
    TDB_AITER_NO_DEFAULT,
    TDB_AITER_HEURISTIC,
    TDB_AITER_STEP_COUNT,
};

typedef struct {
    const tdb_problem *problem;
    const tdb_device *device; /* the query's, which a variable may have overruled */
    char arch[16];
    uint32_t cus;
    tdb_aiter_family family;
} tdb_aiter_question;

/* Sizes in the order in which they are tried. */
typedef struct {
    int64_t sizes[3];
    size_t count;
} tdb_aiter_tries;

#endif
