/* Chooses and opens a command's sources. */
#include "commands/opening.h"

#include <stdio.h>

#include "analysis/overrides.h"
#include "commands/local.h"
#include "machine/overlay_record.h"
#include "machine/overlay_script.h"
#include "workloads/record.h"

#define EVERY_KIND UINT32_MAX

static uint32_t bit_of(const tdb_installable *kind) {
    size_t position = 0;
    while (tdb_installable_at(position) != kind) {
        position++;
    }
    return 1U << position;
}

static void add_path(tdb_buffer *paths, const char *path) {
    tdb_buffer_add(paths, &path, sizeof path);
}

static void add_override_file(tdb_invocation *run, const tdb_installable *kind, tdb_buffer *paths) {
    const tdb_host *host = run->host;
    const char *value = host->environment(host->context, kind->override_variable);
    if (value == NULL || value[0] == '\0') {
        return;
    }
    const char *path = tdb_arena_copy(&run->arena, tdb_text_of(value));
    tdb_override_facts facts;
    if (path == NULL) {
        paths->failed = true;
    } else if (tdb_identify_overrides(host, path, &facts) && facts.kind == kind) {
        tdb_host_tell(host, "tunedb: note: taking the overrides in %s, found through %s", path,
                      kind->override_variable);
        add_path(paths, path);
    } else {
        tdb_host_tell(host,
                      "tunedb: warning: %s names %s, which cannot be read as an override file of "
                      "%s. It is left out",
                      kind->override_variable, path, kind->title);
    }
}

/* Adds the tables of each of `kinds` that is installed. */
static tdb_status add_installed(tdb_invocation *run, uint32_t kinds, tdb_buffer *paths) {
    TDB_TRY(tdb_find_local_installations(run));
    const tdb_installable *kind = NULL;
    for (size_t position = 0; (kind = tdb_installable_at(position)) != NULL; position++) {
        const tdb_installation *installation = tdb_first_installation(run->installations, kind);
        if (installation != NULL && (kinds & bit_of(kind)) != 0) {
            tdb_tell_installation(run, installation);
            add_path(paths, installation->tables);
            add_override_file(run, kind, paths);
        }
    }
    return tdb_buffer_status(paths, run->error);
}

/* Adds the places of the blank-separated libraries, or with NULL of all. */
static tdb_status add_places(tdb_invocation *run, const char *libraries, tdb_buffer *paths) {
    TDB_TRY(tdb_find_local_places(run));
    for (size_t position = 0; position < run->places.count; position++) {
        const tdb_found_place *place = &run->places.items[position];
        const char *title = tdb_tools_find(place->placement.library)->title;
        if (libraries != NULL &&
            !tdb_text_names(tdb_text_of(place->placement.library), libraries)) {
            continue;
        }
        if (place->file_count > 0) {
            tdb_host_tell(run->host,
                          "tunedb: note: taking the tables of %s in %s, found through %s", title,
                          place->path, place->found_by);
            add_path(paths, place->path);
        } else if (run->host->inspect(run->host->context, place->path) == TDB_PATH_MISSING) {
            tdb_host_tell(run->host, "tunedb: warning: %s leads %s to %s, which is not there",
                          place->found_by, title, place->path);
        }
    }
    return tdb_buffer_status(paths, run->error);
}

static tdb_status require_installed(tdb_invocation *run, uint32_t kinds, const char *libraries,
                                    tdb_buffer *paths) {
    const size_t before = paths->size;
    TDB_TRY(add_installed(run, kinds, paths));
    TDB_TRY(add_places(run, libraries, paths));
    return paths->size > before
               ? TDB_OK
               : TDB_FAIL(run->error, TDB_ERROR_USAGE,
                          "no such library is installed here. Name its folder with --db; `tunedb "
                          "doctor` tells what is found, and how to have more found");
}

static tdb_status open_paths(tdb_invocation *run, tdb_status status, tdb_buffer *paths,
                             tdb_sources *sources) {
    status = status == TDB_OK ? tdb_buffer_status(paths, run->error) : status;
    sources->places = run->places;
    sources->library = sources->library != NULL ? sources->library : tdb_argument(run, "library");
    if (status == TDB_OK) {
        status = tdb_sources_open(run->host, TDB_ITEMS(const char *, *paths),
                                  TDB_ITEM_COUNT(const char *, *paths), sources, run->error);
    }
    run->opened.count = TDB_ITEM_COUNT(const char *, *paths);
    run->opened.items = (void *)tdb_arena_take(&run->arena, paths);
    return status == TDB_OK && run->opened.items == NULL ? TDB_FAIL_MEMORY(run->error) : status;
}

static bool is_empty_overlay(const tdb_host *host, const char *source) {
    return tdb_has_overlay_script(host, source) && !tdb_has_overlay_tables(host, source);
}

tdb_status tdb_open_named(tdb_invocation *run, const char *const *paths, size_t count,
                          tdb_sources *sources) {
    tdb_buffer expanded = {0};
    tdb_status status = TDB_OK;
    for (size_t position = 0; status == TDB_OK && position < count; position++) {
        if (tdb_means_installed(run->host, paths[position])) {
            status = require_installed(run, EVERY_KIND, NULL, &expanded);
            continue;
        }
        if (count > 1 && is_empty_overlay(run->host, paths[position])) {
            tdb_host_tell(run->host, "tunedb: note: the overlay in %s has no winners",
                          paths[position]);
            continue;
        }
        if (tdb_same(paths[position], TDB_INSTALLED)) {
            tdb_host_tell(run->host, "tunedb: note: '" TDB_INSTALLED "' is a path here, and is "
                                     "taken in place of the installed libraries");
        }
        add_path(&expanded, paths[position]);
    }
    return open_paths(run, status, &expanded, sources);
}

static tdb_status add_bundled(tdb_invocation *run, tdb_buffer *paths) {
    const tdb_host *host = run->host;
    if (host->share == NULL) {
        return TDB_OK;
    }
    tdb_buffer text = {0};
    tdb_buffer_format(&text, "%s/bundled.tdb", host->share);
    const char *path = tdb_arena_take(&run->arena, &text);
    TDB_TRY(path != NULL ? TDB_OK : TDB_FAIL_MEMORY(run->error));
    if (host->inspect(host->context, path) == TDB_PATH_FILE) {
        add_path(paths, path);
    }
    return tdb_buffer_status(paths, run->error);
}

static tdb_status open_default(tdb_invocation *run) {
    tdb_buffer paths = {0};
    const char *library = tdb_argument(run, "library");
    const tdb_installable *named = tdb_installable_find(library);
    const tdb_library_tools *tools = library != NULL ? tdb_tools_find(library) : NULL;
    if (named != NULL || (tools != NULL && tools->reading.places != NULL)) {
        const uint32_t kinds = named != NULL ? bit_of(named) : 0;
        return open_paths(run, require_installed(run, kinds, library, &paths), &paths,
                          &run->sources);
    }
    const tdb_status status = add_bundled(run, &paths);
    run->uses_bundled = paths.size > 0;
    return run->uses_bundled ? open_paths(run, status, &paths, &run->sources) : status;
}

tdb_status tdb_open_any_sources(tdb_invocation *run, bool with_operands, const tdb_db **db) {
    tdb_strings paths;
    TDB_TRY(tdb_all_arguments(run, "db", with_operands, &paths));
    if (paths.count > 0) {
        TDB_TRY(tdb_open_named(run, paths.items, paths.count, &run->sources));
    } else if (run->default_db == NULL) {
        TDB_TRY(open_default(run));
    }
    *db = run->sources.db != NULL ? run->sources.db : run->default_db;
    return TDB_OK;
}

static tdb_status require_tables(const tdb_invocation *run, const tdb_db *db) {
    if (db == NULL) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE,
                        "no tables are given. Name a ROCm, a checkout or a .tdb file with --db; "
                        "`tunedb import --git rocmlir -o rocmlir.tdb` fetches AMD's");
    }
    if (run->uses_bundled && tdb_argument(run, "json") == NULL) {
        tdb_host_tell(run->host,
                      "tunedb: note: with no --db, the bundled database answers. It is of tunedb's "
                      "own kernels; `--db installed` asks this machine's ROCm, and `tunedb import "
                      "--git rocmlir -o rocmlir.tdb` fetches AMD's tables");
    }
    return TDB_OK;
}

tdb_status tdb_open_sources(tdb_invocation *run, bool with_operands, const tdb_db **db) {
    TDB_TRY(tdb_open_any_sources(run, with_operands, db));
    return require_tables(run, *db);
}

bool tdb_may_ask_machine(const tdb_invocation *run, const tdb_db *db) {
    return run->asks_any_library && (db == NULL || run->uses_bundled) &&
           tdb_argument(run, "library") == NULL;
}

static bool is_placed(const tdb_invocation *run, const tdb_record *record) {
    return record->library != NULL && tdb_has_place(run->places, record->library);
}

static bool is_blas_line(const tdb_invocation *run, const tdb_record *record) {
    return record->library != NULL && record->problem.operation == TDB_GEMM &&
           run->installations.count > 0 && !is_placed(run, record);
}

/* The bundled database is for only some operations. Any other asks the first library that is. */
static void give_to_place(const tdb_invocation *run, tdb_record *record) {
    const tdb_db *bundled = run->sources.db;
    const char *operation = tdb_problem_operation_name(&record->problem);
    for (size_t position = 0; bundled != NULL && position < tdb_table_count(bundled); position++) {
        if (tdb_same(tdb_table_at(bundled, position)->operation, operation)) {
            return;
        }
    }
    for (size_t position = 0; record->library == NULL && position < run->places.count; position++) {
        const tdb_found_place *place = &run->places.items[position];
        if (place->file_count > 0 &&
            tdb_tools_take(tdb_tools_find(place->placement.library), record->problem.operation)) {
            record->library = place->placement.library;
        }
    }
}

/* The installed library that is to answer a library's line: its own, else the first. */
static const tdb_installable *choose_kind(const tdb_invocation *run, const tdb_record *record) {
    const tdb_installable *own =
        tdb_installable_find(record->caller != NULL ? record->caller : record->library);
    return own != NULL && tdb_first_installation(run->installations, own) != NULL
               ? own
               : tdb_first_installed_kind(run->installations);
}

/* What the records ask. */
typedef struct {
    uint32_t kinds;
    const tdb_installable *substitute; /* that gets lines of a library which is not installed */
    bool needs_bundled;
    char libraries[128]; /* that have places; blank-separated */
} demand;

static demand assign_libraries(const tdb_invocation *run, tdb_buffer *records,
                               const char *bundled) {
    demand wanted = {0};
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_record, *records); position++) {
        tdb_record *record = &TDB_ITEMS(tdb_record, *records)[position];
        if (is_placed(run, record)) {
            const size_t length = strlen(wanted.libraries);
            if (!tdb_text_names(tdb_text_of(record->library), wanted.libraries)) {
                snprintf(wanted.libraries + length, sizeof wanted.libraries - length, "%s ",
                         record->library);
            }
        } else if (is_blas_line(run, record)) {
            const tdb_installable *kind = choose_kind(run, record);
            const bool is_own =
                tdb_same(record->caller ? record->caller : record->library, kind->name);
            wanted.kinds |= bit_of(kind);
            wanted.substitute = is_own ? wanted.substitute : kind;
            record->origin = record->library;
            record->library = kind->library;
        } else if (record->library == NULL) {
            wanted.needs_bundled = true;
            record->library = bundled;
        }
    }
    return wanted;
}

static tdb_status open_installed_for(tdb_invocation *run, tdb_buffer *records) {
    const tdb_db *old = run->sources.db;
    const tdb_table_info *table = old != NULL ? tdb_table_at(old, 0) : NULL;
    const demand wanted =
        assign_libraries(run, records, table != NULL ? tdb_tools_find(table->library)->name : NULL);
    const tdb_sources unopened = {.keeps_going = run->sources.keeps_going,
                                  .is_lazy = run->sources.is_lazy,
                                  .arch = run->sources.arch};
    tdb_sources_close(run->host, &run->sources);
    run->sources = unopened;
    run->uses_bundled &= wanted.needs_bundled;
    tdb_buffer paths = {0};
    tdb_status status = run->uses_bundled ? add_bundled(run, &paths) : TDB_OK;
    status = status == TDB_OK ? add_installed(run, wanted.kinds, &paths) : status;
    status = status == TDB_OK ? add_places(run, wanted.libraries, &paths) : status;
    if (wanted.substitute != NULL) {
        tdb_host_tell(run->host,
                      "tunedb: note: lines of a library that is not installed are put to %s, so "
                      "their answers are what it would do. --db names other tables",
                      wanted.substitute->title);
    }
    return open_paths(run, status, &paths, &run->sources);
}

static tdb_status find_demand(tdb_invocation *run, tdb_buffer *records, bool *asks_machine) {
    TDB_TRY(tdb_find_local_places(run));
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_record, *records); position++) {
        tdb_record *record = &TDB_ITEMS(tdb_record, *records)[position];
        if (record->library == NULL && run->places.count > 0) {
            give_to_place(run, record);
        }
        TDB_TRY(record->library != NULL ? tdb_find_local_installations(run) : TDB_OK);
        *asks_machine |= is_placed(run, record) || is_blas_line(run, record);
    }
    return TDB_OK;
}

tdb_status tdb_open_sources_for(tdb_invocation *run, tdb_buffer *records, const tdb_db **db) {
    bool asks_machine = false;
    TDB_TRY(tdb_may_ask_machine(run, *db) ? find_demand(run, records, &asks_machine) : TDB_OK);
    if (asks_machine) {
        TDB_TRY(open_installed_for(run, records));
        *db = run->sources.db;
    }
    return require_tables(run, *db);
}

tdb_status tdb_reach_tables(tdb_invocation *run, const tdb_table_info *table, const tdb_db **db) {
    if (run->sources.db == NULL || !run->sources.is_lazy) {
        return TDB_OK;
    }
    TDB_TRY(tdb_sources_reach(run->host, &run->sources, table, run->error));
    *db = run->sources.db;
    return TDB_OK;
}
