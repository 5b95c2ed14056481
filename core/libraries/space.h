/* A search space: the configs worth timing for one problem, and why the others are not. */
#ifndef TDB_SPACE_H
#define TDB_SPACE_H

#include "support/tally.h"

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

/* Starts as {0}. */
typedef struct {
    tdb_names configs;
    tdb_tally removed;
} tdb_space;

/* A repeat is ignored. */
tdb_status tdb_space_add(tdb_space *space, tdb_text config, tdb_error *error);
void tdb_space_free(tdb_space *space);

#endif
