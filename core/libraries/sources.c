#include "libraries/sources.h"

#include "libraries/database.h"
#include "support/folder.h"
#include "support/lines.h"

static tdb_bytes bytes_of(tdb_text text) {
    return (tdb_bytes){(const uint8_t *)text.start, text.length};
}

static tdb_status read_database(const tdb_source_file *file) {
    tdb_db *db = NULL;
    tdb_status status = tdb_open(file->contents.start, file->contents.length, &db, file->error);
    for (size_t position = 0; status == TDB_OK && position < db->tables.count; position++) {
        status = tdb_builder_copy(file->builder, &db->tables.tables[position], file->error);
    }
    tdb_close(db);
    return status;
}

static const tdb_library_tools *find_reader(tdb_text contents) {
    const tdb_library_tools *tools = NULL;
    for (size_t position = 0; (tools = tdb_tools_at(position)) != NULL; position++) {
        if (tools->recognises != NULL && tools->recognises(contents)) {
            break;
        }
    }
    return tools;
}

static tdb_status refuse(const tdb_source_file *file) {
    if (file->contents.length == 0) {
        return TDB_FAIL(file->error, TDB_ERROR_INPUT, "the file is empty");
    }
    if (tdb_text_starts_with(file->contents, "\x1F\x8B")) {
        return TDB_FAIL(file->error, TDB_ERROR_INPUT, "the file is compressed. Unpack it first");
    }
    TDB_TRY(tdb_require_text(file->contents, file->error));
    return TDB_FAIL(file->error, TDB_ERROR_INPUT,
                    "this is neither a .tdb file nor a library's tuning table. Give one of those, "
                    "or a checkout");
}

/* A file that the user did not name may be something else, and is then passed over. */
static tdb_status read_contents(const tdb_source_file *file, bool named) {
    if (tdb_file_has_magic(bytes_of(file->contents))) {
        return read_database(file);
    }
    const tdb_library_tools *tools = find_reader(file->contents);
    if (tools != NULL) {
        return tools->read(file);
    }
    return named ? refuse(file) : TDB_OK;
}

/* Maps the file, unless its contents are there already: a pipe gives them only once. */
static tdb_status read_file(tdb_source_file file, bool named) {
    const bool is_mapped = file.contents.start != NULL;
    if (!is_mapped) {
        TDB_TRY(tdb_host_map(file.host, file.path, &file.contents, file.error));
    }
    const tdb_status status = read_contents(&file, named);
    if (!is_mapped) {
        tdb_host_unmap(file.host, file.contents);
    }
    return tdb_blame(status, file.error, file.path, 0);
}

static bool has_ending(const char *name, const char *ending) {
    const char *dot = strrchr(name, '.');
    return dot != NULL && tdb_text_names(tdb_text_of(dot), ending);
}

static bool is_library_file(const char *name) {
    const tdb_library_tools *tools = NULL;
    for (size_t position = 0; (tools = tdb_tools_at(position)) != NULL; position++) {
        if (tools->file_ending != NULL && has_ending(name, tools->file_ending)) {
            return true;
        }
    }
    return false;
}

static bool is_database_file(const char *name) {
    return has_ending(name, ".tdb");
}

typedef struct {
    tdb_source_file file;
    tdb_error first_unsupported;
    size_t unsupported_count;
} folder_reader;

static tdb_status read_found_file(void *state, const char *path) {
    folder_reader *reader = state;
    tdb_source_file file = reader->file;
    file.path = path;
    const tdb_status status = read_file(file, false);
    if (status != TDB_ERROR_UNSUPPORTED) {
        return status;
    }
    if (reader->unsupported_count++ == 0) {
        reader->first_unsupported = *file.error;
    }
    return TDB_OK;
}

/* A folder's .tdb files count only when it has no other tables: they are often made from those. */
static tdb_status read_folder(tdb_source_file folder) {
    folder_reader reader = {.file = folder};
    const size_t before = tdb_builder_count(folder.builder);
    TDB_TRY(tdb_walk_folder(folder.host, folder.path, is_library_file, read_found_file, &reader,
                            folder.error));
    if (tdb_builder_count(folder.builder) == before && reader.unsupported_count == 0) {
        TDB_TRY(tdb_walk_folder(folder.host, folder.path, is_database_file, read_found_file,
                                &reader, folder.error));
    }
    if (tdb_builder_count(folder.builder) == before && reader.unsupported_count > 0) {
        *folder.error = reader.first_unsupported;
        return TDB_ERROR_UNSUPPORTED;
    }
    if (tdb_builder_count(folder.builder) == before) {
        return TDB_FAIL(folder.error, TDB_ERROR_INPUT,
                        "no tuning tables are in this folder or below it. Give a library's "
                        "checkout, or run `tunedb import --git rocmlir -o rocmlir.tdb`");
    }
    if (reader.unsupported_count > 0) {
        tdb_host_report(folder.host, "warning", &reader.first_unsupported);
        tdb_host_tell(folder.host, "tunedb: warning: %zu unsupported file%s left out",
                      reader.unsupported_count, tdb_plural(reader.unsupported_count));
    }
    return TDB_OK;
}

static void warn_of_conflict(const void *host, const tdb_table_info *dropped,
                             const tdb_table_info *kept) {
    const tdb_bytes first = tdb_table_of(dropped)->whole;
    const tdb_bytes second = tdb_table_of(kept)->whole;
    if (first.size != second.size || memcmp(first.bytes, second.bytes, first.size) != 0) {
        tdb_host_tell(host, "tunedb: warning: %s is in both %s and %s; the second is used",
                      kept->name, dropped->origin, kept->origin);
    }
}

/* `mapped` has the contents of a lone source, or is {0}. */
static tdb_status import(const tdb_host *host, const char *const *paths, size_t path_count,
                         tdb_text mapped, tdb_buffer *database, tdb_error *error) {
    tdb_builder builder = {0};
    tdb_status status = TDB_OK;
    for (size_t position = 0; status == TDB_OK && position < path_count; position++) {
        const tdb_source_file source = {host, paths[position], mapped, &builder, error};
        const bool is_folder = host->inspect(host->context, source.path) == TDB_PATH_FOLDER;
        builder.source++;
        status = is_folder ? read_folder(source) : read_file(source, true);
        status = tdb_blame(status, error, source.path, 0);
    }
    if (status == TDB_OK) {
        status = tdb_builder_finish(&builder, warn_of_conflict, host, database, error);
    }
    tdb_builder_free(&builder);
    return status;
}

tdb_status tdb_import(const tdb_host *host, const char *const *paths, size_t path_count,
                      void **bytes, size_t *size, tdb_error *error) {
    tdb_error unwanted;
    tdb_buffer database = {0};
    const tdb_status status =
        import(host, paths, path_count, (tdb_text){0}, &database, error ? error : &unwanted);
    if (status != TDB_OK) {
        tdb_buffer_free(&database);
    }
    *bytes = database.bytes;
    *size = database.size;
    return status;
}

tdb_status tdb_sources_open(const tdb_host *host, const char *const *paths, size_t path_count,
                            tdb_sources *sources, tdb_error *error) {
    if (path_count == 1 && host->inspect(host->context, paths[0]) == TDB_PATH_FILE) {
        TDB_TRY(tdb_host_map(host, paths[0], &sources->mapped, error));
        if (tdb_file_has_magic(bytes_of(sources->mapped))) {
            const tdb_status status =
                tdb_open(sources->mapped.start, sources->mapped.length, &sources->db, error);
            return tdb_blame(status, error, paths[0], 0);
        }
    }
    TDB_TRY(import(host, paths, path_count, sources->mapped, &sources->built, error));
    return tdb_open(sources->built.bytes, sources->built.size, &sources->db, error);
}

void tdb_sources_close(const tdb_host *host, tdb_sources *sources) {
    tdb_close(sources->db);
    if (sources->mapped.start != NULL) {
        tdb_host_unmap(host, sources->mapped);
    }
    tdb_buffer_free(&sources->built);
    *sources = (tdb_sources){0};
}
