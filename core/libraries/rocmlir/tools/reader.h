/* Reads rocMLIR's quick-tuning files. */
#ifndef TDB_ROCMLIR_READER_H
#define TDB_ROCMLIR_READER_H

#include "libraries/library_tools.h"
#include "libraries/rocmlir/tools/list_draft.h"

/* True also for the layouts that tdb_rocmlir_read only names and refuses. */
bool tdb_rocmlir_recognises(tdb_text contents);
bool tdb_rocmlir_is_monolith(tdb_text contents);
tdb_status tdb_rocmlir_read(const tdb_source_file *file);

/* QuickTuningPerfconfigs.inc. */
tdb_status tdb_rocmlir_read_monolith(const tdb_source_file *file, const tdb_inc_outline *outline);

/* One file of QuickTuningDb/. */
tdb_status tdb_rocmlir_read_shard(const tdb_source_file *file, const tdb_inc_outline *outline);

#endif
