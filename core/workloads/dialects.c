/* The registry of dialects: NAME stands for tdb_NAME_dialect. */
#include "workloads/dialects.h"

#define DIALECTS(EACH)                                                                             \
    EACH(hipblaslt_bench)                                                                          \
    EACH(rocblas_bench)                                                                            \
    EACH(blas_profile)                                                                             \
    EACH(hipblaslt_trace)                                                                          \
    EACH(rocblas_trace)                                                                            \
    EACH(bench_device)                                                                             \
    EACH(aiter_gemm)                                                                               \
    EACH(aiter_moe)                                                                                \
    EACH(vllm)                                                                                     \
    EACH(sglang)                                                                                   \
    EACH(miopen_key)                                                                               \
    EACH(miopen_search)                                                                            \
    EACH(miopen_driver)                                                                            \
    EACH(tunableop)                                                                                \
    EACH(tunableop_validator)                                                                      \
    EACH(fragment)                                                                                 \
    EACH(rocmlir_result)                                                                           \
    EACH(rocmlir_configs)                                                                          \
    EACH(short_form)

#define DECLARE(name) extern const tdb_dialect tdb_##name##_dialect;
DIALECTS(DECLARE)

#define LIST(name) &tdb_##name##_dialect,
const tdb_dialect *const tdb_dialects[] = {DIALECTS(LIST) NULL};
