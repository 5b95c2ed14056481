/* Validates a stored file of overrides, and finds a request's rows in it. */
#include "libraries/hipblaslt/lookup/override_table.h"

#include "model/type.h"

static bool is_sound(const tdb_override_row *row) {
    const tdb_override_key *key = &row->key;
    bool sound = (key->operations[0] | key->operations[1]) <= 1 &&
                 key->compute <= TDB_COMPUTE_F32_BF8_FP8 && key->beta <= TDB_FACTOR_ZERO &&
                 key->bias < TDB_MATRIX_TYPE_COUNT && key->scale <= TDB_SCALE_VECTOR &&
                 row->runner <= TDB_RUN_AS_USUAL;
    for (size_t matrix = 0; matrix < TDB_COUNT(key->types); matrix++) {
        sound &= key->types[matrix] != TDB_TYPE_UNSET && key->types[matrix] < TDB_MATRIX_TYPE_COUNT;
    }
    return sound;
}

tdb_status tdb_override_table_open(const tdb_table *table, tdb_override_table *opened,
                                   tdb_error *error) {
    static const uint32_t known[] = {TDB_PART_OVERRIDES, TDB_PART_PICKS, 0};
    TDB_TRY(tdb_table_check_parts(table, known, error));
    const tdb_bytes header = tdb_table_part(table, TDB_PART_OVERRIDES);
    const tdb_bytes picks = tdb_table_part(table, TDB_PART_PICKS);
    *opened = (tdb_override_table){table, .rows = (const tdb_override_row *)picks.bytes,
                                   .row_count = picks.size / sizeof(tdb_override_row)};
    bool sound = header.size >= sizeof opened->header &&
                 picks.size % sizeof(tdb_override_row) == 0 && table->info.config_count == 0;
    if (sound) {
        memcpy(&opened->header, header.bytes, sizeof opened->header);
    }
    sound &= opened->header.kind < TDB_OVERRIDE_KIND_COUNT;
    sound &= opened->header.fault < TDB_FILE_FAULT_COUNT;
    for (size_t position = 0; sound && position < opened->row_count; position++) {
        const tdb_override_row *row = &opened->rows[position];
        sound = is_sound(row) &&
                (position == 0 || memcmp(&row[-1].key, &row->key, sizeof row->key) <= 0);
    }
    return sound ? TDB_OK : TDB_FAIL_DAMAGED(error, "a table of overrides is malformed");
}

void tdb_store_key_number(uint8_t place[8], int64_t number) {
    tdb_store_u32(place, (uint32_t)number);
    tdb_store_u32(place + 4, (uint32_t)((uint64_t)number >> 32));
}

static uint8_t compute_of(const tdb_problem *problem) {
    const uint8_t given = problem->gemm.blas.compute;
    return given != TDB_COMPUTE_DEFAULT ? given : (uint8_t)tdb_default_compute(problem->type);
}

static void add_leading_dimensions(const tdb_gemm *gemm, tdb_override_key *key) {
    for (tdb_blas_matrix matrix = TDB_MATRIX_A; matrix <= TDB_MATRIX_C; matrix++) {
        tdb_store_key_number(key->leading[matrix], tdb_leading_dimension(gemm, matrix));
    }
}

static void complete_for_rocblas(const tdb_blas_request *request, tdb_override_key *key) {
    const tdb_problem *problem = request->problem;
    const tdb_gemm *gemm = &problem->gemm;
    key->compute = request->traits[TDB_TRAIT_WIDE_SUM];
    key->beta =
        (uint8_t)(gemm->blas.nonzero_beta ? problem->named[TDB_GEMM_BETA_VALUE] : TDB_FACTOR_ZERO);
    add_leading_dimensions(gemm, key);
    for (tdb_blas_matrix matrix = TDB_MATRIX_A; matrix <= TDB_MATRIX_C; matrix++) {
        const int64_t stride = gemm->blas.pointer_array ? tdb_packed_stride(gemm, matrix)
                                                        : tdb_batch_stride(gemm, matrix);
        tdb_store_key_number(key->strides[matrix], gemm->g > 1 ? stride : 1);
    }
}

/* PyTorch scales every product of 8-bit floats, and no other. */
static bool complete_for_tunableop(const tdb_blas_request *request, tdb_override_key *key) {
    const uint8_t *traits = request->traits;
    const bool is_scaled = tdb_type_is_fp8(traits[TDB_TRAIT_TYPE_A]);
    const bool has_own_bias = is_scaled && request->bias != TDB_ANY_TYPE;
    key->compute = compute_of(request->problem);
    key->bias = has_own_bias || request->bias == 0 ? request->bias : traits[TDB_TRAIT_TYPE_D];
    if (is_scaled) {
        key->scale =
            traits[TDB_TRAIT_SCALE_AB] == TDB_SCALE_VECTOR ? TDB_SCALE_VECTOR : TDB_SCALE_SCALAR;
    }
    add_leading_dimensions(&request->problem->gemm, key);
    unsigned foreign = is_scaled ? 0 : traits[TDB_TRAIT_SCALE_AB];
    for (unsigned trait = TDB_TRAIT_GRADIENT; trait < TDB_OFFERED_TRAITS; trait++) {
        foreign |= traits[trait];
    }
    return foreign == 0 && traits[TDB_TRAIT_TYPE_C] == traits[TDB_TRAIT_TYPE_D];
}

bool tdb_make_override_key(tdb_override_kind kind, const tdb_blas_request *request,
                           tdb_override_key *key) {
    const uint8_t *traits = request->traits;
    *key = (tdb_override_key){
        .operations = {traits[TDB_TRAIT_OPERATION_A] != 0, traits[TDB_TRAIT_OPERATION_B] != 0},
        .types = {traits[TDB_TRAIT_TYPE_A], traits[TDB_TRAIT_TYPE_B], traits[TDB_TRAIT_TYPE_C]}};
    for (size_t column = 0; column < TDB_LOGIC_COLUMNS; column++) {
        tdb_store_key_number(key->sizes[column], request->size[column]);
    }
    if (kind == TDB_TUNABLEOP_RESULTS) {
        return complete_for_tunableop(request, key);
    }
    if (kind == TDB_ROCBLAS_OVERRIDES) {
        complete_for_rocblas(request, key);
        return true;
    }
    key->compute = compute_of(request->problem);
    return !traits[TDB_TRAIT_GROUPED];
}

const tdb_override_row *tdb_find_override(const tdb_override_table *file,
                                          const tdb_override_key *key, size_t size) {
    size_t first = 0;
    for (size_t end = file->row_count; first < end;) {
        const size_t middle = first + (end - first) / 2;
        if (memcmp(&file->rows[middle].key, key, size) < 0) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    const bool is_found = first < file->row_count && memcmp(&file->rows[first].key, key, size) == 0;
    return is_found ? &file->rows[first] : NULL;
}
