/* The rule of both engines: the file of exactly this name, and in it the nearest count of tokens.
 */
#ifndef TDB_TRITON_LOOKUP_RULE_H
#define TDB_TRITON_LOOKUP_RULE_H

#include "libraries/keyed/lookup/answering.h"
#include "libraries/triton/lookup/layers.h"

/* Steps without a comment are of a tdb_row_step, or have no details. */
enum {
    TDB_TRITON_ASKS,         /* a tdb_triton_question */
    TDB_TRITON_GUESSED_NAME, /* the same */
    TDB_TRITON_OTHER_NAME,   /* about the name that its PCI id has */
    TDB_TRITON_ASSUMED_BLOCKS,
    TDB_TRITON_HAS_NO_FILES,
    TDB_TRITON_DETERMINISTIC,
    TDB_TRITON_HIDES,           /* about the file */
    TDB_TRITON_OTHER_VERSION,   /* about the version */
    TDB_TRITON_ASSUMED_VERSION, /* the same */
    TDB_TRITON_EXACT,
    TDB_TRITON_NEAREST,
    TDB_TRITON_EMPTY, /* about the file */
    TDB_TRITON_FATAL, /* the same */
    TDB_TRITON_NO_FILE,
    TDB_TRITON_NEAR_FILE,
    TDB_TRITON_DOWN,
    TDB_TRITON_NO_DOWN,
    TDB_TRITON_DOWN_DIFFERS,
    TDB_TRITON_RAISED,
    TDB_TRITON_LOWERED,
    TDB_TRITON_SET_AT_LAUNCH,
    TDB_TRITON_DEFAULT,
    TDB_TRITON_STEP_COUNT,
};

typedef struct {
    const tdb_engine *engine;
    const tdb_problem *problem;
    const tdb_device *device;
} tdb_triton_question;

tdb_status tdb_triton_answer(const tdb_engine *engine, const tdb_keyed_tables *tables,
                             const tdb_query *query, tdb_answer *answer, tdb_error *error);

/* A setting of 0 is left out. */
typedef struct {
    int64_t m, n, k, group;
    int64_t warps, stages, split;
} tdb_triton_config;

void tdb_triton_take_default(tdb_triton_config config, tdb_answer *answer);

#endif
