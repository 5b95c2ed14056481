/* Numbers distinct byte strings from 0, in order of first appearance. Starts as {0}. */
#ifndef TDB_SUPPORT_NAMES_H
#define TDB_SUPPORT_NAMES_H

#include "support/buffer.h"

#define TDB_NO_NAME UINT32_MAX

typedef struct {
    tdb_buffer bytes;
    tdb_buffer entries;
    uint32_t *slots; /* a name's number plus 1; 0 when free */
    size_t slot_count;
    uint32_t count;
} tdb_names;

/* Adds the name unless it is there. Either way gives its number. */
tdb_status tdb_names_add(tdb_names *names, tdb_text name, uint32_t *number, tdb_error *error);

/* The same, for a set whose numbers do not matter. */
tdb_status tdb_names_add_new(tdb_names *names, tdb_text name, bool *is_new, tdb_error *error);

/* The name's number, or TDB_NO_NAME. */
uint32_t tdb_names_find(const tdb_names *names, tdb_text name);

/* Followed by a zero byte. Valid until the next addition. */
tdb_text tdb_names_at(const tdb_names *names, uint32_t number);

void tdb_names_free(tdb_names *names);

#endif
