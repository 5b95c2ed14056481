/* Reads rocMLIR's quick-tuning files. */
#ifndef TDB_ROCMLIR_READER_H
#define TDB_ROCMLIR_READER_H

#include "libraries/library_tools.h"
#include "libraries/rocmlir/tools/list_draft.h"

bool tdb_rocmlir_recognises(tdb_text contents);
bool tdb_rocmlir_is_monolith(tdb_text contents);
tdb_status tdb_rocmlir_read(const tdb_source_file *file);

/* QuickTuningPerfconfigs.inc. */
tdb_status tdb_rocmlir_read_monolith(const tdb_source_file *file, const tdb_inc_outline *outline);

#define TDB_FAIL_WITHOUT_KEYS(error)                                                               \
    TDB_FAIL(error, TDB_ERROR_INPUT,                                                               \
             "the file has no row that gives a list its key. Was it cut short?")

#define TDB_BUILT_IN_ORIGIN "built into the compiler"

tdb_status tdb_store_built_in_lists(const tdb_source_file *file, tdb_rocmlir_policy policy);

/* One file of QuickTuningDb/, or of rocmlirTriton's shards or problem maps. */
tdb_status tdb_rocmlir_read_shard(const tdb_source_file *file, const tdb_inc_outline *outline);

#endif
