/* A search space: the configs worth timing for one problem, and why the others are not. */
#ifndef TDB_SPACE_H
#define TDB_SPACE_H

#include "support/names.h"

typedef enum {
    TDB_SPACE_QUICK,
    TDB_SPACE_GREEDY,
    TDB_SPACE_FULL, /* a part of the exhaustive space, where a library defines one */
    TDB_SPACE_EXHAUSTIVE,
} tdb_space_kind;

#define TDB_GREEDY_PHASES 3

typedef struct {
    const tdb_query *query;
    tdb_space_kind kind;
    bool split_k;
    int phase;        /* of a greedy search, from 1 */
    const char *best; /* what phases 2 and 3 start from */
} tdb_space_request;

/* How many configs each rule removed. Starts as {0}. */
typedef struct {
    tdb_names rules;
    tdb_buffer counts; /* of uint64_t, one for each rule */
} tdb_tally;

/* Starts as {0}. */
typedef struct {
    tdb_names configs;
    tdb_tally removed;
} tdb_space;

tdb_status tdb_tally_add(tdb_tally *tally, const char *rule, uint64_t count, tdb_error *error);
tdb_status tdb_tally_merge(tdb_tally *tally, const tdb_tally *other, tdb_error *error);
uint64_t tdb_tally_total(const tdb_tally *tally);
void tdb_tally_free(tdb_tally *tally);

static inline uint64_t tdb_tally_count(const tdb_tally *tally, uint32_t rule) {
    return TDB_ITEMS(uint64_t, tally->counts)[rule];
}

/* A repeat is ignored. */
tdb_status tdb_space_add(tdb_space *space, tdb_text config, tdb_error *error);
void tdb_space_free(tdb_space *space);

#endif
