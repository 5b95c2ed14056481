/* Plays a wheel's HIP runtime, its hipBLASLt or its rocBLAS, by the macro that is defined. The size
 * M of a problem chooses what the libraries do, unless MOCK_TAME is set. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "blas/hipblaslt_abi.h"
#include "stand_in/abi.h"

enum {
    CRASHES = 13,
    HANGS = 14,
    REFUSES = 15,
    FINDS_NONE = 16,
    RUNS_GEMV = 17,
    FORWARDS = 18,
};

int hipGetDevicePropertiesR0600(char *properties, int device);
int hipCallOfALaterRelease(void);
int hipModuleLaunchKernel(const char *function);
int hipLaunchKernel(const void *stub);
int launch_in_hipblaslt(void);

#define SUCCEEDS(name)                                                                             \
    int name(void) {                                                                               \
        return 0;                                                                                  \
    }

#if defined(MOCK_RUNTIME)

/* The stand-in must come first for the calls that it has. */
int hipGetDevicePropertiesR0600(char *properties, int device) {
    (void)properties;
    (void)device;
    abort();
}

SUCCEEDS(hipCallOfALaterRelease)

#elif defined(MOCK_ROCBLAS)

// NOLINTNEXTLINE(bugprone-reserved-identifier): HIP's compiler emits calls of this name
void __hipRegisterFunction(void **module, const void *stub, const char *name);

SUCCEEDS(rocblas_create_handle)
SUCCEEDS(rocblas_destroy_handle)
SUCCEEDS(rocblas_set_workspace)
SUCCEEDS(rocblas_set_atomics_mode)
SUCCEEDS(rocblas_set_math_mode)
SUCCEEDS(rocblas_gemm_batched_ex)
SUCCEEDS(rocblas_gemm_strided_batched_ex)
SUCCEEDS(rocblas_gemm_batched_ex_get_solutions)
SUCCEEDS(rocblas_gemm_strided_batched_ex_get_solutions)

int rocblas_gemm_ex(void *handle, int transpose_a, int transpose_b, int m) {
    static const char stub = 0;
    (void)handle;
    (void)transpose_a;
    (void)transpose_b;
    if (m == RUNS_GEMV) {
        __hipRegisterFunction(NULL, &stub, "rocblas_gemvn_kernel");
        return hipLaunchKernel(&stub);
    }
    if (m == FORWARDS) {
        return launch_in_hipblaslt();
    }
    hipModuleLaunchKernel("Cijk_S");
    hipModuleLaunchKernel("Cijk_Ailk_Bljk_SB_MT8x8x8_GSU2");
    return hipModuleLaunchKernel("Cijk_S_PostGSU2");
}

#else

SUCCEEDS(hipblasLtCreate)
SUCCEEDS(hipblasLtMatmul)
SUCCEEDS(hipblasLtMatmulDescCreate)
SUCCEEDS(hipblasLtMatmulPreferenceCreate)
SUCCEEDS(hipblasLtMatmulDescSetAttribute)
SUCCEEDS(hipblasLtMatrixLayoutSetAttribute)
SUCCEEDS(hipblasLtMatmulPreferenceSetAttribute)
SUCCEEDS(hipblasLtMatmulDescDestroy)
SUCCEEDS(hipblasLtMatmulPreferenceDestroy)

int launch_in_hipblaslt(void) {
    return hipModuleLaunchKernel("Cijk_MT4x4x4_UserArgs") + hipCallOfALaterRelease();
}

int hipblasLtMatrixLayoutCreate(uint64_t **layout, int type, uint64_t rows) {
    (void)type;
    *layout = malloc(sizeof rows);
    **layout = getenv("MOCK_TAME") != NULL ? 1 : rows;
    return 0;
}

int hipblasLtMatrixLayoutDestroy(void *layout) {
    free(layout);
    return 0;
}

static int count_multiprocessors(void) {
    char properties[TDB_PROPERTIES_SIZE];
    int count = hipGetDevicePropertiesR0600(properties, hipCallOfALaterRelease());
    memcpy(&count, properties + TDB_PROPERTY_MULTIPROCESSORS, sizeof count);
    return count;
}

typedef struct {
    char *letters;
    size_t unused[3];
} old_string;

/* getSolutionNameFromAlgo, under the older ABI of libstdc++ that some wheels use. */
old_string name_solution(void) __asm__(
    "_ZN13hipblaslt_ext23getSolutionNameFromAlgoEPvR22_hipblasLtMatmulAlgo_t");

old_string name_solution(void) {
    char *name = getenv("MOCK_NAME");
    return (old_string){name != NULL ? name : "", {0}};
}

/* Gives the indices from HIP's count of multiprocessors on. Like the real one, it keeps to
 * the count of the first request for the size that it was last asked. */
int hipblasLtMatmulAlgoGetHeuristic(void *handle, void *product, void *a, void *b, void *c,
                                    const uint64_t *d, void *preference, int wanted,
                                    tdb_lt_result *results, int *count) {
    static uint64_t last_m;
    static int last_count;
    const void *const unused[] = {handle, product, a, b, c, preference};
    (void)unused;
    if (*d == CRASHES || *d == REFUSES) {
        puts("mock: this size\nis wrong");
        fflush(stdout);
    }
    if (*d == CRASHES) {
        abort();
    }
    while (*d == HANGS) {
        pause();
    }
    last_count = *d == last_m ? last_count : wanted;
    last_m = *d;
    *count = *d == FINDS_NONE ? 0 : last_count;
    for (int position = 0; position < *count && position < wanted; position++) {
        const int index = position + count_multiprocessors();
        memcpy(results[position].algorithm, &index, sizeof index);
    }
    return *d == REFUSES ? 3 : 0;
}

#endif
