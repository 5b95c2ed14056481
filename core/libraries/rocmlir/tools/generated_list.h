/* Lists that tunedb generates, as upstream's generator would key and map them. */
#ifndef TDB_ROCMLIR_GENERATED_LIST_H
#define TDB_ROCMLIR_GENERATED_LIST_H

#include "libraries/library_tools.h"

bool tdb_rocmlir_owns_config(const char *config);

const tdb_table *tdb_rocmlir_list_in_use(const tdb_db *db, const tdb_table_info *table,
                                         const tdb_problem *problem);

/* Problems are keyed as the compiler spells them. Those that share a key get the union. */
tdb_status tdb_rocmlir_store_list(const tdb_list_plan *plan, tdb_builder *builder,
                                  tdb_error *error);

#endif
