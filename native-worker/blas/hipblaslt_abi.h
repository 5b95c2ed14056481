/* The numbers of hipBLASLt's C API, so that the program builds without ROCm's headers. */
#ifndef TDB_WORKER_BLAS_HIPBLASLT_ABI_H
#define TDB_WORKER_BLAS_HIPBLASLT_ABI_H

#include <stddef.h>
#include <stdint.h>

/* hipDataType */
enum {
    TDB_LT_F32 = 0,
    TDB_LT_F64 = 1,
    TDB_LT_F16 = 2,
    TDB_LT_I8 = 3,
    TDB_LT_F32_COMPLEX = 4,
    TDB_LT_F64_COMPLEX = 5,
    TDB_LT_I32 = 10,
    TDB_LT_BF16 = 14,
    TDB_LT_FP8 = 28,
    TDB_LT_BF8 = 29,
    TDB_LT_FP6 = 31,
    TDB_LT_BF6 = 32,
    TDB_LT_FP4 = 33,
    TDB_LT_FP8_FNUZ = 1000,
    TDB_LT_BF8_FNUZ = 1001,
};

/* hipblasComputeType_t */
enum {
    TDB_LT_COMPUTE_F16 = 0,
    TDB_LT_COMPUTE_F32 = 2,
    TDB_LT_COMPUTE_F32_F16 = 4,
    TDB_LT_COMPUTE_F32_BF16 = 5,
    TDB_LT_COMPUTE_XF32 = 6,
    TDB_LT_COMPUTE_F64 = 7,
    TDB_LT_COMPUTE_I32 = 9,
};

/* hipblasLtEpilogue_t. A forward one is the union of its parts. */
enum {
    TDB_LT_NO_EPILOGUE = 1,
    TDB_LT_RELU = 2,
    TDB_LT_BIAS = 4,
    TDB_LT_GELU = 32,
    TDB_LT_AUX = 128,
    TDB_LT_DGELU = 192,
    TDB_LT_DGELU_BIAS_GRADIENT = 208,
    TDB_LT_BIAS_GRADIENT_A = 256,
    TDB_LT_BIAS_GRADIENT_B = 512,
    TDB_LT_SWISH = 65536,
    TDB_LT_CLAMP = 131072,
};

/* hipblasLtMatmulDescAttributes_t */
enum {
    TDB_LT_TRANSPOSE_A = 0,
    TDB_LT_TRANSPOSE_B = 1,
    TDB_LT_EPILOGUE = 2,
    TDB_LT_BIAS_ADDRESS = 3,
    TDB_LT_BIAS_TYPE = 4,
    TDB_LT_SCALE_A = 5,
    TDB_LT_SCALE_B = 6,
    TDB_LT_SCALE_C = 7,
    TDB_LT_SCALE_D = 8,
    TDB_LT_AUX_ADDRESS = 10,
    TDB_LT_AUX_LEADING = 11,
    TDB_LT_AUX_STRIDE = 12,
    TDB_LT_POINTER_MODE = 13,
    TDB_LT_AMAX = 14,
    TDB_LT_AUX_TYPE = 22,
    TDB_LT_SCALE_MODE_A = 31,
    TDB_LT_SCALE_MODE_B = 32,
    TDB_LT_MULTIPLY_TYPE_A = 100,
    TDB_LT_MULTIPLY_TYPE_B = 101,
};

/* Attributes of a layout and of a preference. */
enum {
    TDB_LT_BATCH = 0,
    TDB_LT_STRIDE = 1,
    TDB_LT_ORDER = 3,
    TDB_LT_WORKSPACE = 1,
};

/* Values of a scale mode, the pointer mode and an order. A swizzle is for elements of so many bits.
 */
enum {
    TDB_LT_BLOCK_SCALE = 2,
    TDB_LT_VECTOR_SCALE = 3,
    TDB_LT_ALPHA_VECTOR = 4,
    TDB_LT_SWIZZLE_8 = 100,
    TDB_LT_SWIZZLE_16 = 101,
};

/* hipblasLtMatmulHeuristicResult_t */
typedef struct {
    uint8_t algorithm[16]; /* starts with the solution's index */
    size_t workspace_limit;
    size_t workspace_bytes;
    int status;
    float waves;
    int reserved[4];
} tdb_lt_result;

#endif
