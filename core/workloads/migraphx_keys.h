/* The keys under which MIGraphX caches rocMLIR's problems: "ARCH <tab> CUS <tab> PROBLEM". */
#ifndef TDB_WORKLOADS_MIGRAPHX_KEYS_H
#define TDB_WORKLOADS_MIGRAPHX_KEYS_H

#include "workloads/problem_cache.h"

typedef struct {
    tdb_problem problem;
    tdb_device device; /* with HIP's count, which on RDNA is of pairs of CUs */
} tdb_migraphx_key;

/* False for a key that is not understood in full. */
bool tdb_read_migraphx_key(tdb_text text, tdb_migraphx_key *key);

/* Whether the key can be of a GPU with this arch and CU count, which is 0 when unknown. */
bool tdb_key_is_of_device(const tdb_migraphx_key *key, const char *arch, uint32_t cus);

/* Gathers the keys of a log that has them at the ends of lines. */
tdb_status tdb_read_migraphx_keys(const tdb_host *host, const char *path, tdb_names *keys,
                                  tdb_error *error);

/* Visits the entries of a file, which has to be a problem cache and nothing else. */
tdb_status tdb_visit_cache_file(const tdb_host *host, const char *path, tdb_cache_visitor visit,
                                void *state, tdb_error *error);

#endif
