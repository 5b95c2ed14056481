/* Lays the rows of an incremental logic file over those of a base file. */
#ifndef TDB_HIPBLASLT_MERGE_H
#define TDB_HIPBLASLT_MERGE_H

#include "libraries/hipblaslt/tools/logic.h"

typedef struct {
    bool keeps_faster; /* a row is replaced only by a faster one */
    bool drops_speeds; /* the rows that are taken get a speed of 0.0 */
    bool writes_list;  /* in place of the dict vintage */
} tdb_merge_options;

typedef struct {
    size_t added, replaced, declined; /* of the incremental rows */
    size_t rows, solutions;           /* of the result */
} tdb_merge_counts;

/* Adds the merged file to `out`. A classic base stays classic. */
tdb_status tdb_merge_logic(const tdb_logic *base, const tdb_logic *increment,
                           tdb_merge_options options, tdb_buffer *out, tdb_merge_counts *counts,
                           tdb_error *error);

#endif
