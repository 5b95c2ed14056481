#ifndef TDB_GENERATE_MEASURED_TABLE_H
#define TDB_GENERATE_MEASURED_TABLE_H

#include "generate/list.h"
#include "generate/training.h"

/* Stores a group's table: its list, its predictor, and of each problem's timings the 30 fastest,
 * all that cover it, and those of the list, of `other_list` and of the predictor's pool. */
tdb_status tdb_store_measured_table(const tdb_group *group, const tdb_list *list,
                                    const tdb_list *other_list, double threshold,
                                    const tdb_trainer *trainer, tdb_builder *builder,
                                    tdb_error *error);

#endif
