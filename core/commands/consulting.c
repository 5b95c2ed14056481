/* Finds the shared library that goes with each source's tables. */
#include "commands/consulting.h"

#include "commands/local.h"
#include "machine/archs.h"

static bool has_tables_of(const tdb_db *db, const tdb_installable *kind) {
    for (size_t position = 0; position < tdb_table_count(db); position++) {
        if (tdb_is_table_of(kind, tdb_table_at(db, position))) {
            return true;
        }
    }
    return false;
}

/* The source if it is a folder, and else the folder that it lies in. NULL when memory runs out. */
static const char *folder_of(tdb_invocation *run, const char *source) {
    if (run->host->inspect(run->host->context, source) == TDB_PATH_FOLDER) {
        return source;
    }
    const size_t length = (size_t)(tdb_path_name(source) - source);
    return length > 0 ? tdb_arena_copy(&run->arena, (tdb_text){source, length}) : ".";
}

/* `chosen` starts as the machine's, which reads a folder of tables that lies beside no library. */
static tdb_status follow_source(tdb_invocation *run, const char *source, tdb_installation *chosen) {
    tdb_installations found;
    TDB_TRY(tdb_find_installations_at(run->host, source, &run->arena, &found, run->error));
    const tdb_installation *own = tdb_first_installation(found, chosen->kind);
    if (own != NULL && own->shared_library != NULL) {
        *chosen = *own;
        return TDB_OK;
    }
    tdb_installation moved = *chosen;
    moved.tables = own != NULL ? own->tables : folder_of(run, source);
    moved.is_redirected = true;
    tdb_supported_archs archs;
    TDB_TRY(moved.tables != NULL ? TDB_OK : TDB_FAIL_MEMORY(run->error));
    TDB_TRY(tdb_list_supported_archs(run->host, &moved, &run->arena, &archs, run->error));
    *chosen = archs.count > 0 ? moved : *chosen;
    return TDB_OK;
}

tdb_status tdb_choose_installation(tdb_invocation *run, const tdb_installable *kind,
                                   tdb_installation *chosen) {
    tdb_strings sources;
    TDB_TRY(tdb_find_local_installations(run));
    TDB_TRY(tdb_all_arguments(run, "db", false, &sources));
    const tdb_installation *local = tdb_first_installation(run->installations, kind);
    *chosen = local != NULL ? *local : (tdb_installation){.kind = kind};
    for (size_t position = 0; position < sources.count; position++) {
        TDB_TRY(tdb_means_installed(run->host, sources.items[position])
                    ? TDB_OK
                    : follow_source(run, sources.items[position], chosen));
    }
    return TDB_OK;
}

tdb_status tdb_prepare_consultation(tdb_invocation *run, const tdb_db *db) {
    tdb_installations *asked = &run->consultation.installations;
    run->consultation.host = run->host;
    asked->items = TDB_NEW(&run->arena, tdb_installation, tdb_installable_count());
    TDB_TRY(asked->items != NULL ? TDB_OK : TDB_FAIL_MEMORY(run->error));
    for (size_t position = 0; position < tdb_installable_count(); position++) {
        const tdb_installable *kind = tdb_installable_at(position);
        TDB_TRY(has_tables_of(db, kind)
                    ? tdb_choose_installation(run, kind, &asked->items[asked->count++])
                    : TDB_OK);
    }
    return TDB_OK;
}

tdb_status tdb_read_ask_library(tdb_invocation *run, const tdb_db *db,
                                tdb_consultation **consultation) {
    *consultation = NULL;
    if (tdb_argument(run, "ask-library") == NULL) {
        return TDB_OK;
    }
    TDB_TRY(tdb_check_can_consult(run->host, "--ask-library", run->error));
    TDB_TRY(tdb_prepare_consultation(run, db));
    if (run->consultation.installations.count == 0) {
        tdb_host_tell(run->host, "tunedb: warning: --ask-library does nothing here, as no source "
                                 "has the tables of a library that can be loaded");
    }
    *consultation = &run->consultation;
    return TDB_OK;
}
