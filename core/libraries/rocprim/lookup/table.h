/* rocPRIM's tables. Each holds the rows of one algorithm for one target: its product is the
 * target's GPU. One more lists what the release knows. */
#ifndef TDB_ROCPRIM_TABLE_H
#define TDB_ROCPRIM_TABLE_H

#include "model/problem.h"
#include "store/file.h"

#define TDB_PART_TARGET TDB_TAG('T', 'R', 'G', 'T')
#define TDB_PART_BUCKETS TDB_TAG('B', 'K', 'T', 'S')

#define TDB_ROCPRIM "rocprim"
#define TDB_ARCH_POLICY "arch"
#define TDB_TARGET_POLICY "target"
#define TDB_UNKNOWN_TARGET "unknown"

/* Its configs are archs, each with any generation after a blank, and the names of GPUs. */
#define TDB_RELEASE_TABLE "config_types"

#define TDB_ANY_SIZE UINT32_MAX
#define TDB_NOT_LISTED UINT32_MAX

typedef enum {
    TDB_ONE_TYPE,
    TDB_TWO_TYPES,
    TDB_OPTIONAL_TYPE, /* the second may be empty_type */
} tdb_arity;

/* These structs are stored as their 32-bit members, in order. */

typedef struct {
    uint32_t order;  /* in the header's list of targets, or TDB_NOT_LISTED */
    uint32_t arity;  /* a tdb_arity */
    uint32_t layout; /* 'B', 'C' or 'D'; 0 for a table that comes from no header */
    uint32_t line;
} tdb_target_facts;

typedef struct {
    uint32_t floating, empty; /* each a tdb_choice */
    uint32_t above, up_to;    /* bytes */
} tdb_type_range;

typedef struct {
    tdb_type_range types[2];
    uint32_t channels, active_channels; /* 0 for any */
} tdb_bucket;

typedef struct {
    tdb_bucket bucket;
    uint32_t line;
    uint32_t is_measured;
    uint32_t is_filled; /* the header lacks its last parameter, which has the default */
} tdb_bucket_row;

tdb_status tdb_rocprim_check_table(const tdb_table *table, tdb_error *error);

tdb_target_facts tdb_target_facts_of(const tdb_table *table);
tdb_bucket_row tdb_bucket_row_at(const tdb_table *table, uint32_t index);

bool tdb_type_is_floating(tdb_type type);
bool tdb_bucket_holds(const tdb_bucket *bucket, const tdb_problem *problem);

/* The first row whose bucket holds the problem; the table's count when there is none. */
uint32_t tdb_find_bucket(const tdb_table *table, const tdb_problem *problem);

static inline bool tdb_is_unknown_target(const tdb_table_info *table) {
    return tdb_same(table->arch, TDB_UNKNOWN_TARGET) && table->generation[0] == '\0';
}

#endif
