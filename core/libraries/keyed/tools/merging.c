/* Gathers the rows of each file to write, key by key, and saves the files. */
#include "libraries/keyed/tools/merging.h"

#include <inttypes.h>
#include <stdio.h>

#include "libraries/database.h"
#include "libraries/keyed/tools/surveying.h"
#include "support/folder.h"

enum {
    MAX_CONFLICTS_SHOWN = 20
};

typedef struct {
    const tdb_keyed_table *table;
    size_t source;
    uint32_t file;
} placed_table;

typedef struct {
    const char *path;
    tdb_buffer contents;
} output;

typedef struct {
    const tdb_keyed_format *format;
    tdb_merge merge;
    tdb_arena arena;
    tdb_names files;
    tdb_buffer placed;
    tdb_buffer outputs;
    /* Of the file at hand. */
    tdb_names keys;
    tdb_buffer tables, rows, versions, text;
    size_t key_count; /* in all files */
} merger;

bool tdb_take_versions(tdb_merge *merge, tdb_row_versions *versions) {
    tdb_row_versions *rest = &merge->rest;
    *versions = (tdb_row_versions){rest->items, 0};
    while (versions->count < rest->count && rest->items[versions->count].key == rest->items->key) {
        versions->count++;
    }
    rest->items += versions->count;
    rest->count -= versions->count;
    return versions->count > 0;
}

/* The file that a table was read from, as far as its source's name tells. */
static const char *locate(const tdb_export *job, size_t source, const tdb_keyed_table *table,
                          tdb_path *storage) {
    const char *given = job->sources[source].path;
    const char *origin = tdb_keyed_info(table)->origin;
    const tdb_path_kind kind = job->host->inspect(job->host->context, given);
    const bool has_slash = tdb_text_ends_with(tdb_text_of(given), "/");
    snprintf(storage->text, sizeof storage->text, "%s%s%s", given, has_slash ? "" : "/", origin);
    if (kind == TDB_PATH_FILE && tdb_same(tdb_path_name(given), origin)) {
        return given;
    }
    return kind == TDB_PATH_MISSING ? origin : storage->text;
}

void tdb_report_conflict(tdb_merge *merge, const tdb_row_version *kept,
                         const tdb_row_version *dropped) {
    tdb_path paths[2];
    if (merge->conflict_count++ < MAX_CONFLICTS_SHOWN) {
        tdb_host_tell(merge->job->host, "tunedb: conflict: %s:%" PRIu32 " is kept over %s:%" PRIu32,
                      locate(merge->job, kept->source, kept->row.table, &paths[0]), kept->row.line,
                      locate(merge->job, dropped->source, dropped->row.table, &paths[1]),
                      dropped->row.line);
    }
}

static tdb_status place_tables(merger *state, size_t source) {
    const tdb_export *job = state->merge.job;
    const tdb_keyed_tables *tables =
        tdb_db_library(job->sources[source].db, state->format->library)->index;
    for (size_t position = 0; position < tables->count; position++) {
        placed_table placed = {&tables->items[position], .source = source};
        tdb_buffer_truncate(&state->text, 0);
        state->format->name_file(tables, placed.table, &state->text);
        TDB_TRY(tdb_buffer_status(&state->text, job->error));
        const tdb_text name = tdb_buffer_text(&state->text);
        if (name.length == 0) {
            tdb_path path;
            tdb_host_tell(job->host, "tunedb: note: %s is left out, as another file hides it",
                          locate(job, source, placed.table, &path));
            continue;
        }
        if (tdb_text_contains(name, "../")) {
            return TDB_FAIL_DAMAGED(job->error, "a table's name is no file's");
        }
        TDB_TRY(tdb_names_add(&state->files, name, &placed.file, job->error));
        tdb_buffer_add(&state->placed, &placed, sizeof placed);
    }
    return tdb_buffer_status(&state->placed, job->error);
}

static tdb_status add_versions(merger *state, const placed_table *placed) {
    tdb_error *error = state->merge.job->error;
    tdb_buffer *key = &state->text;
    tdb_buffer_add(&state->tables, placed->table, sizeof *placed->table);
    tdb_list_rows(placed->table, &state->rows);
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_keyed_row, state->rows); position++) {
        tdb_row_version version = {TDB_ITEMS(tdb_keyed_row, state->rows)[position], placed->source,
                                   .arrival = TDB_ITEM_COUNT(tdb_row_version, state->versions)};
        tdb_buffer_truncate(key, 0);
        tdb_buffer_add_u64(key, version.row.stem);
        tdb_buffer_add_u32(key, version.row.size);
        tdb_buffer_add_u16(key, version.row.kind);
        if (state->format->add_key != NULL) {
            state->format->add_key(&version.row, key);
        }
        TDB_TRY(tdb_buffer_status(key, error));
        TDB_TRY(tdb_names_add(&state->keys, tdb_buffer_text(key), &version.key, error));
        tdb_buffer_add(&state->versions, &version, sizeof version);
    }
    state->versions.failed |= state->rows.failed || state->tables.failed;
    return tdb_buffer_status(&state->versions, error);
}

static int compare_versions(const void *left, const void *right) {
    const tdb_row_version *first = left;
    const tdb_row_version *second = right;
    const int order = TDB_ORDER(first->key, second->key);
    return order != 0 ? order : TDB_ORDER(first->arrival, second->arrival);
}

static tdb_status compose(merger *state, uint32_t file) {
    tdb_merge *merge = &state->merge;
    tdb_names_free(&state->keys);
    tdb_buffer_truncate(&state->tables, 0);
    tdb_buffer_truncate(&state->versions, 0);
    for (size_t position = 0; position < TDB_ITEM_COUNT(placed_table, state->placed); position++) {
        const placed_table *placed = &TDB_ITEMS(placed_table, state->placed)[position];
        TDB_TRY(placed->file == file ? add_versions(state, placed) : TDB_OK);
    }
    tdb_buffer_sort(&state->versions, sizeof(tdb_row_version), compare_versions);
    state->key_count += state->keys.count;
    merge->name = tdb_names_at(&state->files, file).start;
    merge->tables = (tdb_keyed_tables){TDB_ITEMS(tdb_keyed_table, state->tables),
                                       TDB_ITEM_COUNT(tdb_keyed_table, state->tables)};
    merge->rest = (tdb_row_versions){TDB_ITEMS(tdb_row_version, state->versions),
                                     TDB_ITEM_COUNT(tdb_row_version, state->versions)};
    TDB_TRY(state->format->write(merge));
    return tdb_buffer_status(&merge->out, merge->job->error);
}

static bool is_among_sources(const merger *state, const char *path) {
    const tdb_export *job = state->merge.job;
    tdb_path paths[3];
    const char *wanted = tdb_host_resolve(job->host, path, &paths[0]);
    for (size_t position = 0; position < TDB_ITEM_COUNT(placed_table, state->placed); position++) {
        const placed_table *placed = &TDB_ITEMS(placed_table, state->placed)[position];
        const char *own = locate(job, placed->source, placed->table, &paths[1]);
        if (tdb_same(tdb_host_resolve(job->host, own, &paths[2]), wanted)) {
            return true;
        }
    }
    return false;
}

static tdb_status check_loses_nothing(const merger *state, const output *file) {
    const tdb_export *job = state->merge.job;
    tdb_text before;
    if (tdb_is_standard_output(file->path) ||
        job->host->inspect(job->host->context, file->path) != TDB_PATH_FILE) {
        return TDB_OK;
    }
    TDB_TRY(tdb_host_map(job->host, file->path, &before, job->error));
    const bool stays =
        before.length == 0 || tdb_text_equal(before, tdb_buffer_text(&file->contents));
    tdb_host_unmap(job->host, before);
    return stays || is_among_sources(state, file->path)
               ? TDB_OK
               : TDB_FAIL(job->error, TDB_ERROR_USAGE,
                          "%.400s exists, and its rows would be lost. Give it with --db too, to "
                          "merge them, or remove it",
                          file->path);
}

static bool is_one_file(const merger *state) {
    const char *path = state->merge.job->path;
    return tdb_is_standard_output(path) || tdb_path_has_ending(path, state->format->ending);
}

static tdb_status add_output(merger *state, uint32_t file) {
    tdb_merge *merge = &state->merge;
    const char *path = merge->job->path;
    TDB_TRY(compose(state, file));
    tdb_buffer whole = {0};
    tdb_buffer_add_string(&whole, path);
    if (!is_one_file(state)) {
        tdb_buffer_format(&whole, "%s%s", tdb_text_ends_with(tdb_text_of(path), "/") ? "" : "/",
                          merge->name);
    }
    const output added = {tdb_arena_take(&state->arena, &whole), merge->out};
    state->outputs.failed |= added.path == NULL;
    tdb_buffer_add(&state->outputs, &added, sizeof added);
    TDB_TRY(tdb_buffer_status(&state->outputs, merge->job->error));
    merge->out = (tdb_buffer){0};
    return added.path != NULL ? check_loses_nothing(state, &added) : TDB_OK;
}

static void tell_outcome(const merger *state) {
    const tdb_export *job = state->merge.job;
    const size_t conflicts = state->merge.conflict_count;
    if (conflicts > 0) {
        tdb_host_tell(job->host, "tunedb: warning: %zu conflict%s%s. %s", conflicts,
                      tdb_plural(conflicts),
                      conflicts > MAX_CONFLICTS_SHOWN ? ", of which the first are listed" : "",
                      state->format->rule);
    }
    tdb_host_tell(job->host, "Wrote %zu row%s in %" PRIu32 " file%s to %s.", state->key_count,
                  tdb_plural(state->key_count), state->files.count, tdb_plural(state->files.count),
                  job->path);
}

/* No file is saved before all are composed. */
static tdb_status merge_all(merger *state) {
    const tdb_export *job = state->merge.job;
    for (size_t source = 0; source < job->source_count; source++) {
        TDB_TRY(place_tables(state, source));
    }
    if (is_one_file(state) && state->files.count > 1) {
        return TDB_FAIL(job->error, TDB_ERROR_USAGE,
                        "the tables make %" PRIu32 " files, such as %s and %s. Give a folder to -o",
                        state->files.count, tdb_names_at(&state->files, 0).start,
                        tdb_names_at(&state->files, 1).start);
    }
    for (uint32_t file = 0; file < state->files.count; file++) {
        TDB_TRY(add_output(state, file));
    }
    for (size_t position = 0; position < TDB_ITEM_COUNT(output, state->outputs); position++) {
        const output *file = &TDB_ITEMS(output, state->outputs)[position];
        TDB_TRY(tdb_host_save(job->host, file->path, &file->contents, job->error));
    }
    tell_outcome(state);
    return TDB_OK;
}

tdb_status tdb_export_keyed(const tdb_keyed_format *format, const tdb_export *job) {
    merger state = {format, .merge.job = job};
    const tdb_status status = merge_all(&state);
    for (size_t position = 0; position < TDB_ITEM_COUNT(output, state.outputs); position++) {
        tdb_buffer_free(&TDB_ITEMS(output, state.outputs)[position].contents);
    }
    tdb_buffer *const buffers[] = {&state.merge.out, &state.placed,   &state.outputs, &state.tables,
                                   &state.rows,      &state.versions, &state.text};
    for (size_t position = 0; position < TDB_COUNT(buffers); position++) {
        tdb_buffer_free(buffers[position]);
    }
    tdb_names_free(&state.files);
    tdb_names_free(&state.keys);
    tdb_arena_free(&state.arena);
    return status;
}
