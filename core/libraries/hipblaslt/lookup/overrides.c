/* Looks a request up in the users' files, each by the rule of the program that reads it. */
#include "libraries/hipblaslt/lookup/overrides.h"

#include "libraries/hipblaslt/lookup/call.h"
#include "model/type.h"

/* In an installed table, or -1. */
static int64_t position_of_index(const tdb_logic_table *file, int64_t index) {
    const tdb_bytes numbers = tdb_table_part(file->table, TDB_PART_NUMBERS);
    size_t first = 0;
    for (size_t count = numbers.size / 4; count > 1; count -= count / 2) {
        first += tdb_load_u32(numbers.bytes + 4 * (first + count / 2)) <= index ? count / 2 : 0;
    }
    return numbers.size > 0 && tdb_load_u32(numbers.bytes + 4 * first) == index ? (int64_t)first
                                                                                : -1;
}

static void search_arch(const tdb_hipblaslt_index *index, const tdb_blas_request *request,
                        const char *arch, int64_t stored_index, tdb_named_solution *found) {
    const uint32_t first = tdb_index_find(index, request->is_classic, arch);
    uint32_t end = first;
    while (tdb_index_holds(index, end, request->is_classic, arch)) {
        end = index->branches[end].hardware_end;
    }
    for (uint32_t next = first; next < end && !found->suits; next++) {
        const tdb_branch *branch = &index->branches[next];
        const tdb_logic_table *file = branch->members;
        const int64_t position = position_of_index(file, stored_index);
        if (position >= 0) {
            *found = (tdb_named_solution){file, (uint32_t)position, false};
            found->suits = tdb_branch_is_asked(branch, request) &&
                           !tdb_is_rejection(tdb_judge_solution(file, found->solution, request));
        }
    }
}

tdb_named_solution tdb_find_solution(const tdb_hipblaslt_index *index,
                                     const tdb_blas_request *request, int64_t stored_index) {
    tdb_named_solution found = {0};
    search_arch(index, request, request->arch, stored_index, &found);
    search_arch(index, request, TDB_FALLBACK_ARCH, stored_index, &found);
    return found;
}

/* `row` may be NULL. */
static void tell(const tdb_override_table *file, const tdb_override_row *row,
                 tdb_override_outcome outcome, tdb_answer *answer) {
    TDB_TRAIL_WITH(answer, TDB_HIPBLASLT_OVERRIDE, tdb_override_step,
                   .file = file->table->info.origin, .header = file->header, .outcome = outcome,
                   .runner = row != NULL ? row->runner : 0,
                   .line = row != NULL ? tdb_load_u32(row->line) : 0,
                   .solution = row != NULL ? tdb_override_solution(row) : 0);
}

static bool is_obeyed(const tdb_override_table *file, tdb_answer *answer) {
    if (file->table != NULL && file->header.fault != TDB_FILE_IS_OBEYED) {
        tell(file, NULL, TDB_FILE_IS_IGNORED, answer);
    }
    return file->table != NULL && file->header.fault == TDB_FILE_IS_OBEYED;
}

static void settle(tdb_named_solution named, tdb_answer *answer) {
    const tdb_table *table = named.file->table;
    answer->match = TDB_MATCH_EXACT;
    answer->route = TDB_ROUTE_OVERRIDE;
    answer->row = (tdb_table_row){.index = -1};
    tdb_settle_solution(named.file, named.solution, answer);
    if (answer->candidate_capacity > 0) {
        answer->candidates[0] = (tdb_candidate){tdb_table_config(table, named.solution),
                                                named.solution, .table = &table->info};
    }
    answer->candidate_count = 1;
    answer->ordered_count = 1;
}

/* A file's f8_r and bf8_r are in the device's own encoding. */
static tdb_override_key without_encodings(tdb_override_key key, const tdb_device *device) {
    const bool is_fnuz = device->facts != NULL && device->facts->fp8 == TDB_ENCODING_FNUZ;
    const uint8_t own = is_fnuz ? TDB_FP8_FNUZ : TDB_FP8_OCP;
    for (size_t matrix = 0; matrix < TDB_COUNT(key.types); matrix++) {
        if (key.types[matrix] == own || key.types[matrix] == own + 1) {
            key.types[matrix] = (uint8_t)(TDB_FP8 + key.types[matrix] - own);
        }
    }
    return key;
}

static const tdb_override_row *find_row(const tdb_override_table *file, const tdb_query *query,
                                        const tdb_blas_request *request) {
    tdb_override_key key;
    if (!tdb_make_override_key(file->header.kind, request, &key)) {
        return NULL;
    }
    const tdb_gemm *gemm = &request->problem->gemm;
    if (tdb_query_option(query, "typed-call") != NULL &&
        (gemm->g == 1 || gemm->blas.pointer_array)) {
        memset(key.strides, 0, sizeof key.strides);
    }
    const tdb_override_row *row = tdb_find_override(file, &key, sizeof key);
    if (row != NULL) {
        return row;
    }
    /* Older PyTorch has no leading dimensions in its keys. */
    if (file->header.kind == TDB_TUNABLEOP_RESULTS) {
        memset(key.leading, 0, sizeof key.leading);
    } else {
        key = without_encodings(key, query->device);
    }
    return tdb_find_override(file, &key, sizeof key);
}

static void tell_of_miss(const tdb_override_table *file, const tdb_blas_request *request,
                         tdb_answer *answer) {
    tdb_override_key key;
    const tdb_override_row *near = NULL;
    if (request->is_classic && tdb_make_override_key(file->header.kind, request, &key)) {
        near = tdb_find_override(file, &key, offsetof(tdb_override_key, strides));
    }
    tell(file, near, near != NULL ? TDB_ROW_HAS_OTHER_STRIDES : TDB_NO_ROW_MATCHES, answer);
}

/* hipBLASLt stops at the first solution that it has, and rocBLAS at the first that suits. */
bool tdb_obey_override(const tdb_hipblaslt_index *index, const tdb_query *query,
                       const tdb_blas_request *request, tdb_answer *answer) {
    const tdb_override_table *file =
        &index->overrides[request->is_classic ? TDB_ROCBLAS_OVERRIDES : TDB_HIPBLASLT_OVERRIDES];
    if (answer->match != TDB_MATCH_NONE || !is_obeyed(file, answer)) {
        return false;
    }
    const tdb_override_row *first = find_row(file, query, request);
    if (first == NULL) {
        tell_of_miss(file, request, answer);
        return false;
    }
    const tdb_override_row *end = file->rows + file->row_count;
    for (const tdb_override_row *row = first;
         row < end && memcmp(&row->key, &first->key, sizeof row->key) == 0; row++) {
        const tdb_named_solution named =
            tdb_find_solution(index, request, tdb_override_solution(row) - request->is_classic);
        if (named.suits) {
            tell(file, row, TDB_ROW_IS_TAKEN, answer);
            settle(named, answer);
            return true;
        }
        tell(file, row, named.file != NULL ? TDB_ROW_DOES_NOT_SUIT : TDB_ROW_IS_UNKNOWN, answer);
        if (named.file != NULL && !request->is_classic) {
            break;
        }
    }
    return false;
}

static tdb_override_outcome run_named(const tdb_hipblaslt_index *index, const tdb_query *query,
                                      tdb_blas_request request, const tdb_override_row *row,
                                      tdb_answer *answer) {
    request.is_classic = row->runner == TDB_RUN_BY_ROCBLAS;
    answer->policy = tdb_hipblaslt_policy(request.is_classic);
    answer->route = TDB_ROUTE_OVERRIDE;
    const tdb_logic_table *own = tdb_find_installed(index, &request);
    if (own == NULL) {
        answer->match = TDB_MATCH_UNDETERMINED;
        return TDB_ROW_NEEDS_TABLES;
    }
    tdb_settle_call(query, &own->place, &request);
    tdb_settle_tensor_types(&request);
    const int64_t stored = tdb_stored_index(query, own, tdb_override_solution(row));
    if (stored < 0) {
        answer->match = TDB_MATCH_UNDETERMINED;
        return TDB_ROW_IS_NOT_TENSILES;
    }
    const tdb_named_solution named = tdb_find_solution(index, &request, stored);
    if (!named.suits) {
        return named.file != NULL ? TDB_ROW_DOES_NOT_SUIT : TDB_ROW_IS_UNKNOWN;
    }
    settle(named, answer);
    return TDB_ROW_IS_TAKEN;
}

bool tdb_obey_tunableop(const tdb_hipblaslt_index *index, const tdb_query *query,
                        const tdb_blas_request *request, tdb_answer *answer) {
    const tdb_override_table *file = &index->overrides[TDB_TUNABLEOP_RESULTS];
    if (!is_obeyed(file, answer)) {
        return false;
    }
    const char *arch = file->table->info.arch;
    if (!tdb_same(arch, request->arch)) {
        tell(file, NULL, TDB_FILE_IS_FOR_OTHER_ARCH, answer);
        return false;
    }
    const tdb_override_row *row = find_row(file, query, request);
    if (row == NULL || row->runner == TDB_RUN_AS_USUAL) {
        tell(file, row, row == NULL ? TDB_NO_ROW_MATCHES : TDB_ROW_IS_DEFAULT, answer);
        return false;
    }
    tell(file, row, run_named(index, query, *request, row, answer), answer);
    return true;
}

static bool has_index(const tdb_query *query, const tdb_candidate *candidate, int64_t wanted) {
    int64_t number = 0;
    return tdb_solution_index(query, candidate->table, candidate->index, &number) &&
           number == wanted;
}

void tdb_drop_repeat_of_override(const tdb_query *query, tdb_answer *answer) {
    const size_t stored = tdb_smaller(answer->candidate_count, answer->candidate_capacity);
    int64_t number = 0;
    tdb_solution_index(query, answer->table, (uint32_t)answer->pick_index, &number);
    for (size_t position = 1; position < stored; position++) {
        tdb_candidate *candidate = &answer->candidates[position];
        if (has_index(query, candidate, number)) {
            memmove(candidate, candidate + 1, (stored - position - 1) * sizeof *candidate);
            answer->candidate_count--;
            return;
        }
    }
}
