/* Finds the shared library that goes with each source's tables. */
#include "commands/consulting.h"

#include "analysis/overrides.h"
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

static tdb_status keep_path(tdb_invocation *run, const char *path, const char **kept) {
    *kept = tdb_arena_copy(&run->arena, tdb_text_of(path));
    return *kept != NULL ? TDB_OK : TDB_FAIL_MEMORY(run->error);
}

/* What the sources come to for one library. */
typedef struct {
    tdb_installation
        base; /* starts as the machine's, which reads tables that lie beside no library */
    const char *overlay; /* that lies over it; NULL for none */
    bool is_named;       /* the base is, by a source that is no overlay */
} choice;

static bool is_same_place(const tdb_host *host, const char *left, const char *right) {
    tdb_path paths[2];
    return tdb_same(tdb_host_resolve(host, left, &paths[0]),
                    tdb_host_resolve(host, right, &paths[1]));
}

/* Tells through `is_found` whether the source has the library's tables. */
static tdb_status follow_tables(tdb_invocation *run, const char *source, tdb_installation *chosen,
                                bool *is_found) {
    tdb_installations found;
    TDB_TRY(tdb_find_installations_at(run->host, source, &run->arena, &found, run->error));
    const tdb_installation *own = tdb_first_installation(found, chosen->kind);
    *is_found = own != NULL && own->shared_library != NULL;
    if (*is_found) {
        *chosen = *own;
        chosen->tables = is_same_place(run->host, source, own->tables) ? source : own->tables;
    }
    if (*is_found || (own == NULL && found.count > 0)) {
        return TDB_OK;
    }
    tdb_installation moved = *chosen;
    moved.tables = own != NULL ? own->tables : folder_of(run, source);
    moved.is_redirected = true;
    tdb_supported_archs archs;
    TDB_TRY(moved.tables != NULL ? TDB_OK : TDB_FAIL_MEMORY(run->error));
    TDB_TRY(tdb_list_supported_archs(run->host, &moved, &run->arena, &archs, run->error));
    tdb_path beneath;
    *is_found =
        archs.count > 0 && tdb_tables_beneath(run->host, moved.tables, &beneath) == moved.tables;
    *chosen = *is_found ? moved : *chosen;
    return TDB_OK;
}

static tdb_status follow_overlay(tdb_invocation *run, const char *overlay, choice *chosen) {
    tdb_path storage;
    const char *beneath = NULL;
    bool is_found = false;
    TDB_TRY(keep_path(run, overlay, &chosen->overlay));
    TDB_TRY(keep_path(run, tdb_tables_beneath(run->host, overlay, &storage), &beneath));
    return chosen->is_named ? TDB_OK : follow_tables(run, beneath, &chosen->base, &is_found);
}

static tdb_status follow_source(tdb_invocation *run, const char *source, choice *chosen) {
    tdb_path storage;
    const char *overlay = tdb_find_overlay(run->host, source, chosen->base.kind, &storage);
    if (overlay != NULL) {
        return follow_overlay(run, overlay, chosen);
    }
    bool is_found = false;
    TDB_TRY(follow_tables(run, source, &chosen->base, &is_found));
    chosen->is_named |= is_found;
    chosen->overlay = is_found ? NULL : chosen->overlay;
    return TDB_OK;
}

static tdb_status choose(tdb_invocation *run, tdb_strings sources, const tdb_installable *kind,
                         choice *chosen) {
    TDB_TRY(tdb_find_local_installations(run));
    const tdb_installation *local = tdb_first_installation(run->installations, kind);
    *chosen = (choice){.base = local != NULL ? *local : (tdb_installation){.kind = kind}};
    tdb_path storage;
    if (local != NULL && tdb_find_overlay(run->host, local->tables, kind, &storage) != NULL) {
        TDB_TRY(follow_overlay(run, local->tables, chosen));
    }
    for (size_t position = 0; position < sources.count; position++) {
        if (tdb_means_installed(run->host, sources.items[position])) {
            chosen->is_named |= local != NULL;
        } else {
            TDB_TRY(follow_source(run, sources.items[position], chosen));
        }
    }
    return TDB_OK;
}

tdb_status tdb_choose_base(tdb_invocation *run, tdb_strings sources, const tdb_installable *kind,
                           tdb_installation *base) {
    choice chosen;
    TDB_TRY(choose(run, sources, kind, &chosen));
    *base = chosen.base;
    return TDB_OK;
}

tdb_status tdb_choose_installation(tdb_invocation *run, const tdb_installable *kind,
                                   tdb_installation *chosen) {
    tdb_strings sources;
    TDB_TRY(tdb_all_arguments(run, "db", false, &sources));
    return tdb_choose_base(run, sources, kind, chosen);
}

tdb_status tdb_check_overlay_base(tdb_invocation *run, tdb_strings sources, const char *folder,
                                  const tdb_overlay_record *record) {
    choice chosen;
    TDB_TRY(choose(run, sources, record->kind, &chosen));
    tdb_status status = tdb_check_overlay_build(run->host, record, folder, run->error);
    if (status == TDB_OK && chosen.is_named) {
        status = tdb_check_overlay_build(run->host, record, chosen.base.tables, run->error);
    }
    return tdb_blame(status, run->error, folder, 0);
}

/* NULL when the library has none, or it came in a .tdb file. */
static const char *find_override_file(const tdb_invocation *run, const tdb_db *db,
                                      const tdb_installable *kind) {
    const char *path = NULL;
    for (size_t position = 0; position < tdb_table_count(db); position++) {
        const tdb_table_info *table = tdb_table_at(db, position);
        tdb_override_facts facts;
        const bool is_its = tdb_is_override(table, &facts) && facts.kind == kind;
        for (size_t source = 0; is_its && source < run->opened.count; source++) {
            const char *opened = run->opened.items[source];
            const bool is_same = tdb_same(tdb_path_name(opened), table->origin) &&
                                 tdb_identify_overrides(run->host, opened, &facts) &&
                                 facts.kind == kind;
            path = is_same ? opened : path;
        }
    }
    return path;
}

static tdb_status choose_asked(tdb_invocation *run, const tdb_db *db, const tdb_installable *kind,
                               tdb_installation *asked) {
    tdb_strings sources;
    choice chosen;
    TDB_TRY(tdb_all_arguments(run, "db", false, &sources));
    TDB_TRY(choose(run, sources, kind, &chosen));
    *asked = chosen.base;
    asked->override_file = find_override_file(run, db, kind);
    if (chosen.overlay != NULL) {
        asked->tables = chosen.overlay;
        asked->is_redirected = true;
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
        TDB_TRY(has_tables_of(db, kind) ? choose_asked(run, db, kind, &asked->items[asked->count++])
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
