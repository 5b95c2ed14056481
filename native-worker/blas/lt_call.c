/* Describes a product to hipBLASLt or cuBLASLt, asks its heuristic, and multiplies. */
#include "blas/lt_call.h"

#include <stdio.h>

#include "blas/hipblaslt_abi.h"
#include "runtime/vendor.h"

typedef int (*attribute_setter)(void *object, int attribute, const void *value, size_t size);

static struct {
    const tdb_lt_dialect *dialect;
    int (*create)(void **handle);
    int (*create_product)(void **product, int compute, int scale_type);
    int (*create_layout)(void **layout, int type, uint64_t rows, uint64_t columns, int64_t leading);
    int (*create_preference)(void **preference);
    attribute_setter setters[TDB_LT_PREFERENCE_NUMBER + 1];
    int (*destroy_product)(void *product);
    int (*destroy_layout)(void *layout);
    int (*destroy_preference)(void *preference);
    int (*choose)(void *handle, void *product, void *a, void *b, void *c, void *d, void *preference,
                  int wanted, void *results, int *count);
    int (*multiply)(void *handle, void *product, const void *alpha, void *a, void *a_layout,
                    void *b, void *b_layout, const void *beta, void *c, void *c_layout, void *d,
                    void *d_layout, const void *algorithm, void *workspace, size_t workspace_bytes,
                    void *stream);
    void *handle;
} api;

const tdb_lt_dialect tdb_hipblaslt_dialect = {
    .title = "hipBLASLt",
    .prefix = "hipblasLt",
    .not_transposed = TDB_BLAS_NOT_TRANSPOSED,
    .result_bytes = sizeof(tdb_lt_result),
};

tdb_status tdb_lt_bind(const tdb_lt_dialect *dialect, void *library, tdb_error *error) {
    const struct {
        const char *name;
        void *member;
    } calls[] = {
        {"Create", &api.create},
        {"MatmulDescCreate", &api.create_product},
        {"MatrixLayoutCreate", &api.create_layout},
        {"MatmulPreferenceCreate", &api.create_preference},
        {"MatmulDescSetAttribute", &api.setters[TDB_LT_PRODUCT_NUMBER]},
        {"MatrixLayoutSetAttribute", &api.setters[TDB_LT_LAYOUT_NUMBER]},
        {"MatmulPreferenceSetAttribute", &api.setters[TDB_LT_PREFERENCE_NUMBER]},
        {"MatmulDescDestroy", &api.destroy_product},
        {"MatrixLayoutDestroy", &api.destroy_layout},
        {"MatmulPreferenceDestroy", &api.destroy_preference},
        {"MatmulAlgoGetHeuristic", &api.choose},
        {"Matmul", &api.multiply},
    };
    api.dialect = dialect;
    for (size_t position = 0; position < TDB_COUNT(calls); position++) {
        char name[64];
        snprintf(name, sizeof name, "%s%s", dialect->prefix, calls[position].name);
        TDB_TRY(tdb_bind(library, name, calls[position].member, error));
    }
    return TDB_OK;
}

static int renumber(tdb_lt_number_kind kind, int number) {
    return api.dialect->renumber != NULL ? api.dialect->renumber(kind, number) : number;
}

static tdb_status check_status(int status, const char *function, tdb_error *error) {
    return status == 0 ? TDB_OK
                       : TDB_FAIL(error, TDB_ERROR_INPUT, "status %d from %s%s", status,
                                  api.dialect->prefix, function);
}

static void check(tdb_lt_call *call, int status, const char *function) {
    if (call->status == TDB_OK) {
        call->status = check_status(status, function, call->error);
    }
}

static void require(tdb_lt_call *call, bool can_be_said, const char *what) {
    if (!can_be_said && call->status == TDB_OK) {
        call->status = TDB_FAIL(call->error, TDB_ERROR_UNSUPPORTED, "%s's C API has no %s",
                                api.dialect->title, what);
    }
}

static void set(tdb_lt_call *call, tdb_lt_number_kind kind, void *object, int attribute,
                const void *value, size_t size) {
    const int number = renumber(kind, attribute);
    require(call, number >= 0, "such option");
    if (call->status == TDB_OK && api.setters[kind](object, number, value, size) != 0) {
        call->status = TDB_FAIL(call->error, TDB_ERROR_UNSUPPORTED,
                                "this %s does not take attribute %d as it is given",
                                api.dialect->title, number);
    }
}

static void set_number(tdb_lt_call *call, int attribute, int32_t value) {
    set(call, TDB_LT_PRODUCT_NUMBER, call->product, attribute, &value, sizeof value);
}

static void set_length(tdb_lt_call *call, int attribute, int64_t value) {
    set(call, TDB_LT_PRODUCT_NUMBER, call->product, attribute, &value, sizeof value);
}

/* A tensor counts when its address is set. */
static void set_tensor(tdb_lt_call *call, int attribute, bool is_present, const void *address) {
    if (is_present) {
        set(call, TDB_LT_PRODUCT_NUMBER, call->product, attribute, &address, sizeof address);
    }
}

int tdb_lt_type(const tdb_device *device, tdb_type type) {
    static const int numbers[][2] = {
        {TDB_F32, TDB_LT_F32},
        {TDB_F64, TDB_LT_F64},
        {TDB_F16, TDB_LT_F16},
        {TDB_BF16, TDB_LT_BF16},
        {TDB_I8, TDB_LT_I8},
        {TDB_I32, TDB_LT_I32},
        {TDB_F32_COMPLEX, TDB_LT_F32_COMPLEX},
        {TDB_F64_COMPLEX, TDB_LT_F64_COMPLEX},
        {TDB_FP8_OCP, TDB_LT_FP8},
        {TDB_BF8_OCP, TDB_LT_BF8},
        {TDB_FP8_FNUZ, TDB_LT_FP8_FNUZ},
        {TDB_BF8_FNUZ, TDB_LT_BF8_FNUZ},
        {TDB_FP6, TDB_LT_FP6},
        {TDB_BF6, TDB_LT_BF6},
        {TDB_FP4, TDB_LT_FP4},
    };
    const tdb_arch *facts = device->facts;
    if (type == TDB_FP8 || type == TDB_BF8) {
        const bool is_fnuz = facts != NULL && facts->fp8 == TDB_ENCODING_FNUZ;
        type = (tdb_type)(type - TDB_FP8 + (is_fnuz ? TDB_FP8_FNUZ : TDB_FP8_OCP));
    }
    for (size_t position = 0; position < TDB_COUNT(numbers); position++) {
        if (numbers[position][0] == (int)type) {
            return numbers[position][1];
        }
    }
    return -1;
}

static int type_number(tdb_lt_call *call, tdb_type type) {
    const int number = tdb_lt_type(call->device, type);
    require(call, number >= 0, "such type");
    return number >= 0 ? number : TDB_LT_F32;
}

int tdb_lt_compute(const tdb_problem *problem) {
    static const int numbers[] = {
        [TDB_COMPUTE_F32] = TDB_LT_COMPUTE_F32,
        [TDB_COMPUTE_F64] = TDB_LT_COMPUTE_F64,
        [TDB_COMPUTE_F16] = TDB_LT_COMPUTE_F16,
        [TDB_COMPUTE_I32] = TDB_LT_COMPUTE_I32,
        [TDB_COMPUTE_XF32] = TDB_LT_COMPUTE_XF32,
        [TDB_COMPUTE_F32_F16] = TDB_LT_COMPUTE_F32_F16,
        [TDB_COMPUTE_F32_BF16] = TDB_LT_COMPUTE_F32_BF16,
    };
    const tdb_compute compute = tdb_blas_compute(problem);
    return renumber(TDB_LT_COMPUTE_NUMBER,
                    compute < TDB_COUNT(numbers) ? numbers[compute] : TDB_LT_COMPUTE_F32);
}

static void describe_product(tdb_lt_call *call) {
    /* What A and B are converted to. */
    static const tdb_type conversions[][2] = {
        [TDB_COMPUTE_F32_FP8] = {TDB_FP8, TDB_FP8},
        [TDB_COMPUTE_F32_BF8] = {TDB_BF8, TDB_BF8},
        [TDB_COMPUTE_F32_FP8_BF8] = {TDB_FP8, TDB_BF8},
        [TDB_COMPUTE_F32_BF8_FP8] = {TDB_BF8, TDB_FP8},
    };
    const tdb_problem *problem = &call->request->problem;
    const tdb_gemm *gemm = &problem->gemm;
    const tdb_type *conversion = conversions[tdb_blas_compute(problem)];
    const int alpha_type = type_number(call, tdb_blas_scalar_type(problem));
    check(call, api.create_product(&call->product, tdb_lt_compute(problem), alpha_type),
          "MatmulDescCreate");
    if (conversion[0] != TDB_TYPE_UNSET) {
        set_number(call, TDB_LT_MULTIPLY_TYPE_A, type_number(call, conversion[0]));
        set_number(call, TDB_LT_MULTIPLY_TYPE_B, type_number(call, conversion[1]));
    }
    const int first = api.dialect->not_transposed;
    set_number(call, TDB_LT_TRANSPOSE_A,
               first + tdb_blas_transpose(gemm->trans_a, gemm->blas.conjugate_a));
    set_number(call, TDB_LT_TRANSPOSE_B,
               first + tdb_blas_transpose(gemm->trans_b, gemm->blas.conjugate_b));
}

static int backward_epilogue(tdb_lt_call *call, const tdb_blas *blas) {
    const bool has_bias = blas->bias != TDB_TYPE_UNSET;
    if (blas->activation == TDB_ACTIVATION_GELU && blas->aux != 0 && blas->bias_source == 0) {
        return has_bias ? TDB_LT_DGELU_BIAS_GRADIENT : TDB_LT_DGELU;
    }
    require(call, has_bias && blas->bias_source != 0 && blas->activation == 0 && blas->aux == 0,
            "such gradient");
    return blas->bias_source == 1 ? TDB_LT_BIAS_GRADIENT_A : TDB_LT_BIAS_GRADIENT_B;
}

static int forward_epilogue(tdb_lt_call *call, const tdb_blas *blas) {
    static const int activations[TDB_ACTIVATION_SIGMOID + 1] = {
        [TDB_ACTIVATION_RELU] = TDB_LT_RELU,
        [TDB_ACTIVATION_GELU] = TDB_LT_GELU,
        [TDB_ACTIVATION_SWISH] = TDB_LT_SWISH,
        [TDB_ACTIVATION_CLAMP] = TDB_LT_CLAMP,
    };
    const int activation = activations[blas->activation];
    require(call, blas->activation == 0 || activation != 0, "such activation");
    require(call, blas->aux == 0 || (activation != 0 && activation != TDB_LT_SWISH),
            "aux tensor without relu, gelu or clamp");
    require(call, blas->bias_source == 0, "bias of A or B without a gradient");
    const int epilogue =
        activation | (blas->bias != 0 ? TDB_LT_BIAS : 0) | (blas->aux != 0 ? TDB_LT_AUX : 0);
    return epilogue != 0 ? epilogue : TDB_LT_NO_EPILOGUE;
}

static void describe_epilogue(tdb_lt_call *call) {
    const tdb_gemm *gemm = &call->request->problem.gemm;
    const tdb_blas *blas = &gemm->blas;
    set_number(call, TDB_LT_EPILOGUE,
               blas->gradient ? backward_epilogue(call, blas) : forward_epilogue(call, blas));
    set_tensor(call, TDB_LT_BIAS_ADDRESS, blas->bias != 0, call->tensors->bias);
    if (blas->bias != 0 && blas->bias != TDB_ANY_TYPE) {
        set_number(call, TDB_LT_BIAS_TYPE, type_number(call, blas->bias));
    }
    if (blas->aux != 0) {
        set_tensor(call, TDB_LT_AUX_ADDRESS, true, call->tensors->aux);
        set_length(call, TDB_LT_AUX_LEADING, gemm->m);
        set_length(call, TDB_LT_AUX_STRIDE, tdb_product_of(gemm->m, gemm->n));
    }
    if (blas->aux != 0 && blas->aux != TDB_ANY_TYPE) {
        set_number(call, TDB_LT_AUX_TYPE, type_number(call, blas->aux));
    }
}

static void describe_scale(tdb_lt_call *call, int mode, int address, tdb_scale scale) {
    if (scale > TDB_SCALE_SCALAR) {
        set_number(call, mode, scale == TDB_SCALE_BLOCK ? TDB_LT_BLOCK_SCALE : TDB_LT_VECTOR_SCALE);
    }
    set_tensor(call, address, scale != TDB_SCALE_NONE,
               scale == TDB_SCALE_BLOCK ? call->tensors->block_ones : call->tensors->ones);
}

static void describe_scales(tdb_lt_call *call) {
    const tdb_gemm *gemm = &call->request->problem.gemm;
    const tdb_blas *blas = &gemm->blas;
    describe_scale(call, TDB_LT_SCALE_MODE_A, TDB_LT_SCALE_A,
                   gemm->scaled ? TDB_SCALE_BLOCK : blas->scale_a);
    describe_scale(call, TDB_LT_SCALE_MODE_B, TDB_LT_SCALE_B,
                   gemm->scaled ? TDB_SCALE_BLOCK : blas->scale_b);
    set_tensor(call, TDB_LT_SCALE_C, blas->scale_c, call->tensors->ones);
    set_tensor(call, TDB_LT_SCALE_D, blas->scale_d, call->tensors->ones);
    set_tensor(call, TDB_LT_AMAX, blas->amax, call->tensors->amax);
    if (blas->alpha_vector) {
        set_number(call, TDB_LT_POINTER_MODE, TDB_LT_ALPHA_VECTOR);
    }
}

static void describe_matrix(tdb_lt_call *call, tdb_blas_matrix matrix) {
    const tdb_gemm *gemm = &call->request->problem.gemm;
    const tdb_type type = tdb_blas_matrix_type(&call->request->problem, matrix);
    const tdb_extent extent = tdb_matrix_extent(gemm, matrix);
    check(call,
          api.create_layout(&call->layouts[matrix], type_number(call, type), (uint64_t)extent.rows,
                            (uint64_t)extent.columns, tdb_leading_dimension(gemm, matrix)),
          "MatrixLayoutCreate");
    void *layout = call->layouts[matrix];
    const int32_t batch = (int32_t)gemm->g;
    const int64_t stride = tdb_batch_stride(gemm, matrix);
    set(call, TDB_LT_LAYOUT_NUMBER, layout, TDB_LT_BATCH, &batch, sizeof batch);
    set(call, TDB_LT_LAYOUT_NUMBER, layout, TDB_LT_STRIDE, &stride, sizeof stride);
    if ((matrix == TDB_MATRIX_A && gemm->blas.swizzle_a) ||
        (matrix == TDB_MATRIX_B && gemm->blas.swizzle_b)) {
        const int32_t order = tdb_type_bytes(type) == 1 ? TDB_LT_SWIZZLE_8 : TDB_LT_SWIZZLE_16;
        set(call, TDB_LT_LAYOUT_NUMBER, layout, TDB_LT_ORDER, &order, sizeof order);
    }
}

static void describe(tdb_lt_call *call) {
    const tdb_gemm *gemm = &call->request->problem.gemm;
    require(call, !gemm->blas.grouped, "grouped GEMM");
    require(call, !gemm->blas.sparse, "sparse operand");
    require(call, !gemm->blas.pointer_array, "array of pointers");
    require(call, gemm->blas.split_k == 0, "split of K by the caller");
    require(call, gemm->g <= INT32_MAX, "batch count past 32 bits");
    require(call, !call->request->is_deterministic, "way to forbid atomics");
    describe_product(call);
    describe_epilogue(call);
    describe_scales(call);
    for (tdb_blas_matrix matrix = TDB_MATRIX_A; matrix < TDB_MATRIX_COUNT; matrix++) {
        describe_matrix(call, matrix);
    }
    check(call, api.create_preference(&call->preference), "MatmulPreferenceCreate");
    set(call, TDB_LT_PREFERENCE_NUMBER, call->preference, TDB_LT_WORKSPACE, &call->workspace_bytes,
        sizeof call->workspace_bytes);
}

tdb_status tdb_lt_open(tdb_lt_call *call, const tdb_blas_request *request, const tdb_device *device,
                       const tdb_blas_tensors *tensors, tdb_error *error) {
    *call = (tdb_lt_call){
        request,
        device,
        tensors,
        .workspace_bytes =
            request->has_workspace ? request->workspace_bytes : TDB_USUAL_LT_WORKSPACE,
        .alpha = tdb_blas_alpha(&request->problem),
        .beta = tdb_blas_beta(&request->problem),
        .error = error,
    };
    if (api.handle == NULL) {
        check(call, api.create(&api.handle), "Create");
    }
    call->handle = api.handle;
    describe(call);
    return call->status;
}

tdb_status tdb_lt_choose(const tdb_lt_call *call, int wanted, void *results, int *count,
                         tdb_error *error) {
    void *const *layouts = call->layouts;
    /* An override adds to the count, and does not set it. */
    *count = 0;
    const int status = api.choose(call->handle, call->product, layouts[0], layouts[1], layouts[2],
                                  layouts[3], call->preference, wanted, results, count);
    *count = *count < wanted ? *count : wanted;
    return check_status(status, "MatmulAlgoGetHeuristic", error);
}

int tdb_lt_multiply(const tdb_lt_call *call, const void *algorithm,
                    void *const matrices[TDB_MATRIX_COUNT]) {
    void *const *layouts = call->layouts;
    const bool has_alphas = call->request->problem.gemm.blas.alpha_vector;
    return api.multiply(
        call->handle, call->product, has_alphas ? call->tensors->ones : &call->alpha, matrices[0],
        layouts[0], matrices[1], layouts[1], &call->beta, matrices[2], layouts[2], matrices[3],
        layouts[3], algorithm, call->tensors->workspace, call->workspace_bytes, NULL);
}

void tdb_lt_close(tdb_lt_call *call) {
    if (call->product != NULL) {
        api.destroy_product(call->product);
    }
    for (tdb_blas_matrix matrix = TDB_MATRIX_A; matrix < TDB_MATRIX_COUNT; matrix++) {
        if (call->layouts[matrix] != NULL) {
            api.destroy_layout(call->layouts[matrix]);
        }
    }
    if (call->preference != NULL) {
        api.destroy_preference(call->preference);
    }
    *call = (tdb_lt_call){0};
}
