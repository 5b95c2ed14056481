/* What the readers of the three kinds of override share: lines, fields, keys and the table. */
#include "libraries/hipblaslt/tools/override_draft.h"

#include <inttypes.h>

#include "workloads/blas/bench_writer.h"

const tdb_finding_kind tdb_ignored_row = {
    "ignored-row", TDB_SEVERITY_WARNING,
    "Write the row as `tunedb export` does, with plain commas and no quotes or blanks.", false};
const tdb_finding_kind tdb_unmatchable_key = {
    "unmatchable-key", TDB_SEVERITY_WARNING,
    "Mend the row, or have `tunedb export` write the file.", false};
const tdb_finding_kind tdb_wrong_line_ends = {
    "line-ends", TDB_SEVERITY_ERROR, "End each line with a line feed alone, as dos2unix does.",
    false};
static const tdb_finding_kind repeated_key = {"repeated-key", TDB_SEVERITY_WARNING,
                                              "Keep only the row that is meant.", true};
static const tdb_finding_kind no_rows = {"no-overrides", TDB_SEVERITY_WARNING,
                                         "Give the file that tuning has written.", false};

bool tdb_take_override_line(tdb_override_draft *draft, tdb_text *line) {
    if (draft->rest.length == 0) {
        return false;
    }
    *line = tdb_text_take(&draft->rest, '\n');
    draft->line++;
    return true;
}

tdb_text tdb_without_indent(tdb_text text) {
    while (text.length > 0 && tdb_is_blank(text.start[0])) {
        text = tdb_text_from(text, 1);
    }
    return text;
}

void tdb_split_fields(tdb_text line, tdb_fields *fields) {
    for (fields->count = 0; line.length > 0 && fields->count < TDB_COUNT(fields->items);) {
        fields->items[fields->count++] = tdb_text_take(&line, ',');
    }
}

bool tdb_read_field_number(tdb_text field, bool is_long, int64_t *number) {
    field = tdb_without_indent(field);
    size_t length = tdb_text_starts_with(field, "-") || tdb_text_starts_with(field, "+");
    while (length < field.length && tdb_is_digit(field.start[length])) {
        length++;
    }
    return tdb_text_to_integer((tdb_text){field.start, length}, number) &&
           (is_long || (*number >= INT32_MIN && *number <= INT32_MAX));
}

bool tdb_read_key_number(tdb_text field, uint8_t place[8]) {
    int64_t number = 0;
    const bool is_read = tdb_read_field_number(field, true, &number) && number >= 0;
    tdb_store_key_number(place, number);
    return is_read;
}

tdb_type tdb_read_blas_type(tdb_text field) {
    static const char letters[TDB_MATRIX_TYPE_COUNT] = {[TDB_F16] = 'h',
                                                        [TDB_F32] = 's',
                                                        [TDB_F64] = 'd',
                                                        [TDB_F32_COMPLEX] = 'c',
                                                        [TDB_F64_COMPLEX] = 'z'};
    for (tdb_type type = TDB_F32; type < TDB_MATRIX_TYPE_COUNT; type++) {
        const bool is_letter =
            field.length == 1 && letters[type] != 0 && field.start[0] == letters[type];
        if (is_letter || tdb_text_is(field, tdb_spell_blas_type(type))) {
            return type;
        }
    }
    return TDB_TYPE_UNSET;
}

void tdb_read_key_transposes(const tdb_override_draft *draft, const tdb_text fields[2],
                             tdb_override_key *key) {
    for (size_t side = 0; side < 2; side++) {
        const tdb_text field = fields[side];
        key->operations[side] = !tdb_text_is(field, "N");
        if (key->operations[side] && !tdb_text_names(field, "T C")) {
            TDB_NOTE_LINE(draft, &tdb_unmatchable_key,
                          "any transpose but N counts as T, '%.*s' too", TDB_SHOWN(field));
        }
    }
}

void tdb_set_file_fault(tdb_override_draft *draft, tdb_file_fault fault) {
    if (draft->header.fault == TDB_FILE_IS_OBEYED || fault == TDB_IS_OF_OTHER_BUILD) {
        draft->header.fault = (uint8_t)fault;
    }
}

static void take_rocblas_call(const tdb_override_key *key, tdb_problem *problem) {
    tdb_blas *blas = &problem->gemm.blas;
    blas->compute = problem->type == TDB_F16 && !key->compute ? TDB_COMPUTE_F16 : 0;
    blas->nonzero_beta = key->beta != TDB_FACTOR_ZERO;
    problem->named[TDB_GEMM_BETA_VALUE] = blas->nonzero_beta ? key->beta : TDB_FACTOR_ONE;
}

static bool has_room(const tdb_gemm *gemm) {
    for (tdb_blas_matrix matrix = TDB_MATRIX_A; matrix < TDB_MATRIX_COUNT; matrix++) {
        if (tdb_leading_dimension(gemm, matrix) < tdb_matrix_extent(gemm, matrix).rows) {
            return false;
        }
    }
    return true;
}

bool tdb_problem_of_key(tdb_override_kind kind, const tdb_override_key *key, tdb_problem *problem) {
    tdb_problem_init(problem, TDB_GEMM, key->types[TDB_MATRIX_A]);
    problem->type_b = key->types[TDB_MATRIX_B];
    problem->type_out = key->types[TDB_MATRIX_C];
    tdb_gemm *gemm = &problem->gemm;
    gemm->trans_a = key->operations[0];
    gemm->trans_b = key->operations[1];
    gemm->m = tdb_key_number(key->sizes[TDB_LOGIC_M]);
    gemm->n = tdb_key_number(key->sizes[TDB_LOGIC_N]);
    gemm->g = tdb_key_number(key->sizes[TDB_LOGIC_BATCH]);
    gemm->k = tdb_key_number(key->sizes[TDB_LOGIC_K]);
    gemm->blas = (tdb_blas){
        .compute = key->compute, .bias = key->bias, .scale_a = key->scale, .scale_b = key->scale};
    for (tdb_blas_matrix matrix = TDB_MATRIX_A; matrix < TDB_MATRIX_COUNT; matrix++) {
        const tdb_blas_matrix keyed = matrix == TDB_MATRIX_D ? TDB_MATRIX_C : matrix;
        gemm->blas.leading[matrix] = tdb_key_number(key->leading[keyed]);
        gemm->blas.strides[matrix] = tdb_key_number(key->strides[keyed]);
    }
    if (kind == TDB_ROCBLAS_OVERRIDES) {
        take_rocblas_call(key, problem);
    }
    if (tdb_problem_check(problem, NULL) != TDB_OK || !has_room(gemm)) {
        return false;
    }
    tdb_problem_tidy(problem);
    return true;
}

tdb_status tdb_add_override_row(tdb_override_draft *draft, const tdb_override_key *key,
                                tdb_runner runner, int64_t solution) {
    tdb_problem problem;
    if (!tdb_problem_of_key(draft->header.kind, key, &problem)) {
        TDB_NOTE_LINE(draft, &tdb_unmatchable_key,
                      "no call has these sizes and leading dimensions");
        return TDB_OK;
    }
    if (TDB_ITEM_COUNT(tdb_override_row, draft->rows) == (size_t)TDB_MAX_OVERRIDE_ROWS) {
        return TDB_FAIL(draft->file->error, TDB_ERROR_LIMIT,
                        "the file has more than the limit of %d rows", TDB_MAX_OVERRIDE_ROWS);
    }
    tdb_override_row row = {.key = *key, .runner = (uint8_t)runner};
    tdb_store_u32(row.solution, (uint32_t)solution);
    tdb_store_u32(row.line, draft->line);
    tdb_buffer_add(&draft->rows, &row, sizeof row);
    return tdb_buffer_status(&draft->rows, draft->file->error);
}

static int compare_rows(const tdb_override_row *left, const tdb_override_row *right,
                        int direction) {
    const int order = memcmp(&left->key, &right->key, sizeof left->key);
    return order != 0 ? order
                      : direction * TDB_ORDER(tdb_load_u32(left->line), tdb_load_u32(right->line));
}

static int compare_first_wins(const void *left, const void *right) {
    return compare_rows(left, right, 1);
}

static int compare_last_wins(const void *left, const void *right) {
    return compare_rows(left, right, -1);
}

static void find_hidden_rows(const tdb_override_draft *draft) {
    const tdb_override_row *rows = TDB_ITEMS(tdb_override_row, draft->rows);
    const tdb_override_row *winner = rows;
    for (size_t position = 1; position < TDB_ITEM_COUNT(tdb_override_row, draft->rows);
         position++) {
        const tdb_override_row *row = &rows[position];
        if (memcmp(&winner->key, &row->key, sizeof row->key) != 0) {
            winner = row;
        } else if (memcmp(winner, row, offsetof(tdb_override_row, line)) != 0) {
            tdb_findings_add(draft->file->findings, &repeated_key, draft->file->path,
                             tdb_load_u32(row->line),
                             "line %" PRIu32 " has the same key, and counts before this one",
                             tdb_load_u32(winner->line));
        }
    }
}

tdb_status tdb_finish_overrides(tdb_override_draft *draft, const char *name) {
    const tdb_source_file *file = draft->file;
    tdb_buffer_sort(&draft->rows, sizeof(tdb_override_row),
                    draft->last_row_wins ? compare_last_wins : compare_first_wins);
    find_hidden_rows(draft);
    if (draft->rows.size == 0) {
        tdb_findings_add(file->findings, &no_rows, file->path, 0, "the file overrides nothing");
    }
    const tdb_part parts[] = {
        {TDB_PART_OVERRIDES, {.bytes = (char *)&draft->header, .size = sizeof draft->header}},
        {TDB_PART_PICKS, draft->rows},
    };
    const tdb_table_draft table = {
        .info = {.library = TDB_HIPBLASLT,
                 .name = name,
                 .arch = draft->arch[0] != '\0' ? draft->arch : TDB_ANY_ARCH,
                 .operation = tdb_operation_name(TDB_GEMM),
                 .origin = file->origin,
                 .is_pooled = true},
        .parts = parts,
        .part_count = TDB_COUNT(parts),
    };
    return tdb_builder_add(file->builder, &table, file->error);
}
