/* Saves a logic file with its edits made. */
#include "commands/logic/logic.h"

tdb_status tdb_logic_save(tdb_invocation *run, const tdb_logic *logic, tdb_edits *edits,
                          const char *path) {
    tdb_buffer text = {0};
    tdb_edits_apply(edits, logic->text, &text);
    tdb_edits_free(edits);
    const tdb_status status = text.failed ? TDB_FAIL_MEMORY(run->error)
                                          : tdb_host_save(run->host, path, &text, run->error);
    tdb_buffer_free(&text);
    return status;
}
