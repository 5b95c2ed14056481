/* The host table, with failures blamed on their path. */
#ifndef TDB_SUPPORT_HOST_H
#define TDB_SUPPORT_HOST_H

#include "support/buffer.h"
#include "tunedb/tools.h"

/* One line for the user on TDB_MESSAGES. */
void tdb_host_tell(const tdb_host *host, const char *format, ...) TDB_PRINTF(2);

/* "tunedb: KIND: FILE:LINE: MESSAGE". */
void tdb_host_report(const tdb_host *host, const char *kind, const tdb_error *error);

void tdb_host_progress(const tdb_host *host, const char *format, ...) TDB_PRINTF(2);
void tdb_host_end_progress(const tdb_host *host);

/* As the host's own, or one after another where it has none. */
void tdb_host_for_each(const tdb_host *host, size_t count, tdb_number_visitor run,
                       tdb_number_visitor tell, void *state);

/* Writes `text` to TDB_OUTPUT and empties it. */
tdb_status tdb_host_flush(const tdb_host *host, tdb_buffer *text, tdb_error *error);

/* Release the contents with tdb_host_unmap. */
tdb_status tdb_host_map(const tdb_host *host, const char *path, tdb_text *contents,
                        tdb_error *error);
void tdb_host_unmap(const tdb_host *host, tdb_text contents);

/* The path "-" is TDB_OUTPUT. */
tdb_status tdb_host_save(const tdb_host *host, const char *path, const tdb_buffer *contents,
                         tdb_error *error);

#endif
