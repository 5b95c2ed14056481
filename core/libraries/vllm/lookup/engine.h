/* vLLM as one of the two engines. */
#ifndef TDB_VLLM_LOOKUP_ENGINE_H
#define TDB_VLLM_LOOKUP_ENGINE_H

#include "libraries/triton/lookup/layers.h"

extern const tdb_engine tdb_vllm_engine;

#endif
