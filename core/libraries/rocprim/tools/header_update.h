/* Brings one header's rows in line with an algorithm's tables, and leaves every other byte alone.
 */
#ifndef TDB_ROCPRIM_HEADER_UPDATE_H
#define TDB_ROCPRIM_HEADER_UPDATE_H

#include "libraries/rocprim/lookup/library.h"
#include "libraries/rocprim/tools/header.h"

typedef struct {
    size_t changed_rows, new_rows, new_targets;
    const char *generic_target; /* a new one that names no GPU, or NULL */
} tdb_update_counts;

/* With `only_measured`, no other rows overwrite those that the header has. */
tdb_status tdb_update_header(const tdb_header *header, const tdb_algorithm *algorithm,
                             bool only_measured, tdb_buffer *out, tdb_update_counts *counts,
                             tdb_error *error);

#endif
