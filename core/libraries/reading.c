/* Finds the files of a source, and hands each to the library that recognises it. */
#include "libraries/reading.h"

#include "libraries/database.h"
#include "support/folder.h"
#include "support/inflate.h"
#include "support/lines.h"

static const tdb_library_tools *owner_of_master(const char *path) {
    const tdb_library_tools *tools = NULL;
    for (size_t position = 0; (tools = tdb_tools_at(position)) != NULL; position++) {
        if (tools->reading.masters != NULL && tools->reading.masters->is_master(path)) {
            break;
        }
    }
    return tools;
}

static bool is_wanted(const char *path) {
    const tdb_library_tools *tools = NULL;
    for (size_t position = 0; (tools = tdb_tools_at(position)) != NULL; position++) {
        if (tools->reading.wants != NULL && tools->reading.wants(path)) {
            return true;
        }
    }
    return tdb_path_has_ending(path, ".tdb") || owner_of_master(path) != NULL;
}

typedef struct {
    const char *folder;
    tdb_arena *arena;
    tdb_buffer *readings;
    tdb_error *error;
} planner;

static tdb_status plan_found_file(void *context, const char *path) {
    const planner *state = context;
    const char *copy = tdb_arena_copy(state->arena, tdb_text_of(path));
    TDB_TRY(copy != NULL ? TDB_OK : TDB_FAIL_MEMORY(state->error));
    const tdb_reading reading = {copy, tdb_path_below(state->folder, copy),
                                 .is_deferred = tdb_path_has_ending(path, ".tdb")};
    tdb_buffer_add(state->readings, &reading, sizeof reading);
    return tdb_buffer_status(state->readings, state->error);
}

tdb_status tdb_plan_readings(const tdb_host *host, const char *path, tdb_arena *arena,
                             tdb_buffer *readings, tdb_error *error) {
    if (host->inspect(host->context, path) == TDB_PATH_FOLDER) {
        return tdb_walk_folder(host, path, is_wanted, plan_found_file,
                               &(planner){path, arena, readings, error}, error);
    }
    const tdb_reading reading = {path, tdb_path_name(path), .is_named = true};
    tdb_buffer_add(readings, &reading, sizeof reading);
    return tdb_buffer_status(readings, error);
}

tdb_status tdb_list_masters(const tdb_reading *readings, size_t count, tdb_arena *arena,
                            tdb_surroundings *surroundings, tdb_error *error) {
    surroundings->masters = TDB_NEW(arena, const char *, count + 1);
    TDB_TRY(surroundings->masters != NULL ? TDB_OK : TDB_FAIL_MEMORY(error));
    for (size_t position = 0; position < count; position++) {
        if (owner_of_master(readings[position].path) != NULL) {
            surroundings->masters[surroundings->master_count++] = readings[position].path;
        }
    }
    return TDB_OK;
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

static tdb_status check_is_text(const tdb_source_file *file) {
    if (tdb_text_trim(file->contents).length == 0) {
        return TDB_FAIL(file->error, TDB_ERROR_INPUT, "the file is empty");
    }
    return tdb_require_text(file->contents, file->error);
}

/* A library that claims files by their names has had its turn. */
static tdb_status check_is_foreign(const tdb_source_file *file, const tdb_library_tools *tools) {
    if (tools->reading.wants == NULL || tools->reading.claims != NULL ||
        !tools->reading.wants(file->origin)) {
        return TDB_OK;
    }
    return tools->reading.check_unrecognised != NULL ? tools->reading.check_unrecognised(file)
                                                     : check_is_text(file);
}

/* A file that the user did not name may be something else, and is then passed over. */
static tdb_status read_unrecognised(const tdb_source_file *file, tdb_reading *reading) {
    TDB_TRY(reading->is_named ? check_is_text(file) : TDB_OK);
    const tdb_library_tools *tools = NULL;
    for (size_t position = 0; (tools = tdb_tools_at(position)) != NULL; position++) {
        const tdb_status status = check_is_foreign(file, tools);
        if (status != TDB_OK) {
            reading->tools = tools;
            reading->may_be_foreign = true;
            return status;
        }
    }
    return !reading->is_named ? TDB_OK
                              : TDB_FAIL(file->error, TDB_ERROR_INPUT,
                                         "this is neither a .tdb file nor a library's tuning "
                                         "table. Give one of those, or a checkout");
}

static const tdb_library_tools *find_claimant(const tdb_source_file *file) {
    const tdb_library_tools *tools = NULL;
    for (size_t position = 0; (tools = tdb_tools_at(position)) != NULL; position++) {
        if (tools->reading.claims != NULL && tools->reading.claims(file)) {
            break;
        }
    }
    return tools;
}

bool tdb_is_claimed(const tdb_host *host, const char *path) {
    tdb_error unwanted;
    tdb_source_file file = {host, path, tdb_path_name(path), .is_named = true};
    if (host->inspect(host->context, path) != TDB_PATH_FILE ||
        tdb_host_map(host, path, &file.contents, &unwanted) != TDB_OK) {
        return false;
    }
    const bool is_claimed = find_claimant(&file) != NULL;
    tdb_host_unmap(host, file.contents);
    return is_claimed;
}

typedef tdb_status (*file_reader)(const tdb_source_file *file);

/* Notes in `reading` whose file it is. NULL when nothing recognises it. */
static file_reader find_reader(const tdb_source_file *file, tdb_reading *reading) {
    const tdb_text contents = file->contents;
    reading->is_database =
        tdb_file_has_magic((tdb_bytes){(const uint8_t *)contents.start, contents.length});
    if (reading->is_database) {
        return read_database;
    }
    for (size_t position = 0; (reading->tools = tdb_tools_at(position)) != NULL; position++) {
        const tdb_master_tools *masters = reading->tools->reading.masters;
        if (masters != NULL && reading->is_named &&
            (masters->recognises(contents) || masters->is_master(file->path))) {
            reading->is_master = true;
            return masters->read_master;
        }
        if (reading->tools->reading.recognises != NULL &&
            reading->tools->reading.recognises(contents)) {
            return reading->tools->reading.read;
        }
        const tdb_override_tools *overrides = &reading->tools->overrides;
        if (reading->is_named && overrides->identify != NULL &&
            overrides->identify(contents, &(tdb_override_facts){0})) {
            return overrides->read;
        }
    }
    reading->tools = find_claimant(file);
    return reading->tools != NULL ? reading->tools->reading.read : NULL;
}

static tdb_status read_contents(const tdb_source_file *file, tdb_reading *reading) {
    const file_reader read = find_reader(file, reading);
    return read != NULL ? read(file) : read_unrecognised(file, reading);
}

bool tdb_recognise(const tdb_host *host, tdb_reading *reading, tdb_text start) {
    const tdb_source_file file = {host,
                                  reading->path,
                                  reading->origin,
                                  start,
                                  .error = &reading->error,
                                  .is_named = reading->is_named};
    reading->is_master = owner_of_master(reading->path) != NULL;
    if (reading->is_master || find_reader(&file, reading) != NULL) {
        return true;
    }
    reading->status = read_unrecognised(&file, reading);
    return false;
}

/* A folder may have any other gzipped file, which need not unpack. */
static tdb_status read_gzipped(tdb_source_file file, tdb_reading *reading) {
    tdb_buffer unpacked = {0};
    tdb_status status = tdb_inflate(file.contents, &unpacked, file.error);
    if (status == TDB_OK) {
        file.contents = tdb_buffer_text(&unpacked);
        status = read_contents(&file, reading);
    } else {
        reading->tools = find_claimant(&file);
        status = reading->tools != NULL || file.is_named ? status : TDB_OK;
    }
    tdb_buffer_free(&unpacked);
    return status;
}

/* Such a file may be packed or have a twin, so its library opens it. */
static bool read_installed(const tdb_source_file *file, tdb_reading *reading) {
    if (reading->referrer == NULL) {
        reading->tools = reading->is_named ? NULL : owner_of_master(reading->path);
        reading->is_master = reading->tools != NULL;
    }
    if (reading->tools == NULL) {
        return false;
    }
    const tdb_master_tools *masters = reading->tools->reading.masters;
    const tdb_status status =
        reading->is_master ? masters->read_master(file) : masters->read_referred(file);
    reading->status = tdb_blame(status, file->error, file->path, 0);
    return true;
}

void tdb_read_one(const tdb_host *host, tdb_reading *reading) {
    tdb_source_file file = {.host = host,
                            .path = reading->path,
                            .origin = reading->origin,
                            .contents = reading->mapped,
                            .builder = &reading->builder,
                            .findings = &reading->findings,
                            .error = &reading->error,
                            .surroundings = reading->surroundings,
                            .place = reading->place,
                            .is_named = reading->is_named,
                            .arch = reading->arch,
                            .referrals = &reading->referrals,
                            .referrer = reading->referrer};
    if (read_installed(&file, reading)) {
        return;
    }
    const bool is_mapped = file.contents.start != NULL;
    reading->status =
        is_mapped ? TDB_OK : tdb_host_map(host, file.path, &file.contents, file.error);
    if (reading->status != TDB_OK) {
        return;
    }
    const tdb_status status =
        tdb_is_gzipped(file.contents) ? read_gzipped(file, reading) : read_contents(&file, reading);
    reading->status = tdb_blame(status, file.error, file.path, 0);
    if (!is_mapped) {
        tdb_host_unmap(host, file.contents);
    }
}

typedef struct {
    const tdb_host *host;
    tdb_reading *readings;
    size_t count;
} batch;

static void read_next(void *context, size_t position) {
    const batch *state = context;
    if (!state->readings[position].is_deferred) {
        tdb_read_one(state->host, &state->readings[position]);
    }
}

static void tell_progress(void *context, size_t done) {
    const batch *state = context;
    tdb_host_progress(state->host, "%zu of %zu files read", done, state->count);
}

void tdb_read_all(const tdb_host *host, tdb_reading *readings, size_t count) {
    tdb_host_for_each(host, count, read_next, tell_progress, &(batch){host, readings, count});
}

void tdb_reading_free(tdb_reading *reading) {
    tdb_builder_free(&reading->builder);
    tdb_builder_free(&reading->referrals);
    tdb_findings_free(&reading->findings);
}
