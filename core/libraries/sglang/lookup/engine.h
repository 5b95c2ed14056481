/* SGLang as one of the two engines. */
#ifndef TDB_SGLANG_LOOKUP_ENGINE_H
#define TDB_SGLANG_LOOKUP_ENGINE_H

#include "libraries/triton/lookup/layers.h"

extern const tdb_engine tdb_sglang_engine;

#endif
