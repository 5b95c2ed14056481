/* Opens a database with some libraries, and passes each query to the one that suits it. */
#include "libraries/database.h"

#include <stdlib.h>

static bool configs_are_short(tdb_tables tables) {
    for (const tdb_table *table = tables.tables; table < tables.tables + tables.count; table++) {
        for (uint32_t index = 0; index < table->info.config_count; index++) {
            if (strlen(tdb_table_config(table, index)) >= TDB_CONFIG_SIZE) {
                return false;
            }
        }
    }
    return true;
}

static const tdb_library *find_linked(const tdb_db *db, const char *name) {
    for (size_t position = 0; position < db->linked_count; position++) {
        if (tdb_same(db->linked[position]->name, name)) {
            return db->linked[position];
        }
    }
    return NULL;
}

static tdb_status open_library(tdb_db *db, tdb_tables tables, tdb_error *error) {
    const char *name = tables.tables[0].info.library;
    const tdb_library *library = find_linked(db, name);
    if (library == NULL) {
        return TDB_FAIL(error, TDB_ERROR_UNSUPPORTED,
                        "the database has tables of an unknown library, '%s'. Use a newer tunedb, "
                        "or a program that links that library",
                        name);
    }
    if (!library->has_long_configs && !configs_are_short(tables)) {
        return TDB_FAIL_DAMAGED(error, "a list of configs is malformed");
    }
    tdb_loaded_library *loaded = &db->libraries[db->library_count++];
    *loaded = (tdb_loaded_library){.library = library, .tables = tables};
    return library->open(tables, &db->arena, &loaded->index, error);
}

static tdb_status open_contents(tdb_db *db, tdb_error *error) {
    TDB_TRY(tdb_file_open(db->file, &db->arena, &db->tables, error));
    tdb_table *tables = db->tables.tables;
    size_t first = 0;
    for (size_t end = 1; end <= db->tables.count; end++) {
        if (end == db->tables.count ||
            !tdb_same(tables[end].info.library, tables[first].info.library)) {
            TDB_TRY(open_library(db, (tdb_tables){&tables[first], end - first}, error));
            first = end;
        }
    }
    return TDB_OK;
}

/* Tables are sorted by library, so no more libraries can be loaded than are linked. */
static tdb_status link_libraries(tdb_db *db, const tdb_library *const *libraries, size_t count,
                                 tdb_error *error) {
    db->linked = TDB_NEW(&db->arena, const tdb_library *, count);
    db->libraries = TDB_NEW(&db->arena, tdb_loaded_library, count);
    TDB_TRY(db->linked != NULL && db->libraries != NULL ? TDB_OK : TDB_FAIL_MEMORY(error));
    for (; db->linked_count < count; db->linked_count++) {
        db->linked[db->linked_count] = libraries[db->linked_count];
    }
    return TDB_OK;
}

tdb_status tdb_open_unprepared(const tdb_library *const *libraries, size_t library_count,
                               tdb_bytes file, tdb_db **db, tdb_error *error) {
    *db = calloc(1, sizeof **db);
    if (*db == NULL) {
        return TDB_FAIL_MEMORY(error);
    }
    (*db)->file = file;
    tdb_status status = link_libraries(*db, libraries, library_count, error);
    status = status == TDB_OK ? open_contents(*db, error) : status;
    if (status != TDB_OK) {
        tdb_close(*db);
        *db = NULL;
    }
    return status;
}

tdb_status tdb_db_prepare(tdb_db *db, tdb_table_scope scope, tdb_error *error) {
    for (size_t position = 0; position < db->library_count; position++) {
        const tdb_loaded_library *loaded = &db->libraries[position];
        if (loaded->library->prepare != NULL) {
            TDB_TRY(loaded->library->prepare(loaded->index, scope, &db->arena, error));
        }
    }
    return TDB_OK;
}

tdb_status tdb_open_with(const tdb_library *const *libraries, size_t library_count,
                         const void *bytes, size_t size, tdb_db **db, tdb_error *error) {
    TDB_TRY(tdb_open_unprepared(libraries, library_count, (tdb_bytes){bytes, size}, db, error));
    const tdb_status status = tdb_db_prepare(*db, (tdb_table_scope){0}, error);
    if (status != TDB_OK) {
        tdb_close(*db);
        *db = NULL;
    }
    return status;
}

void tdb_close(tdb_db *db) {
    if (db != NULL) {
        tdb_arena_free(&db->arena);
        free(db);
    }
}

size_t tdb_table_count(const tdb_db *db) {
    return db->tables.count;
}

const tdb_table_info *tdb_table_at(const tdb_db *db, size_t position) {
    return position < db->tables.count ? &db->tables.tables[position].info : NULL;
}

const tdb_loaded_library *tdb_db_library(const tdb_db *db, const char *library) {
    for (size_t position = 0; position < db->library_count; position++) {
        if (tdb_same(db->libraries[position].library->name, library)) {
            return &db->libraries[position];
        }
    }
    return NULL;
}

static bool takes(const tdb_loaded_library *loaded, const tdb_query *query) {
    return tdb_library_takes(loaded->library, query->problem->operation);
}

/* How well a library's closest table suits the query: its operation counts most, then arch, type.
 * The problem's options outweigh all three, and being asked last outweighs those. */
static int suitability(const tdb_loaded_library *loaded, const tdb_query *query) {
    if (!takes(loaded, query)) {
        return -1;
    }
    const char *operation = tdb_problem_operation_name(query->problem);
    const char *type = tdb_type_name(tdb_table_type(query->problem->type));
    int best = 0;
    for (size_t position = 0; position < loaded->tables.count; position++) {
        const tdb_table_info *table = &loaded->tables.tables[position].info;
        const int score = 4 * tdb_same(table->operation, operation) +
                          2 * tdb_same(table->arch, query->device->arch) +
                          tdb_same(table->type, type);
        best = score > best ? score : best;
    }
    return best +
           8 * (loaded->library->depends_on_options && tdb_problem_has_options(query->problem)) +
           16 * (best >= 4 && !loaded->library->is_asked_last);
}

const tdb_loaded_library *tdb_db_choose_library(const tdb_db *db, const tdb_query *query) {
    if (query->library != NULL) {
        return tdb_db_library(db, query->library);
    }
    const tdb_loaded_library *best = db->library_count > 0 ? db->libraries : NULL;
    for (size_t position = 1; position < db->library_count; position++) {
        if (suitability(&db->libraries[position], query) >= suitability(best, query)) {
            best = &db->libraries[position];
        }
    }
    return best;
}

static bool has_option(const tdb_library *library, const char *name) {
    for (const char *const *known = library->option_names; known != NULL && *known != NULL;
         known++) {
        if (tdb_same(*known, name)) {
            return true;
        }
    }
    return false;
}

/* One query may go to any library, so it may have the options of any. */
static tdb_status check_named_options(const tdb_db *db, const tdb_query *query, tdb_error *error) {
    for (size_t option = 0; option < query->option_count; option++) {
        const char *name = query->options[option].name;
        size_t library = 0;
        while (library < db->linked_count && !has_option(db->linked[library], name)) {
            library++;
        }
        if (library == db->linked_count) {
            return TDB_FAIL(error, TDB_ERROR_USAGE, "no library takes an option '%s' by name",
                            name);
        }
    }
    return TDB_OK;
}

static tdb_status ask(const tdb_db *db, const tdb_query *query, bool choose, tdb_answer *answer,
                      tdb_error *error) {
    tdb_answer_reset(answer);
    if (query->device == NULL || query->problem == NULL) {
        return TDB_FAIL(error, TDB_ERROR_USAGE, "a query needs a device and a problem");
    }
    TDB_TRY(choose ? tdb_problem_check(query->problem, error)
                   : tdb_problem_check_kind(query->problem, error));
    TDB_TRY(check_named_options(db, query, error));
    const tdb_loaded_library *loaded = tdb_db_choose_library(db, query);
    if (loaded == NULL) {
        return TDB_FAIL(error, TDB_ERROR_USAGE, "no tables of %s library are loaded",
                        query->library ? "that" : "any");
    }
    if (!takes(loaded, query)) {
        return TDB_FAIL(error, TDB_ERROR_USAGE,
                        "library %s has no tables for %s. Give a source that has, with --db",
                        loaded->library->name, tdb_problem_operation_name(query->problem));
    }
    answer->library = loaded->library->name;
    return loaded->library->answer(loaded->index, query, choose, answer, error);
}

tdb_status tdb_lookup(const tdb_db *db, const tdb_query *query, tdb_answer *answer,
                      tdb_error *error) {
    return ask(db, query, false, answer, error);
}

tdb_status tdb_pick(const tdb_db *db, const tdb_query *query, tdb_answer *answer,
                    tdb_error *error) {
    return ask(db, query, true, answer, error);
}
