/* Finds the headers that an export updates, and saves them. */
#include "libraries/rocprim/tools/writer.h"

#include "libraries/database.h"
#include "libraries/rocprim/tools/header_update.h"
#include "libraries/rocprim/tools/reader.h"
#include "support/folder.h"

typedef struct {
    const char *path;
    const tdb_algorithm *algorithm;
    tdb_buffer text;
    tdb_update_counts counts;
} output;

typedef struct {
    const tdb_export *job;
    const tdb_rocprim_index *index;
    bool is_folder;
    tdb_arena arena;
    tdb_buffer outputs;
} exporter;

/* The other rows of such a database are its base's, which the header may have outgrown since. */
static bool has_measurements(const tdb_db *db) {
    for (size_t position = 0; position < tdb_table_count(db); position++) {
        if (tdb_table_at(db, position)->evidence == TDB_EVIDENCE_MEASURED) {
            return true;
        }
    }
    return false;
}

static tdb_status update(exporter *state, const char *path, const tdb_header *header) {
    tdb_error *error = state->job->error;
    const char *name = tdb_problem_operation_name(&header->problem);
    output file = {tdb_arena_copy(&state->arena, tdb_text_of(path)),
                   .algorithm = tdb_find_algorithm(state->index, name)};
    if (file.algorithm == NULL) {
        return state->is_folder
                   ? TDB_OK
                   : TDB_FAIL(error, TDB_ERROR_INPUT,
                              "this header is for %s, of which the sources have no table", name);
    }
    tdb_status status = tdb_update_header(header, file.algorithm, has_measurements(state->job->db),
                                          &file.text, &file.counts, error);
    tdb_buffer_add(&state->outputs, &file, sizeof file);
    if (state->outputs.failed) {
        tdb_buffer_free(&file.text);
    }
    return state->outputs.failed || file.path == NULL ? TDB_FAIL_MEMORY(error) : status;
}

static tdb_status prepare(void *context, const char *path) {
    exporter *state = context;
    const tdb_export *job = state->job;
    tdb_text text;
    TDB_TRY(tdb_host_map(job->host, path, &text, job->error));
    tdb_header header = {0};
    tdb_status status = tdb_header_recognises(text)
                            ? tdb_header_parse(text, path, &header, job->error)
                            : TDB_FAIL(job->error, TDB_ERROR_UNSUPPORTED,
                                       "this is no config header of rocPRIM's, and is left alone");
    if (status == TDB_OK) {
        status = update(state, path, &header);
    }
    tdb_header_free(&header);
    tdb_host_unmap(job->host, text);
    return status == TDB_ERROR_UNSUPPORTED && state->is_folder
               ? TDB_OK
               : tdb_blame(status, job->error, path, 0);
}

static void report(const tdb_host *host, const output *file) {
    const tdb_update_counts *counts = &file->counts;
    tdb_host_tell(host, "%s: %zu row%s changed, %zu added, %zu new target%s.", file->path,
                  counts->changed_rows, tdb_plural(counts->changed_rows), counts->new_rows,
                  counts->new_targets, tdb_plural(counts->new_targets));
    if (counts->generic_target != NULL) {
        tdb_host_tell(host,
                      "tunedb: warning: %s names no GPU, and so captures GPUs of other archs. Give "
                      "one to `tunedb gen` with --gpu",
                      counts->generic_target);
    }
}

static void warn_of_unwritten(const exporter *state) {
    const output *outputs = TDB_ITEMS(output, state->outputs);
    for (size_t position = 0; state->is_folder && position < state->index->count; position++) {
        const tdb_algorithm *algorithm = &state->index->algorithms[position];
        bool has_header = false;
        for (size_t each = 0; each < TDB_ITEM_COUNT(output, state->outputs); each++) {
            has_header = has_header || outputs[each].algorithm == algorithm;
        }
        if (!has_header) {
            tdb_host_tell(state->job->host, "tunedb: warning: the folder has no header for %s",
                          algorithm->name);
        }
    }
}

static tdb_status export_all(exporter *state) {
    const tdb_export *job = state->job;
    const tdb_path_kind kind = job->host->inspect(job->host->context, job->path);
    state->is_folder = kind == TDB_PATH_FOLDER;
    if (kind != TDB_PATH_MISSING) {
        TDB_TRY(state->is_folder ? tdb_walk_folder(job->host, job->path, tdb_rocprim_wants, prepare,
                                                   state, job->error)
                                 : prepare(state, job->path));
    }
    if (state->outputs.size == 0) {
        return tdb_blame(
            TDB_FAIL(job->error, TDB_ERROR_INPUT,
                     "no header to update is here. Name rocPRIM's "
                     "device/detail/config/device_ALGORITHM.hpp, a copy of it, or a checkout"),
            job->error, job->path, 0);
    }
    warn_of_unwritten(state);
    size_t saved = 0;
    for (size_t position = 0; position < TDB_ITEM_COUNT(output, state->outputs); position++) {
        const output *file = &TDB_ITEMS(output, state->outputs)[position];
        if (file->counts.changed_rows + file->counts.new_rows > 0) {
            TDB_TRY(tdb_host_save(job->host, file->path, &file->text, job->error));
            report(job->host, file);
            saved++;
        }
    }
    if (saved == 0) {
        tdb_host_tell(job->host, "%s has these rows already.", job->path);
    }
    return TDB_OK;
}

tdb_status tdb_rocprim_write(const tdb_export *job) {
    exporter state = {job, .index = tdb_db_library(job->db, TDB_ROCPRIM)->index};
    const tdb_status status = export_all(&state);
    for (size_t position = 0; position < TDB_ITEM_COUNT(output, state.outputs); position++) {
        tdb_buffer_free(&TDB_ITEMS(output, state.outputs)[position].text);
    }
    tdb_buffer_free(&state.outputs);
    tdb_arena_free(&state.arena);
    return status;
}
