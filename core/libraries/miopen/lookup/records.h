/* A record of MIOpen's is a line, KEY=ID:VALUES;ID:VALUES. It is a row's text. */
#ifndef TDB_MIOPEN_LOOKUP_RECORDS_H
#define TDB_MIOPEN_LOOKUP_RECORDS_H

#include "libraries/keyed/lookup/table.h"

#define TDB_MIOPEN_MAX_ITEMS 64

typedef struct {
    tdb_text id, values;
} tdb_miopen_item;

/* What follows the key. */
tdb_text tdb_miopen_items_of(const char *record);

/* Passes over items with no colon. False when none is left. */
bool tdb_miopen_take_item(tdb_text *items, tdb_miopen_item *item);

/* Of the first item with this id. Its start is NULL when there is none. */
tdb_text tdb_miopen_find_values(const char *record, tdb_text id);

/* An item of a find-db. In the legacy form its id is the algorithm. */
typedef struct {
    tdb_text solver, algorithm;
    float ms; /* a negative one is an estimate */
    uint64_t workspace;
} tdb_miopen_timing;

tdb_text tdb_miopen_solver_of(tdb_miopen_item item);

bool tdb_miopen_read_timing(tdb_miopen_item item, tdb_miopen_timing *timing);

/* Whether MIOpen prefers the first time. */
bool tdb_miopen_is_before(float ms, float other_ms);

typedef struct {
    tdb_miopen_timing items[TDB_MIOPEN_MAX_ITEMS];
    size_t count;
    bool was_sorted; /* the record's first item is also the first here */
} tdb_miopen_ranking;

/* Equal times keep the order of the record. */
void tdb_miopen_rank(const char *record, tdb_miopen_ranking *ranking);

#endif
