/* Joins the tables of all sources into one database, and reports what could not be read. */
#include "libraries/sources.h"

#include "libraries/database.h"
#include "libraries/masters.h"
#include "libraries/registry.h"

enum {
    MAX_WARNINGS = 20
};

static const tdb_finding_kind unreadable = {"unreadable", TDB_SEVERITY_ERROR,
                                            "Mend the file, or take it out of the tree.", true};

typedef struct {
    const tdb_host *host;
    tdb_sources *sources;
    tdb_findings *findings;
    tdb_error *error;
    bool defers; /* the files that masters name */
} loader;

static tdb_status take_tables(loader *state, tdb_reading *reading) {
    const size_t count = tdb_builder_count(&reading->builder);
    const bool refers = tdb_builder_count(&reading->referrals) > 0;
    TDB_TRY(tdb_findings_merge(state->findings, &reading->findings, state->error));
    for (size_t table = 0;
         state->sources->findings != NULL && !reading->is_database && table < count; table++) {
        TDB_TRY(tdb_findings_place(state->findings, &tdb_builder_at(&reading->builder, table)->info,
                                   reading->path, state->error));
    }
    TDB_TRY(tdb_builder_take_all(&state->sources->builder, &reading->builder, state->error));
    TDB_TRY(tdb_plan_referrals(reading, &state->sources->arena, &state->sources->referred,
                               state->error));
    state->sources->file_count += reading->status == TDB_OK && (count > 0 || refers);
    tdb_reading_free(reading);
    return TDB_OK;
}

static tdb_status fail_as(const loader *state, const tdb_reading *reading) {
    *state->error = reading->error;
    return reading->status;
}

static void report_unreadable(loader *state, const tdb_reading *reading) {
    state->sources->unreadable_count++;
    state->sources->file_count++;
    if (state->sources->findings != NULL) {
        const tdb_finding_kind *fault = reading->findings.fault;
        tdb_findings_add(state->findings, fault != NULL ? fault : &unreadable, reading->path,
                         reading->error.line, "%s", reading->error.message);
    } else {
        tdb_host_report(state->host, "error", &reading->error);
    }
}

/* For `check`, a library's file that cannot be read is a finding. */
static tdb_status take_named(loader *state, tdb_reading *reading) {
    if (reading->status == TDB_ERROR_INPUT && reading->tools != NULL &&
        state->sources->findings != NULL) {
        report_unreadable(state, reading);
        return TDB_OK;
    }
    return reading->status == TDB_OK ? take_tables(state, reading) : fail_as(state, reading);
}

static bool has_tables_of(const tdb_reading *readings, size_t count,
                          const tdb_library_tools *tools) {
    for (size_t position = 0; position < count; position++) {
        if (readings[position].tools == tools && !readings[position].may_be_foreign &&
            !readings[position].is_master) {
            return true;
        }
    }
    return false;
}

static tdb_text folder_of(const tdb_reading *reading) {
    return (tdb_text){reading->path, (size_t)(tdb_path_name(reading->path) - reading->path)};
}

/* A checkout has empty .inc and .hpp files of other kinds, but not beside its tables. */
static void forgive_unless_beside_tables(tdb_reading *readings, size_t count,
                                         tdb_reading *suspect) {
    for (const tdb_reading *other = readings; other < readings + count; other++) {
        if (other->tools == suspect->tools && !other->may_be_foreign &&
            tdb_text_equal(folder_of(other), folder_of(suspect))) {
            return;
        }
    }
    suspect->status = TDB_OK;
}

/* An unrecognised file is taken for a damaged one only in a folder that has files of its library.
 */
static void forgive_foreign_files(tdb_reading *readings, size_t count) {
    for (tdb_reading *reading = readings; reading < readings + count; reading++) {
        if (reading->may_be_foreign && reading->tools->reading.check_unrecognised == NULL) {
            forgive_unless_beside_tables(readings, count, reading);
        }
    }
    const tdb_library_tools *tools = NULL;
    for (size_t library = 0; (tools = tdb_tools_at(library)) != NULL; library++) {
        const bool is_absent = !has_tables_of(readings, count, tools);
        for (size_t position = 0; is_absent && position < count; position++) {
            if (readings[position].tools == tools && !readings[position].is_master &&
                readings[position].status != TDB_ERROR_MEMORY) {
                readings[position].status = TDB_OK;
            }
        }
    }
}

static bool gave_tables_or_failed(const tdb_reading *reading) {
    return reading->status != TDB_OK || tdb_builder_count(&reading->builder) > 0 ||
           reading->is_master;
}

/* A folder's .tdb files count only when it has no other tables: they are often made from those. */
static void read_deferred_if_needed(const tdb_host *host, tdb_reading *readings, size_t count) {
    for (size_t position = 0; position < count; position++) {
        if (gave_tables_or_failed(&readings[position])) {
            return;
        }
    }
    for (size_t position = 0; position < count; position++) {
        if (readings[position].is_deferred) {
            tdb_read_one(host, &readings[position]);
        }
    }
}

static void report_failures(loader *state, const tdb_reading *readings, size_t count) {
    size_t unsupported = 0;
    for (const tdb_reading *reading = readings; reading < readings + count; reading++) {
        if (reading->status == TDB_ERROR_UNSUPPORTED && unsupported++ == 0) {
            tdb_host_report(state->host, "warning", &reading->error);
        } else if (reading->status != TDB_OK && reading->status != TDB_ERROR_UNSUPPORTED) {
            report_unreadable(state, reading);
        }
    }
    if (unsupported > 0) {
        tdb_host_tell(state->host, "tunedb: warning: %zu unsupported file%s left out", unsupported,
                      tdb_plural(unsupported));
    }
}

/* A later source may have replaced it. */
static bool has_master(const tdb_reading *readings, size_t count) {
    bool has_one = false;
    for (size_t position = 0; position < count; position++) {
        has_one |= readings[position].is_master && readings[position].status == TDB_OK;
    }
    return has_one;
}

static size_t count_taken(const tdb_sources *sources) {
    return tdb_builder_count(&sources->builder) + TDB_ITEM_COUNT(tdb_reading, sources->referred);
}

static tdb_status take_folder(loader *state, tdb_reading *readings, size_t count) {
    forgive_foreign_files(readings, count);
    read_deferred_if_needed(state->host, readings, count);
    const size_t before = count_taken(state->sources);
    const tdb_reading *first_failure = NULL;
    for (tdb_reading *reading = readings; reading < readings + count; reading++) {
        if (reading->status == TDB_ERROR_MEMORY) {
            return fail_as(state, reading);
        }
        const bool leaves_table = reading->is_master && tdb_builder_count(&reading->builder) > 0;
        TDB_TRY(reading->status == TDB_OK || leaves_table ? take_tables(state, reading) : TDB_OK);
        first_failure =
            first_failure == NULL && reading->status != TDB_OK ? reading : first_failure;
    }
    const bool has_findings = first_failure != NULL &&
                              first_failure->status != TDB_ERROR_UNSUPPORTED &&
                              state->sources->findings != NULL;
    if (count_taken(state->sources) > before || has_findings || has_master(readings, count)) {
        report_failures(state, readings, count);
        return TDB_OK;
    }
    return first_failure != NULL
               ? fail_as(state, first_failure)
               : TDB_FAIL(state->error, TDB_ERROR_INPUT,
                          "no tuning tables are in this folder or below it. Give an installed ROCm "
                          "or a library's checkout, or run `tunedb import --git rocmlir -o "
                          "rocmlir.tdb`");
}

/* One warning for each kind of finding in a file. */
static void warn_of_findings(const tdb_host *host, const tdb_findings *findings) {
    const tdb_finding *items = TDB_ITEMS(tdb_finding, findings->items);
    size_t count = 0;
    for (size_t position = 0; position < tdb_finding_count(findings); position++) {
        const tdb_finding *finding = &items[position];
        const bool repeats =
            position > 0 && finding[-1].kind == finding->kind && finding[-1].file == finding->file;
        if (!repeats && !finding->kind->only_on_request && count++ < MAX_WARNINGS) {
            tdb_error warning;
            tdb_error_set(&warning, TDB_ERROR_INPUT, "%s [%s]", finding->message,
                          finding->kind->code);
            tdb_error_locate(&warning, finding->file, finding->line);
            tdb_host_report(host, "warning", &warning);
        }
    }
    if (count > MAX_WARNINGS) {
        tdb_host_tell(host, "tunedb: warning: and %zu more, which `tunedb check` lists",
                      count - MAX_WARNINGS);
    }
}

static void warn_of_conflict(const void *context, const tdb_table_info *dropped,
                             const tdb_table_info *kept) {
    const loader *state = context;
    const tdb_host *host = state->host;
    const tdb_bytes first = tdb_table_of(dropped)->whole;
    const tdb_bytes second = tdb_table_of(kept)->whole;
    if (kept->is_pooled && !tdb_same(tdb_path_name(dropped->origin), tdb_path_name(kept->origin))) {
        tdb_host_tell(host,
                      "tunedb: note: %s replaces %s as table %s. Files are pooled only within one "
                      "folder or tree",
                      kept->origin, dropped->origin, kept->name);
    } else if (!kept->is_pooled && !state->sources->is_overlay &&
               (first.size != second.size || memcmp(first.bytes, second.bytes, first.size) != 0)) {
        tdb_host_tell(host, "tunedb: warning: %s is in both %s and %s; the second is used",
                      kept->name, dropped->origin, kept->origin);
    }
}

static tdb_status finish(loader *state) {
    const tdb_sources *sources = state->sources;
    TDB_TRY(tdb_buffer_status(&state->findings->items, state->error));
    if (sources->findings == NULL) {
        warn_of_findings(state->host, state->findings);
    }
    if (sources->unreadable_count > 0 && !sources->keeps_going) {
        return TDB_FAIL(
            state->error, TDB_ERROR_INPUT,
            "%zu of %zu files could not be read. `tunedb import --keep-going` takes the rest",
            sources->unreadable_count, sources->file_count);
    }
    return tdb_builder_finish(&state->sources->builder, &(tdb_conflicts){warn_of_conflict, state},
                              &state->sources->built, state->error);
}

/* Moves to `chosen` those of the masters' files from `first` on that are in the scope and unread. A
 * table that names no GPU may serve any. */
static void choose_referred(tdb_sources *sources, size_t first, tdb_table_scope scope,
                            tdb_buffer *chosen) {
    tdb_reading *readings = TDB_ITEMS(tdb_reading, sources->referred);
    for (size_t next = first; next < TDB_ITEM_COUNT(tdb_reading, sources->referred); next++) {
        const tdb_table_info *info = &readings[next].referrer->info;
        const bool serves_any_arch =
            scope.table == NULL && !tdb_text_starts_with(tdb_text_of(info->arch), "gfx");
        if (readings[next].is_deferred && (serves_any_arch || tdb_scope_holds(scope, info))) {
            readings[next].is_deferred = false;
            tdb_buffer_add(chosen, &readings[next], sizeof *readings);
        }
    }
}

/* A file that is missing or damaged leaves a table that says so. Any other failure ends the run. */
static tdb_status take_chosen(loader *state, tdb_reading *readings, size_t count) {
    for (tdb_reading *reading = readings; reading < readings + count; reading++) {
        const tdb_status status = reading->status;
        if (status != TDB_OK && status != TDB_ERROR_INPUT && status != TDB_ERROR_LIMIT) {
            return fail_as(state, reading);
        }
        if (state->defers) {
            tdb_builder_remove(&state->sources->builder, &reading->referrer->info);
        }
        TDB_TRY(take_tables(state, reading));
    }
    report_failures(state, readings, count);
    return TDB_OK;
}

/* Tells through `count` how many files were read. */
static tdb_status read_referred(loader *state, size_t first, tdb_table_scope scope, size_t *count) {
    tdb_buffer chosen = {0};
    choose_referred(state->sources, first, scope, &chosen);
    tdb_reading *readings = TDB_ITEMS(tdb_reading, chosen);
    *count = TDB_ITEM_COUNT(tdb_reading, chosen);
    tdb_status status = tdb_buffer_status(&chosen, state->error);
    if (status == TDB_OK && *count > 0) {
        tdb_read_all(state->host, readings, *count);
        status = take_chosen(state, readings, *count);
    }
    for (size_t position = 0; position < *count; position++) {
        tdb_reading_free(&readings[position]);
    }
    tdb_buffer_free(&chosen);
    return status;
}

/* A file that is left unread keeps the table that stands for it. */
static tdb_status take_referred(loader *state, size_t first) {
    tdb_sources *sources = state->sources;
    size_t count = 0;
    TDB_TRY(state->defers
                ? TDB_OK
                : read_referred(state, first, (tdb_table_scope){.arch = sources->arch}, &count));
    for (size_t next = first; next < TDB_ITEM_COUNT(tdb_reading, sources->referred); next++) {
        const tdb_reading *reading = &TDB_ITEMS(tdb_reading, sources->referred)[next];
        TDB_TRY(reading->is_deferred
                    ? tdb_builder_copy(&sources->builder, reading->referrer, state->error)
                    : TDB_OK);
    }
    return TDB_OK;
}

static tdb_status take_source(loader *state, tdb_reading *readings, size_t count) {
    const size_t first_referred = TDB_ITEM_COUNT(tdb_reading, state->sources->referred);
    state->sources->builder.source++;
    TDB_TRY(count == 1 && readings->is_named ? take_named(state, readings)
                                             : take_folder(state, readings, count));
    return take_referred(state, first_referred);
}

static const tdb_placement *find_placement(const tdb_sources *sources, const char *path) {
    for (size_t position = 0; position < sources->places.count; position++) {
        if (sources->places.items[position].path == path) {
            return &sources->places.items[position].placement;
        }
    }
    return NULL;
}

/* The places of one library are one source, so that none replaces another's tables. */
static bool joins_next(const tdb_sources *sources, const char *const *paths) {
    const tdb_placement *first = find_placement(sources, paths[0]);
    const tdb_placement *second = find_placement(sources, paths[1]);
    return first != NULL && second != NULL && tdb_same(first->library, second->library);
}

static tdb_status plan(loader *state, const char *path, tdb_arena *arena, tdb_buffer *planned) {
    const tdb_placement *place = find_placement(state->sources, path);
    size_t next = TDB_ITEM_COUNT(tdb_reading, *planned);
    TDB_TRY(tdb_plan_readings(state->host, path, arena, planned, state->error));
    for (; place != NULL && next < TDB_ITEM_COUNT(tdb_reading, *planned); next++) {
        tdb_reading *reading = &TDB_ITEMS(tdb_reading, *planned)[next];
        reading->place = *place;
        reading->origin = reading->path;
    }
    return TDB_OK;
}

static tdb_status load(loader *state, const char *const *paths, size_t path_count, tdb_arena *arena,
                       tdb_buffer *planned) {
    size_t *starts = TDB_NEW(arena, size_t, path_count + 1);
    TDB_TRY(starts != NULL ? TDB_OK : TDB_FAIL_MEMORY(state->error));
    for (size_t source = 0; source < path_count; source++) {
        TDB_TRY(plan(state, paths[source], arena, planned));
        starts[source + 1] = TDB_ITEM_COUNT(tdb_reading, *planned);
    }
    TDB_TRY(tdb_buffer_reserve(planned, 0) != NULL ? TDB_OK : TDB_FAIL_MEMORY(state->error));
    tdb_reading *readings = TDB_ITEMS(tdb_reading, *planned);
    if (state->sources->mapped.start != NULL) {
        readings->mapped = state->sources->mapped;
    }
    tdb_surroundings surroundings = {.validators = state->sources->validators,
                                     .wants_parameters = state->sources->wants_parameters,
                                     .sources = paths,
                                     .source_count = path_count,
                                     .library = state->sources->library};
    TDB_TRY(tdb_list_masters(readings, starts[path_count], arena, &surroundings, state->error));
    for (size_t position = 0; position < surroundings.master_count; position++) {
        uint32_t number = 0;
        TDB_TRY(tdb_names_add(&state->sources->masters, tdb_text_of(surroundings.masters[position]),
                              &number, state->error));
    }
    for (size_t position = 0; position < starts[path_count]; position++) {
        readings[position].surroundings = surroundings;
        readings[position].arch = state->sources->arch;
    }
    tdb_read_all(state->host, readings, starts[path_count]);
    for (size_t source = 0; source < path_count; source++) {
        TDB_TRY(tdb_settle_masters(state->host, readings, starts[source], starts[source + 1],
                                   state->error));
    }
    state->defers =
        state->sources->is_lazy && tdb_masters_stand_alone(readings, starts[path_count]);
    for (size_t source = 0, first = 0; source < path_count; source++) {
        if (source + 1 < path_count && joins_next(state->sources, &paths[source])) {
            continue;
        }
        const tdb_status status = take_source(state, &readings[first], starts[source + 1] - first);
        TDB_TRY(tdb_blame(status, state->error, paths[source], 0));
        first = starts[source + 1];
    }
    return finish(state);
}

static void stop_reading(tdb_sources *sources) {
    tdb_builder_free(&sources->builder);
    tdb_buffer_free(&sources->referred);
    tdb_arena_free(&sources->arena);
}

static tdb_status import(const tdb_host *host, const char *const *paths, size_t path_count,
                         tdb_sources *sources, tdb_error *error) {
    tdb_findings own = {0};
    tdb_arena arena = {0};
    tdb_buffer readings = {0};
    loader state = {host, sources, sources->findings != NULL ? sources->findings : &own,
                    .error = error};
    const tdb_status status = load(&state, paths, path_count, &arena, &readings);
    tdb_host_end_progress(host);
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_reading, readings); position++) {
        tdb_reading_free(&TDB_ITEMS(tdb_reading, readings)[position]);
    }
    tdb_buffer_free(&readings);
    tdb_arena_free(&arena);
    tdb_findings_free(&own);
    if (status != TDB_OK || !state.defers || sources->referred.size == 0) {
        stop_reading(sources);
    }
    return status;
}

tdb_status tdb_import(const tdb_host *host, const char *const *paths, size_t path_count,
                      void **bytes, size_t *size, tdb_error *error) {
    tdb_error unwanted;
    tdb_sources sources = {.wants_parameters = true};
    const tdb_status status = import(host, paths, path_count, &sources, error ? error : &unwanted);
    tdb_names_free(&sources.masters);
    if (status != TDB_OK) {
        tdb_buffer_free(&sources.built);
    }
    *bytes = sources.built.bytes;
    *size = sources.built.size;
    return status;
}

static tdb_status open_file(tdb_sources *sources, tdb_text file, bool prepares, tdb_error *error) {
    TDB_TRY(tdb_open_lazily((tdb_bytes){(const uint8_t *)file.start, file.length}, &sources->db,
                            error));
    return prepares ? tdb_db_prepare(sources->db, (tdb_table_scope){.arch = sources->arch}, error)
                    : TDB_OK;
}

tdb_status tdb_sources_open(const tdb_host *host, const char *const *paths, size_t path_count,
                            tdb_sources *sources, tdb_error *error) {
    if (path_count == 1 && host->inspect(host->context, paths[0]) == TDB_PATH_FILE) {
        TDB_TRY(tdb_host_map(host, paths[0], &sources->mapped, error));
        const tdb_text file = sources->mapped;
        if (tdb_file_has_magic((tdb_bytes){(const uint8_t *)file.start, file.length})) {
            sources->file_count = 1;
            return tdb_blame(open_file(sources, file, !sources->is_lazy, error), error, paths[0],
                             0);
        }
    }
    TDB_TRY(import(host, paths, path_count, sources, error));
    const bool prepares = !sources->is_lazy && !sources->is_never_asked;
    return open_file(sources, tdb_buffer_text(&sources->built), prepares, error);
}

tdb_status tdb_sources_reach(const tdb_host *host, tdb_sources *sources,
                             const tdb_table_info *table, tdb_error *error) {
    const tdb_table_scope scope = {table, sources->arch};
    tdb_findings findings = {0};
    loader state = {host, sources, &findings, error, .defers = true};
    size_t count = 0;
    tdb_status status = read_referred(&state, 0, scope, &count);
    tdb_host_end_progress(host);
    if (status == TDB_OK && count > 0) {
        tdb_close(sources->db);
        sources->db = NULL;
        tdb_buffer_free(&sources->built);
        status = finish(&state);
    }
    tdb_findings_free(&findings);
    TDB_TRY(status);
    return count > 0 ? open_file(sources, tdb_buffer_text(&sources->built), true, error)
                     : tdb_db_prepare(sources->db, scope, error);
}

void tdb_sources_close(const tdb_host *host, tdb_sources *sources) {
    tdb_close(sources->db);
    if (sources->mapped.start != NULL) {
        tdb_host_unmap(host, sources->mapped);
    }
    tdb_buffer_free(&sources->built);
    tdb_names_free(&sources->masters);
    stop_reading(sources);
    *sources = (tdb_sources){0};
}
