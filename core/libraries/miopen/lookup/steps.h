/* The steps of MIOpen's trail. Those without a comment are of a tdb_row_step, or have no details.
 */
#ifndef TDB_MIOPEN_LOOKUP_STEPS_H
#define TDB_MIOPEN_LOOKUP_STEPS_H

#include "libraries/miopen/lookup/files.h"

enum {
    TDB_MIOPEN_CANNOT_SAY,
    TDB_MIOPEN_ASKS,        /* a tdb_miopen_question */
    TDB_MIOPEN_ASSUMED_CUS, /* a tdb_miopen_gpu, like the next two */
    TDB_MIOPEN_NAMES_FILES,
    TDB_MIOPEN_HAS_XNACK,
    TDB_MIOPEN_SYSTEM_FILE, /* about the file, like the next three */
    TDB_MIOPEN_BORROWED_FILE,
    TDB_MIOPEN_USER_FILE,
    TDB_MIOPEN_UNUSED_USER_FILE,
    TDB_MIOPEN_NO_SYSTEM_FILE,
    TDB_MIOPEN_DISABLED, /* about the variable */
    TDB_MIOPEN_NORMAL_MODE,
    TDB_MIOPEN_ASSUMED_BYTES,
    TDB_MIOPEN_RECORD,
    TDB_MIOPEN_HIDDEN_RECORD,
    TDB_MIOPEN_NEEDS_WORKSPACE, /* a tdb_miopen_solver_step, like the next four */
    TDB_MIOPEN_SWITCHED_OFF,
    TDB_MIOPEN_FASTEST,
    TDB_MIOPEN_ZERO_TIME,
    TDB_MIOPEN_TIE,
    TDB_MIOPEN_ASSUMED_APPLICABLE,
    TDB_MIOPEN_PARAMETERS,
    TDB_MIOPEN_NO_PARAMETERS,
    TDB_MIOPEN_NO_RECORD,
    TDB_MIOPEN_NEAR_BATCH,
    TDB_MIOPEN_NEAR_FILE,
    TDB_MIOPEN_SEARCHES,
    TDB_MIOPEN_FALLS_BACK,
    TDB_MIOPEN_STEP_COUNT,
};

/* The environment variables that the rule reads, each as a named option. */
#define TDB_MIOPEN_VARIABLES(EACH)                                                                 \
    EACH(MIOPEN_DEVICE_ARCH)                                                                       \
    EACH(MIOPEN_DEVICE_CU)                                                                         \
    EACH(MIOPEN_FIND_MODE)                                                                         \
    EACH(MIOPEN_FIND_ENFORCE)                                                                      \
    EACH(MIOPEN_DEBUG_DISABLE_FIND_DB)                                                             \
    EACH(MIOPEN_DEBUG_DISABLE_USER_DB)                                                             \
    EACH(MIOPEN_DEBUG_DISABLE_SYSTEM_DB)                                                           \
    EACH(MIOPEN_DEBUG_CONV_GEMM)                                                                   \
    EACH(MIOPEN_DEBUG_CONV_DIRECT)                                                                 \
    EACH(MIOPEN_DEBUG_CONV_FFT)                                                                    \
    EACH(MIOPEN_DEBUG_CONV_WINOGRAD)                                                               \
    EACH(MIOPEN_DEBUG_CONV_IMPLICIT_GEMM)

typedef struct {
    const tdb_problem *problem;
    bool has_narrow_result; /* of 8-bit integers */
} tdb_miopen_question;

typedef struct {
    tdb_text solver;
    float ms;
    uint64_t workspace;
} tdb_miopen_solver_step;

#endif
