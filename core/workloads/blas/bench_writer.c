/* Writes the command lines of hipblaslt-bench and rocblas-bench, with their flags in the order of
 * the libraries' logs, on which upstream's tuning scripts rely. */
#include "workloads/blas/bench_writer.h"

#include <inttypes.h>

#include "model/blas.h"
#include "workloads/values.h"

static const struct {
    tdb_compute compute;
    tdb_type a, b;
} input_types[] = {
    {TDB_COMPUTE_F32_F16, TDB_F16, TDB_F16},     {TDB_COMPUTE_F32_BF16, TDB_BF16, TDB_BF16},
    {TDB_COMPUTE_F32_FP8, TDB_FP8, TDB_FP8},     {TDB_COMPUTE_F32_BF8, TDB_BF8, TDB_BF8},
    {TDB_COMPUTE_F32_FP8_BF8, TDB_FP8, TDB_BF8}, {TDB_COMPUTE_F32_BF8_FP8, TDB_BF8, TDB_FP8},
};

static tdb_type without_encoding(tdb_type type) {
    if (!tdb_type_is_fp8(type)) {
        return type;
    }
    return type == TDB_BF8 || type == TDB_BF8_FNUZ || type == TDB_BF8_OCP ? TDB_BF8 : TDB_FP8;
}

tdb_compute tdb_compute_of_inputs(tdb_type a, tdb_type b) {
    for (size_t each = 0; each < TDB_COUNT(input_types); each++) {
        if (input_types[each].a == without_encoding(a) &&
            input_types[each].b == without_encoding(b)) {
            return input_types[each].compute;
        }
    }
    return TDB_COMPUTE_DEFAULT;
}

const char *tdb_spell_blas_type(tdb_type type) {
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

static tdb_type type_of(const tdb_problem *problem, tdb_blas_matrix matrix) {
    const tdb_type given = problem->gemm.blas.type_c;
    if (matrix < TDB_MATRIX_C) {
        return matrix == TDB_MATRIX_A ? problem->type : tdb_problem_type_b(problem);
    }
    return matrix == TDB_MATRIX_C && given != TDB_TYPE_UNSET ? given
                                                             : tdb_problem_type_out(problem);
}

static tdb_compute compute_of(const tdb_problem *problem) {
    const tdb_compute given = problem->gemm.blas.compute;
    return given != TDB_COMPUTE_DEFAULT ? given : tdb_default_compute(problem->type);
}

/* The type in which a compute type accumulates. */
static tdb_type accumulator_of(tdb_compute compute) {
    static const tdb_type types[] = {
        [TDB_COMPUTE_F64] = TDB_F64, [TDB_COMPUTE_F16] = TDB_F16, [TDB_COMPUTE_I32] = TDB_I32};
    return compute < TDB_COUNT(types) && types[compute] != TDB_TYPE_UNSET ? types[compute]
                                                                          : TDB_F32;
}

static void write_switch(const char *flag, int64_t is_on, tdb_buffer *out) {
    if (is_on) {
        tdb_buffer_format(out, " --%s", flag);
    }
}

static void write_sizes(const tdb_gemm *gemm, tdb_buffer *out) {
    tdb_buffer_format(out, " -m %" PRId64 " -n %" PRId64 " -k %" PRId64, gemm->m, gemm->n, gemm->k);
}

static void write_transposes(const tdb_gemm *gemm, const char *stem, tdb_buffer *out) {
    tdb_buffer_format(out, " --%sA %c --%sB %c", stem,
                      "NTC"[gemm->trans_a + gemm->blas.conjugate_a], stem,
                      "NTC"[gemm->trans_b + gemm->blas.conjugate_b]);
}

static void write_type(const tdb_problem *problem, tdb_blas_matrix matrix, tdb_buffer *out) {
    tdb_buffer_format(out, " --%c_type %s", "abcd"[matrix],
                      tdb_spell_blas_type(type_of(problem, matrix)));
}

static void write_leading(const tdb_gemm *gemm, tdb_blas_matrix matrix, tdb_buffer *out) {
    tdb_buffer_format(out, " --ld%c %" PRId64, "abcd"[matrix], tdb_leading_dimension(gemm, matrix));
}

static void write_stride(const tdb_gemm *gemm, tdb_blas_matrix matrix, tdb_buffer *out) {
    tdb_buffer_format(out, " --stride_%c %" PRId64, "abcd"[matrix], tdb_batch_stride(gemm, matrix));
}

static const char *spell_beta(const tdb_problem *problem) {
    static const char *const values[] = {
        [TDB_FACTOR_ONE] = "1", [TDB_FACTOR_MINUS_ONE] = "-1", [TDB_FACTOR_OTHER] = "2"};
    return problem->gemm.blas.nonzero_beta ? values[problem->named[TDB_GEMM_BETA_VALUE]] : "0";
}

/* The log has --scaleC and --scaleD as switches, but the program needs a value for them. */
static void write_epilogue(const tdb_blas *blas, tdb_buffer *out) {
    tdb_buffer_format(out, " --scaleA %d --scaleB %d", blas->scale_a, blas->scale_b);
    write_switch("scaleC 1", blas->scale_c, out);
    write_switch("scaleD 1", blas->scale_d, out);
    write_switch("swizzleA", blas->swizzle_a, out);
    write_switch("swizzleB", blas->swizzle_b, out);
    write_switch("scaleAlpha_vector", blas->alpha_vector, out);
    write_switch("gradient", blas->gradient, out);
    write_switch("use_e", blas->aux, out);
    if (blas->bias != TDB_TYPE_UNSET) {
        tdb_buffer_format(out, " --bias_vector --bias_source %c", "dab"[blas->bias_source]);
    }
}

static void write_tensor_types(const tdb_problem *problem, tdb_buffer *out) {
    const tdb_blas *blas = &problem->gemm.blas;
    const char *bias = blas->bias == TDB_ANY_TYPE ? "default" : "f32_r";
    const bool has_bias_type = blas->bias != TDB_TYPE_UNSET && blas->bias != TDB_ANY_TYPE;
    tdb_buffer_format(out, " --scale_type %s --bias_type %s",
                      tdb_spell_blas_type(accumulator_of(compute_of(problem))),
                      has_bias_type ? tdb_spell_blas_type(blas->bias) : bias);
    if (blas->aux != TDB_TYPE_UNSET && blas->aux != TDB_ANY_TYPE) {
        tdb_buffer_format(out, " --aux_type %s", tdb_spell_blas_type(blas->aux));
    }
}

/* The program has no name for a product in 8 bits, but takes the types of its inputs. */
static void write_input_types(tdb_compute compute, tdb_buffer *out) {
    for (size_t each = 0; compute >= TDB_COMPUTE_F32_FP8 && each < TDB_COUNT(input_types); each++) {
        if (input_types[each].compute == compute) {
            tdb_buffer_format(out, " --compute_input_typeA %s --compute_input_typeB %s",
                              tdb_spell_blas_type(input_types[each].a),
                              tdb_spell_blas_type(input_types[each].b));
        }
    }
}

const char *tdb_spell_blas_compute(tdb_compute compute) {
    static const char *const names[] = {[TDB_COMPUTE_XF32] = "xf32_r",
                                        [TDB_COMPUTE_F32_F16] = "f32_f16_r",
                                        [TDB_COMPUTE_F32_BF16] = "f32_bf16_r"};
    return compute < TDB_COUNT(names) && names[compute] != NULL
               ? names[compute]
               : tdb_spell_blas_type(accumulator_of(compute));
}

static bool hipblaslt_bench_runs(const tdb_problem *problem) {
    const tdb_blas *blas = &problem->gemm.blas;
    return problem->operation == TDB_GEMM && !blas->sparse && !blas->pointer_array &&
           blas->compute != TDB_COMPUTE_F16 && blas->activation != TDB_ACTIVATION_SIGMOID &&
           !tdb_type_is_complex(problem->type);
}

bool tdb_hipblaslt_bench_write(const tdb_problem *problem, tdb_buffer *out) {
    if (!hipblaslt_bench_runs(problem)) {
        return false;
    }
    const tdb_gemm *gemm = &problem->gemm;
    const tdb_blas *blas = &gemm->blas;
    tdb_buffer_format(out, TDB_HIPBLASLT_BENCH " --api_method %s",
                      blas->split_k || blas->grouped ? "cpp" : "c");
    write_sizes(gemm, out);
    for (tdb_blas_matrix matrix = TDB_MATRIX_A; matrix < TDB_MATRIX_COUNT; matrix++) {
        write_leading(gemm, matrix, out);
    }
    for (tdb_blas_matrix matrix = TDB_MATRIX_A; matrix < TDB_MATRIX_COUNT; matrix++) {
        write_stride(gemm, matrix, out);
    }

    tdb_buffer_format(out, " --alpha %d.000000 --beta %s.000000", !blas->zero_alpha,
                      spell_beta(problem));
    write_transposes(gemm, "trans", out);
    tdb_buffer_format(out, " --batch_count %" PRId64, gemm->g);
    write_epilogue(blas, out);
    for (tdb_blas_matrix matrix = TDB_MATRIX_A; matrix < TDB_MATRIX_COUNT; matrix++) {
        write_type(problem, matrix, out);
    }
    write_tensor_types(problem, out);
    if (blas->split_k != 0) {
        tdb_buffer_format(out, " --splitk %" PRId64, (int64_t)blas->split_k);
    }
    /* An index holds for one build only, so the line asks for the heuristic's choice. */
    tdb_buffer_format(
        out, " --compute_type %s --algo_method heuristic --solution_index 0 --activation_type ",
        tdb_spell_blas_compute(compute_of(problem)));
    tdb_value_format(tdb_operation_field(TDB_GEMM, tdb_text_of("activation")), blas->activation,
                     out);
    write_switch("any_stride", true, out);
    write_switch("amaxD", blas->amax, out);
    write_switch("grouped_gemm", blas->grouped, out);
    write_input_types(compute_of(problem), out);
    return true;
}

static bool rocblas_bench_runs(const tdb_problem *problem) {
    const tdb_blas *blas = &problem->gemm.blas;
    const unsigned epilogue = blas->bias | blas->activation | blas->aux | blas->gradient |
                              blas->scale_a | blas->scale_b | blas->scale_c | blas->scale_d |
                              blas->alpha_vector | blas->amax | blas->swizzle_a | blas->swizzle_b |
                              blas->sparse | blas->grouped;
    return problem->operation == TDB_GEMM && epilogue == 0 && blas->split_k == 0 &&
           blas->compute <= TDB_COMPUTE_XF32;
}

static void write_rocblas_matrices(const tdb_problem *problem, bool is_typed, tdb_buffer *out) {
    const tdb_gemm *gemm = &problem->gemm;
    for (tdb_blas_matrix matrix = TDB_MATRIX_A; matrix <= (is_typed ? TDB_MATRIX_C : TDB_MATRIX_D);
         matrix++) {
        if (matrix == TDB_MATRIX_C) {
            tdb_buffer_format(out, " --beta %s", spell_beta(problem));
        }
        if (!is_typed) {
            write_type(problem, matrix, out);
        }
        write_leading(gemm, matrix, out);
        if (gemm->g > 1 && !gemm->blas.pointer_array) {
            write_stride(gemm, matrix, out);
        }
    }
    if (gemm->g > 1 || gemm->blas.pointer_array) {
        tdb_buffer_format(out, " --batch_count %" PRId64, gemm->g);
    }
}

static bool write_rocblas_line(const tdb_problem *problem, bool is_typed, tdb_buffer *out) {
    if (!rocblas_bench_runs(problem)) {
        return false;
    }
    const tdb_gemm *gemm = &problem->gemm;
    const char *strided = gemm->g > 1 ? "_strided_batched" : "";
    tdb_buffer_format(out, TDB_ROCBLAS_BENCH " -f gemm%s%s%s",
                      gemm->blas.pointer_array ? "_batched" : strided, is_typed ? " -r " : "_ex",
                      is_typed ? tdb_spell_blas_type(problem->type) : "");
    write_transposes(gemm, "transpose", out);
    write_sizes(gemm, out);
    tdb_buffer_format(out, " --alpha %d", !gemm->blas.zero_alpha);
    write_rocblas_matrices(problem, is_typed, out);
    if (!is_typed) {
        const tdb_type compute = tdb_type_is_complex(problem->type)
                                     ? problem->type
                                     : accumulator_of(compute_of(problem));
        tdb_buffer_format(out, " --compute_type %s --algo 0 --solution_index 0 --flags %" PRId64,
                          tdb_spell_blas_type(compute), problem->named[TDB_GEMM_FLAGS]);
    }
    write_switch("atomics_allowed", problem->named[TDB_GEMM_ATOMICS_ALLOWED], out);
    write_switch("atomics_not_allowed", problem->named[TDB_GEMM_ATOMICS_NOT_ALLOWED], out);
    write_switch("math_mode 1", gemm->blas.compute == TDB_COMPUTE_XF32, out);
    write_switch("outofplace", problem->named[TDB_GEMM_OUT_OF_PLACE], out);
    return true;
}

/* The program has refused --math_mode with gemm_ex, and taken it with sgemm. */
bool tdb_rocblas_bench_write(const tdb_problem *problem, tdb_buffer *out) {
    const bool is_xf32 =
        problem->operation == TDB_GEMM && problem->gemm.blas.compute == TDB_COMPUTE_XF32;
    return write_rocblas_line(problem, is_xf32, out);
}

static bool write_typed_line(const tdb_problem *problem, tdb_buffer *out) {
    return write_rocblas_line(problem, true, out);
}

const tdb_dialect tdb_rocblas_typed_wording = {.marker = TDB_ROCBLAS_BENCH,
                                               .write = write_typed_line};
