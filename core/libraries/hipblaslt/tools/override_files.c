/* Tells the kinds of override apart, has each read, and lists the winners that one holds. */
#include "libraries/hipblaslt/tools/override_files.h"

#include "libraries/hipblaslt/lookup/call.h"
#include "libraries/hipblaslt/tools/installables.h"
#include "libraries/hipblaslt/tools/override_formats.h"
#include "libraries/hipblaslt/tools/override_trail.h"
#include "libraries/hipblaslt/tools/placing.h"

enum {
    HEAD_BYTES = 4096
};

const tdb_export_format tdb_override_formats[TDB_OVERRIDE_KIND_COUNT + 1] = {
    {"hipblaslt-override", "winners, as the file of HIPBLASLT_TUNING_OVERRIDE_FILE",
     "hipblaslt-override.csv", .write_winners = tdb_write_hipblaslt_overrides,
     .reader = "hipblaslt"},
    {"rocblas-override", "winners, as the file of ROCBLAS_TENSILE_GEMM_OVERRIDE_PATH",
     "rocblas-override.csv", .write_winners = tdb_write_rocblas_overrides, .reader = "rocblas"},
    {"tunableop", "winners, as the results of PyTorch's TunableOp", "tunableop_results0.csv",
     .write_winners = tdb_write_tunableop_results},
    {"logic", "a measured grid, as a logic file for upstream", "grid.yaml",
     .write_winners = tdb_write_grid_logic, .takes_logic = true},
};

static tdb_override_kind kind_of_row(tdb_text line) {
    tdb_fields fields;
    tdb_split_fields(line, &fields);
    if (fields.count < 2 || !tdb_text_names(fields.items[0], "N T C") ||
        !tdb_text_names(fields.items[1], "N T C")) {
        return TDB_OVERRIDE_KIND_COUNT;
    }
    if (fields.count == 15 || fields.count == 18) {
        return TDB_ROCBLAS_OVERRIDES;
    }
    return fields.count == 37 ? TDB_HIPBLASLT_OVERRIDES : TDB_OVERRIDE_KIND_COUNT;
}

/* By its first line. A file that a spreadsheet has spoilt is recognised too, to say what is wrong.
 */
static tdb_override_kind kind_of(tdb_text contents) {
    tdb_text head =
        tdb_text_trim((tdb_text){contents.start, tdb_smaller(contents.length, HEAD_BYTES)});
    head = tdb_text_from(head, tdb_text_starts_with(head, "\""));
    const tdb_text line = tdb_text_take(&head, '\n');
    if (tdb_text_starts_with(line, "Git Version")) {
        return TDB_HIPBLASLT_OVERRIDES;
    }
    if (tdb_text_starts_with(line, "transA") && tdb_text_contains(line, "solution_index")) {
        return tdb_text_contains(line, "input_type") ? TDB_ROCBLAS_OVERRIDES
                                                     : TDB_HIPBLASLT_OVERRIDES;
    }
    const bool is_operator =
        (tdb_text_starts_with(line, "Gemm") || tdb_text_starts_with(line, "ScaledGemm")) &&
        tdb_text_contains(line, "TunableOp_");
    return is_operator || tdb_text_starts_with(line, "Validator") ? TDB_TUNABLEOP_RESULTS
                                                                  : kind_of_row(line);
}

/* A later source replaces an earlier one's tables. */
static void find_stamps(const tdb_source_file *file, tdb_build_stamps *stamps) {
    for (size_t left = file->surroundings.master_count; left > 0; left--) {
        const char *master = file->surroundings.masters[left - 1];
        tdb_path folder = {"."};
        if (tdb_path_name(master) != master) {
            tdb_text_copy((tdb_text){master, (size_t)(tdb_path_name(master) - master)}, folder.text,
                          sizeof folder.text);
        }
        if (tdb_find_stamps(file->host, folder.text, stamps)) {
            return;
        }
    }
}

tdb_status tdb_read_overrides(const tdb_source_file *file) {
    static tdb_status (*const readers[TDB_OVERRIDE_KIND_COUNT])(tdb_override_draft *) = {
        tdb_read_hipblaslt_overrides, tdb_read_rocblas_overrides, tdb_read_tunableop_results};
    const tdb_override_kind kind = kind_of(file->contents);
    if (kind == TDB_OVERRIDE_KIND_COUNT) {
        return TDB_FAIL(file->error, TDB_ERROR_INPUT, "this is no override file");
    }
    tdb_override_draft draft = {file, .header.kind = (uint8_t)kind, .rest = file->contents};
    find_stamps(file, &draft.stamps);
    tdb_status status = readers[kind](&draft);
    status =
        status == TDB_OK ? tdb_finish_overrides(&draft, tdb_override_formats[kind].name) : status;
    tdb_buffer_free(&draft.rows);
    return status;
}

static tdb_override_header header_of(const tdb_table_info *table) {
    tdb_override_header header;
    memcpy(&header, tdb_table_part(tdb_table_of(table), TDB_PART_OVERRIDES).bytes, sizeof header);
    return header;
}

static const tdb_installable *installable_of(bool is_classic) {
    return is_classic ? &tdb_rocblas_installable : &tdb_hipblaslt_installable;
}

static tdb_override_facts facts_of(tdb_override_kind kind) {
    const bool is_of_library = kind != TDB_TUNABLEOP_RESULTS;
    return (tdb_override_facts){is_of_library ? installable_of(kind == TDB_ROCBLAS_OVERRIDES)
                                              : NULL,
                                .reader = tdb_override_reader(kind)};
}

bool tdb_identify_override_file(tdb_text contents, tdb_override_facts *facts) {
    const tdb_override_kind kind = kind_of(contents);
    if (kind != TDB_OVERRIDE_KIND_COUNT) {
        *facts = facts_of(kind);
    }
    return kind != TDB_OVERRIDE_KIND_COUNT;
}

bool tdb_describe_overrides(const tdb_table_info *table, tdb_override_facts *facts) {
    if (!tdb_is_override_table(tdb_table_of(table))) {
        return false;
    }
    *facts = facts_of(header_of(table).kind);
    facts->is_of_other_build = header_of(table).fault == TDB_IS_OF_OTHER_BUILD;
    return true;
}

/* Whether another row has the same problem, for another entry point of the library. */
static bool is_for_other_entry(const tdb_override_table *file, const tdb_override_row *row) {
    tdb_override_key key = row->key;
    if (file->header.kind == TDB_HIPBLASLT_OVERRIDES) {
        key.compute = TDB_COMPUTE_F32;
        return row->key.compute != TDB_COMPUTE_F32 &&
               tdb_compute_of_class(&key) == row->key.compute &&
               tdb_find_override(file, &key, sizeof key) != NULL;
    }
    if (file->header.kind != TDB_ROCBLAS_OVERRIDES) {
        return false;
    }
    tdb_problem problem;
    tdb_blas_request request;
    if (!tdb_problem_of_key(file->header.kind, &key, &problem)) {
        return false;
    }
    tdb_blas_request_init(&request,
                          &(tdb_query){.device = &(tdb_device){.cus = 1}, .problem = &problem});
    tdb_make_override_key(file->header.kind, &request, &key);
    return memcmp(&key, &row->key, sizeof key) != 0 &&
           tdb_find_override(file, &key, sizeof key) != NULL;
}

static void list_by_line(const tdb_override_table *file, tdb_buffer *order) {
    for (size_t position = 0; position < file->row_count; position++) {
        const tdb_override_row *row = &file->rows[position];
        const bool is_hidden =
            position > 0 && memcmp(&row[-1].key, &row->key, sizeof row->key) == 0;
        if (!is_hidden && row->runner != TDB_RUN_AS_USUAL && !is_for_other_entry(file, row)) {
            const uint64_t entry = (uint64_t)tdb_load_u32(row->line) << 32 | position;
            tdb_buffer_add(order, &entry, sizeof entry);
        }
    }
    tdb_buffer_sort(order, sizeof(uint64_t), tdb_compare_u64);
}

/* rocBLAS's file counts from 1 in every release. Its installed tables are the last. */
static int64_t users_number(const tdb_hipblaslt_index *index, const tdb_override_table *file,
                            const tdb_query *query, int64_t number) {
    if (file->header.kind != TDB_ROCBLAS_OVERRIDES || index->branch_count == 0) {
        return number;
    }
    return tdb_rocblas_number(query, &index->branches[index->branch_count - 1].members->place,
                              number - 1);
}

/* hipBLASLt's C++ class has a key of its own for the same problem, and a batch of pointers passes
 * no strides. */
static bool make_problem(const tdb_override_table *file, tdb_override_key key,
                         tdb_problem *problem) {
    static const uint8_t no_strides[sizeof key.strides] = {0};
    const uint8_t given = key.compute;
    key.compute = TDB_COMPUTE_F32;
    if (file->header.kind != TDB_HIPBLASLT_OVERRIDES || tdb_compute_of_class(&key) != given) {
        key.compute = given;
    }
    const bool is_made = tdb_problem_of_key(file->header.kind, &key, problem);
    problem->gemm.blas.pointer_array = file->header.kind == TDB_ROCBLAS_OVERRIDES &&
                                       problem->gemm.g > 1 &&
                                       memcmp(key.strides, no_strides, sizeof no_strides) == 0;
    return is_made;
}

static bool is_suited(const tdb_hipblaslt_index *index, tdb_query query, const tdb_problem *problem,
                      int64_t stored_index) {
    tdb_blas_request request;
    query.problem = problem;
    return tdb_settle_request(index, &query, true, &request) &&
           tdb_find_solution(index, &request, stored_index).suits;
}

/* rocBLAS has one key for a batch of pointers and a packed one, and the solution tells which. */
static void settle_batch(const tdb_hipblaslt_index *index, const tdb_query *query,
                         int64_t stored_index, tdb_problem *problem) {
    tdb_problem of_pointers = *problem;
    of_pointers.gemm.blas.pointer_array = true;
    if (problem->gemm.g > 1 && !is_suited(index, *query, problem, stored_index) &&
        is_suited(index, *query, &of_pointers, stored_index)) {
        *problem = of_pointers;
    }
}

tdb_status tdb_visit_overrides(const void *index, const tdb_table_info *table,
                               const tdb_query *query, tdb_winner_visitor visit, void *state,
                               tdb_error *error) {
    const tdb_override_table *file =
        &((const tdb_hipblaslt_index *)index)->overrides[header_of(table).kind];
    tdb_buffer order = {0};
    list_by_line(file, &order);
    tdb_status status = tdb_buffer_status(&order, error);
    for (size_t next = 0; status == TDB_OK && next < TDB_ITEM_COUNT(uint64_t, order); next++) {
        const tdb_override_row *row = &file->rows[(uint32_t)TDB_ITEMS(uint64_t, order)[next]];
        tdb_winner winner = {installable_of(row->runner == TDB_RUN_BY_ROCBLAS),
                             .solution =
                                 users_number(index, file, query, tdb_override_solution(row))};
        if (!make_problem(file, row->key, &winner.problem)) {
            continue;
        }
        if (file->header.kind == TDB_ROCBLAS_OVERRIDES) {
            settle_batch(index, query, tdb_override_solution(row) - 1, &winner.problem);
        }
        status = visit(state, &winner);
    }
    tdb_buffer_free(&order);
    return status;
}
