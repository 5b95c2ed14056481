/* What AITER runs when no row is for a problem. */
#ifndef TDB_AITER_LOOKUP_DEFAULTS_H
#define TDB_AITER_LOOKUP_DEFAULTS_H

#include "libraries/aiter/lookup/key.h"

/* `split` is the splitK that the call gets, or for a MoE the one of AITER_KSPLIT, or 0. */
void tdb_aiter_take_default(const tdb_aiter_key *key, const char *arch, int64_t cus, int64_t split,
                            tdb_answer *answer);

#endif
