/* The engines' JSON files. */
#ifndef TDB_TRITON_TOOLS_READER_H
#define TDB_TRITON_TOOLS_READER_H

#include "libraries/hooks/reading.h"
#include "libraries/triton/tools/file_names.h"

/* The role of a place that holds only the user's MoE files. */
#define TDB_TRITON_USER_ROLE "user"

/* The kind of the rows of a file that is never asked for. Any other's is its problem's class. */
#define TDB_TRITON_NO_CLASS UINT16_MAX

uint32_t tdb_triton_class_of(const tdb_problem *problem);

bool tdb_triton_wants(const char *path);
bool tdb_triton_claims(const tdb_engine *engine, const tdb_source_file *file);

/* `dropped_key` is one that the engine's loader of MoE files passes over, or NULL. */
tdb_status tdb_triton_read(const tdb_engine *engine, const char *dropped_key,
                           const tdb_source_file *file);

#endif
