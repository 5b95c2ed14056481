/* For a library that keeps one list of configs for all of an arch's devices. */
#ifndef TDB_LIBRARIES_HOOKS_ARCH_LISTS_H
#define TDB_LIBRARIES_HOOKS_ARCH_LISTS_H

#include "store/builder.h"

/* The entries of a list that cover one problem. */
typedef struct {
    const tdb_problem *problem;
    const uint32_t *entries;
    size_t count;
} tdb_list_subset;

/* One arch's quick-tuning list for an operation and type, on its way into a database. */
typedef struct {
    tdb_table_info info;
    const char *const *configs;
    const tdb_list_subset *subsets;
    size_t subset_count;
    const tdb_table *seed; /* an earlier version of the list, whose problem map is kept; or NULL */
    const uint32_t *entries; /* where each of the seed's entries stands now */
} tdb_list_plan;

/* A library has both or neither. */
typedef struct {
    /* The list that the table's arch uses for such a problem, its own or not; or NULL. */
    const tdb_table *(*find)(const tdb_db *db, const tdb_table_info *table,
                             const tdb_problem *problem);
    tdb_status (*store)(const tdb_list_plan *plan, tdb_builder *builder, tdb_error *error);
} tdb_arch_list_tools;

#endif
