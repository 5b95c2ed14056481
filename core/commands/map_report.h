#ifndef TDB_COMMANDS_MAP_REPORT_H
#define TDB_COMMANDS_MAP_REPORT_H

#include "analysis/pick_map.h"
#include "commands/page.h"

void tdb_write_map_text(const tdb_pick_map *map, tdb_page *page);
void tdb_write_map_json(const tdb_pick_map *map, tdb_buffer *out);

#endif
