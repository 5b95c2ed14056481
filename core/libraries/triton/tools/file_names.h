/* What the name and the folder of a file of Triton configs tell. */
#ifndef TDB_TRITON_TOOLS_FILE_NAMES_H
#define TDB_TRITON_TOOLS_FILE_NAMES_H

#include "libraries/triton/lookup/layers.h"

/* Whether a name starts and ends as theirs do. */
bool tdb_triton_is_file_name(tdb_text name);

/* False for a name with a part that neither engine writes. */
bool tdb_triton_read_name(tdb_text name, tdb_triton_layer *layer);

/* False when no problem has the layer's type. */
bool tdb_triton_make_problem(const tdb_engine *engine, const tdb_triton_layer *layer,
                             tdb_problem *problem);

/* Whether the engine would ever ask for this name, on some device. */
bool tdb_triton_is_asked_for(const tdb_engine *engine, const char *name);

/* The engine whose name comes last in a path, or NULL. */
const char *tdb_engine_of_path(tdb_text path);

/* The engine that alone spells a file's name so, or NULL. */
const char *tdb_engine_of_name(tdb_text name);

/* A device with this name, whose arch may be unknown. */
tdb_device tdb_triton_device(const char *name);

#endif
