/* Puts questions about overrides to each library's tools. */
#include "analysis/overrides.h"

#include "libraries/database.h"

bool tdb_identify_override_text(tdb_text contents, tdb_override_facts *facts) {
    const tdb_library_tools *tools = NULL;
    for (size_t position = 0; (tools = tdb_tools_at(position)) != NULL; position++) {
        if (tools->overrides.identify != NULL && tools->overrides.identify(contents, facts)) {
            return true;
        }
    }
    return false;
}

bool tdb_identify_overrides(const tdb_host *host, const char *path, tdb_override_facts *facts) {
    tdb_text contents;
    tdb_error unwanted;
    if (host->inspect(host->context, path) != TDB_PATH_FILE ||
        tdb_host_map(host, path, &contents, &unwanted) != TDB_OK) {
        return false;
    }
    const bool is_known = tdb_identify_override_text(contents, facts);
    tdb_host_unmap(host, contents);
    return is_known;
}

bool tdb_is_override(const tdb_table_info *table, tdb_override_facts *facts) {
    const tdb_override_tools *tools = &tdb_tools_find(table->library)->overrides;
    return tools->describe != NULL && tools->describe(table, facts);
}

tdb_status tdb_visit_overridden(const tdb_db *db, const tdb_query *query, tdb_winner_visitor visit,
                                void *state, tdb_error *error) {
    for (size_t position = 0; position < tdb_table_count(db); position++) {
        const tdb_table_info *table = tdb_table_at(db, position);
        tdb_override_facts facts;
        if (tdb_is_override(table, &facts)) {
            TDB_TRY(tdb_tools_find(table->library)
                        ->overrides.visit(tdb_db_library(db, table->library)->index, table, query,
                                          visit, state, error));
        }
    }
    return TDB_OK;
}
