/* Gets a reply to every question, from as many child processes as that takes. */
#ifndef TDB_WORKER_ASK_ROUNDS_H
#define TDB_WORKER_ASK_ROUNDS_H

#include "ask/blas.h"

typedef struct {
    const tdb_blas_library *library; /* bound, and never called by this process */
    const tdb_device *device;
    const tdb_blas_question *questions;
    size_t count;
    uint32_t timeout_s; /* for one question */
    bool is_verbose;    /* what the library prints goes to standard error, and not into replies */
} tdb_asking;

/* Adds a line for each question, in their order. */
tdb_status tdb_ask_all(const tdb_asking *asking, tdb_buffer *out, tdb_error *error);

#endif
