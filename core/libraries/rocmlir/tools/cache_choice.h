/* Chooses the solution for one key of MIGraphX's problem cache. */
#ifndef TDB_ROCMLIR_CACHE_CHOICE_H
#define TDB_ROCMLIR_CACHE_CHOICE_H

#include "libraries/rocmlir/lookup/perfconfig.h"
#include "workloads/migraphx_keys.h"

/* The newest perfconfig of each kind in a cache, which shows what its compiler reads. */
typedef struct {
    tdb_perfconfig newest[TDB_PERFCONFIG_ATTENTION + 1];
} tdb_cache_versions;

void tdb_note_cache_version(tdb_cache_versions *versions, const char *config);

typedef enum {
    TDB_CHOSE_NOTHING,
    TDB_CHOSE_TOO_NEW, /* there are winners, but the cache's compiler reads none of them */
    TDB_CHOSE_PRESENT, /* nothing that suits was faster than the cache's own */
    TDB_CHOSE_WINNER,
    TDB_CHOSE_PREDICTION,
    TDB_CHOICE_COUNT,
} tdb_cache_verdict;

typedef struct {
    tdb_cache_verdict verdict;
    tdb_buffer config; /* of a winner or a prediction; the caller frees it */
    double expected;   /* of a prediction, its share of the best speed */
} tdb_cache_choice;

/* Gives only configs that ran on the key's arch and type. `present` is the cache's own, or empty.
 */
tdb_status tdb_choose_for_cache(const tdb_db *db, const tdb_cache_versions *versions,
                                const tdb_migraphx_key *key, const char *present,
                                tdb_cache_choice *choice, tdb_error *error);

/* How many candidates MIGraphX times for the key by the compiler's lists in `db`; 0 without any. */
tdb_status tdb_count_cache_sweep(const tdb_db *db, const tdb_migraphx_key *key, size_t *count,
                                 tdb_error *error);

#endif
