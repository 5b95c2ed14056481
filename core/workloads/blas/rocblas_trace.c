/* The calls that rocBLAS logs under ROCBLAS_LAYER=1: a function, and its arguments in order. */
#include "workloads/blas/call.h"
#include "workloads/dialect.h"

/* A '_' is a pointer. Only batches with strides have the arguments with an 's:' before them, and
 * only batches those with a 'b:'. */
static const char typed_arguments[] = "transA transB m n k alpha _ lda s:stride_a _ ldb s:stride_b "
                                      "beta _ ldc s:stride_c b:batch_count";
static const char extended_arguments[] =
    "transA transB m n k alpha _ a_type lda s:stride_a _ b_type ldb s:stride_b beta _ c_type ldc "
    "s:stride_c _ d_type ldd s:stride_d b:batch_count compute_type algo solution_index flags";

/* A complex number is written "(1,0)". */
static tdb_status read_factor(tdb_blas_call *call, tdb_text name, tdb_text value, tdb_text *rest) {
    if (!tdb_text_starts_with(value, "(")) {
        return tdb_blas_call_set(call, name, value);
    }
    tdb_text imaginary = tdb_text_take(rest, ',');
    imaginary = tdb_text_take(&imaginary, ')');
    TDB_TRY(tdb_blas_call_set(call, name, tdb_text_from(value, 1)));
    return tdb_blas_call_set(call, tdb_text_of(tdb_text_is(name, "alpha") ? "alphai" : "betai"),
                             imaginary);
}

static tdb_status read_argument(tdb_blas_call *call, tdb_text name, tdb_text *rest) {
    const tdb_text value = tdb_text_take(rest, ',');
    if (rest->length == 0) {
        return tdb_fail_cut("last argument", call->sink->error);
    }
    if (tdb_text_contains(value, " ")) {
        return tdb_fail_broken(value, call->sink->error);
    }
    if (tdb_text_is(name, "_")) {
        return TDB_OK;
    }
    return tdb_text_names(name, "alpha beta") ? read_factor(call, name, value, rest)
                                              : tdb_blas_call_set(call, name, value);
}

static tdb_status read_arguments(tdb_blas_call *call, tdb_text rest) {
    const tdb_text function = call->values[TDB_CALL_FUNCTION];
    tdb_text names =
        tdb_text_of(tdb_text_ends_with(function, "_ex") ? extended_arguments : typed_arguments);
    while (names.length > 0) {
        tdb_text name = tdb_text_take_word(&names);
        if (name.length > 1 && name.start[1] == ':') {
            if (!tdb_text_contains(function, name.start[0] == 's' ? "strided" : "batched")) {
                continue;
            }
            name = tdb_text_from(name, 2);
        }
        TDB_TRY(read_argument(call, name, &rest));
    }
    return tdb_blas_call_set(call, tdb_text_of("atomics_mode"),
                             tdb_text_trim(tdb_text_take(&rest, ',')));
}

static tdb_status read_call(tdb_text text, tdb_record_sink *sink) {
    tdb_blas_call call;
    tdb_blas_call_init(&call, true, sink);
    tdb_blas_call_name(&call, tdb_text_take(&text, ','));
    if (tdb_text_is(call.values[TDB_CALL_FUNCTION], "set_math_mode")) {
        return TDB_NOTE(
            sink, "rocblas_set_math_mode was not applied, so calls in xf32 were taken as f32. "
                  "ROCBLAS_LAYER=2 logs the mode with each call.");
    }
    return tdb_blas_call_finish(&call, read_arguments(&call, text));
}

/* The calls that only manage a handle are no records. */
static bool locate_call(const tdb_line_search *search, tdb_found_record *found) {
    found->text = tdb_record_text(search->line, search->offset);
    tdb_text rest = found->text;
    tdb_text name = tdb_text_take(&rest, ',');
    if (rest.length == 0 || tdb_is_blank(rest.start[0]) || !tdb_is_identifier(name)) {
        return false;
    }
    if (tdb_text_is(name, "rocblas_set_math_mode")) {
        return rest.start[0] != '0';
    }
    tdb_text_take(&name, '_');
    return !tdb_text_names(tdb_text_take(&name, '_'),
                           "create destroy set get query initialize start stop is status");
}

const tdb_dialect tdb_rocblas_trace_dialect = {
    .marker = "rocblas_",
    .locate = locate_call,
    .read = read_call,
};
