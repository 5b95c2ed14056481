/* Writes rocMLIR's and MIGraphX's files. */
#ifndef TDB_ROCMLIR_WRITER_H
#define TDB_ROCMLIR_WRITER_H

#include "libraries/library_tools.h"

/* One file a key, in a folder. */
tdb_status tdb_rocmlir_write_shards(const tdb_export *job);
tdb_status tdb_write_triton_shards(const tdb_export *job);
tdb_status tdb_write_triton_maps(const tdb_export *job);

/* Of a file that exists, only the lists that differ are changed. */
tdb_status tdb_rocmlir_write_monolith(const tdb_export *job);

/* MIGRAPHX_MLIR_TUNING_DB: each measured problem's winner. */
tdb_status tdb_rocmlir_write_migraphx(const tdb_export *job);

/* Updates the solutions in a file of MIGRAPHX_PROBLEM_CACHE. */
tdb_status tdb_rocmlir_write_migraphx_cache(const tdb_export *job);

/* Fails unless the key can be part of a C++ name, and of a file's. */
tdb_status tdb_inc_check_key(const char *key, tdb_error *error);

/* "gfx942_gemm_f16" gives "Gfx942GemmF16". */
void tdb_inc_add_camel_case(tdb_buffer *out, tdb_text key);

/* A list's configs as string literals, one a line. */
void tdb_inc_add_configs(tdb_buffer *out, const tdb_table *table, const char *line_end);

#endif
