/* `tunedb import` turns sources into one .tdb file. */
#include <stdio.h>

#include "commands/arguments.h"
#include "commands/git.h"
#include "commands/opening.h"
#include "libraries/database.h"
#include "support/json.h"

/* Repositories come first, so that local files can replace their tables. */
static tdb_status load(tdb_invocation *run) {
    tdb_strings locations;
    tdb_strings paths;
    TDB_TRY(tdb_all_arguments(run, "git", false, &locations));
    TDB_TRY(tdb_all_arguments(run, "git", true, &paths));
    if (paths.count == 0) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE, "give a SOURCE to import, or --git rocmlir");
    }
    for (size_t position = 0; position < locations.count; position++) {
        TDB_TRY(tdb_git_fetch(run, locations.items[position], &paths.items[position]));
    }
    run->sources.keeps_going = tdb_argument(run, "keep-going") != NULL;
    run->sources.is_never_asked = true;
    run->sources.wants_parameters = true;
    const tdb_status status = tdb_open_named(run, paths.items, paths.count, &run->sources);
    for (size_t position = 0; status != TDB_OK && position < locations.count; position++) {
        /* The checkout is about to go, so a message names the repository in its place. */
        tdb_error *error = run->error;
        const tdb_error blamed = *error;
        if (tdb_text_starts_with(tdb_text_of(blamed.file), paths.items[position])) {
            snprintf(error->file, sizeof error->file, "%s%s", locations.items[position],
                     blamed.file + strlen(paths.items[position]));
        }
    }
    return status;
}

static tdb_status copy_arch(const tdb_db *db, const char *name, tdb_builder *builder,
                            tdb_error *error) {
    tdb_device device;
    TDB_TRY(tdb_device_init(&device, name, NULL, 0, error));
    const size_t before = tdb_builder_count(builder);
    for (size_t position = 0; position < db->tables.count; position++) {
        if (tdb_same(db->tables.tables[position].info.arch, device.arch)) {
            TDB_TRY(tdb_builder_copy(builder, &db->tables.tables[position], error));
        }
    }
    if (tdb_builder_count(builder) == before) {
        return TDB_FAIL(
            error, TDB_ERROR_INPUT,
            "the sources have no table for %s. `tunedb coverage` shows whose tables it borrows",
            device.arch);
    }
    return TDB_OK;
}

/* Tables of no arch serve any, as do the tables that they forward to. */
static tdb_status copy_common(const tdb_db *db, tdb_builder *builder, tdb_error *error) {
    const tdb_table *tables = db->tables.tables;
    for (const tdb_table *table = tables; table < tables + db->tables.count; table++) {
        tdb_device device;
        if (tdb_device_init(&device, table->info.arch, NULL, 0, NULL) == TDB_OK ||
            table->info.type[0] != '\0') {
            continue;
        }
        TDB_TRY(tdb_builder_copy(builder, table, error));
        for (const tdb_table *other = tables;
             table->info.alias_of[0] != '\0' && other < tables + db->tables.count; other++) {
            if (tdb_same(other->info.name, table->info.alias_of) &&
                !tdb_builder_has(builder, &other->info)) {
                TDB_TRY(tdb_builder_copy(builder, other, error));
            }
        }
    }
    return TDB_OK;
}

static void report(tdb_invocation *run, const char *path, size_t table_count, size_t size) {
    if (tdb_argument(run, "json") == NULL || tdb_is_standard_output(path)) {
        tdb_host_tell(run->host, "Wrote %zu table%s to %s (%zu bytes).", table_count,
                      tdb_plural(table_count), path, size);
        return;
    }
    tdb_json_begin_object(&run->out, NULL);
    tdb_json_integer(&run->out, "tables", (int64_t)table_count);
    tdb_json_integer(&run->out, "bytes", (int64_t)size);
    tdb_json_integer(&run->out, "unreadable", (int64_t)run->sources.unreadable_count);
    tdb_json_end_line(&run->out);
}

static tdb_status write_archs(tdb_invocation *run, const char *path, tdb_strings archs,
                              tdb_builder *builder, tdb_buffer *file) {
    for (size_t position = 0; position < archs.count; position++) {
        TDB_TRY(copy_arch(run->sources.db, archs.items[position], builder, run->error));
    }
    TDB_TRY(copy_common(run->sources.db, builder, run->error));
    TDB_TRY(tdb_builder_finish(builder, NULL, file, run->error));
    TDB_TRY(tdb_host_save(run->host, path, file, run->error));
    report(run, path, tdb_builder_count(builder), file->size);
    return TDB_OK;
}

static tdb_status write_whole(tdb_invocation *run, const char *path) {
    const tdb_db *db = run->sources.db;
    const tdb_buffer file = {.bytes = (char *)db->file.bytes, .size = db->file.size};
    TDB_TRY(tdb_host_save(run->host, path, &file, run->error));
    report(run, path, db->tables.count, file.size);
    return TDB_OK;
}

static tdb_status run_import(tdb_invocation *run) {
    const char *path = NULL;
    tdb_strings archs;
    TDB_TRY(tdb_output_argument(run, run->operands, "tables.tdb", &path));
    TDB_TRY(tdb_all_arguments(run, "arch", false, &archs));
    TDB_TRY(load(run));
    tdb_builder builder = {0};
    tdb_buffer file = {0};
    const tdb_status status =
        archs.count > 0 ? write_archs(run, path, archs, &builder, &file) : write_whole(run, path);
    tdb_builder_free(&builder);
    tdb_buffer_free(&file);
    return status;
}

static const tdb_option options[] = {
    {"output", "FILE", "the .tdb file to write", NULL},
    {"git", "URL[@REF]",
     "fetch a repository's tuning files; a library's name, or rocblas, stands for its own", NULL},
    {"arch", "ARCH", "keep only this arch's own tables; may be repeated", NULL},
    {"keep-going", NULL, "succeed even if some files of a folder cannot be read", NULL},
    TDB_JSON_OPTION,
    {0},
};

const tdb_command tdb_import_command = {
    .name = "import",
    .usage = "[SOURCE]... [--git URL[@REF]]... -o OUT.tdb [--arch ARCH]...",
    .summary = "Gather tables from checkouts, files and repositories into one .tdb file",
    .example = "tunedb import --git rocmlir -o rocmlir.tdb",
    .options = options,
    .run = run_import,
};
