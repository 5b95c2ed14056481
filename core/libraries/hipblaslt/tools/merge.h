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

/* What the parts of a merge share. */

enum {
    TDB_BASE,
    TDB_INCREMENT,
    TDB_SIDE_COUNT,
};

/* Equal for values that Python takes for equal, such as true and 1. */
uint64_t tdb_value_hash(const tdb_yaml *value);

static inline void tdb_add_entry(tdb_buffer *mapping, const char *key, const tdb_yaml *value) {
    const tdb_yaml entry[] = {tdb_yaml_plain(tdb_text_of(key)), *value};
    tdb_buffer_add(mapping, entry, sizeof entry);
}

/* Fails unless the two files are versions of one table. */
tdb_status tdb_check_mergeable(const tdb_logic *const *files, tdb_error *error);

/* Makes the whole document from the base's header and the three parts that the merge has made. */
tdb_status tdb_assemble_logic(const tdb_logic *const *files,
                              const tdb_yaml *made[TDB_LOGIC_PART_COUNT], bool as_list,
                              tdb_arena *arena, tdb_yaml *root, tdb_error *error);

#endif
