/* Puts a question to hipBLASLt's heuristic call, through its C API. */
#include <stdlib.h>

#include "ask/blas.h"
#include "ask/hipblaslt_abi.h"
#include "runtime/vendor.h"

#define BENCH_WORKSPACE_BYTES ((uint64_t)128 << 20)

/* Room for a std::string, which starts with its letters' address in both of libstdc++'s ABIs. */
typedef struct {
    char *letters;
    size_t length;
    char short_letters[16];
} cpp_string;

typedef int (*attribute_setter)(void *object, int attribute, const void *value, size_t size);

static struct {
    int (*create)(void **handle);
    int (*create_product)(void **product, int compute, int scale_type);
    int (*create_layout)(void **layout, int type, uint64_t rows, uint64_t columns, int64_t leading);
    int (*create_preference)(void **preference);
    attribute_setter set_product, set_layout, set_preference;
    int (*destroy_product)(void *product);
    int (*destroy_layout)(void *layout);
    int (*destroy_preference)(void *preference);
    int (*choose)(void *handle, void *product, void *a, void *b, void *c, void *d, void *preference,
                  int wanted, tdb_lt_result *results, int *count);
    cpp_string (*name_solution)(void *handle, tdb_lt_result *result);
    bool owns_names; /* the newer ABI's strings are not shared, and so can be freed */
    void *handle;
} api;

typedef struct {
    const tdb_problem *problem;
    const tdb_device *device;
    void *product, *layouts[TDB_MATRIX_COUNT], *preference;
    tdb_status status; /* the first failure, after which nothing more is set */
    tdb_error *error;
} description;

static tdb_status bind(void *library, tdb_error *error) {
    const struct {
        const char *name;
        void *member;
    } calls[] = {
        {"hipblasLtCreate", &api.create},
        {"hipblasLtMatmulDescCreate", &api.create_product},
        {"hipblasLtMatrixLayoutCreate", &api.create_layout},
        {"hipblasLtMatmulPreferenceCreate", &api.create_preference},
        {"hipblasLtMatmulDescSetAttribute", &api.set_product},
        {"hipblasLtMatrixLayoutSetAttribute", &api.set_layout},
        {"hipblasLtMatmulPreferenceSetAttribute", &api.set_preference},
        {"hipblasLtMatmulDescDestroy", &api.destroy_product},
        {"hipblasLtMatrixLayoutDestroy", &api.destroy_layout},
        {"hipblasLtMatmulPreferenceDestroy", &api.destroy_preference},
        {"hipblasLtMatmulAlgoGetHeuristic", &api.choose},
    };
    for (size_t position = 0; position < TDB_COUNT(calls); position++) {
        TDB_TRY(tdb_bind(library, calls[position].name, calls[position].member, error));
    }
    /* Only the C++ API names a solution. Without it, replies have indices alone. */
    api.owns_names =
        tdb_bind(library,
                 "_ZN13hipblaslt_ext23getSolutionNameFromAlgoB5cxx11EPvR22_hipblasLtMatmulAlgo_t",
                 &api.name_solution, NULL) == TDB_OK;
    if (!api.owns_names) {
        tdb_bind(library, "_ZN13hipblaslt_ext23getSolutionNameFromAlgoEPvR22_hipblasLtMatmulAlgo_t",
                 &api.name_solution, NULL);
    }
    return TDB_OK;
}

static void check(description *call, int status, const char *what) {
    if (status != 0 && call->status == TDB_OK) {
        call->status = TDB_FAIL(call->error, TDB_ERROR_INPUT, "status %d from %s", status, what);
    }
}

static void require(description *call, bool can_be_said, const char *what) {
    if (!can_be_said && call->status == TDB_OK) {
        call->status =
            TDB_FAIL(call->error, TDB_ERROR_UNSUPPORTED, "hipBLASLt's C API has no %s", what);
    }
}

static void set(description *call, attribute_setter setter, void *object, int attribute,
                const void *value, size_t size) {
    if (call->status == TDB_OK && setter(object, attribute, value, size) != 0) {
        call->status =
            TDB_FAIL(call->error, TDB_ERROR_UNSUPPORTED,
                     "this hipBLASLt does not take attribute %d as it is given", attribute);
    }
}

static void set_number(description *call, int attribute, int32_t value) {
    set(call, api.set_product, call->product, attribute, &value, sizeof value);
}

static void set_length(description *call, int attribute, int64_t value) {
    set(call, api.set_product, call->product, attribute, &value, sizeof value);
}

/* A tensor counts when its address is set, and is never read. */
static void set_tensor(description *call, int attribute, bool is_present) {
    const void *address = &api;
    if (is_present) {
        set(call, api.set_product, call->product, attribute, &address, sizeof address);
    }
}

static int type_number(description *call, tdb_type type) {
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
    const tdb_arch *facts = call->device->facts;
    if (type == TDB_FP8 || type == TDB_BF8) {
        const bool is_fnuz = facts != NULL && facts->fp8 == TDB_ENCODING_FNUZ;
        type = (tdb_type)(type - TDB_FP8 + (is_fnuz ? TDB_FP8_FNUZ : TDB_FP8_OCP));
    }
    for (size_t position = 0; position < TDB_COUNT(numbers); position++) {
        if (numbers[position][0] == (int)type) {
            return numbers[position][1];
        }
    }
    require(call, false, "such type");
    return TDB_LT_F32;
}

static void describe_product(description *call) {
    /* For each tdb_compute: its number, the type of alpha, and what A and B are converted to. */
    static const int computes[][4] = {
        [TDB_COMPUTE_F32] = {TDB_LT_COMPUTE_F32, TDB_F32},
        [TDB_COMPUTE_F64] = {TDB_LT_COMPUTE_F64, TDB_F64},
        [TDB_COMPUTE_F16] = {TDB_LT_COMPUTE_F16, TDB_F16},
        [TDB_COMPUTE_I32] = {TDB_LT_COMPUTE_I32, TDB_I32},
        [TDB_COMPUTE_XF32] = {TDB_LT_COMPUTE_XF32, TDB_F32},
        [TDB_COMPUTE_F32_F16] = {TDB_LT_COMPUTE_F32_F16, TDB_F32},
        [TDB_COMPUTE_F32_BF16] = {TDB_LT_COMPUTE_F32_BF16, TDB_F32},
        [TDB_COMPUTE_F32_FP8] = {TDB_LT_COMPUTE_F32, TDB_F32, TDB_FP8, TDB_FP8},
        [TDB_COMPUTE_F32_BF8] = {TDB_LT_COMPUTE_F32, TDB_F32, TDB_BF8, TDB_BF8},
        [TDB_COMPUTE_F32_FP8_BF8] = {TDB_LT_COMPUTE_F32, TDB_F32, TDB_FP8, TDB_BF8},
        [TDB_COMPUTE_F32_BF8_FP8] = {TDB_LT_COMPUTE_F32, TDB_F32, TDB_BF8, TDB_FP8},
    };
    const tdb_problem *problem = call->problem;
    const tdb_gemm *gemm = &problem->gemm;
    const int *compute = computes[tdb_blas_compute(problem)];
    const int alpha_type = type_number(
        call, tdb_type_is_complex(problem->type) ? problem->type : (tdb_type)compute[1]);
    check(call, api.create_product(&call->product, compute[0], alpha_type),
          "hipblasLtMatmulDescCreate");
    if (compute[2] != TDB_TYPE_UNSET) {
        set_number(call, TDB_LT_MULTIPLY_TYPE_A, type_number(call, (tdb_type)compute[2]));
        set_number(call, TDB_LT_MULTIPLY_TYPE_B, type_number(call, (tdb_type)compute[3]));
    }
    set_number(call, TDB_LT_TRANSPOSE_A, tdb_blas_transpose(gemm->trans_a, gemm->blas.conjugate_a));
    set_number(call, TDB_LT_TRANSPOSE_B, tdb_blas_transpose(gemm->trans_b, gemm->blas.conjugate_b));
}

static int backward_epilogue(description *call, const tdb_blas *blas) {
    const bool has_bias = blas->bias != TDB_TYPE_UNSET;
    if (blas->activation == TDB_ACTIVATION_GELU && blas->aux != 0 && blas->bias_source == 0) {
        return has_bias ? TDB_LT_DGELU_BIAS_GRADIENT : TDB_LT_DGELU;
    }
    require(call, has_bias && blas->bias_source != 0 && blas->activation == 0 && blas->aux == 0,
            "such gradient");
    return blas->bias_source == 1 ? TDB_LT_BIAS_GRADIENT_A : TDB_LT_BIAS_GRADIENT_B;
}

static int forward_epilogue(description *call, const tdb_blas *blas) {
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

static void describe_epilogue(description *call) {
    const tdb_gemm *gemm = &call->problem->gemm;
    const tdb_blas *blas = &gemm->blas;
    set_number(call, TDB_LT_EPILOGUE,
               blas->gradient ? backward_epilogue(call, blas) : forward_epilogue(call, blas));
    set_tensor(call, TDB_LT_BIAS_ADDRESS, blas->bias != 0);
    if (blas->bias != 0 && blas->bias != TDB_ANY_TYPE) {
        set_number(call, TDB_LT_BIAS_TYPE, type_number(call, blas->bias));
    }
    if (blas->aux != 0) {
        set_tensor(call, TDB_LT_AUX_ADDRESS, true);
        set_length(call, TDB_LT_AUX_LEADING, gemm->m);
        set_length(call, TDB_LT_AUX_STRIDE, tdb_product_of(gemm->m, gemm->n));
    }
    if (blas->aux != 0 && blas->aux != TDB_ANY_TYPE) {
        set_number(call, TDB_LT_AUX_TYPE, type_number(call, blas->aux));
    }
}

static void describe_scale(description *call, int mode, int address, tdb_scale scale) {
    if (scale > TDB_SCALE_SCALAR) {
        set_number(call, mode, scale == TDB_SCALE_BLOCK ? TDB_LT_BLOCK_SCALE : TDB_LT_VECTOR_SCALE);
    }
    set_tensor(call, address, scale != TDB_SCALE_NONE);
}

static void describe_scales(description *call) {
    const tdb_gemm *gemm = &call->problem->gemm;
    const tdb_blas *blas = &gemm->blas;
    describe_scale(call, TDB_LT_SCALE_MODE_A, TDB_LT_SCALE_A,
                   gemm->scaled ? TDB_SCALE_BLOCK : blas->scale_a);
    describe_scale(call, TDB_LT_SCALE_MODE_B, TDB_LT_SCALE_B,
                   gemm->scaled ? TDB_SCALE_BLOCK : blas->scale_b);
    set_tensor(call, TDB_LT_SCALE_C, blas->scale_c);
    set_tensor(call, TDB_LT_SCALE_D, blas->scale_d);
    set_tensor(call, TDB_LT_AMAX, blas->amax);
    if (blas->alpha_vector) {
        set_number(call, TDB_LT_POINTER_MODE, TDB_LT_ALPHA_VECTOR);
    }
}

static void describe_matrix(description *call, tdb_blas_matrix matrix) {
    const tdb_gemm *gemm = &call->problem->gemm;
    const tdb_type type = tdb_blas_matrix_type(call->problem, matrix);
    const tdb_extent extent = tdb_matrix_extent(gemm, matrix);
    check(call,
          api.create_layout(&call->layouts[matrix], type_number(call, type), (uint64_t)extent.rows,
                            (uint64_t)extent.columns, tdb_leading_dimension(gemm, matrix)),
          "hipblasLtMatrixLayoutCreate");
    void *layout = call->layouts[matrix];
    const int32_t batch = (int32_t)gemm->g;
    const int64_t stride = tdb_batch_stride(gemm, matrix);
    set(call, api.set_layout, layout, TDB_LT_BATCH, &batch, sizeof batch);
    set(call, api.set_layout, layout, TDB_LT_STRIDE, &stride, sizeof stride);
    if ((matrix == TDB_MATRIX_A && gemm->blas.swizzle_a) ||
        (matrix == TDB_MATRIX_B && gemm->blas.swizzle_b)) {
        const int32_t order = tdb_type_bytes(type) == 1 ? TDB_LT_SWIZZLE_8 : TDB_LT_SWIZZLE_16;
        set(call, api.set_layout, layout, TDB_LT_ORDER, &order, sizeof order);
    }
}

static void describe(description *call, const tdb_blas_question *question) {
    const tdb_gemm *gemm = &call->problem->gemm;
    require(call, !gemm->blas.grouped, "grouped GEMM");
    require(call, !gemm->blas.sparse, "sparse operand");
    require(call, !gemm->blas.pointer_array, "array of pointers");
    require(call, gemm->blas.split_k == 0, "split of K by the caller");
    require(call, gemm->g <= INT32_MAX, "batch count past 32 bits");
    require(call, !question->is_deterministic, "way to forbid atomics");
    describe_product(call);
    describe_epilogue(call);
    describe_scales(call);
    for (tdb_blas_matrix matrix = TDB_MATRIX_A; matrix < TDB_MATRIX_COUNT; matrix++) {
        describe_matrix(call, matrix);
    }
    const uint64_t workspace =
        question->has_workspace ? question->workspace_bytes : BENCH_WORKSPACE_BYTES;
    check(call, api.create_preference(&call->preference), "hipblasLtMatmulPreferenceCreate");
    set(call, api.set_preference, call->preference, TDB_LT_WORKSPACE, &workspace, sizeof workspace);
}

static void release(description *call) {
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
}

static void write_solution(tdb_lt_result *result, tdb_buffer *reply) {
    int32_t index = 0;
    memcpy(&index, result->algorithm, sizeof index);
    tdb_buffer_format(reply, "\t%d ", (int)index);
    if (api.name_solution == NULL) {
        return;
    }
    const cpp_string name = api.name_solution(api.handle, result);
    const bool is_short = api.owns_names && name.length < sizeof name.short_letters;
    const bool is_inside = is_short && name.letters == name.short_letters;
    tdb_buffer_add_string(reply, is_inside ? name.short_letters : name.letters);
    if (api.owns_names && !is_short) {
        free(name.letters);
    }
}

static tdb_status choose(description *call, uint32_t top, tdb_buffer *reply) {
    tdb_lt_result *results = calloc(top, sizeof *results);
    if (results == NULL) {
        return TDB_FAIL_MEMORY(call->error);
    }
    /* An override adds to the count, and does not set it. */
    int count = 0;
    void *const *layouts = call->layouts;
    check(call,
          api.choose(api.handle, call->product, layouts[0], layouts[1], layouts[2], layouts[3],
                     call->preference, (int)top, results, &count),
          "hipblasLtMatmulAlgoGetHeuristic");
    tdb_buffer_add_string(reply, count > 0 ? "solutions" : "none");
    for (int position = 0; call->status == TDB_OK && position < count && position < (int)top;
         position++) {
        write_solution(&results[position], reply);
    }
    free(results);
    return call->status;
}

static tdb_status ask(const tdb_blas_question *question, const tdb_device *device,
                      tdb_buffer *reply, tdb_error *error) {
    description call = {&question->problem, device, .error = error};
    if (api.handle == NULL) {
        check(&call, api.create(&api.handle), "hipblasLtCreate");
    }
    describe(&call, question);
    const tdb_status status =
        call.status == TDB_OK ? choose(&call, question->top, reply) : call.status;
    release(&call);
    return status;
}

const tdb_blas_library tdb_hipblaslt_api = {
    .name = "hipblaslt",
    .tables_variable = "HIPBLASLT_TENSILE_LIBPATH",
    .bind = bind,
    .ask = ask,
};
