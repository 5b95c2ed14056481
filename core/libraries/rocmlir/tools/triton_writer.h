/* The text of rocmlirTriton's files. `name` is the key in camel case. */
#ifndef TDB_ROCMLIR_TRITON_WRITER_H
#define TDB_ROCMLIR_TRITON_WRITER_H

#include "store/file.h"
#include "support/buffer.h"

void tdb_add_triton_shard(tdb_buffer *out, const tdb_table *table, const char *name);
void tdb_add_triton_map(tdb_buffer *out, const tdb_table *table, const char *name);

#endif
