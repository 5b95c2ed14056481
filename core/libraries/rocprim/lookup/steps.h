/* The steps of rocPRIM's trail. tools/trail.c has their words. */
#ifndef TDB_ROCPRIM_STEPS_H
#define TDB_ROCPRIM_STEPS_H

enum {
    TDB_ROCPRIM_NEWEST,       /* number: whether of layouts C and D */
    TDB_ROCPRIM_RESPELLED,    /* arch */
    TDB_ROCPRIM_UNKNOWN_ARCH, /* arch */
    TDB_ROCPRIM_DEVICE,    /* generation, arch, GPU; numbers: the first's length, has a product */
    TDB_ROCPRIM_CANDIDATE, /* source: the table; the device's arch and GPU */
    TDB_ROCPRIM_NO_TARGET,
    TDB_ROCPRIM_FORWARDED,     /* table */
    TDB_ROCPRIM_NO_ROWS,       /* arch, algorithm */
    TDB_ROCPRIM_ONE_TYPE,      /* algorithm */
    TDB_ROCPRIM_BUCKET,        /* source: the table; number: the row */
    TDB_ROCPRIM_NO_BUCKET,     /* table */
    TDB_ROCPRIM_FILLED,        /* config */
    TDB_ROCPRIM_FORMULA,       /* numbers: bytes, block size, items per thread, bytes for a step */
    TDB_ROCPRIM_TOO_LARGE,     /* number: bytes */
    TDB_ROCPRIM_OTHER_FORMULA, /* algorithm */
    TDB_ROCPRIM_STEP_COUNT,
};

#endif
