/* One quick-tuning list: a table's configs, and its map from problems to subsets of them. */
#ifndef TDB_ROCMLIR_LIST_H
#define TDB_ROCMLIR_LIST_H

#include "libraries/rocmlir/lookup/perfconfig.h"
#include "libraries/rocmlir/lookup/policy.h"
#include "store/file.h"

/* Rows of a u64 hash (ascending), and a u32 offset and u32 count into the indices. */
#define TDB_PART_PROBLEM_MAP TDB_TAG('P', 'M', 'A', 'P')
/* u16 positions in the list. */
#define TDB_PART_PROBLEM_INDICES TDB_TAG('P', 'I', 'D', 'X')
/* Of a shard of rocmlirTriton, whose configs are a pool: the u16 positions of its cover. */
#define TDB_PART_COVER TDB_TAG('P', 'C', 'O', 'V')
/* Of a problem map of rocmlirTriton: the u64 hash of the names of its key's fields. */
#define TDB_PART_SCHEMA TDB_TAG('P', 'S', 'C', 'H')
#define TDB_MAP_ROW_SIZE 16

typedef struct {
    const tdb_table *table;
    tdb_rocmlir_policy policy; /* that its file implies */
    const char
        *key; /* with its type spelled as tunedb does, where its compiler spells it otherwise */
    const tdb_perfconfig *configs;
    const tdb_candidate *candidates; /* the whole list, ready to copy */
    const uint8_t *map;
    size_t map_count;
    /* The first row of the map whose hash has these leading bits or higher ones. */
    const uint32_t *buckets;
    unsigned bucket_bits;
    const uint8_t *indices;
} tdb_rocmlir_list;

/* The part of a list that a query gets. */
typedef struct {
    const tdb_rocmlir_list *list;
    const uint8_t *subset; /* u16 positions in the list; NULL for the list's own order */
    size_t count;
} tdb_rocmlir_selection;

tdb_status tdb_rocmlir_list_open(const tdb_table *table, tdb_arena *arena, tdb_rocmlir_list *list,
                                 tdb_error *error);

/* The map's entries for a problem: none when the map lacks it. */
tdb_rocmlir_selection tdb_rocmlir_list_subset(const tdb_rocmlir_list *list, uint64_t hash);

static inline uint32_t tdb_rocmlir_selected(const tdb_rocmlir_selection *selection,
                                            size_t position) {
    return selection->subset ? tdb_load_u16(selection->subset + 2 * position) : (uint32_t)position;
}

#endif
