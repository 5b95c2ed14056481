/* Bench lines and BLAS options, as the short form that they come to. */
#include "support/fixture.h"

static const char *const readings[][2] = {
    {"hipblaslt-bench --api_method c -m 11008 -n 77 -k 4096 --lda 4096 --ldb 4096 --ldc 11008 "
     "--ldd 11008  --stride_a 0 --alpha 1.000000 --beta 0.000000 --transA T --transB N "
     "--batch_count 1  --a_type bf16_r --b_type bf16_r --c_type bf16_r --d_type bf16_r "
     "--scale_type f32_r --bias_type f32_r   --compute_type f32_r --solution_index -1 "
     "--activation_type none",
     "gemm bf16 m=11008 n=77 k=4096 transA=true"},
    {"./rocblas-bench -f gemm_ex --transposeA C --transposeB N -m 11008 -n 77 -k 4096 --alpha 1 "
     "--a_type bf16_r --lda 4096 --b_type bf16_r --ldb 4096 --beta 0 --c_type bf16_r --d_type "
     "bf16_r --compute_type f32_r --algo 0 --flags 0 # comment",
     "gemm bf16 m=11008 n=77 k=4096 transA=true"},
    {"  12 [rank0]: /opt/bin/HIPBLASLT-BENCH --sizem=8 --sizen 9", "gemm f16 m=8 n=9 k=128"},
    {"hipblaslt-bench -m 1 -n 2 -k 3 -r f8_r --b_type bf8_r --c_type f16_r --d_type f16_r --scaleA "
     "1 --scaleB v --scaleD --bias_vector --bias_source d --bias_type f16_r --activation_type gelu "
     "--use_e --beta -0.5 --splitk 4",
     "gemm fp8_bf8 m=1 n=2 k=3 out=f16 bias=f16 activation=gelu aux=true scaleA=scalar "
     "scaleB=vector scaleD=true beta=1 gsu=4"},
    {"hipblaslt-bench --grouped_gemm -m 1 -n 2 -k 3 --lda 4 -m 5 -n 6 -k 7 --lda 8",
     "gemm f16 m=1 n=2 k=3 grouped=true lda=4"},
    {"hipblaslt-bench -r f32_r --compute_type xf32_r -k 0",
     "gemm f32 m=128 n=128 k=1 compute=xf32 alpha=0"},
    {"rocblas-bench --api 1 -f gemm_batched -r h -m 1 -n 1 -k 1 --batch_count 3",
     "gemm f16 m=1 n=1 k=1 g=3 compute=f16 pointer_array=true"},
    {"rocblas-bench -f gemm_strided_batched -r f64_c --transposeB C -m 2 -n 3 -k 4 --alpha 0 "
     "--alphai 1 --stride_a 8 --stride_b 99 --batch_count 2",
     "gemm f64c m=2 n=3 k=4 g=2 transB=true conjB=true stride_b=99"},
    {"rocblas-bench -f gemm_ex -m 1 -n 1 -k 1 --a_type i8_r --b_type i8_r --c_type i_r32 --d_type "
     "i_r32 --compute_type i_r32",
     "gemm i8 m=1 n=1 k=1"},
    {"gemm tf32 m=1 n=1 k=1 Bias amax=yes alpha=2",
     "gemm f32 m=1 n=1 k=1 compute=xf32 bias=true amax=true"},
};

static const char *const refusals[][2] = {
    {"rocblas-bench -f axpy -n 5", "axpy is no GEMM"},
    {"hipblaslt-bench", "has no options"},
    {"hipblaslt-bench -m 5 -n", "-n needs a value"},
    {"hipblaslt-bench -m -5", "m is -5"},
    {"hipblaslt-bench --a_type q_r", "'q_r' is not a type"},
    {"gemm f16 m=1 n=1 k=1 activation=tanh", "one of none, relu, gelu"},
    {"gemm f16 m=1 n=1 k=1 lda=-1", "lda must be a whole number from 0"},
    {"gemm f16 m=1 n=1 k=1 beta=1 beta=0", "given twice"},
};

int main(void) {
    tdb_problem problem;
    tdb_error error;
    char text[512];
    for (size_t each = 0; each < 2 * TDB_COUNT(readings); each++) {
        const char *line = readings[each / 2][each % 2];
        CHECK_THAT(tdb_problem_parse(line, &problem, &error) == TDB_OK, "%s: %s", line,
                   error.message);
        tdb_problem_format(&problem, text, sizeof text);
        CHECK_TEXT(text, readings[each / 2][1]);
    }
    problem.gemm.blas.activation = 99;
    CHECK(tdb_problem_check(&problem, NULL) == TDB_ERROR_INPUT);
    for (size_t each = 0; each < TDB_COUNT(refusals); each++) {
        CHECK(tdb_problem_parse(refusals[each][0], &problem, &error) == TDB_ERROR_INPUT);
        CHECK_CONTAINS(error.message, refusals[each][1]);
    }
    return check_finish();
}
