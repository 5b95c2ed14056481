/* Finds the tile in a config of any kernel, by the usual names of its parameters. */
#ifndef TDB_CUSTOM_TOOLS_CONFIGS_H
#define TDB_CUSTOM_TOOLS_CONFIGS_H

#include "libraries/settings.h"

/* Reads "prefix:64,64,8", "tile_m=64,tile_n=64" and the forms of spellings.h. The query plays no
 * part. */
void tdb_custom_describe_config(const tdb_query *query, const char *config, tdb_config_view *view);

#endif
