/* Offers a file to each kind of reader in turn. */
#include "analysis/identity.h"

#include "analysis/overrides.h"
#include "analysis/timings.h"
#include "libraries/reading.h"
#include "support/lines.h"
#include "workloads/logs.h"
#include "workloads/models.h"
#include "workloads/traces/torch_trace.h"

enum {
    START_BYTES = 1 << 20
};

const char *tdb_file_kind_name(tdb_file_kind kind) {
    static const char *const names[] = {"unusable", "tables",       "log",           "trace",
                                        "model",    "measurements", "tuner-results", "folder"};
    return names[kind];
}

static tdb_status take_start(void *start, const char *bytes, size_t size) {
    const size_t room = START_BYTES - ((tdb_buffer *)start)->size;
    tdb_buffer_add(start, bytes, tdb_smaller(size, room));
    return size < room ? tdb_buffer_status(start, NULL) : TDB_ERROR_LIMIT;
}

static tdb_status read_start(const tdb_host *host, const char *path, tdb_buffer *start,
                             tdb_error *error) {
    tdb_buffer_truncate(start, 0);
    const tdb_status status = host->stream(host->context, path, take_start, start, error);
    TDB_TRY(tdb_buffer_status(start, error));
    return start->size == START_BYTES ? TDB_OK : tdb_blame(status, error, path, 0);
}

/* The folder is one of tables if any of its files is. After that one, only names are looked at. */
static tdb_status identify_folder(const tdb_host *host, const char *path, tdb_buffer *start,
                                  tdb_identity *identity) {
    tdb_arena arena = {0};
    tdb_buffer planned = {0};
    const tdb_status status = tdb_plan_readings(host, path, &arena, &planned, &identity->cause);
    identity->kind = TDB_IS_FOLDER;
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_reading, planned); position++) {
        tdb_reading *reading = &TDB_ITEMS(tdb_reading, planned)[position];
        const bool is_settled = identity->kind == TDB_IS_TABLES;
        const bool is_read =
            !is_settled && read_start(host, reading->path, start, &reading->error) == TDB_OK;
        if (tdb_recognise(host, reading, is_read ? tdb_buffer_text(start) : tdb_text_of(""))) {
            identity->kind = TDB_IS_TABLES;
            identity->is_installed |= reading->is_master;
        }
    }
    tdb_buffer_free(&planned);
    tdb_arena_free(&arena);
    return status;
}

static bool has_results_header(tdb_text start) {
    tdb_debug_columns columns;
    for (size_t line = 0; start.length > 0 && line <= TDB_MAX_TITLE_LINES; line++) {
        tdb_error unwanted;
        bool is_header = false;
        const tdb_text text = tdb_take_line(&start);
        if (tdb_debug_read_header(text, &columns, &is_header, &unwanted) == TDB_OK && is_header) {
            return true;
        }
    }
    return false;
}

static tdb_status read_measurements(const tdb_host *host, const char *path,
                                    tdb_identity *identity) {
    tdb_timings timings = {0};
    const tdb_status status = tdb_timings_read(host, &path, 1, &timings, &identity->cause);
    identity->kind = TDB_IS_MEASUREMENTS;
    identity->problem_count = timings.measurements.subjects.count;
    tdb_timings_free(&timings);
    TDB_TRY(status);
    return identity->problem_count > 0
               ? TDB_OK
               : TDB_FAIL(&identity->cause, TDB_ERROR_INPUT, "it has a header and no whole row");
}

static tdb_status read_model(const tdb_host *host, const char *path, tdb_identity *identity) {
    const tdb_model_request request = {path, "", .ranks = 1, .tokens = {1}, .token_count = 1};
    tdb_workload layers = {0};
    const tdb_status status = tdb_read_model(host, &request, &layers, &identity->cause);
    identity->kind = TDB_IS_MODEL;
    tdb_workload_free(&layers);
    return status;
}

static bool is_of_own_tuner(const tdb_host *host, const char *path) {
    tdb_error unwanted;
    tdb_text json;
    if (tdb_host_map(host, path, &json, &unwanted) != TDB_OK) {
        return false;
    }
    tdb_arena arena = {0};
    tdb_revision revision = {host, .arena = &arena, .error = &unwanted};
    const tdb_status status = tdb_revising_tools()->tuning.rows.read_results(&revision, path, json);
    const bool has_results =
        status == TDB_ERROR_USAGE || (status == TDB_OK && revision.results.size > 0);
    tdb_buffer_free(&revision.results);
    tdb_arena_free(&arena);
    tdb_host_unmap(host, json);
    return has_results;
}

static tdb_status fail_as_no_log(const tdb_workload *workload, tdb_error *cause) {
    if (workload->example_count > 0) {
        *cause = workload->examples[0].cause;
        return TDB_ERROR_INPUT;
    }
    return TDB_FAIL(cause, TDB_ERROR_INPUT,
                    "it has no tables, problems or timings that tunedb knows. For a log, run the "
                    "program with HIPBLASLT_LOG_MASK=32, ROCBLAS_LAYER=2 or "
                    "MIOPEN_ENABLE_LOGGING_CMD=1");
}

/* What a log lacks can be given when it is audited, so any type and library will do here. */
static tdb_status read_log(const tdb_host *host, const char *path, tdb_text start,
                           tdb_identity *identity) {
    tdb_workload *workload = &identity->workload;
    tdb_buffer libraries = {0};
    for (size_t position = 0; tdb_tools_at(position) != NULL; position++) {
        tdb_buffer_add_item(&libraries, " ", tdb_tools_at(position)->name);
    }
    const tdb_record_sink settings = {.arch = "",
                                      .last_resort = TDB_F16,
                                      .algorithms = "",
                                      .libraries = tdb_arena_take(&workload->arena, &libraries),
                                      .error = &identity->cause};
    TDB_TRY(settings.libraries != NULL ? tdb_read_logs(host, &path, 1, &settings, workload)
                                       : TDB_ERROR_MEMORY);
    if (tdb_workload_size(workload) + workload->kernel_names.count == 0) {
        return fail_as_no_log(workload, &identity->cause);
    }
    identity->kind = tdb_is_torch_trace(start) ? TDB_IS_TRACE : TDB_IS_LOG;
    identity->problem_count = tdb_workload_size(workload);
    return TDB_OK;
}

/* A library may claim a list of its problems by the name, only to refuse all of it. */
static bool is_refused_whole(const tdb_host *host, tdb_reading *reading, tdb_text start) {
    if (start.length == START_BYTES || reading->is_master || reading->tools == NULL ||
        reading->tools->reading.claims == NULL) {
        return false;
    }
    tdb_read_one(host, reading);
    tdb_reading_free(reading);
    return reading->status == TDB_ERROR_INPUT && reading->error.line == 0;
}

/* It stays tables unless it reads as a log. */
static tdb_status identify_source(const tdb_host *host, tdb_reading *reading, tdb_text start,
                                  tdb_identity *identity) {
    tdb_override_facts facts;
    const bool is_programs_own = tdb_identify_override_text(start, &facts) && facts.kind == NULL;
    identity->kind = TDB_IS_TABLES;
    if (!is_programs_own && !is_refused_whole(host, reading, start)) {
        return TDB_OK;
    }
    const tdb_status status = read_log(host, reading->path, start, identity);
    identity->is_also_tables = is_programs_own && status == TDB_OK;
    return status == TDB_ERROR_MEMORY ? status : TDB_OK;
}

static tdb_status identify_file(const tdb_host *host, const char *path, tdb_text start,
                                tdb_identity *identity) {
    tdb_reading reading = {path, tdb_path_name(path), .is_named = true};
    if (tdb_text_trim(start).length == 0) {
        return TDB_FAIL(&identity->cause, TDB_ERROR_INPUT, "the file is empty");
    }
    if (tdb_recognise(host, &reading, start)) {
        return identify_source(host, &reading, start, identity);
    }
    if (has_results_header(start)) {
        return read_measurements(host, path, identity);
    }
    if (!tdb_is_torch_trace(start) && tdb_is_model_config(start)) {
        return read_model(host, path, identity);
    }
    const tdb_status status = read_log(host, path, start, identity);
    const bool is_json = tdb_text_starts_with(tdb_text_trim(start), "{");
    if (identity->problem_count == 0 && is_json && is_of_own_tuner(host, path)) {
        identity->kind = TDB_IS_TUNER_RESULTS;
        return TDB_OK;
    }
    identity->cause = status != TDB_OK && reading.may_be_foreign ? reading.error : identity->cause;
    return status;
}

tdb_status tdb_identify(const tdb_host *host, const char *path, tdb_identity *identity,
                        tdb_error *error) {
    tdb_buffer start = {0};
    tdb_status status = TDB_OK;
    if (host->inspect(host->context, path) == TDB_PATH_FOLDER) {
        status = identify_folder(host, path, &start, identity);
    } else {
        status = read_start(host, path, &start, &identity->cause);
        status = status == TDB_OK ? identify_file(host, path, tdb_buffer_text(&start), identity)
                                  : status;
    }
    tdb_buffer_free(&start);
    identity->kind = status == TDB_OK ? identity->kind : TDB_IS_UNUSABLE;
    return status == TDB_ERROR_MEMORY ? TDB_FAIL_MEMORY(error) : TDB_OK;
}
