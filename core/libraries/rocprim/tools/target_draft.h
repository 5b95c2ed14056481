/* One target's rows on their way into a table. */
#ifndef TDB_ROCPRIM_TARGET_DRAFT_H
#define TDB_ROCPRIM_TARGET_DRAFT_H

#include "libraries/rocprim/tools/parameters.h"
#include "store/builder.h"

#define TDB_TABLE_NAME_SIZE 160

typedef struct {
    tdb_bucket_row row;
    const char *config;
} tdb_draft_row;

typedef struct {
    char name[TDB_TABLE_NAME_SIZE];
    char arch[32], product[32], generation[64];
    char alias_of[TDB_TABLE_NAME_SIZE];
    const char *algorithm;
    const char *origin;
    tdb_target_facts facts;
    tdb_buffer rows; /* of tdb_draft_row */
} tdb_target_draft;

/* Starts with no rows. */
void tdb_target_draft_init(tdb_target_draft *draft, const char *algorithm,
                           const tdb_target_name *name, tdb_target_facts facts);

/* Starts with the rows of a table, which must outlive it. */
void tdb_target_draft_copy(tdb_target_draft *draft, const tdb_table *table);

/* Adds the table, and frees the rows. Where `has_late` or any row has the late parameter, the rows
 * that lack it get its default. */
tdb_status tdb_target_draft_store(tdb_target_draft *draft, bool has_late, tdb_builder *builder,
                                  tdb_error *error);

#endif
