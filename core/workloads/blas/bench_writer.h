/* Writes problems as the bench lines that hipBLASLt and rocBLAS log. */
#ifndef TDB_WORKLOADS_BLAS_BENCH_WRITER_H
#define TDB_WORKLOADS_BLAS_BENCH_WRITER_H

#include "workloads/dialect.h"

#define TDB_HIPBLASLT_BENCH "hipblaslt-bench"
#define TDB_ROCBLAS_BENCH "rocblas-bench"

/* Each is false for a problem that its program cannot run. */
bool tdb_hipblaslt_bench_write(const tdb_problem *problem, tdb_buffer *out);
bool tdb_rocblas_bench_write(const tdb_problem *problem, tdb_buffer *out);

/* Writes rocBLAS's functions of one type, such as sgemm. Overrides tell those from gemm_ex. */
extern const tdb_dialect tdb_rocblas_typed_wording;

/* As the programs and the override files spell them: "f16_r", "f32_f16_r". */
const char *tdb_spell_blas_type(tdb_type type);
const char *tdb_spell_blas_compute(tdb_compute compute);

/* The compute type that multiplies in these types; the default when there is none. */
tdb_compute tdb_compute_of_inputs(tdb_type a, tdb_type b);

#endif
