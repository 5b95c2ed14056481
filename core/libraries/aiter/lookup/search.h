/* AITER's two searches of a family's rows: the one in Python, and the one that is compiled in. */
#ifndef TDB_AITER_LOOKUP_SEARCH_H
#define TDB_AITER_LOOKUP_SEARCH_H

#include "libraries/aiter/lookup/steps.h"

typedef struct {
    const tdb_keyed_tables *all;
    tdb_aiter_key key;
    const char *arch;
    uint32_t cus;
    bool is_replaced; /* only the files of the family's variable count */
} tdb_aiter_search;

bool tdb_aiter_searches(const tdb_aiter_search *search, const tdb_keyed_table *table);

tdb_aiter_tries tdb_aiter_list_tries(const tdb_aiter_key *key);

/* The row for one size, or none. Of several with one key it is the fastest, which AITER keeps after
 * stopping once, and `repeat` is then another. */
tdb_keyed_row tdb_aiter_find_row(const tdb_aiter_search *search, int64_t size,
                                 tdb_keyed_row *repeat);

/* The compiled table has no types in its key, and keeps the last row. */
tdb_keyed_row tdb_aiter_find_last(const tdb_aiter_search *search, int64_t size);

/* The row of the compiled table that serves the key's own size, or none. */
tdb_keyed_row tdb_aiter_find_compiled(const tdb_aiter_search *search);

bool tdb_aiter_row_is_of(const tdb_keyed_row *row, const char *back_end);

#endif
