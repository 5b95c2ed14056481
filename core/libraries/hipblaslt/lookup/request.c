/* Turns a query into traits, and compares them with a table's. */
#include "libraries/hipblaslt/lookup/request.h"

#include "libraries/library.h"

static uint8_t settle_encoding(unsigned type, const tdb_device *device) {
    const bool is_fnuz = device->facts != NULL && device->facts->fp8 == TDB_ENCODING_FNUZ;
    const unsigned settled = type - TDB_FP8 + (is_fnuz ? TDB_FP8_FNUZ : TDB_FP8_OCP);
    return (uint8_t)(type == TDB_FP8 || type == TDB_BF8 ? settled : type);
}

static void read_types(tdb_blas_request *request, const tdb_device *device) {
    /* For each tdb_compute: the sum's type, then what A and B are converted to. */
    static const uint8_t computes[][3] = {
        {0},
        {TDB_F32},
        {TDB_F64},
        {TDB_F16},
        {TDB_I32},
        {TDB_F32},
        {TDB_F32, TDB_F16, TDB_F16},
        {TDB_F32, TDB_BF16, TDB_BF16},
        {TDB_F32, TDB_FP8, TDB_FP8},
        {TDB_F32, TDB_BF8, TDB_BF8},
        {TDB_F32, TDB_FP8, TDB_BF8},
        {TDB_F32, TDB_BF8, TDB_FP8},
    };
    const tdb_problem *problem = request->problem;
    const tdb_blas *blas = &problem->gemm.blas;
    const uint8_t *compute =
        computes[blas->compute != 0 ? blas->compute : tdb_default_compute(problem->type)];
    uint8_t *traits = request->traits;
    const uint8_t type_a = traits[TDB_TRAIT_TYPE_A] = settle_encoding(problem->type, device);
    const uint8_t type_b = traits[TDB_TRAIT_TYPE_B] =
        settle_encoding(tdb_problem_type_b(problem), device);
    traits[TDB_TRAIT_TYPE_D] = settle_encoding(tdb_problem_type_out(problem), device);
    traits[TDB_TRAIT_TYPE_C] =
        blas->type_c != 0 ? settle_encoding(blas->type_c, device) : traits[TDB_TRAIT_TYPE_D];
    traits[TDB_TRAIT_MULTIPLY_A] = compute[1] != 0 ? settle_encoding(compute[1], device) : type_a;
    traits[TDB_TRAIT_MULTIPLY_B] = compute[2] != 0 ? settle_encoding(compute[2], device) : type_b;
    request->any_multiply = compute[1] == 0 && type_a != type_b &&
                            !(tdb_type_is_fp8(type_a) && tdb_type_is_fp8(type_b));
    const uint8_t complex_sum = compute[0] == TDB_F64 ? TDB_F64_COMPLEX : TDB_F32_COMPLEX;
    traits[TDB_TRAIT_COMPUTE] = tdb_type_is_complex(problem->type) ? complex_sum : compute[0];
    traits[TDB_TRAIT_WIDE_SUM] =
        tdb_trait_type_bits(traits[TDB_TRAIT_COMPUTE]) > tdb_type_bits(type_a);
    traits[TDB_TRAIT_XF32] = blas->compute == TDB_COMPUTE_XF32;
    traits[TDB_TRAIT_AUX_TYPE] = settle_encoding(blas->aux, device);
}

static void read_features(const tdb_gemm *gemm, uint8_t *traits) {
    const tdb_blas *blas = &gemm->blas;
    const uint8_t scale_a = blas->scale_a == TDB_SCALE_BLOCK ? 0 : blas->scale_a;
    const uint8_t scale_b = blas->scale_b == TDB_SCALE_BLOCK ? 0 : blas->scale_b;
    traits[TDB_TRAIT_OPERATION_A] = blas->conjugate_a ? 2 : gemm->trans_a != 0;
    traits[TDB_TRAIT_OPERATION_B] = blas->conjugate_b ? 2 : gemm->trans_b != 0;
    traits[TDB_TRAIT_GRADIENT] = blas->gradient;
    traits[TDB_TRAIT_AUX] = blas->aux != 0;
    traits[TDB_TRAIT_POINTER_ARRAY] = blas->pointer_array;
    traits[TDB_TRAIT_GROUPED] = traits[TDB_TRAIT_USER_ARGUMENTS] = blas->grouped;
    traits[TDB_TRAIT_SPARSE] = blas->sparse;
    traits[TDB_TRAIT_SWIZZLE_A] = blas->swizzle_a;
    traits[TDB_TRAIT_SWIZZLE_B] = blas->swizzle_b;
    traits[TDB_TRAIT_BLOCK_SCALE_A] = gemm->scaled != 0 || blas->scale_a == TDB_SCALE_BLOCK;
    traits[TDB_TRAIT_BLOCK_SCALE_B] = gemm->scaled != 0 || blas->scale_b == TDB_SCALE_BLOCK;
    traits[TDB_TRAIT_BIAS] = blas->bias != 0;
    traits[TDB_TRAIT_SCALE_AB] = scale_a > scale_b ? scale_a : scale_b;
    traits[TDB_TRAIT_SCALE_CD] = blas->scale_c | blas->scale_d;
    traits[TDB_TRAIT_ALPHA_VECTOR] = blas->alpha_vector;
    traits[TDB_TRAIT_ACTIVATION] = blas->activation != 0;
    traits[TDB_TRAIT_BIAS_SOURCE] = blas->bias_source;
    traits[TDB_TRAIT_AMAX] = blas->amax;
}

/* On RDNA, HIP counts pairs of CUs, unless it is told not to. */
static void count_cus(tdb_blas_request *request, const tdb_query *query) {
    const uint32_t pair = tdb_cus_per_multiprocessor(query->device->facts);
    const char *mode = tdb_query_option(query, "wgp-mode");
    request->likely_cus = tdb_device_likely_cus(query->device);
    if (mode != NULL && tdb_text_names(tdb_text_of(mode), "0 off false no")) {
        request->cus *= pair;
    } else if (request->likely_cus >= pair) {
        request->likely_cus /= pair;
    }
}

void tdb_blas_request_init(tdb_blas_request *request, const tdb_query *query) {
    const tdb_gemm *gemm = &query->problem->gemm;
    const tdb_device *device = query->device;
    *request = (tdb_blas_request){
        .problem = query->problem,
        .options = &query->hipblaslt,
        .arch = device->arch,
        .cus = device->cus,
        .likely_cus = device->cus,
        .chip = tdb_chip_bit(query->hipblaslt.chip_id),
        .size = {gemm->m, gemm->n, gemm->g, gemm->blas.zero_alpha ? 0 : gemm->k},
        .bias = gemm->blas.bias,
        .reads_c = gemm->blas.nonzero_beta,
        .workspace = query->hipblaslt.has_workspace ? query->hipblaslt.workspace_bytes : UINT64_MAX,
    };
    if (query->table_only) {
        return;
    }
    count_cus(request, query);
    tdb_request_set_mode(request, TDB_MODE_DETERMINISTIC, query->hipblaslt.deterministic);
    tdb_request_set_mode(request, TDB_MODE_STREAM_K_TABLES, query->hipblaslt.stream_k_tables);
    if (request->chip == 0 && device->product[0] != '\0' && tdb_same(device->arch, "gfx950")) {
        const tdb_product *product = tdb_product_find(tdb_text_of(device->product));
        request->chip = product != NULL ? tdb_chip_bit(product->pci_id) : 0;
    }
    read_types(request, device);
    read_features(gemm, request->traits);
}

bool tdb_request_takes(const tdb_blas_request *request, tdb_trait trait, uint8_t offered) {
    const tdb_blas *blas = &request->problem->gemm.blas;
    const uint8_t *asked = request->traits;
    switch (trait) {
    case TDB_TRAIT_MULTIPLY_A:
    case TDB_TRAIT_MULTIPLY_B:
        return offered == asked[trait] ||
               (request->any_multiply &&
                (offered == asked[TDB_TRAIT_TYPE_A] || offered == asked[TDB_TRAIT_TYPE_B]));
    case TDB_TRAIT_ACTIVATION:
        return !asked[trait] ||
               (offered != 0 && (!blas->gradient || blas->activation <= TDB_ACTIVATION_GELU));
    case TDB_TRAIT_COMPUTE:
        return true;
    case TDB_TRAIT_ACTIVATION_COMPUTE:
        return !asked[TDB_TRAIT_ACTIVATION] || offered == asked[TDB_TRAIT_COMPUTE];
    case TDB_TRAIT_AUX_TYPE:
        return asked[trait] == 0 || asked[trait] == TDB_ANY_TYPE || offered == asked[trait];
    case TDB_TRAIT_BIAS_SOURCE:
        return blas->bias == 0 || offered == asked[trait];
    case TDB_TRAIT_NO_BETA:
        return !offered || !blas->nonzero_beta;
    default:
        return offered == asked[trait] ||
               (trait >= TDB_OFFERED_TRAITS && trait < TDB_POOLED_TRAITS && asked[trait] == 0);
    }
}

static bool serves(const tdb_blas_request *request, const tdb_logic_header *header,
                   tdb_trait trait) {
    return tdb_request_takes(request, trait, header->traits[trait]) &&
           (trait != TDB_TRAIT_BIAS_SOURCE ||
            tdb_request_takes_biases(request, tdb_load_u32(header->bias_types)));
}

tdb_trait tdb_request_mismatch(const tdb_blas_request *request, const tdb_logic_header *header) {
    tdb_trait trait = 0;
    if (memcmp(request->traits, header->traits, TDB_OFFERED_TRAITS) == 0) {
        trait = TDB_OFFERED_TRAITS;
    }
    while (trait < TDB_TRAIT_COUNT && serves(request, header, trait)) {
        trait++;
    }
    return trait;
}
