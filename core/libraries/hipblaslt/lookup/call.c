/* The defaults and detours of the installed libraries, which depend on their release. */
#include "libraries/hipblaslt/lookup/call.h"

enum {
    LATEST_RELEASE = 7,
    FLAG_CU_EFFICIENCY = 2,
    FLAG_ALTERNATE_FP16 = 4,
    FLAG_ALTERNATE_ROUNDING = 16,
    FLAG_STOCHASTIC_ROUNDING = 32,
    APU_CUS = 228,
};

#define MEBIBYTES(count) ((uint64_t)(count) << 20)

/* The whole number that an option's value starts with, as the libraries read their variables. */
static int64_t number_of(const tdb_query *query, const char *name, int64_t fallback) {
    const char *value = tdb_query_option(query, name);
    if (value == NULL) {
        return fallback;
    }
    int64_t number = 0;
    return tdb_text_to_integer((tdb_text){value, strspn(value, "0123456789")}, &number) ? number
                                                                                        : 0;
}

tdb_status tdb_check_call_options(const tdb_query *query, tdb_error *error) {
    const int64_t release = number_of(query, "rocm-release", LATEST_RELEASE);
    return release >= 5 && release <= UINT8_MAX
               ? TDB_OK
               : TDB_FAIL(error, TDB_ERROR_USAGE,
                          "--rocm-release takes a version from 5 on, such as 6.4, not '%s'",
                          tdb_query_option(query, "rocm-release"));
}

static int64_t release_of(const tdb_query *query, const tdb_table_place *place) {
    return number_of(query, "rocm-release", place->release != 0 ? place->release : LATEST_RELEASE);
}

const tdb_logic_table *tdb_find_installed(const tdb_hipblaslt_index *index,
                                          const tdb_blas_request *request) {
    const uint32_t first = tdb_index_find(index, request->is_classic, request->arch);
    return first < index->branch_count ? index->branches[first].installed : NULL;
}

static bool is_arch(const tdb_blas_request *request, const char *prefix) {
    return strncmp(request->arch, prefix, strlen(prefix)) == 0;
}

static bool is_apu(const tdb_device *device) {
    return (device->facts != NULL && device->facts->kind == TDB_KIND_INTEGRATED) ||
           (device->cus == APU_CUS && tdb_same(device->arch, "gfx942"));
}

/* Nearly every caller passes one pointer for both, where it can. */
static bool is_in_place(const tdb_blas_request *request) {
    const tdb_gemm *gemm = &request->problem->gemm;
    return !request->problem->named[TDB_GEMM_OUT_OF_PLACE] &&
           request->traits[TDB_TRAIT_TYPE_C] == request->traits[TDB_TRAIT_TYPE_D] &&
           tdb_leading_dimension(gemm, TDB_MATRIX_C) == tdb_leading_dimension(gemm, TDB_MATRIX_D) &&
           tdb_batch_stride(gemm, TDB_MATRIX_C) == tdb_batch_stride(gemm, TDB_MATRIX_D);
}

static void set_rocblas_modes(const tdb_query *query, tdb_blas_request *request) {
    const int64_t flags = request->problem->named[TDB_GEMM_FLAGS];
    const int64_t selection = number_of(query, "experimental-selection", 0);
    tdb_request_set_mode(request, TDB_MODE_IN_PLACE, is_in_place(request));
    tdb_request_set_mode(request, TDB_MODE_CU_EFFICIENCY, flags & FLAG_CU_EFFICIENCY);
    tdb_request_set_mode(request, TDB_MODE_ALTERNATE_FP16, flags & FLAG_ALTERNATE_FP16);
    tdb_request_set_mode(request, TDB_MODE_ALTERNATE_ROUNDING, flags & FLAG_ALTERNATE_ROUNDING);
    tdb_request_set_mode(request, TDB_MODE_STOCHASTIC_ROUNDING, flags & FLAG_STOCHASTIC_ROUNDING);
    tdb_request_set_mode(request, TDB_MODE_GRID_TABLES, selection == 1);
    tdb_request_set_mode(request, TDB_MODE_DECISION_TREES, selection == 2);
    tdb_request_set_mode(request, TDB_MODE_ONLY_VALU,
                         request->traits[TDB_TRAIT_TYPE_A] == TDB_F64 &&
                             tdb_query_option(query, "force-valu") != NULL);
}

/* Its tables do not mention what its calls cannot ask for. */
static uint8_t find_foreign_trait(const uint8_t *traits) {
    if (traits[TDB_TRAIT_MULTIPLY_A] != traits[TDB_TRAIT_TYPE_A]) {
        return TDB_TRAIT_MULTIPLY_A;
    }
    for (unsigned trait = TDB_TRAIT_GRADIENT; trait < TDB_POOLED_TRAITS; trait++) {
        if (traits[trait] != 0 && trait != TDB_TRAIT_POINTER_ARRAY) {
            return (uint8_t)trait;
        }
    }
    return traits[TDB_TRAIT_AMAX] ? TDB_TRAIT_AMAX : 0;
}

static void settle_rocblas_call(const tdb_query *query, const tdb_table_place *place,
                                tdb_blas_request *request, tdb_assumed_call_step *assumed) {
    const int64_t *named = request->problem->named;
    const int64_t release = release_of(query, place);
    const int64_t memory = number_of(query, "handle-memory", 0);
    const bool has_large_handle = is_arch(request, "gfx94") || is_arch(request, "gfx95");
    assumed->workspace = memory > 0 ? (uint64_t)memory : MEBIBYTES(has_large_handle ? 128 : 32);
    assumed->has_default_atomics = !named[TDB_GEMM_ATOMICS_ALLOWED] &&
                                   !named[TDB_GEMM_ATOMICS_NOT_ALLOWED] &&
                                   !query->hipblaslt.deterministic;
    assumed->allows_atomics = assumed->has_default_atomics
                                  ? number_of(query, "default-atomics", release < 7) != 0
                                  : named[TDB_GEMM_ATOMICS_ALLOWED] != 0;
    if (place->release == 0 && tdb_query_option(query, "rocm-release") == NULL) {
        assumed->release = LATEST_RELEASE;
    }
    tdb_request_set_mode(request, TDB_MODE_DETERMINISTIC, !assumed->allows_atomics);
    request->traits[TDB_TRAIT_XF32] &= is_arch(request, "gfx94");
    request->foreign_trait = find_foreign_trait(request->traits);
    set_rocblas_modes(query, request);
}

tdb_assumed_call_step tdb_settle_call(const tdb_query *query, const tdb_table_place *place,
                                      tdb_blas_request *request) {
    tdb_assumed_call_step assumed = {.workspace = MEBIBYTES(128),
                                     .has_default_workspace = !query->hipblaslt.has_workspace,
                                     .is_packed = tdb_is_packed(&request->problem->gemm.blas)};
    tdb_request_set_mode(request, TDB_MODE_APU, is_apu(query->device));
    if (request->is_classic) {
        settle_rocblas_call(query, place, request, &assumed);
    } else {
        /* The heuristic call has no alpha or beta, and takes both to be 1. */
        request->size[TDB_LOGIC_K] = request->problem->gemm.k;
        request->reads_c = true;
    }
    if (assumed.has_default_workspace) {
        request->workspace = assumed.workspace;
    }
    return assumed;
}

static uint8_t default_bias_type(const uint8_t *traits) {
    const uint8_t result = traits[TDB_TRAIT_TYPE_D];
    if (traits[TDB_TRAIT_COMPUTE] == TDB_I32 || traits[TDB_TRAIT_XF32]) {
        return traits[TDB_TRAIT_COMPUTE];
    }
    if (tdb_type_is_fp8(traits[TDB_TRAIT_TYPE_A]) && tdb_type_is_fp8(traits[TDB_TRAIT_TYPE_B])) {
        return result == TDB_F32 || result == TDB_BF16 ? TDB_BF16 : TDB_F16;
    }
    return result;
}

void tdb_settle_tensor_types(tdb_blas_request *request) {
    if (request->bias == TDB_ANY_TYPE) {
        request->bias = default_bias_type(request->traits);
    }
    if (request->traits[TDB_TRAIT_AUX_TYPE] == TDB_ANY_TYPE) {
        request->traits[TDB_TRAIT_AUX_TYPE] = request->traits[TDB_TRAIT_TYPE_D];
    }
}

bool tdb_rocblas_forwards(const tdb_query *query, const tdb_table_place *place,
                          const tdb_blas_request *request) {
    const char *choice = tdb_query_option(query, "use-hipblaslt");
    const bool is_new = release_of(query, place) >= 7;
    const bool takes_pointers = is_new && number_of(query, "use-hipblaslt-batched", 1) != 0;
    if (place->never_forwards || request->foreign_trait != 0 ||
        (request->traits[TDB_TRAIT_POINTER_ARRAY] && !takes_pointers)) {
        return false;
    }
    if (choice != NULL) {
        return choice[0] == '1';
    }
    return is_arch(request, "gfx1200") || is_arch(request, "gfx1201") ||
           (is_new && is_arch(request, "gfx950"));
}

bool tdb_rocblas_may_run_gemv(const tdb_query *query, const tdb_table_place *place,
                              const tdb_blas_request *request) {
    const int64_t *size = request->size;
    if ((size[TDB_LOGIC_M] != 1 && size[TDB_LOGIC_N] != 1) || size[TDB_LOGIC_K] == 0) {
        return false;
    }
    const uint8_t *traits = request->traits;
    const uint8_t type = traits[TDB_TRAIT_TYPE_A];
    const bool has_arch = is_arch(request, "gfx906") || is_arch(request, "gfx908") ||
                          is_arch(request, "gfx90a") || is_arch(request, "gfx10") ||
                          is_arch(request, "gfx11");
    const bool has_type = tdb_trait_type_bits(type) == 16
                              ? traits[TDB_TRAIT_WIDE_SUM] && traits[TDB_TRAIT_OPERATION_B] != 0
                              : type == TDB_F32 || type == TDB_F64 || tdb_type_is_complex(type);
    return has_arch && has_type && is_in_place(request) && release_of(query, place) >= 7;
}

bool tdb_solution_index(const tdb_query *query, const tdb_table_info *table, uint32_t solution,
                        int64_t *number) {
    const tdb_bytes numbers = tdb_table_part(tdb_table_of(table), TDB_PART_NUMBERS);
    if (solution >= numbers.size / 4) {
        return false;
    }
    tdb_table_place place;
    memcpy(&place, tdb_table_part(tdb_table_of(table), TDB_PART_PLACE).bytes, sizeof place);
    *number = tdb_load_u32(numbers.bytes + 4 * (size_t)solution);
    if (tdb_same(table->policy, "rocblas")) {
        *number = tdb_rocblas_number(query, &place, *number);
    }
    return true;
}

int64_t tdb_rocblas_number(const tdb_query *query, const tdb_table_place *place, int64_t index) {
    return release_of(query, place) < 7 ? index + 1 : -(index + 11);
}

int64_t tdb_stored_index(const tdb_query *query, const tdb_logic_table *file, int64_t number) {
    if (!file->header.is_classic) {
        return number;
    }
    return release_of(query, &file->place) < 7 ? number - 1 : -number - 11;
}
