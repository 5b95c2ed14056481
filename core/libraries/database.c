#include "libraries/database.h"

#include <stdlib.h>

#include "model/blas.h"
#include "model/problem_check.h"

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

static tdb_status open_shelf(tdb_db *db, tdb_tables tables, tdb_error *error) {
    const char *name = tables.tables[0].info.library;
    const tdb_library *library = tdb_library_find(name);
    if (library == NULL) {
        return TDB_FAIL(error, TDB_ERROR_UNSUPPORTED,
                        "the database has tables of an unknown library, '%s'. Use a newer tunedb",
                        name);
    }
    if (!library->has_long_configs && !configs_are_short(tables)) {
        return TDB_FAIL_DAMAGED(error, "a list of configs is malformed");
    }
    tdb_shelf *shelf = &db->shelves[db->shelf_count++];
    *shelf = (tdb_shelf){.library = library, .tables = tables};
    return library->open(tables, &db->arena, &shelf->index, error);
}

static tdb_status open_contents(tdb_db *db, tdb_error *error) {
    TDB_TRY(tdb_file_open(db->file, &db->arena, &db->tables, error));
    tdb_table *tables = db->tables.tables;
    size_t first = 0;
    for (size_t end = 1; end <= db->tables.count; end++) {
        if (end == db->tables.count ||
            !tdb_same(tables[end].info.library, tables[first].info.library)) {
            TDB_TRY(open_shelf(db, (tdb_tables){&tables[first], end - first}, error));
            first = end;
        }
    }
    return TDB_OK;
}

tdb_status tdb_open(const void *bytes, size_t size, tdb_db **db, tdb_error *error) {
    *db = calloc(1, sizeof **db);
    if (*db == NULL) {
        return TDB_FAIL_MEMORY(error);
    }
    (*db)->file = (tdb_bytes){bytes, size};
    const tdb_status status = open_contents(*db, error);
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

const tdb_shelf *tdb_db_shelf(const tdb_db *db, const char *library) {
    for (size_t position = 0; position < db->shelf_count; position++) {
        if (tdb_same(db->shelves[position].library->name, library)) {
            return &db->shelves[position];
        }
    }
    return NULL;
}

static bool takes(const tdb_shelf *shelf, const tdb_query *query) {
    return (shelf->library->operations >> query->problem->operation & 1) != 0;
}

/* How well a shelf's closest table suits the query: its operation counts most, then arch, type.
 * BLAS options outweigh all three. */
static int suitability(const tdb_shelf *shelf, const tdb_query *query) {
    if (!takes(shelf, query)) {
        return -1;
    }
    const char *operation = tdb_problem_operation_name(query->problem);
    const char *type = tdb_type_name(tdb_table_type(query->problem->type));
    int best = 0;
    for (size_t position = 0; position < shelf->tables.count; position++) {
        const tdb_table_info *table = &shelf->tables.tables[position].info;
        const int score = 4 * tdb_same(table->operation, operation) +
                          2 * tdb_same(table->arch, query->device->arch) +
                          tdb_same(table->type, type);
        best = score > best ? score : best;
    }
    return best + 8 * (shelf->library->is_blas && tdb_problem_has_blas_options(query->problem));
}

const tdb_shelf *tdb_db_choose_shelf(const tdb_db *db, const tdb_query *query) {
    if (query->library != NULL) {
        return tdb_db_shelf(db, query->library);
    }
    const tdb_shelf *best = db->shelf_count > 0 ? db->shelves : NULL;
    for (size_t position = 1; position < db->shelf_count; position++) {
        if (suitability(&db->shelves[position], query) >= suitability(best, query)) {
            best = &db->shelves[position];
        }
    }
    return best;
}

static tdb_status ask(const tdb_db *db, const tdb_query *query, bool choose, tdb_answer *answer,
                      tdb_error *error) {
    tdb_answer_reset(answer);
    if (query->device == NULL || query->problem == NULL) {
        return TDB_FAIL(error, TDB_ERROR_USAGE, "a query needs a device and a problem");
    }
    TDB_TRY(choose ? tdb_problem_check(query->problem, error)
                   : tdb_problem_check_kind(query->problem, error));
    const tdb_shelf *shelf = tdb_db_choose_shelf(db, query);
    if (shelf == NULL) {
        return TDB_FAIL(error, TDB_ERROR_USAGE, "no tables of %s library are loaded",
                        query->library ? "that" : "any");
    }
    if (!takes(shelf, query)) {
        return TDB_FAIL(error, TDB_ERROR_USAGE,
                        "library %s has no tables for %s. Give a source that has, with --db",
                        shelf->library->name, tdb_problem_operation_name(query->problem));
    }
    answer->library = shelf->library->name;
    return shelf->library->answer(shelf->index, query, choose, answer, error);
}

tdb_status tdb_lookup(const tdb_db *db, const tdb_query *query, tdb_answer *answer,
                      tdb_error *error) {
    return ask(db, query, false, answer, error);
}

tdb_status tdb_pick(const tdb_db *db, const tdb_query *query, tdb_answer *answer,
                    tdb_error *error) {
    return ask(db, query, true, answer, error);
}
