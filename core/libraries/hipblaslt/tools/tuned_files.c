/* Groups the winners by the installed files that own their solutions, and writes a file for each.
 */
#include "libraries/hipblaslt/tools/tuned_files.h"

#include <stdio.h>
#include <stdlib.h>

#include "libraries/hipblaslt/tools/placing.h"
#include "libraries/hipblaslt/tools/tuned_master.h"
#include "support/inflate.h"
#include "support/pack_bytes.h"

#define ENDING ".dat"

typedef struct {
    uint32_t owner;
    int64_t size[TDB_LOGIC_COLUMNS];
    int64_t index;
    bool is_of_grid;
} tuned_row;

typedef struct {
    const tdb_winner_job *job;
    tdb_arena *arena;
    tdb_buffer *edits;
    tdb_names owners; /* the names of installed files, without their ending */
    tdb_buffer rows;
    uint32_t multiprocessors;
    tdb_buffer installed; /* the file that was read last */
} editor;

/* Claims the winner's size among those of one file, or of one kind of call. */
static tdb_status claim(tdb_placing *placing, const tdb_placed_winner *placed, tdb_text scope,
                        bool *is_new) {
    tdb_buffer key = {0};
    tdb_buffer_add(&key, placed->request.size, sizeof placed->request.size);
    tdb_buffer_add(&key, &placed->winner->is_grid_row, sizeof(bool));
    tdb_buffer_add_text(&key, scope);
    const tdb_status status = key.failed
                                  ? TDB_FAIL_MEMORY(placing->job->error)
                                  : tdb_claim_key(placing, placed, tdb_buffer_text(&key), is_new);
    tdb_buffer_free(&key);
    return status;
}

/* A table's key is a size alone, and a solution accepts calls with less of an epilogue too. */
static tdb_status note_winner(tdb_placing *placing, const tdb_placed_winner *placed) {
    editor *state = placing->state;
    const tdb_blas_request *request = &placed->request;
    tdb_text owner = tdb_text_of(placed->file->table->info.origin);
    if (tdb_load_u32(placed->file->place.file_rank) == 0 || !tdb_text_ends_with(owner, ENDING)) {
        placing->left_out = "an overlay needs a library that loads its tables lazily";
        return TDB_OK;
    }
    tuned_row row = {.index = placed->index, .is_of_grid = placed->winner->is_grid_row};
    memcpy(row.size, request->size, sizeof row.size);
    owner.length -= strlen(ENDING);
    bool is_new_in_file = false;
    bool is_new = false;
    TDB_TRY(claim(placing, placed, owner, &is_new_in_file));
    if (placing->left_out == NULL) {
        TDB_TRY(claim(placing, placed,
                      (tdb_text){(const char *)request->traits, TDB_OFFERED_TRAITS}, &is_new));
    }
    if (placing->left_out != NULL || !(is_new || is_new_in_file)) {
        return TDB_OK;
    }
    TDB_TRY(tdb_names_add(&state->owners, owner, &row.owner, state->job->error));
    tdb_buffer_add(&state->rows, &row, sizeof row);
    state->multiprocessors = request->cus != 0 ? request->likely_cus : 0;
    return tdb_buffer_status(&state->rows, state->job->error);
}

static int compare_rows(const void *left, const void *right) {
    const tuned_row *first = left;
    const tuned_row *second = right;
    int order = TDB_ORDER(first->owner, second->owner);
    order = order != 0 ? order : TDB_ORDER(first->is_of_grid, second->is_of_grid);
    for (size_t column = 0; order == 0 && column < TDB_LOGIC_COLUMNS; column++) {
        order = TDB_ORDER(first->size[column], second->size[column]);
    }
    return order != 0 ? order : TDB_ORDER(first->index, second->index);
}

static tdb_status read_path(editor *state, const char *path) {
    const tdb_winner_job *job = state->job;
    tdb_text contents;
    TDB_TRY(tdb_host_map(job->host, path, &contents, job->error));
    tdb_buffer_truncate(&state->installed, 0);
    tdb_status status = TDB_OK;
    if (tdb_is_deflated(contents)) {
        status = tdb_inflate(contents, &state->installed, job->error);
    } else {
        tdb_buffer_add_text(&state->installed, contents);
    }
    tdb_host_unmap(job->host, contents);
    status = status == TDB_OK ? tdb_buffer_status(&state->installed, job->error) : status;
    return tdb_blame(status, job->error, path, 0);
}

/* The packed file wins, and the plain one serves if that is missing or damaged. */
static tdb_status read_installed(editor *state, const char *stem) {
    tdb_path path;
    snprintf(path.text, sizeof path.text, "%.3700s/%.255s" ENDING ".zlib", state->job->tables,
             stem);
    const tdb_status status = read_path(state, path.text);
    if (status != TDB_ERROR_IO && status != TDB_ERROR_INPUT) {
        return status;
    }
    *strrchr(path.text, '.') = '\0';
    return read_path(state, path.text);
}

static tdb_status copy_solutions(const editor *state, tdb_buffer *indices, tdb_buffer *out) {
    tdb_buffer_sort(indices, sizeof(uint64_t), tdb_compare_u64);
    TDB_TRY(tdb_buffer_status(indices, state->job->error));
    const uint64_t *wanted = TDB_ITEMS(uint64_t, *indices);
    const size_t count = TDB_ITEM_COUNT(uint64_t, *indices);
    uint32_t missing = 0;
    for (size_t position = 0; position < count; position++) {
        missing += position == 0 || wanted[position] != wanted[position - 1];
    }
    tdb_pack_add_array(out, missing);
    tdb_text rest =
        tdb_pack_children(tdb_pack_member(tdb_buffer_text(&state->installed), "solutions"));
    while (rest.length > 0 && missing > 0) {
        const tdb_text solution = tdb_pack_take(&rest);
        const uint64_t index = (uint64_t)tdb_pack_natural(tdb_pack_member(solution, "index"));
        if (bsearch(&index, wanted, count, sizeof index, tdb_compare_u64) != NULL) {
            tdb_buffer_add_text(out, solution);
            missing--;
        }
    }
    return missing == 0 ? TDB_OK
                        : TDB_FAIL(state->job->error, TDB_ERROR_INPUT,
                                   "an installed file has changed while it was read");
}

static void add_strings(tdb_buffer *out, const char *first, const char *second) {
    tdb_pack_add_string(out, first);
    tdb_pack_add_string(out, second);
}

static void write_properties(tdb_buffer *out) {
    static const char *const names[TDB_LOGIC_COLUMNS] = {"FreeSizeA", "FreeSizeB", "BatchSize",
                                                         "BoundSize"};
    tdb_pack_add_string(out, "properties");
    tdb_pack_add_array(out, TDB_LOGIC_COLUMNS);
    for (size_t column = 0; column < TDB_LOGIC_COLUMNS; column++) {
        tdb_pack_add_map(out, 2);
        add_strings(out, "type", names[column]);
        tdb_pack_add_string(out, "index");
        tdb_pack_add_natural(out, 0);
    }
}

static void write_row(const tuned_row *row, tdb_buffer *out) {
    tdb_pack_add_map(out, row->is_of_grid ? 2 : 3);
    tdb_pack_add_string(out, "key");
    tdb_pack_add_array(out, TDB_LOGIC_COLUMNS);
    for (size_t column = 0; column < TDB_LOGIC_COLUMNS; column++) {
        tdb_pack_add_natural(out, (uint64_t)row->size[column]);
    }
    tdb_pack_add_string(out, "index");
    tdb_pack_add_natural(out, (uint64_t)row->index);
    if (!row->is_of_grid) {
        tdb_pack_add_string(out, "speed");
        tdb_pack_add_real(out, 1);
    }
}

static void write_table(const tuned_row *rows, size_t count, tdb_buffer *out) {
    tdb_pack_add_map(out, 2);
    tdb_pack_add_string(out, "predicate");
    tdb_pack_add_map(out, 1);
    add_strings(out, "type", rows->is_of_grid ? "TruePred" : "EqualityMatching");
    tdb_pack_add_string(out, "library");
    tdb_pack_add_map(out, 4);
    add_strings(out, "type", "Matching");
    add_strings(out, "distance", rows->is_of_grid ? "GridBased" : "Equality");
    write_properties(out);
    tdb_pack_add_string(out, "table");
    tdb_pack_add_array(out, (uint32_t)count);
    for (size_t position = 0; position < count; position++) {
        write_row(&rows[position], out);
    }
}

/* Exact sizes come before a grid. */
static void write_tree(const tuned_row *rows, size_t count, tdb_buffer *out) {
    size_t exact_count = 0;
    while (exact_count < count && !rows[exact_count].is_of_grid) {
        exact_count++;
    }
    tdb_pack_add_map(out, 2);
    add_strings(out, "type", "Problem");
    tdb_pack_add_string(out, "rows");
    tdb_pack_add_array(out, (uint32_t)(exact_count > 0) + (exact_count < count));
    if (exact_count > 0) {
        write_table(rows, exact_count, out);
    }
    if (exact_count < count) {
        write_table(rows + exact_count, count - exact_count, out);
    }
}

static tdb_status write_file(const editor *state, const tuned_row *rows, size_t count,
                             tdb_buffer *out) {
    tdb_buffer indices = {0};
    for (size_t position = 0; position < count; position++) {
        tdb_buffer_add(&indices, &(uint64_t){(uint64_t)rows[position].index}, sizeof(uint64_t));
    }
    tdb_pack_add_map(out, 2);
    tdb_pack_add_string(out, "solutions");
    const tdb_status status = copy_solutions(state, &indices, out);
    tdb_buffer_free(&indices);
    tdb_pack_add_string(out, "library");
    write_tree(rows, count, out);
    return status;
}

/* Frees both buffers. `model` is NULL for the master. */
static tdb_status add_edit(editor *state, tdb_status status, const char *model, tdb_buffer *name,
                           tdb_buffer *contents) {
    tdb_table_edit edit = {.contents.length = contents->size};
    edit.stem = tdb_arena_copy(state->arena, tdb_buffer_text(name));
    edit.model = model != NULL ? tdb_arena_copy(state->arena, tdb_text_of(model)) : NULL;
    tdb_buffer_add_string(name, ENDING);
    edit.name = tdb_arena_take(state->arena, name);
    edit.contents.start = tdb_arena_take(state->arena, contents);
    TDB_TRY(status);
    state->edits->failed |= edit.stem == NULL || edit.name == NULL || edit.contents.start == NULL ||
                            (model != NULL && edit.model == NULL);
    tdb_buffer_add(state->edits, &edit, sizeof edit);
    return tdb_buffer_status(state->edits, state->job->error);
}

static tdb_status add_tuned_file(editor *state, const tuned_row *rows, size_t count) {
    const tdb_text owner = tdb_names_at(&state->owners, rows->owner);
    TDB_TRY(read_installed(state, owner.start));
    tdb_buffer name = {0};
    tdb_buffer contents = {0};
    tdb_write_tuned_stem(owner, &name);
    return add_edit(state, write_file(state, rows, count, &contents), owner.start, &name,
                    &contents);
}

static tdb_status add_master(editor *state) {
    const char *arch = state->job->query.device->arch;
    char stem[64];
    snprintf(stem, sizeof stem, "TensileLibrary_lazy_%s", arch);
    TDB_TRY(read_installed(state, stem));
    const tdb_master_edit edit = {tdb_buffer_text(&state->installed), &state->owners, arch,
                                  state->multiprocessors};
    tdb_buffer name = {0};
    tdb_buffer contents = {0};
    tdb_buffer_add_string(&name, stem);
    return add_edit(state, tdb_write_tuned_master(&edit, &contents, state->job->error), NULL, &name,
                    &contents);
}

static tdb_status add_files(editor *state) {
    tdb_buffer_sort(&state->rows, sizeof(tuned_row), compare_rows);
    const tuned_row *rows = TDB_ITEMS(tuned_row, state->rows);
    const size_t count = TDB_ITEM_COUNT(tuned_row, state->rows);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && rows[end].owner == rows[first].owner) {
            end++;
        }
        TDB_TRY(add_tuned_file(state, &rows[first], end - first));
    }
    return count > 0 ? add_master(state) : TDB_OK;
}

tdb_status tdb_edit_tables(const tdb_winner_job *job, const tdb_installable *kind, tdb_arena *arena,
                           tdb_buffer *edits) {
    editor state = {job, arena, .edits = edits};
    tdb_status status = tdb_place_winners(&(tdb_placing){job, kind->name, .leaves_others = true,
                                                         .takes_grids = true, .write = note_winner,
                                                         .state = &state});
    status = status == TDB_OK ? add_files(&state) : status;
    tdb_names_free(&state.owners);
    tdb_buffer_free(&state.rows);
    tdb_buffer_free(&state.installed);
    return status;
}
