/* The list in an overlay's folder of tables: which build and GPU it is for, and its winners. */
#ifndef TDB_MACHINE_OVERLAY_RECORD_H
#define TDB_MACHINE_OVERLAY_RECORD_H

#include "libraries/hooks/overrides.h"

/* Follows the library's name. */
#define TDB_RECORD_ENDING "-winners.txt"

typedef struct {
    const tdb_installable *kind;
    tdb_device device;
    char mark[17];
} tdb_overlay_record;

/* The overlay's folder of one library's tables, for a source that is that folder or the one above
 * it. NULL for any other source. */
const char *tdb_find_overlay(const tdb_host *host, const char *source, const tdb_installable *kind,
                             tdb_path *storage);

/* Whether it finds one for any library. */
bool tdb_has_overlay_tables(const tdb_host *host, const char *source);

/* Lists the library's winners that are kept. */
void tdb_write_overlay_record(const tdb_overlay_record *record, const tdb_winner *winners,
                              size_t count, tdb_buffer *out);

/* Fills a record whose kind is set, and adds a tdb_winner to `winners` for each, unless that is
 * NULL.
 */
tdb_status tdb_read_overlay_record(const tdb_host *host, const char *folder,
                                   tdb_overlay_record *record, tdb_buffer *winners,
                                   tdb_error *error);

static inline bool tdb_overlay_serves(const tdb_overlay_record *record, const tdb_device *device) {
    return tdb_same(record->device.arch, device->arch) &&
           (record->device.cus == 0 || record->device.cus == device->cus);
}

/* Fails, with TDB_ERROR_INPUT, unless the installed `tables` are of the record's build. */
tdb_status tdb_check_overlay_build(const tdb_host *host, const tdb_overlay_record *record,
                                   const char *tables, tdb_error *error);

/* Fails past the limit. */
tdb_status tdb_add_winner(tdb_buffer *winners, const tdb_winner *winner, tdb_error *error);

#endif
