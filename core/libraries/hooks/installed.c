/* Finds the installed tables beneath an overlay. */
#include "libraries/hooks/installed.h"

#include <stdio.h>

const char *tdb_tables_beneath(const tdb_host *host, const char *tables, tdb_path *storage) {
    tdb_path link;
    snprintf(link.text, sizeof link.text, "%.4000s/" TDB_INSTALLED_LINK, tables);
    if (host->inspect(host->context, link.text) != TDB_PATH_FOLDER) {
        return tables;
    }
    tdb_path resolved;
    tdb_text_copy(tdb_text_of(tdb_host_resolve(host, link.text, &resolved)), storage->text,
                  sizeof storage->text);
    return storage->text;
}
