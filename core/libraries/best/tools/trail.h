/* The words of policy `best`. */
#ifndef TDB_BEST_TRAIL_H
#define TDB_BEST_TRAIL_H

#include "libraries/best/lookup/best.h"
#include "libraries/best/lookup/steps.h"
#include "support/buffer.h"

#define TDB_BEST_POLICY_HELP                                                                       \
    "tunedb's own suggestion: measured winners, else predicted ones; fallback by hardware"

const char *tdb_best_describe_step(const tdb_step *step, tdb_buffer *text);

#endif
