/* The formats of `export` that tune an installed library with no rebuild. */
#ifndef TDB_COMMANDS_EXPORT_WINNERS_H
#define TDB_COMMANDS_EXPORT_WINNERS_H

#include "commands/command.h"

extern const tdb_export_format tdb_overlay_format;

static inline bool tdb_format_takes_winners(const tdb_export_format *format) {
    return format == &tdb_overlay_format || format->write_winners != NULL;
}

tdb_status tdb_export_winners(tdb_invocation *run, const tdb_export_format *format);

#endif
