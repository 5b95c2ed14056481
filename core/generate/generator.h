/* From a dataset to tables. */
#ifndef TDB_GENERATE_GENERATOR_H
#define TDB_GENERATE_GENERATOR_H

#include "generate/list.h"

typedef struct {
    tdb_table_info info; /* of the table that holds the list */
    bool whole_arch;     /* the list serves all of an arch's devices */
    size_t problem_count;
    tdb_list list;
    const char *seed_name; /* the base's table that it started from, or NULL */
} tdb_list_report;

typedef struct {
    const tdb_host *host;
    const tdb_db *base; /* or NULL */
    tdb_cover_options options;
    bool wants_forest_alone;
    bool outdates_base; /* as in the dataset */
    tdb_arena *arena;
    tdb_builder *builder;
    tdb_buffer reports; /* of tdb_list_report; the caller frees it */
    tdb_error *error;
} tdb_generator;

/* Adds a table for each group that has new rows, and the base's other tables. A library with one
 * list an arch gets that list too, over all of the arch's devices. */
tdb_status tdb_generate(tdb_generator *generator, const tdb_dataset *dataset);

/* Stores an arch's list, with a subset for each of the matrix's problems. The problem map of the
 * seed is kept if that is an earlier version of the same list. */
tdb_status tdb_store_arch_list(const tdb_library_tools *library, tdb_table_info info,
                               const tdb_matrix *matrix, const tdb_list *list,
                               const tdb_table *seed, double threshold, tdb_builder *builder,
                               tdb_error *error);

#endif
