/* cuBLASLt as a timed library: its numbers for hipBLASLt's, and names for its algorithms. */
#include <stdio.h>

#include "blas/hipblaslt_abi.h"
#include "blas/lt_solutions.h"
#include "runtime/vendor.h"

/* An algorithm is named by the values of its settings, in the order of
 * cublasLtMatmulAlgoConfigAttributes_t. The first is its family, and the last two have 16 bits. */
enum {
    SETTING_COUNT = 9,
    FIRST_SHORT_SETTING = 7,
};

/* cublasLtMatmulHeuristicResult_t */
typedef struct {
    uint64_t algorithm[8];
    size_t workspace_bytes;
    int status;
    float waves;
    int reserved[4];
} heuristic_result;

static struct {
    int (*get_setting)(const void *algorithm, int setting, void *value, size_t size,
                       size_t *written);
    int (*set_setting)(void *algorithm, int setting, const void *value, size_t size);
    int (*make)(void *handle, int compute, int scale_type, int a_type, int b_type, int c_type,
                int d_type, int family, void *algorithm);
    int (*check)(void *handle, void *product, void *a, void *b, void *c, void *d,
                 const void *algorithm, heuristic_result *result);
} api;

/* The numbers are those of cublasLt.h and cublas_api.h. Types and epilogues have hipBLASLt's. */
static int renumber(tdb_lt_number_kind kind, int number) {
    static const int numbers[][3] = {
        {TDB_LT_COMPUTE_NUMBER, TDB_LT_COMPUTE_F16, 64},
        {TDB_LT_COMPUTE_NUMBER, TDB_LT_COMPUTE_F32, 68},
        {TDB_LT_COMPUTE_NUMBER, TDB_LT_COMPUTE_F64, 70},
        {TDB_LT_COMPUTE_NUMBER, TDB_LT_COMPUTE_I32, 72},
        {TDB_LT_COMPUTE_NUMBER, TDB_LT_COMPUTE_F32_F16, 74},
        {TDB_LT_COMPUTE_NUMBER, TDB_LT_COMPUTE_F32_BF16, 75},
        {TDB_LT_COMPUTE_NUMBER, TDB_LT_COMPUTE_XF32, 77},
        {TDB_LT_PRODUCT_NUMBER, TDB_LT_POINTER_MODE, 2},
        {TDB_LT_PRODUCT_NUMBER, TDB_LT_TRANSPOSE_A, 3},
        {TDB_LT_PRODUCT_NUMBER, TDB_LT_TRANSPOSE_B, 4},
        {TDB_LT_PRODUCT_NUMBER, TDB_LT_EPILOGUE, 7},
        {TDB_LT_PRODUCT_NUMBER, TDB_LT_BIAS_ADDRESS, 8},
        {TDB_LT_PRODUCT_NUMBER, TDB_LT_AUX_ADDRESS, 11},
        {TDB_LT_PRODUCT_NUMBER, TDB_LT_AUX_LEADING, 12},
        {TDB_LT_PRODUCT_NUMBER, TDB_LT_AUX_STRIDE, 13},
        {TDB_LT_PRODUCT_NUMBER, TDB_LT_SCALE_A, 17},
        {TDB_LT_PRODUCT_NUMBER, TDB_LT_SCALE_B, 18},
        {TDB_LT_PRODUCT_NUMBER, TDB_LT_SCALE_C, 19},
        {TDB_LT_PRODUCT_NUMBER, TDB_LT_SCALE_D, 20},
        {TDB_LT_PRODUCT_NUMBER, TDB_LT_AMAX, 21},
        {TDB_LT_PRODUCT_NUMBER, TDB_LT_AUX_TYPE, 22},
        {TDB_LT_PRODUCT_NUMBER, TDB_LT_BIAS_TYPE, 26},
        {TDB_LT_PRODUCT_NUMBER, TDB_LT_SCALE_MODE_A, 31},
        {TDB_LT_PRODUCT_NUMBER, TDB_LT_SCALE_MODE_B, 32},
        {TDB_LT_LAYOUT_NUMBER, TDB_LT_BATCH, 5},
        {TDB_LT_LAYOUT_NUMBER, TDB_LT_STRIDE, 6},
        {TDB_LT_PREFERENCE_NUMBER, TDB_LT_WORKSPACE, 1},
    };
    for (size_t position = 0; position < TDB_COUNT(numbers); position++) {
        if (numbers[position][0] == (int)kind && numbers[position][1] == number) {
            return numbers[position][2];
        }
    }
    return -1;
}

static size_t setting_bytes(int setting) {
    return setting < FIRST_SHORT_SETTING ? sizeof(uint32_t) : sizeof(uint16_t);
}

/* A short value lands in the low bytes. */
static void name_algorithm(const void *algorithm, char name[TDB_SOLUTION_NAME_SIZE]) {
    size_t length = 0;
    for (int setting = 0; setting < SETTING_COUNT && length < TDB_SOLUTION_NAME_SIZE; setting++) {
        uint32_t value = 0;
        size_t written = 0;
        api.get_setting(algorithm, setting, &value, setting_bytes(setting), &written);
        length += (size_t)snprintf(name + length, TDB_SOLUTION_NAME_SIZE - length, "%s%u",
                                   setting > 0 ? "_" : "", (unsigned)value);
    }
}

static bool read_name(const char *name, uint32_t values[SETTING_COUNT]) {
    tdb_text rest = tdb_text_of(name);
    for (int setting = 0; setting < SETTING_COUNT; setting++) {
        uint64_t value = 0;
        if (!tdb_text_to_unsigned(tdb_text_take(&rest, '_'), 10, &value) || value > UINT32_MAX) {
            return false;
        }
        values[setting] = (uint32_t)value;
    }
    return rest.length == 0;
}

static bool make_family(const tdb_lt_call *call, uint32_t family, tdb_lt_algorithm *algorithm) {
    const tdb_problem *problem = &call->request->problem;
    int types[TDB_MATRIX_COUNT];
    for (tdb_blas_matrix matrix = TDB_MATRIX_A; matrix < TDB_MATRIX_COUNT; matrix++) {
        types[matrix] = tdb_lt_type(call->device, tdb_blas_matrix_type(problem, matrix));
    }
    return api.make(call->handle, tdb_lt_compute(problem),
                    tdb_lt_type(call->device, tdb_blas_scalar_type(problem)), types[0], types[1],
                    types[2], types[3], (int)family, algorithm) == 0;
}

/* The heuristic gives at most eight, and a neighbouring size's winner need not be among them. */
static bool make_algorithm(const tdb_lt_call *call, const char *name, tdb_lt_algorithm *algorithm) {
    uint32_t values[SETTING_COUNT];
    bool is_made = read_name(name, values) && make_family(call, values[0], algorithm);
    for (int setting = 1; is_made && setting < SETTING_COUNT; setting++) {
        is_made =
            api.set_setting(algorithm, setting, &values[setting], setting_bytes(setting)) == 0;
    }
    void *const *layouts = call->layouts;
    heuristic_result result;
    return is_made &&
           api.check(call->handle, call->product, layouts[0], layouts[1], layouts[2], layouts[3],
                     algorithm, &result) == 0 &&
           result.workspace_bytes <= call->workspace_bytes;
}

static tdb_status bind(void *library, tdb_error *error) {
    static const tdb_lt_dialect dialect = {"cuBLASLt", "cublasLt", 0, sizeof(heuristic_result),
                                           renumber};
    static const tdb_lt_naming naming = {&dialect, name_algorithm, make_algorithm};
    TDB_TRY(tdb_bind(library, "cublasLtMatmulAlgoConfigGetAttribute", &api.get_setting, error));
    TDB_TRY(tdb_bind(library, "cublasLtMatmulAlgoConfigSetAttribute", &api.set_setting, error));
    TDB_TRY(tdb_bind(library, "cublasLtMatmulAlgoInit", &api.make, error));
    TDB_TRY(tdb_bind(library, "cublasLtMatmulAlgoCheck", &api.check, error));
    return tdb_lt_solutions_bind(&naming, library, error);
}

const tdb_timed_library tdb_timed_cublaslt = {
    .name = "cublaslt",
    .bind = bind,
    .open = tdb_lt_solutions_open,
    .name_own_pick = tdb_lt_solutions_name_own_pick,
    .list = tdb_lt_solutions_list,
    .choose = tdb_lt_solutions_choose,
    .launch = tdb_lt_solutions_launch,
};
