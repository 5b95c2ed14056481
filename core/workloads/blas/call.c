/* Knows every option of hipblaslt-bench and rocblas-bench, and turns them into a problem. */
#include "workloads/blas/call.h"

#include "model/blas.h"
#include "workloads/blas/bench_writer.h"
#include "workloads/values.h"

static const struct {
    const char *flags;
    const char *field; /* that takes the value; NULL for none */
} settings[TDB_CALL_SETTING_COUNT] = {
    [TDB_CALL_M] = {"m sizem", "m"},
    [TDB_CALL_N] = {"n sizen", "n"},
    [TDB_CALL_K] = {"k sizek", "k"},
    [TDB_CALL_BATCH] = {"batch_count", "g"},
    [TDB_CALL_TRANS_A] = {"transA transposeA", "transA"},
    [TDB_CALL_TRANS_B] = {"transB transposeB", "transB"},
    [TDB_CALL_TYPE_A] = {"a_type", "type"},
    [TDB_CALL_TYPE_B] = {"b_type", "type_b"},
    [TDB_CALL_TYPE_D] = {"d_type", "out"},
    [TDB_CALL_TYPE_C] = {"c_type", "type_c"},
    [TDB_CALL_COMPUTE] = {"compute_type", "compute"},
    [TDB_CALL_SPLIT_K] = {"splitk", "gsu"},
    [TDB_CALL_PRECISION] = {"r precision", NULL},
    [TDB_CALL_FUNCTION] = {"f function", NULL},
    [TDB_CALL_BIAS_TYPE] = {"bias_type", NULL},
    [TDB_CALL_AUX_TYPE] = {"aux_type", NULL},
    [TDB_CALL_IMAGINARY_ALPHA] = {"alphai", NULL},
    [TDB_CALL_IMAGINARY_BETA] = {"betai", NULL},
    [TDB_CALL_INPUT_A] = {"compute_input_typeA", NULL},
    [TDB_CALL_INPUT_B] = {"compute_input_typeB", NULL},
    [TDB_CALL_MATH_MODE] = {"math_mode", NULL},
    [TDB_CALL_KERNEL] = {"kernel_name", NULL},
};

/* They say how to fill, run, check, time or print, or belong to functions that are no GEMM. */
static const char harmless[] =
    "api_method algo algo_method solution_index solution_name requested_solution scale_type "
    "any_stride rotating cold_iters iters i j flush lde stride_e initialization init HMM verify v "
    "test t z activation_arg1 activation_arg2 use_user_args device parallel_devices fortran api "
    "log_function_name log_datatype function_filter name_filter print_kernel_info use_gpu_timer "
    "skip_slow_solution_ratio flush_batch_count flush_memory_size help h version "
    "rocblas_tensile_commit_hash kl ku stride_x stride_y incx incy side uplo diag geam_ex_op "
    "composite_compute_type";

/* They can change which kernel runs, but a problem has no field for them. */
static const char unapplied[] = "workspace wgm c_equal_d use_hipblaslt amaxScaleA amaxScaleB "
                                "scaleABlockRowSize scaleABlockColSize scaleBBlockRowSize "
                                "scaleBBlockColSize";

void tdb_blas_call_init(tdb_blas_call *call, bool is_rocblas, tdb_record_sink *sink) {
    *call = (tdb_blas_call){.sink = sink, .is_rocblas = is_rocblas};
    tdb_draft_init(&call->draft, TDB_GEMM);
}

static const char *program_of(const tdb_blas_call *call) {
    return call->is_rocblas ? "rocblas-bench" : "hipblaslt-bench";
}

static tdb_call_setting find_setting(tdb_text flag) {
    tdb_call_setting setting = 0;
    while (setting < TDB_CALL_SETTING_COUNT && !tdb_text_names(flag, settings[setting].flags)) {
        setting++;
    }
    return setting;
}

bool tdb_blas_knows(tdb_text flag) {
    return find_setting(flag) < TDB_CALL_SETTING_COUNT || tdb_text_names(flag, harmless) ||
           tdb_text_names(flag, unapplied) || tdb_option_slot(TDB_GEMM, flag) != TDB_NO_SLOT;
}

static tdb_status fail_without_value(tdb_text flag, tdb_error *error) {
    return TDB_FAIL(error, TDB_ERROR_INPUT, "%.*s needs a value. Was the line cut short?",
                    TDB_SHOWN(flag));
}

/* Traces and profiles give the name of one of rocBLAS's flags in place of its number. */
static tdb_text number_gemm_flags(tdb_text value) {
    static const char *const flags[][2] = {{"none", "0"},
                                           {"pack_int8x4", "1"},
                                           {"use_cu_efficiency", "2"},
                                           {"fp16_alt_impl", "4"},
                                           {"check_solution_index", "8"},
                                           {"fp16_alt_impl_rnz", "16"},
                                           {"stochastic_rounding", "32"}};
    for (size_t each = 0; each < TDB_COUNT(flags); each++) {
        if (tdb_text_names(value, flags[each][0])) {
            return tdb_text_of(flags[each][1]);
        }
    }
    return value;
}

/* Some of rocBLAS's solutions are only for a beta of 1 or of -1. */
static tdb_factor_value classify_beta(tdb_text text) {
    const bool is_negative = tdb_text_starts_with(text, "-");
    double size = 0;
    if (!tdb_text_to_real(tdb_text_from(text, is_negative), &size) || size != 1) {
        return TDB_FACTOR_OTHER;
    }
    return is_negative ? TDB_FACTOR_MINUS_ONE : TDB_FACTOR_ONE;
}

static tdb_status set_option(tdb_blas_call *call, size_t slot, tdb_text flag, tdb_text value) {
    if (tdb_draft_has(&call->draft, slot)) {
        return TDB_OK;
    }
    const tdb_field *option = &tdb_operation_describe(TDB_GEMM)->fields[slot];
    /* The oldest logs write --scaleA and --scaleB as switches. */
    const bool is_switch = option->kind == TDB_FIELD_FLAG || option->kind == TDB_FIELD_TENSOR ||
                           tdb_text_names(flag, "scaleA scaleB");
    if (value.length == 0 && !is_switch) {
        return fail_without_value(flag, call->sink->error);
    }
    if (call->is_rocblas && tdb_text_names(flag, "beta")) {
        call->draft.problem.named[TDB_GEMM_BETA_VALUE] = classify_beta(value);
    }
    value = tdb_text_names(flag, "flags") ? number_gemm_flags(value) : value;
    return tdb_draft_set(&call->draft, slot, value.length > 0 ? value : tdb_text_of("true"),
                         call->sink->error);
}

static void fill_in(tdb_blas_call *call, tdb_call_setting setting, tdb_text value) {
    call->values[setting] = tdb_blas_call_has(call, setting) ? call->values[setting] : value;
}

/* Gives 0 for zero, and 1 for any other number. */
static bool read_factor(tdb_text number, int64_t *value) {
    return tdb_value_parse(tdb_operation_field(TDB_GEMM, tdb_text_of("beta")), number, value,
                           NULL) == TDB_OK;
}

/* A grouped GEMM repeats its sizes for each member. */
static tdb_status set_setting(tdb_blas_call *call, tdb_call_setting setting, tdb_text flag,
                              tdb_text value) {
    if (setting == TDB_CALL_M && tdb_blas_call_has(call, setting) && !call->is_rocblas) {
        call->draft.problem.gemm.blas.grouped = 1;
        TDB_TRY(TDB_NOTE(call->sink, "A grouped GEMM was taken at the size of its first member."));
    }
    fill_in(call, setting, value);
    TDB_TRY(value.length > 0 ? TDB_OK : fail_without_value(flag, call->sink->error));
    const bool is_factor = setting == TDB_CALL_IMAGINARY_ALPHA ||
                           setting == TDB_CALL_IMAGINARY_BETA || setting == TDB_CALL_MATH_MODE;
    int64_t factor = 0;
    return !is_factor || read_factor(value, &factor) ? TDB_OK
                                                     : tdb_fail_broken(value, call->sink->error);
}

static bool has_glued_size(tdb_text flag) {
    return flag.length > 2 && tdb_text_names((tdb_text){flag.start, 2}, "m n k") &&
           tdb_is_digit(flag.start[2]);
}

/* A bench line says nothing when atomics are allowed, and the same call must be the same problem.
 */
static tdb_status set_atomics(tdb_blas_call *call, tdb_text mode) {
    if (tdb_text_names(mode, "atomics_not_allowed")) {
        return set_option(call, tdb_option_slot(TDB_GEMM, mode), mode, tdb_text_of(""));
    }
    return tdb_text_names(mode, "atomics_allowed")
               ? TDB_OK
               : tdb_fail_cut("whole atomics mode", call->sink->error);
}

static tdb_status set_other(tdb_blas_call *call, tdb_text flag, tdb_text value) {
    tdb_record_sink *sink = call->sink;
    if (tdb_text_names(flag, "atomics_mode")) {
        return set_atomics(call, value);
    }
    if (tdb_text_names(flag, "yaml data")) {
        return TDB_FAIL(sink->error, TDB_ERROR_INPUT,
                        "the problems of %.*s are in another file. Give that one", TDB_SHOWN(flag));
    }
    if (has_glued_size(flag)) {
        return TDB_FAIL(sink->error, TDB_ERROR_INPUT, "%.*s needs a blank before its size",
                        TDB_SHOWN(flag));
    }
    if (tdb_text_names(flag, unapplied)) {
        return TDB_NOTE(
            sink,
            "%.*s of %s can change the kernel, but is no part of a problem, and was not applied.",
            TDB_SHOWN(flag), program_of(call));
    }
    return tdb_sink_unknown(sink, program_of(call), flag);
}

tdb_status tdb_blas_call_set(tdb_blas_call *call, tdb_text flag, tdb_text value) {
    const tdb_call_setting setting = find_setting(flag);
    if (setting < TDB_CALL_SETTING_COUNT) {
        return set_setting(call, setting, flag, value);
    }
    const size_t slot = tdb_option_slot(TDB_GEMM, flag);
    if (slot != TDB_NO_SLOT) {
        return set_option(call, slot, flag, value);
    }
    return tdb_text_names(flag, harmless) ? TDB_OK : set_other(call, flag, value);
}

void tdb_blas_call_name(tdb_blas_call *call, tdb_text name) {
    call->is_rocblas = true;
    tdb_text_take(&name, '_');
    if (name.length > strlen("gemm") &&
        tdb_text_names((tdb_text){name.start + 1, strlen("gemm")}, "gemm")) {
        call->values[TDB_CALL_PRECISION] = (tdb_text){name.start, 1};
        name = tdb_text_from(name, 1);
    }
    name.length -= tdb_text_ends_with(name, "_64") ? strlen("_64") : 0;
    call->values[TDB_CALL_FUNCTION] = name;
}

static tdb_text spell_out(tdb_text type) {
    static const char *const letters[][2] = {
        {"h", "f16"}, {"s", "f32"}, {"d", "f64"}, {"c", "f32c"}, {"z", "f64c"}};
    for (size_t each = 0; each < TDB_COUNT(letters); each++) {
        if (tdb_text_names(type, letters[each][0])) {
            return tdb_text_of(letters[each][1]);
        }
    }
    return type;
}

/* A file's reader is told of the defaults that its lines leave to the program. */
static tdb_status note_defaults(const tdb_blas_call *call, const char *type) {
    const bool has_precision = tdb_blas_call_has(call, TDB_CALL_PRECISION);
    for (tdb_call_setting each = 0; call->sink->is_file && each <= TDB_CALL_TYPE_D; each++) {
        const bool is_type = each >= TDB_CALL_TYPE_A;
        if (each == TDB_CALL_BATCH || tdb_blas_call_has(call, each) || (is_type && has_precision)) {
            continue;
        }
        tdb_text flags = tdb_text_of(settings[each].flags);
        const tdb_text name = tdb_text_take_word(&flags);
        const char *otherwise = each <= TDB_CALL_K ? "128" : "N";
        TDB_TRY(TDB_NOTE(call->sink, "Where a line has no %.*s, it was taken as %s, as %s does.",
                         TDB_SHOWN(name), is_type ? type : otherwise, program_of(call)));
    }
    return TDB_OK;
}

/* Each program has its own defaults. rocBLAS computes in the type of -r unless it is told. */
static void fill_in_defaults(tdb_blas_call *call, const char *usual_type) {
    for (tdb_call_setting size = TDB_CALL_M; size <= TDB_CALL_K; size++) {
        fill_in(call, size, tdb_text_of("128"));
    }
    fill_in(call, TDB_CALL_PRECISION, tdb_text_of(usual_type));
    const tdb_text precision = call->values[TDB_CALL_PRECISION];
    for (tdb_call_setting type = TDB_CALL_TYPE_A; type <= TDB_CALL_TYPE_C; type++) {
        fill_in(call, type, precision);
        call->values[type] = spell_out(call->values[type]);
    }
    if (call->is_rocblas && tdb_type_parse(spell_out(precision)) == TDB_F16) {
        fill_in(call, TDB_CALL_COMPUTE, tdb_text_of("f16"));
    } else if (!call->is_rocblas && tdb_type_parse(call->values[TDB_CALL_TYPE_A]) == TDB_I8) {
        fill_in(call, TDB_CALL_COMPUTE, tdb_text_of("f32"));
    }
}

tdb_status tdb_blas_type_tensor(tdb_problem *problem, const char *tensor, tdb_text type,
                                tdb_error *error) {
    const tdb_field *option = tdb_operation_field(TDB_GEMM, tdb_text_of(tensor));
    int64_t value = tdb_field_get(problem, option);
    if (value != 0 && type.length > 0 && !tdb_text_names(type, "default non-supported invalid")) {
        TDB_TRY(tdb_value_parse(option, spell_out(type), &value, error));
        tdb_field_set(problem, option, value);
    }
    return TDB_OK;
}

static bool is_nonzero(tdb_text number) {
    int64_t value = 0;
    return read_factor(number, &value) && value != 0;
}

/* The types to which the inputs are converted before they are multiplied decide the compute type.
 */
static tdb_status apply_input_types(tdb_blas_call *call) {
    tdb_problem *problem = &call->draft.problem;
    const tdb_type own[] = {problem->type, tdb_problem_type_b(problem)};
    tdb_type inputs[2];
    for (size_t side = 0; side < 2; side++) {
        const tdb_text name = call->values[TDB_CALL_INPUT_A + side];
        inputs[side] = name.length > 0 ? tdb_type_parse(name) : own[side];
        TDB_TRY(inputs[side] != TDB_TYPE_UNSET ? TDB_OK
                                               : tdb_fail_unknown_type(name, call->sink->error));
    }
    if (inputs[0] == own[0] && inputs[1] == own[1]) {
        return TDB_OK;
    }
    const tdb_compute compute = tdb_compute_of_inputs(inputs[0], inputs[1]);
    problem->gemm.blas.compute = (uint8_t)compute;
    return compute != TDB_COMPUTE_DEFAULT
               ? TDB_OK
               : TDB_FAIL(call->sink->error, TDB_ERROR_INPUT,
                          "hipBLASLt cannot multiply in %s by %s", tdb_type_name(inputs[0]),
                          tdb_type_name(inputs[1]));
}

static tdb_status apply_settings(tdb_blas_call *call) {
    tdb_problem *problem = &call->draft.problem;
    tdb_blas *blas = &problem->gemm.blas;
    tdb_error *error = call->sink->error;
    const tdb_text *values = call->values;
    blas->zero_alpha &= !is_nonzero(values[TDB_CALL_IMAGINARY_ALPHA]);
    if (is_nonzero(values[TDB_CALL_IMAGINARY_BETA])) {
        blas->nonzero_beta = 1;
        problem->named[TDB_GEMM_BETA_VALUE] = TDB_FACTOR_OTHER;
    }
    /* Selection treats K = 0 as it does alpha = 0. */
    if (tdb_text_is(values[TDB_CALL_K], "0")) {
        call->values[TDB_CALL_K] = tdb_text_of("1");
        blas->zero_alpha = 1;
    }
    for (tdb_call_setting each = 0; each < TDB_CALL_SETTING_COUNT; each++) {
        if (settings[each].field != NULL && tdb_blas_call_has(call, each)) {
            const size_t slot = tdb_slot_find(TDB_GEMM, tdb_text_of(settings[each].field));
            TDB_TRY(tdb_draft_set(&call->draft, slot, values[each], error));
        }
    }
    if (is_nonzero(values[TDB_CALL_MATH_MODE]) && problem->type == TDB_F32) {
        blas->compute = TDB_COMPUTE_XF32;
    }
    blas->pointer_array |=
        tdb_text_names(values[TDB_CALL_FUNCTION], "gemm_batched gemm_batched_ex");
    TDB_TRY(apply_input_types(call));
    TDB_TRY(tdb_blas_type_tensor(problem, "bias", values[TDB_CALL_BIAS_TYPE], error));
    return tdb_blas_type_tensor(problem, "aux", values[TDB_CALL_AUX_TYPE], error);
}

tdb_status tdb_blas_call_finish(tdb_blas_call *call, tdb_status status) {
    tdb_record_sink *sink = call->sink;
    const tdb_text function = call->values[TDB_CALL_FUNCTION];
    const bool is_typed = tdb_text_names(function, "gemm gemm_batched gemm_strided_batched");
    if (function.length > 0 && !is_typed &&
        !tdb_text_names(function, "matmul gemm_ex gemm_batched_ex gemm_strided_batched_ex")) {
        return tdb_sink_refuse(sink, function, "is no GEMM, so no logic file decides it");
    }
    TDB_TRY(status);
    const char *usual_type = call->is_rocblas ? "f32" : "f16";
    const tdb_blas_call given = *call;
    fill_in_defaults(call, usual_type);
    TDB_TRY(apply_settings(call));
    TDB_TRY(tdb_draft_finish(&call->draft, sink->error));
    TDB_TRY(note_defaults(&given, usual_type));
    char kernel[TDB_PICK_SIZE];
    tdb_text_copy(call->values[TDB_CALL_KERNEL], kernel, sizeof kernel);
    const tdb_record record = {.problem = call->draft.problem,
                               .library = "hipblaslt",
                               .caller = call->is_rocblas ? "rocblas" : "hipblaslt",
                               .ran = kernel[0] != '\0' ? kernel : NULL,
                               .wording = is_typed ? &tdb_rocblas_typed_wording : NULL,
                               .order = TDB_COLUMN_MAJOR,
                               .calls = call->calls};
    return sink->visit(sink->state, &record);
}
