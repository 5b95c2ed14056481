/* Warns of the configs that an update takes out of a table. */
#include "analysis/dropped.h"

#include "store/table.h"
#include "support/names.h"

static tdb_status report_table(const tdb_host *host, const tdb_table *before,
                               const tdb_table *after, tdb_names *seen, tdb_error *error) {
    bool is_new = false;
    for (uint32_t index = 0; index < after->info.config_count; index++) {
        TDB_TRY(
            tdb_names_add_new(seen, tdb_text_of(tdb_table_config(after, index)), &is_new, error));
    }
    for (uint32_t index = 0; index < before->info.config_count; index++) {
        TDB_TRY(
            tdb_names_add_new(seen, tdb_text_of(tdb_table_config(before, index)), &is_new, error));
        if (is_new) {
            tdb_host_tell(host, "tunedb: warning: the update drops %s from %s",
                          tdb_table_config(before, index), before->info.name);
        }
    }
    return TDB_OK;
}

tdb_status tdb_report_dropped_configs(const tdb_host *host, const tdb_db *before,
                                      const tdb_db *after, tdb_error *error) {
    size_t next = 0;
    for (size_t position = 0; position < tdb_table_count(before); position++) {
        const tdb_table_info *old = tdb_table_at(before, position);
        while (next < tdb_table_count(after) &&
               tdb_table_compare(tdb_table_at(after, next), old) < 0) {
            next++;
        }
        if (next < tdb_table_count(after) &&
            tdb_table_compare(tdb_table_at(after, next), old) == 0) {
            tdb_names seen = {0};
            const tdb_status status = report_table(
                host, tdb_table_of(old), tdb_table_of(tdb_table_at(after, next)), &seen, error);
            tdb_names_free(&seen);
            TDB_TRY(status);
        }
    }
    return TDB_OK;
}
