/* A count for each rule, such as how many configs it removed. Starts as {0}. */
#ifndef TDB_SUPPORT_TALLY_H
#define TDB_SUPPORT_TALLY_H

#include "support/names.h"

typedef struct {
    tdb_names rules;
    tdb_buffer counts; /* of uint64_t, one for each rule */
} tdb_tally;

tdb_status tdb_tally_add(tdb_tally *tally, const char *rule, uint64_t count, tdb_error *error);
tdb_status tdb_tally_merge(tdb_tally *tally, const tdb_tally *other, tdb_error *error);
uint64_t tdb_tally_total(const tdb_tally *tally);
void tdb_tally_free(tdb_tally *tally);

static inline uint64_t tdb_tally_count(const tdb_tally *tally, uint32_t rule) {
    return TDB_ITEMS(uint64_t, tally->counts)[rule];
}

#endif
