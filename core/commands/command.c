/* What a command may call while it runs. */
#include "commands/command.h"

/* A flush keeps the last byte, from which the JSON writer tells whether a comma is due. */
enum {
    FLUSH_BYTES = 1 << 16
};

tdb_status tdb_flush_json(tdb_invocation *run) {
    if (run->out.size < FLUSH_BYTES) {
        return TDB_OK;
    }
    const char last = run->out.bytes[run->out.size - 1];
    tdb_buffer_truncate(&run->out, run->out.size - 1);
    TDB_TRY(tdb_host_flush(run->host, &run->out, run->error));
    tdb_buffer_add_letter(&run->out, last);
    return TDB_OK;
}
