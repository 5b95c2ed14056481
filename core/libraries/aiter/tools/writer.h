/* AITER's own formats: tuned files, and the input of its tuners. */
#ifndef TDB_AITER_TOOLS_WRITER_H
#define TDB_AITER_TOOLS_WRITER_H

#include "libraries/hooks/export.h"
#include "libraries/hooks/tuning.h"

tdb_status tdb_aiter_export(const tdb_export *job);

void tdb_aiter_write_untuned(const tdb_query *query, const tdb_answer *answer,
                             tdb_tuner_input *input);

#endif
