/* What there is to say about each candidate: its fields, its validity, its turn in quick tuning. */
#ifndef TDB_ROCMLIR_CANDIDATES_H
#define TDB_ROCMLIR_CANDIDATES_H

#include "libraries/library_tools.h"

/* The remarks on an entry that equals an earlier one. */
extern const char tdb_rocmlir_repeat_remark[], tdb_rocmlir_retimed_remark[];

void tdb_rocmlir_describe_config(const tdb_query *query, const char *text, tdb_config_view *view);

tdb_status tdb_rocmlir_assess(const tdb_query *query, const tdb_answer *answer,
                              tdb_assessment *assessments, tdb_error *error);

size_t tdb_rocmlir_sweep_length(const tdb_answer *answer, const tdb_assessment *assessments);

bool tdb_rocmlir_describe_sweep(const tdb_query *query, const tdb_answer *answer, tdb_buffer *text);

#endif
