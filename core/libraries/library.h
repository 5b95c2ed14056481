/* What a library gives to lookup. */
#ifndef TDB_LIBRARIES_LIBRARY_H
#define TDB_LIBRARIES_LIBRARY_H

#include "model/answer.h"
#include "store/file.h"

#define TDB_MATRIX_OPERATIONS ((1U << TDB_SCAN) - 1)

typedef struct {
    const char *name;
    /* Validates the library's own parts of its tables, and builds whatever makes queries fast. */
    tdb_status (*open)(tdb_tables tables, tdb_arena *arena, const void **index, tdb_error *error);
    /* Fills a reset answer, without allocating. `choose` asks for the pick too. */
    tdb_status (*answer)(const void *index, const tdb_query *query, bool choose, tdb_answer *answer,
                         tdb_error *error);
    uint32_t operations;   /* a bit for each that it can be asked about */
    bool is_blas;          /* its gemms are column-major, and depend on their BLAS options */
    bool has_long_configs; /* of TDB_PICK_SIZE, in place of TDB_CONFIG_SIZE */
} tdb_library;

/* NULL for an unknown name. */
const tdb_library *tdb_library_find(const char *name);

#endif
