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

typedef struct {
    char text[4096];
} tdb_path;

/* The path's one name, or the path as it is where the host cannot tell. */
const char *tdb_host_resolve(const tdb_host *host, const char *path, tdb_path *storage);

/* Release the contents with tdb_host_unmap. */
tdb_status tdb_host_map(const tdb_host *host, const char *path, tdb_text *contents,
                        tdb_error *error);
void tdb_host_unmap(const tdb_host *host, tdb_text contents);

/* Saving to /dev/stdout would replace a file that the shell has opened there. */
static inline bool tdb_is_standard_output(const char *path) {
    return tdb_same(path, "-") || tdb_same(path, "/dev/stdout");
}

/* Standard output is TDB_OUTPUT. */
tdb_status tdb_host_save(const tdb_host *host, const char *path, const tdb_buffer *contents,
                         tdb_error *error);

/* Files that are saved between these two calls appear together, and only if `status` is TDB_OK,
 * which is passed on. */
void tdb_host_hold_saves(const tdb_host *host);
tdb_status tdb_host_release_saves(const tdb_host *host, tdb_status status, tdb_error *error);

#endif
