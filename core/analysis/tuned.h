/* The problems that tables were tuned for, as far as they tell. */
#ifndef TDB_ANALYSIS_TUNED_H
#define TDB_ANALYSIS_TUNED_H

#include "analysis/inquiry.h"
#include "libraries/database.h"
#include "libraries/library_tools.h"

tdb_status tdb_visit_tuned(const tdb_loaded_library *loaded, const tdb_tuned_search *search,
                           tdb_error *error);

/* In doublings. */
float tdb_squared_distance(tdb_gemm_shape first, tdb_gemm_shape second);

typedef struct {
    bool is_found;
    tdb_problem problem;
} tdb_nearest_tuned;

/* Of all that the search takes, the closest to `problem` in logarithms. Its visitor is unused.
 * Unless `asked` is NULL, a size counts only if the query would find it tuned, with all its other
 * options. */
tdb_status tdb_find_nearest_tuned(const tdb_loaded_library *loaded, tdb_tuned_search search,
                                  const tdb_problem *problem, const tdb_inquiry *asked,
                                  tdb_nearest_tuned *nearest, tdb_error *error);

#endif
