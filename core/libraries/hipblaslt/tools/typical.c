/* Makes a problem that a table serves, and visits the sizes of its rows. */
#include "libraries/hipblaslt/tools/typical.h"

#include "libraries/hipblaslt/lookup/index.h"
#include "model/blas.h"

tdb_device tdb_typical_device(const tdb_logic_table *file) {
    const tdb_table_info *info = &file->table->info;
    tdb_device device = {.cus = info->cus, .facts = tdb_arch_find(info->arch)};
    tdb_text_copy(tdb_text_of(info->arch), device.arch, sizeof device.arch);
    return device;
}

/* An 8-bit float in the device's own encoding is written without it. */
static tdb_type plain_type(uint8_t type, const tdb_device *device) {
    const bool is_fnuz = device->facts != NULL && device->facts->fp8 == TDB_ENCODING_FNUZ;
    const tdb_type own = is_fnuz ? TDB_FP8_FNUZ : TDB_FP8_OCP;
    if (type == own || type == own + 1) {
        return TDB_FP8 + (type - own);
    }
    return type < TDB_MATRIX_TYPE_COUNT ? type : TDB_TYPE_UNSET;
}

static void ask_for_type(const uint8_t *traits, tdb_gemm *gemm) {
    tdb_blas *blas = &gemm->blas;
    gemm->trans_a = traits[TDB_TRAIT_OPERATION_A] != 0;
    gemm->trans_b = traits[TDB_TRAIT_OPERATION_B] != 0;
    blas->conjugate_a = traits[TDB_TRAIT_OPERATION_A] == 2;
    blas->conjugate_b = traits[TDB_TRAIT_OPERATION_B] == 2;
    blas->gradient = traits[TDB_TRAIT_GRADIENT] != 0;
    blas->aux = traits[TDB_TRAIT_AUX] ? TDB_ANY_TYPE : 0;
    blas->pointer_array = traits[TDB_TRAIT_POINTER_ARRAY] != 0;
    blas->grouped = traits[TDB_TRAIT_GROUPED] != 0;
    blas->sparse = traits[TDB_TRAIT_SPARSE] % 3;
    blas->swizzle_a = traits[TDB_TRAIT_SWIZZLE_A] != 0;
    blas->swizzle_b = traits[TDB_TRAIT_SWIZZLE_B] != 0;
    blas->scale_a = traits[TDB_TRAIT_BLOCK_SCALE_A] ? TDB_SCALE_BLOCK : TDB_SCALE_NONE;
    blas->scale_b = traits[TDB_TRAIT_BLOCK_SCALE_B] ? TDB_SCALE_BLOCK : TDB_SCALE_NONE;
    blas->amax = traits[TDB_TRAIT_AMAX] != 0;
}

static void ask_for_offers(const uint8_t *traits, tdb_blas *blas) {
    const uint8_t scale = traits[TDB_TRAIT_SCALE_AB] % TDB_SCALE_BLOCK;
    blas->bias = traits[TDB_TRAIT_BIAS] ? TDB_ANY_TYPE : 0;
    blas->bias_source = traits[TDB_TRAIT_BIAS_SOURCE] % 3;
    blas->scale_a = blas->scale_a != 0 ? blas->scale_a : scale;
    blas->scale_b = blas->scale_b != 0 ? blas->scale_b : scale;
    blas->scale_c = blas->scale_d = traits[TDB_TRAIT_SCALE_CD] != 0;
    blas->alpha_vector = traits[TDB_TRAIT_ALPHA_VECTOR] != 0;
    const bool can_activate = traits[TDB_TRAIT_ACTIVATION_COMPUTE] == traits[TDB_TRAIT_COMPUTE];
    blas->activation = traits[TDB_TRAIT_ACTIVATION] && can_activate ? TDB_ACTIVATION_GELU : 0;
}

/* Finds the compute type that leads to the table. */
static bool choose_compute(const tdb_logic_table *file, const tdb_device *device,
                           tdb_problem *problem) {
    const tdb_query query = {.device = device, .problem = problem};
    const uint8_t *traits = file->header.traits;
    for (int compute = 0; compute <= TDB_COMPUTE_F32_BF8_FP8; compute++) {
        problem->gemm.blas.compute = (uint8_t)compute;
        tdb_blas_request request;
        tdb_blas_request_init(&request, &query);
        const bool is_guessed =
            request.any_multiply && traits[TDB_TRAIT_MULTIPLY_A] == traits[TDB_TRAIT_MULTIPLY_B];
        if (!is_guessed && request.traits[TDB_TRAIT_COMPUTE] == traits[TDB_TRAIT_COMPUTE] &&
            tdb_request_mismatch(&request, &file->header) == TDB_TRAIT_COUNT) {
            return true;
        }
    }
    problem->gemm.blas.compute = TDB_COMPUTE_DEFAULT;
    tdb_blas_request request;
    tdb_blas_request_init(&request, &query);
    return tdb_request_mismatch(&request, &file->header) == TDB_TRAIT_COUNT;
}

bool tdb_typical_problem(const tdb_logic_table *file, bool is_richest, tdb_problem *problem) {
    const uint8_t *traits = file->header.traits;
    const tdb_device device = tdb_typical_device(file);
    tdb_problem_make_typical(problem, TDB_GEMM, plain_type(traits[TDB_TRAIT_TYPE_A], &device));
    problem->type_b = plain_type(traits[TDB_TRAIT_TYPE_B], &device);
    problem->type_out = plain_type(traits[TDB_TRAIT_TYPE_D], &device);
    ask_for_type(traits, &problem->gemm);
    if (is_richest) {
        ask_for_offers(traits, &problem->gemm.blas);
    }
    return problem->type != TDB_TYPE_UNSET && choose_compute(file, &device, problem);
}

bool tdb_resize_problem(tdb_problem *problem, const int64_t size[TDB_LOGIC_COLUMNS]) {
    tdb_gemm *gemm = &problem->gemm;
    gemm->m = size[TDB_LOGIC_M];
    gemm->n = size[TDB_LOGIC_N];
    gemm->g = size[TDB_LOGIC_BATCH];
    gemm->blas.zero_alpha = size[TDB_LOGIC_K] == 0;
    gemm->k = size[TDB_LOGIC_K] + gemm->blas.zero_alpha;
    return tdb_problem_check(problem, NULL) == TDB_OK;
}

static bool has_wanted_member(const tdb_branch *branch, const tdb_tuned_search *search) {
    for (uint32_t member = 0; member < branch->member_count; member++) {
        if (tdb_search_takes_table(search, &branch->members[member].table->info)) {
            return true;
        }
    }
    return false;
}

static tdb_status visit_branch(const tdb_branch *branch, const tdb_tuned_search *search) {
    tdb_record tuned = {.caller = branch->members->table->info.policy};
    const tdb_logic_table *file = branch->members;
    const bool is_special =
        file->place.is_fallback || (file->is_installed && file->header.purpose != TDB_FOR_ANY_CALL);
    if (file->header.kind == TDB_RANGE || file->header.kind == TDB_SINGLE || is_special ||
        branch->sources == NULL || !has_wanted_member(branch, search) ||
        !tdb_typical_problem(branch->members, false, &tuned.problem) ||
        !tdb_search_takes_problem(search, &tuned.problem)) {
        return TDB_OK;
    }
    tdb_problem_tidy(&tuned.problem);
    for (uint32_t row = 0; row < branch->row_count; row++) {
        int64_t size[TDB_LOGIC_COLUMNS];
        tdb_branch_row(branch, row, size);
        const tdb_table_info *table = &branch->members[branch->sources[row].member].table->info;
        if (tdb_search_takes_table(search, table) && tdb_resize_problem(&tuned.problem, size)) {
            TDB_TRY(search->visit(search->state, table, &tuned));
        }
    }
    return TDB_OK;
}

tdb_status tdb_hipblaslt_visit_sizes(const void *opened, const tdb_tuned_search *search) {
    const tdb_hipblaslt_index *index = opened;
    for (uint32_t position = 0; position < index->branch_count; position++) {
        TDB_TRY(visit_branch(&index->branches[position], search));
    }
    return TDB_OK;
}
