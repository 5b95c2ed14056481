/* Coverage by types, transposes and epilogue. */
#ifndef TDB_HIPBLASLT_COVERAGE_H
#define TDB_HIPBLASLT_COVERAGE_H

#include "libraries/library_tools.h"

tdb_status tdb_hipblaslt_list_columns(const void *index, tdb_arena *arena, tdb_buffer *columns,
                                      tdb_error *error);
tdb_status tdb_hipblaslt_survey(const void *index, const tdb_query *query, tdb_service *survey,
                                tdb_buffer *reason, tdb_error *error);

#endif
