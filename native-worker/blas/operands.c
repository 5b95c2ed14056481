/* Allocates a problem's tensors, and fills them with a random pattern that the device repeats. */
#include "blas/operands.h"

#include <stdlib.h>

#include "blas/numbers.h"

#define MAX_TENSOR_BYTES 1e12

enum {
    ALIGNMENT = 256,
    /* A prime, so that no two columns are alike. */
    PATTERN_LENGTH = 32749,
    MOST_KEPT_BYTES = 600 << 20,
    MAX_COPIES = 1024,
    MAX_POINTERS = 1 << 22,
    /* Kernels read whole tiles of scales, and swizzled matrices are padded. */
    TILE = 256,
    BLOCK_SCALE_ONE = 127,
    BLOCK_LENGTH = 16,
};

typedef struct {
    void *memory;
    size_t bytes;
} allocation;

static void release(const tdb_blas_operands *operands, allocation *kept) {
    if (kept->bytes > 0) {
        operands->hip.release(kept->memory);
    }
    *kept = (allocation){0};
}

/* Allocating takes longer than timing a small problem, so the last one's memory is used again. */
static tdb_status allocate(tdb_blas_operands *operands, double bytes, void *memory,
                           tdb_error *error) {
    if (bytes > MAX_TENSOR_BYTES) {
        return TDB_FAIL(error, TDB_ERROR_LIMIT, "a tensor has more than the limit of 10^12 bytes");
    }
    if (operands->used_count == TDB_ITEM_COUNT(allocation, operands->allocations)) {
        tdb_buffer_add(&operands->allocations, &(allocation){0}, sizeof(allocation));
        TDB_TRY(tdb_buffer_status(&operands->allocations, error));
    }
    allocation *kept = &TDB_ITEMS(allocation, operands->allocations)[operands->used_count++];
    const size_t wanted = (size_t)bytes + ALIGNMENT;
    if (kept->bytes < wanted) {
        release(operands, kept);
        TDB_HIP_TRY(operands, allocate(&kept->memory, wanted), "allocating");
        kept->bytes = wanted;
    }
    memcpy(memory, &kept->memory, sizeof kept->memory);
    return TDB_OK;
}

/* What is large goes, so that it leaves room for the next problem. */
static void forget_problem(tdb_blas_operands *operands) {
    for (size_t position = 0; position < operands->used_count; position++) {
        allocation *kept = &TDB_ITEMS(allocation, operands->allocations)[position];
        if (kept->bytes > MOST_KEPT_BYTES) {
            release(operands, kept);
        }
    }
    operands->used_count = 0;
    memset(operands->matrices, 0, sizeof operands->matrices);
    operands->tensors = (tdb_blas_tensors){0};
}

static tdb_status repeat(const tdb_blas_operands *operands, void *pattern, size_t pattern_bytes,
                         char *memory, size_t bytes, tdb_error *error) {
    size_t filled = tdb_smaller(pattern_bytes, bytes);
    TDB_HIP_TRY(operands, copy_to_device(memory, pattern, filled), "filling");
    for (; filled < bytes; filled *= 2) {
        TDB_HIP_TRY(operands,
                    copy_on_device(memory + filled, memory, tdb_smaller(filled, bytes - filled)),
                    "filling");
    }
    return TDB_OK;
}

static tdb_status fill(const tdb_blas_operands *operands, tdb_type type, uint64_t seed,
                       char *memory, size_t bytes, tdb_error *error) {
    static uint64_t pattern[PATTERN_LENGTH];
    tdb_make_random_numbers(type, &seed, pattern, PATTERN_LENGTH);
    return repeat(operands, pattern, PATTERN_LENGTH * tdb_number_bytes(type), memory, bytes, error);
}

static double padded(int64_t size) {
    return (double)tdb_divide_up(size, TILE) * TILE;
}

static double measure(const tdb_problem *problem, tdb_blas_matrix matrix) {
    const tdb_gemm *gemm = &problem->gemm;
    const tdb_extent extent = tdb_matrix_extent(gemm, matrix);
    const int64_t leading = tdb_leading_dimension(gemm, matrix);
    const bool is_swizzled = (matrix == TDB_MATRIX_A && gemm->blas.swizzle_a) ||
                             (matrix == TDB_MATRIX_B && gemm->blas.swizzle_b);
    const double batches = (double)(gemm->g - 1) * (double)tdb_batch_stride(gemm, matrix);
    const double elements =
        is_swizzled ? batches + (double)gemm->g * padded(leading) * padded(extent.columns)
                    : batches + (double)leading * (double)extent.columns;
    return elements * tdb_type_bytes(tdb_blas_matrix_type(problem, matrix));
}

static bool has_own_memory(const tdb_problem *problem, tdb_blas_matrix matrix) {
    return matrix != TDB_MATRIX_C || !tdb_blas_is_in_place(problem);
}

static tdb_status lay_out(tdb_blas_operands *operands, tdb_error *error) {
    const tdb_problem *problem = operands->problem;
    size_t set_bytes = 1;
    for (tdb_blas_matrix matrix = TDB_MATRIX_A; matrix < TDB_MATRIX_COUNT; matrix++) {
        tdb_blas_operand *operand = &operands->matrices[matrix];
        const double bytes = measure(problem, matrix);
        if (bytes < 1 || bytes > MAX_TENSOR_BYTES) {
            return TDB_FAIL(error, TDB_ERROR_LIMIT, "a matrix is empty, or has over 10^12 bytes");
        }
        operand->type = tdb_blas_matrix_type(problem, matrix);
        operand->bytes = (size_t)bytes;
        operand->stride = (operand->bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
        set_bytes += has_own_memory(problem, matrix) ? operand->stride : 0;
    }
    const size_t most =
        problem->gemm.blas.pointer_array ? 1 + MAX_POINTERS / (size_t)problem->gemm.g : MAX_COPIES;
    const size_t wanted = 1 + 2 * operands->cache_bytes / set_bytes;
    operands->copy_count = tdb_smaller(wanted, tdb_smaller(most, MAX_COPIES));
    return TDB_OK;
}

static tdb_status make_pointers(tdb_blas_operands *operands, tdb_blas_matrix matrix,
                                tdb_error *error) {
    const tdb_gemm *gemm = &operands->problem->gemm;
    tdb_blas_operand *operand = &operands->matrices[matrix];
    const size_t batch_bytes =
        (size_t)tdb_batch_stride(gemm, matrix) * tdb_type_bytes(operand->type);
    tdb_buffer pointers = {0};
    for (size_t copy = 0; copy < operands->copy_count; copy++) {
        for (size_t batch = 0; batch < (size_t)gemm->g; batch++) {
            const char *start = operand->memory + copy * operand->stride + batch * batch_bytes;
            tdb_buffer_add(&pointers, &start, sizeof start);
        }
    }
    tdb_status status = tdb_buffer_status(&pointers, error);
    if (status == TDB_OK) {
        status = allocate(operands, (double)pointers.size, &operand->pointers, error);
    }
    if (status == TDB_OK) {
        status = repeat(operands, pointers.bytes, pointers.size, operand->pointers, pointers.size,
                        error);
    }
    tdb_buffer_free(&pointers);
    return status;
}

static tdb_status make_matrix(tdb_blas_operands *operands, tdb_blas_matrix matrix,
                              tdb_error *error) {
    tdb_blas_operand *operand = &operands->matrices[matrix];
    const size_t bytes = operand->stride * operands->copy_count;
    TDB_TRY(allocate(operands, (double)bytes, &operand->memory, error));
    TDB_TRY(fill(operands, operand->type, matrix, operand->memory, bytes, error));
    return operands->problem->gemm.blas.pointer_array ? make_pointers(operands, matrix, error)
                                                      : TDB_OK;
}

/* Where the call names no type, the library chooses one. Numbers that are small as bf16 are small
 * as f16 and f32 too. */
static tdb_status make_random(tdb_blas_operands *operands, uint8_t named_type, double count,
                              void **tensor, tdb_error *error) {
    const bool is_named = named_type != TDB_ANY_TYPE;
    const tdb_type type = is_named ? named_type : TDB_BF16;
    const double bytes = count * (double)(is_named ? tdb_type_bytes(type) : sizeof(double));
    TDB_TRY(allocate(operands, bytes, tensor, error));
    return fill(operands, type, TDB_MATRIX_COUNT, *tensor, (size_t)bytes, error);
}

static tdb_status make_scales(tdb_blas_operands *operands, double length, tdb_error *error) {
    const tdb_gemm *gemm = &operands->problem->gemm;
    tdb_blas_tensors *tensors = &operands->tensors;
    float one = 1;
    TDB_TRY(allocate(operands, sizeof one, &tensors->amax, error));
    TDB_TRY(allocate(operands, length * sizeof one, &tensors->ones, error));
    TDB_TRY(repeat(operands, &one, sizeof one, tensors->ones, (size_t)length * sizeof one, error));
    if (gemm->blas.scale_a == TDB_SCALE_BLOCK || gemm->blas.scale_b == TDB_SCALE_BLOCK) {
        const double bytes = length * padded(gemm->k) / BLOCK_LENGTH;
        TDB_TRY(allocate(operands, bytes, &tensors->block_ones, error));
        TDB_HIP_TRY(operands, set_bytes(tensors->block_ones, BLOCK_SCALE_ONE, (size_t)bytes, NULL),
                    "filling");
    }
    return TDB_OK;
}

static tdb_status make_tensors(tdb_blas_operands *operands, tdb_error *error) {
    const tdb_gemm *gemm = &operands->problem->gemm;
    tdb_blas_tensors *tensors = &operands->tensors;
    const double length = (double)gemm->g * padded(gemm->m > gemm->n ? gemm->m : gemm->n);
    const double result_count = (double)gemm->g * (double)gemm->m * (double)gemm->n;
    if (gemm->blas.bias != TDB_TYPE_UNSET) {
        TDB_TRY(make_random(operands, gemm->blas.bias, length, &tensors->bias, error));
    }
    if (gemm->blas.aux != TDB_TYPE_UNSET) {
        TDB_TRY(make_random(operands, gemm->blas.aux, result_count, &tensors->aux, error));
    }
    return make_scales(operands, length, error);
}

tdb_status tdb_make_operands(tdb_blas_operands *operands, const tdb_problem *problem,
                             tdb_error *error) {
    forget_problem(operands);
    operands->problem = problem;
    TDB_TRY(
        allocate(operands, (double)operands->workspace_bytes, &operands->tensors.workspace, error));
    TDB_TRY(lay_out(operands, error));
    for (tdb_blas_matrix matrix = TDB_MATRIX_A; matrix < TDB_MATRIX_COUNT; matrix++) {
        TDB_TRY(has_own_memory(problem, matrix) ? make_matrix(operands, matrix, error) : TDB_OK);
    }
    return make_tensors(operands, error);
}

void tdb_address_operands(const tdb_blas_operands *operands, size_t copy,
                          void *addresses[TDB_MATRIX_COUNT]) {
    const tdb_problem *problem = operands->problem;
    const size_t array_bytes = (size_t)problem->gemm.g * sizeof(void *);
    for (tdb_blas_matrix matrix = TDB_MATRIX_A; matrix < TDB_MATRIX_COUNT; matrix++) {
        const tdb_blas_operand *operand =
            &operands->matrices[has_own_memory(problem, matrix) ? matrix : TDB_MATRIX_D];
        addresses[matrix] = operand->pointers != NULL ? operand->pointers + copy * array_bytes
                                                      : operand->memory + copy * operand->stride;
    }
}

tdb_status tdb_reset_result(const tdb_blas_operands *operands, tdb_error *error) {
    const tdb_problem *problem = operands->problem;
    const tdb_blas_operand *result = &operands->matrices[TDB_MATRIX_D];
    if (problem->gemm.blas.nonzero_beta && tdb_blas_is_in_place(problem)) {
        return fill(operands, result->type, TDB_MATRIX_D, result->memory, result->bytes, error);
    }
    TDB_HIP_TRY(operands, set_bytes(result->memory, TDB_POISON, result->bytes, NULL),
                "poisoning the result");
    return TDB_OK;
}
