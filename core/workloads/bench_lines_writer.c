/* Writes the command lines of hipblaslt-bench and rocblas-bench. */
#include "workloads/bench_lines_writer.h"

#include <inttypes.h>

#include "model/blas.h"
#include "workloads/values.h"

static const char *spell_type(tdb_type type) {
    static const char *const names[TDB_TYPE_COUNT] = {
        [TDB_F32] = "f32_r",          [TDB_F16] = "f16_r",
        [TDB_BF16] = "bf16_r",        [TDB_I8] = "i8_r",
        [TDB_FP8] = "f8_r",           [TDB_BF8] = "bf8_r",
        [TDB_FP8_FNUZ] = "f8_fnuz_r", [TDB_BF8_FNUZ] = "bf8_fnuz_r",
        [TDB_FP8_OCP] = "f8_r",       [TDB_BF8_OCP] = "bf8_r",
        [TDB_FP4] = "f4_r",           [TDB_F64] = "f64_r",
        [TDB_I32] = "i32_r",          [TDB_F32_COMPLEX] = "f32_c",
        [TDB_F64_COMPLEX] = "f64_c",  [TDB_FP6] = "f6_r",
        [TDB_BF6] = "bf6_r"};
    return names[type];
}

static const char *transpose_of(int64_t is_transposed, uint8_t is_conjugated) {
    if (is_conjugated) {
        return "C";
    }
    return is_transposed ? "T" : "N";
}

static void write_layout(const tdb_gemm *gemm, tdb_buffer *out) {
    for (tdb_blas_matrix matrix = TDB_MATRIX_A; matrix < TDB_MATRIX_COUNT; matrix++) {
        tdb_buffer_format(out, " --ld%c %" PRId64, "abcd"[matrix],
                          tdb_leading_dimension(gemm, matrix));
    }
    for (tdb_blas_matrix matrix = TDB_MATRIX_A; gemm->g > 1 && matrix < TDB_MATRIX_COUNT;
         matrix++) {
        const int64_t given = gemm->blas.strides[matrix];
        tdb_buffer_format(out, " --stride_%c %" PRId64, "abcd"[matrix],
                          given != 0 ? given : tdb_packed_stride(gemm, matrix));
    }
}

/* The second of a compute type's spellings is the bench line's. */
static void write_types(const tdb_problem *problem, bool for_rocblas, tdb_buffer *out) {
    const tdb_blas *blas = &problem->gemm.blas;
    const tdb_type result = tdb_problem_type_out(problem);
    const tdb_compute compute =
        blas->compute != TDB_COMPUTE_DEFAULT ? blas->compute : tdb_default_compute(problem->type);
    tdb_text spellings =
        tdb_field_choice_spellings(tdb_operation_field(TDB_GEMM, tdb_text_of("compute")), compute);
    tdb_text_take_word(&spellings);
    const tdb_text name = for_rocblas && tdb_type_is_complex(problem->type)
                              ? tdb_text_of(spell_type(problem->type))
                              : tdb_text_take_word(&spellings);
    tdb_buffer_format(out, " --a_type %s --b_type %s --c_type %s --d_type %s --compute_type %.*s",
                      spell_type(problem->type), spell_type(tdb_problem_type_b(problem)),
                      spell_type(blas->type_c != TDB_TYPE_UNSET ? blas->type_c : result),
                      spell_type(result), TDB_SHOWN(name));
}

static void write_tensor(const char *flag, const char *type_flag, uint8_t type, tdb_buffer *out) {
    if (type != TDB_TYPE_UNSET) {
        tdb_buffer_format(out, " --%s", flag);
    }
    if (type != TDB_TYPE_UNSET && type != TDB_ANY_TYPE) {
        tdb_buffer_format(out, " --%s %s", type_flag, spell_type(type));
    }
}

static void write_epilogue(const tdb_blas *blas, tdb_buffer *out) {
    const struct {
        const char *flag;
        int64_t value;
        bool is_switch;
    } options[] = {
        {"scaleA", blas->scale_a, false},
        {"scaleB", blas->scale_b, false},
        {"scaleC", blas->scale_c, true},
        {"scaleD", blas->scale_d, true},
        {"scaleAlpha_vector", blas->alpha_vector, true},
        {"amaxD", blas->amax, true},
        {"gradient", blas->gradient, true},
        {"swizzleA", blas->swizzle_a, true},
        {"swizzleB", blas->swizzle_b, true},
        {"sparse", blas->sparse, false},
        {"grouped_gemm", blas->grouped, true},
        {"batch_mode", blas->pointer_array, false},
        {"splitk", blas->split_k, false},
    };
    for (size_t position = 0; position < TDB_COUNT(options); position++) {
        if (options[position].value != 0) {
            tdb_buffer_format(out, options[position].is_switch ? " --%s" : " --%s %" PRId64,
                              options[position].flag, options[position].value);
        }
    }
    write_tensor("bias_vector", "bias_type", blas->bias, out);
    write_tensor("use_e", "aux_type", blas->aux, out);
    if (blas->bias != TDB_TYPE_UNSET) {
        tdb_buffer_format(out, " --bias_source %c", "dab"[blas->bias_source]);
    }
    if (blas->activation != TDB_ACTIVATION_NONE) {
        tdb_buffer_add_string(out, " --activation_type ");
        tdb_value_format(tdb_operation_field(TDB_GEMM, tdb_text_of("activation")), blas->activation,
                         out);
    }
}

static bool write_line(const tdb_problem *problem, bool for_rocblas, tdb_buffer *out) {
    if (problem->operation != TDB_GEMM) {
        return false;
    }
    const tdb_gemm *gemm = &problem->gemm;
    const tdb_blas *blas = &gemm->blas;
    const char *batching = gemm->g > 1 ? "_strided_batched" : "";
    tdb_buffer_format(out, for_rocblas ? "rocblas-bench -f gemm%s_ex" : "hipblaslt-bench%.0s",
                      blas->pointer_array ? "_batched" : batching);
    const char *transpose = for_rocblas ? "transpose" : "trans";
    tdb_buffer_format(out,
                      " -m %" PRId64 " -n %" PRId64 " -k %" PRId64
                      " --%sA %s --%sB %s --batch_count %" PRId64 " --alpha %d --beta %d",
                      gemm->m, gemm->n, gemm->k, transpose,
                      transpose_of(gemm->trans_a, blas->conjugate_a), transpose,
                      transpose_of(gemm->trans_b, blas->conjugate_b), gemm->g, !blas->zero_alpha,
                      blas->nonzero_beta);
    write_layout(gemm, out);
    write_types(problem, for_rocblas, out);
    if (!for_rocblas) {
        write_epilogue(blas, out);
    }
    return true;
}

bool tdb_hipblaslt_bench_write(const tdb_problem *problem, tdb_buffer *out) {
    return write_line(problem, false, out);
}

bool tdb_rocblas_bench_write(const tdb_problem *problem, tdb_buffer *out) {
    return write_line(problem, true, out);
}
