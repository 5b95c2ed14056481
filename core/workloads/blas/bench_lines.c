/* Finds and reads the bench lines of hipBLASLt and rocBLAS, and tells whether one is whole. */
#include "workloads/blas/bench_lines.h"

#include "model/blas.h"
#include "workloads/blas/bench_writer.h"
#include "workloads/blas/call.h"
#include "workloads/flags.h"

/* The flags that rocBLAS logs, in its order. It may leave out those with a '?'. */
static const char typed_order[] =
    "-f -r --transposeA --transposeB -m -n -k --alpha ?--alphai --lda "
    "?--stride_a --ldb ?--stride_b --beta ?--betai --ldc";
static const char extended_order[] =
    "-f --transposeA --transposeB -m -n -k --alpha ?--alphai --a_type --lda ?--stride_a --b_type "
    "--ldb ?--stride_b --beta ?--betai --c_type --ldc ?--stride_c --d_type --ldd ?--stride_d "
    "?--batch_count --compute_type --algo --solution_index --flags";

/* What can end a logged line and change its problem. */
static const char last_flags[] = "atomics_not_allowed math_mode grouped_gemm batch_count stride_c";

/* A later release of hipBLASLt than the oldest logs a number for --scaleA, and always an
 * activation. */
static bool is_from_later_logger(tdb_text text) {
    const size_t scale = tdb_text_find(text, "--scaleA ") + strlen("--scaleA ");
    return scale < text.length && tdb_is_digit(text.start[scale]) &&
           tdb_text_contains(text, "--scale_type");
}

/* Lines that are typed may leave much to the program's defaults, but have no --api_method. */
static const char *find_missing_of_hipblaslt(const tdb_blas_call *call, tdb_text text) {
    static const char *const names[] = {"-m", "-n", "-k"};
    const bool has_method = tdb_text_contains(text, "--api_method");
    size_t size_count = 0;
    for (tdb_call_setting size = TDB_CALL_M; size <= TDB_CALL_K; size++) {
        if (has_method && !tdb_blas_call_has(call, size)) {
            return names[size];
        }
        size_count += tdb_blas_call_has(call, size);
    }
    if (!has_method) {
        return size_count == 0 ? "sizes" : NULL;
    }
    if (tdb_blas_call_has(call, TDB_CALL_PRECISION)) {
        return NULL;
    }
    if (!tdb_blas_call_has(call, TDB_CALL_TYPE_D) || !tdb_blas_call_has(call, TDB_CALL_COMPUTE)) {
        return tdb_blas_call_has(call, TDB_CALL_TYPE_D) ? "--compute_type" : "--d_type";
    }
    return is_from_later_logger(text) && !tdb_text_contains(text, "--activation_type")
               ? "--activation_type"
               : NULL;
}

/* Whether the line's flags are those of `order` as far as they go, and stop before its end. */
static bool stops_within(tdb_text flags, const char *order) {
    tdb_text expected = tdb_text_of(order);
    while (flags.length > 0) {
        tdb_text value;
        const tdb_text flag = tdb_take_flag(&flags, &value);
        tdb_text wanted = tdb_text_take_word(&expected);
        while (tdb_text_starts_with(wanted, "?") &&
               !tdb_text_equal(tdb_text_from(wanted, 1), flag)) {
            wanted = tdb_text_take_word(&expected);
        }
        if (!tdb_text_starts_with(wanted, "?") && !tdb_text_equal(wanted, flag)) {
            return wanted.length > 0 && flags.length == 0 && value.length == 0;
        }
    }
    return expected.length > 0;
}

/* `is_logged` says that the program is named as rocBLAS names it, with "./". */
static const char *find_missing_of_rocblas(const tdb_blas_call *call, tdb_text flags,
                                           bool is_logged) {
    for (tdb_call_setting size = TDB_CALL_M; size <= TDB_CALL_K; size++) {
        if (!tdb_blas_call_has(call, size)) {
            return "sizes";
        }
    }
    if (!is_logged) {
        return NULL;
    }
    if (stops_within(flags, typed_order) || stops_within(flags, extended_order)) {
        return "last flag, by the order in which rocBLAS logs them";
    }
    const tdb_blas *blas = &call->draft.problem.gemm.blas;
    int64_t rows = 0;
    tdb_text_to_integer(call->values[TDB_CALL_M], &rows);
    if (blas->leading[TDB_MATRIX_C] != 0 && blas->leading[TDB_MATRIX_C] < rows) {
        return "whole --ldc";
    }
    const bool lacks_batch = tdb_text_contains(call->values[TDB_CALL_FUNCTION], "batched") &&
                             !tdb_blas_call_has(call, TDB_CALL_BATCH);
    return lacks_batch && blas->leading[TDB_MATRIX_C] != 0 ? "--batch_count" : NULL;
}

static tdb_status read_flags(tdb_blas_call *call, tdb_text rest) {
    tdb_error *error = call->sink->error;
    size_t flag_count = 0;
    bool has_all = false; /* hipBLASLt logs nothing that matters after the activation */
    while (rest.length > 0) {
        tdb_text value;
        const tdb_text flag = tdb_take_flag(&rest, &value);
        const bool is_last = rest.length == 0 && value.length == 0;
        if (tdb_text_is(flag, "\\")) {
            return TDB_FAIL(error, TDB_ERROR_INPUT,
                            "the line ends in a backslash, but nothing continues it");
        }
        if (has_all && (is_last || !tdb_is_flag(flag)) && !tdb_blas_knows(flag)) {
            return TDB_OK;
        }
        if (!tdb_is_flag(flag)) {
            return flag_count > 0
                       ? tdb_fail_broken(flag, error)
                       : TDB_FAIL(
                             error, TDB_ERROR_INPUT,
                             "the bench line does not start with options, such as -m, -n and -k");
        }
        if (is_last && !tdb_blas_knows(flag) && tdb_flag_starts_one_of(flag, last_flags)) {
            return tdb_fail_cut("last flag", error);
        }
        TDB_TRY(tdb_blas_call_set(call, flag, value));
        has_all |= tdb_text_is(flag, "--activation_type") &&
                   tdb_blas_call_has(call, TDB_CALL_BIAS_TYPE) &&
                   tdb_blas_call_has(call, TDB_CALL_COMPUTE);
        flag_count++;
    }
    return flag_count > 0 ? TDB_OK
                          : TDB_FAIL(error, TDB_ERROR_INPUT,
                                     "the bench line has no options, such as -m, -n and -k");
}

static tdb_status read_bench_line(tdb_text text, tdb_record_sink *sink) {
    const bool is_logged = tdb_text_starts_with(text, "./");
    tdb_text flags = tdb_command_text(tdb_text_from(text, is_logged ? strlen("./") : 0));
    tdb_blas_call call;
    tdb_blas_call_init(&call, tdb_lower(flags.start[0]) == 'r', sink);
    tdb_text_take_word(&flags);
    tdb_status status = read_flags(&call, flags);
    if (status == TDB_OK && sink->is_file) {
        const char *missing = call.is_rocblas ? find_missing_of_rocblas(&call, flags, is_logged)
                                              : find_missing_of_hipblaslt(&call, flags);
        status = missing != NULL ? tdb_fail_cut(missing, sink->error) : TDB_OK;
    }
    return tdb_blas_call_finish(&call, status);
}

static size_t with_dot_slash(tdb_text line, size_t offset) {
    return offset >= 2 && tdb_has_word_at(line, offset - 2, "./") ? offset - 2 : offset;
}

/* Where a second process's bench line starts in this one; the text's length for none. */
static size_t find_second_line(tdb_text text) {
    const tdb_text after_name =
        tdb_text_from(text, tdb_smaller(tdb_text_find(text, "-") + 2, text.length));
    const size_t dash = text.length - after_name.length + tdb_text_find(after_name, "bench -") - 1;
    const char *const markers[] = {TDB_HIPBLASLT_BENCH, TDB_ROCBLAS_BENCH};
    for (size_t each = 0; each < TDB_COUNT(markers); each++) {
        const size_t lead = strcspn(markers[each], "-");
        if (dash > lead && tdb_has_word_at(text, dash - lead, markers[each])) {
            return with_dot_slash(text, dash - lead);
        }
    }
    return text.length;
}

static bool locate_bench_line(const tdb_line_search *search, tdb_found_record *found) {
    found->text = tdb_record_text(search->line, with_dot_slash(search->line, search->offset));
    found->rest = tdb_text_from(found->text, find_second_line(found->text));
    found->text.length -= found->rest.length;
    found->may_be_prose =
        !tdb_text_contains(found->text, " -") && !tdb_text_contains(found->text, "-m");
    return true;
}

const tdb_dialect tdb_hipblaslt_bench_dialect = {
    .marker = TDB_HIPBLASLT_BENCH,
    .locate = locate_bench_line,
    .join = tdb_join_command,
    .read = read_bench_line,
    .write = tdb_hipblaslt_bench_write,
};

const tdb_dialect tdb_rocblas_bench_dialect = {
    .marker = TDB_ROCBLAS_BENCH,
    .locate = locate_bench_line,
    .join = tdb_join_command,
    .read = read_bench_line,
    .write = tdb_rocblas_bench_write,
};

/* Both programs start their output with "Device ID 0 : AMD Instinct MI300X gfx942:sramecc+". */
static bool locate_device(const tdb_line_search *search, tdb_found_record *found) {
    found->text = tdb_text_from(search->line, search->offset + strlen("device id "));
    const bool is_first = tdb_text_starts_with(found->text, "0 :");
    tdb_text_take(&found->text, ':');
    return is_first && tdb_find_gfx(found->text) < found->text.length;
}

static tdb_status read_device(tdb_text text, tdb_record_sink *sink) {
    return sink->name_device != NULL ? sink->name_device(sink->state, tdb_text_trim(text)) : TDB_OK;
}

const tdb_dialect tdb_bench_device_dialect = {
    .marker = "device id ",
    .locate = locate_device,
    .is_setting = true,
    .read = read_device,
};
