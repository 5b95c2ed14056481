/* The matmuls that hipBLASLt logs from HIPBLASLT_LOG_LEVEL=2 on, each with its descriptors. */
#include "workloads/blas/call.h"
#include "workloads/dialect.h"

#define MARKER "[trace][rocblaslt_matmul]"

/* Pairs of a name in the log and the bench program's. */
static const char spellings[] =
    "R_16F f16 R_16BF bf16 R_32F f32 R_64F f64 R_8I i8 R_32I i32 R_8F_E4M3 f8 R_8F_E5M2 bf8 "
    "R_8F_E4M3_FNUZ f8_fnuz_r R_8F_E5M2_FNUZ bf8_fnuz_r R_6F_E2M3 f6 R_6F_E3M2 bf6 R_4F_E2M1 f4 "
    "COMPUTE_16F f16 COMPUTE_32F f32 COMPUTE_32XF xf32 COMPUTE_64F f64 COMPUTE_32I i32 "
    "COMPUTE_32F_16F f32_f16 COMPUTE_32F_16BF f32_bf16 OP_N N OP_T T OP_C C";

static tdb_text respell(tdb_text value) {
    for (tdb_text rest = tdb_text_of(spellings); rest.length > 0;) {
        const tdb_text logged = tdb_text_take_word(&rest);
        const tdb_text own = tdb_text_take_word(&rest);
        if (tdb_text_equal(logged, value)) {
            return own;
        }
    }
    return value;
}

/* What follows `opening`, up to the closing bracket. */
static tdb_text descriptor_of(tdb_text line, const char *opening) {
    tdb_text rest = tdb_text_from(line, tdb_text_find(line, opening));
    tdb_text_take(&rest, '[');
    return tdb_text_take(&rest, ']');
}

/* Empty when the key is absent. */
static tdb_text value_of(tdb_text members, const char *key) {
    while (members.length > 0) {
        tdb_text value = tdb_text_take_word(&members);
        if (tdb_text_is(tdb_text_take(&value, '='), key)) {
            return respell(value);
        }
    }
    return tdb_text_of("");
}

static tdb_status copy(tdb_blas_call *call, const char *flag, tdb_text members, const char *key) {
    const tdb_text value = value_of(members, key);
    return value.length > 0 ? tdb_blas_call_set(call, tdb_text_of(flag), value)
                            : tdb_fail_cut(key, call->sink->error);
}

static tdb_status set(tdb_blas_call *call, const char *flag, const char *value) {
    return tdb_blas_call_set(call, tdb_text_of(flag), tdb_text_of(value));
}

static tdb_status read_matrices(tdb_blas_call *call, tdb_text line) {
    static const char *const names[][4] = {{"Adesc=", "a_type", "lda", "stride_a"},
                                           {"Bdesc=", "b_type", "ldb", "stride_b"},
                                           {"Cdesc=", "c_type", "ldc", "stride_c"},
                                           {"Ddesc=", "d_type", "ldd", "stride_d"}};
    for (size_t each = 0; each < TDB_COUNT(names); each++) {
        const tdb_text matrix = descriptor_of(line, names[each][0]);
        TDB_TRY(copy(call, names[each][1], matrix, "type"));
        TDB_TRY(copy(call, names[each][2], matrix, "ld"));
        if (value_of(matrix, "batch_count").length > 0) {
            TDB_TRY(copy(call, "batch_count", matrix, "batch_count"));
            TDB_TRY(copy(call, names[each][3], matrix, "batch_stride"));
        }
    }
    const tdb_text result = descriptor_of(line, "Ddesc=");
    TDB_TRY(copy(call, "m", result, "rows"));
    TDB_TRY(copy(call, "n", result, "cols"));
    const bool is_plain = tdb_text_is(call->values[TDB_CALL_TRANS_A], "N");
    return copy(call, "k", descriptor_of(line, "Adesc="), is_plain ? "cols" : "rows");
}

/* An epilogue's name has a word for each of its parts, as in EPILOGUE_GELU_AUX_BIAS. */
static tdb_status read_epilogue_part(tdb_blas_call *call, tdb_text part) {
    if (tdb_text_names(part, "relu gelu swish clamp sigmoid")) {
        return tdb_blas_call_set(call, tdb_text_of("activation_type"), part);
    }
    if (tdb_text_names(part, "dgelu")) {
        TDB_TRY(set(call, "activation_type", "gelu"));
        TDB_TRY(set(call, "use_e", ""));
        return set(call, "gradient", "");
    }
    if (tdb_text_names(part, "bgrad bgrada bgradb")) {
        TDB_TRY(tdb_blas_call_set(call, tdb_text_of("bias_source"),
                                  tdb_text_from(part, part.length - 1)));
        TDB_TRY(set(call, "gradient", ""));
        return set(call, "bias_vector", "");
    }
    if (tdb_text_names(part, "bias aux")) {
        return set(call, tdb_text_names(part, "bias") ? "bias_vector" : "use_e", "");
    }
    return tdb_text_names(part, "epilogue default ext")
               ? TDB_OK
               : TDB_FAIL(call->sink->error, TDB_ERROR_INPUT, "an epilogue with %.*s is not known",
                          TDB_SHOWN(part));
}

static tdb_status read_computation(tdb_blas_call *call, tdb_text computation) {
    TDB_TRY(copy(call, "compute_type", computation, "computeType"));
    TDB_TRY(copy(call, "transA", computation, "transA"));
    TDB_TRY(copy(call, "transB", computation, "transB"));
    call->values[TDB_CALL_BIAS_TYPE] = value_of(computation, "biasType");
    call->values[TDB_CALL_AUX_TYPE] = value_of(computation, "epilogueAuxDataType");
    tdb_text epilogue = value_of(computation, "epilogue");
    /* hipBLASLt's names for the two gradients of the bias alone have a DGELU that does not run. */
    if (tdb_text_starts_with(epilogue, "EPILOGUE_DGELU_BGRAD") &&
        !tdb_text_ends_with(epilogue, "BGRAD")) {
        epilogue = tdb_text_from(epilogue, strlen("EPILOGUE_DGELU_"));
    }
    TDB_TRY(epilogue.length > 0 ? TDB_OK : tdb_fail_cut("epilogue", call->sink->error));
    while (epilogue.length > 0) {
        TDB_TRY(read_epilogue_part(call, tdb_text_take(&epilogue, '_')));
    }
    return TDB_OK;
}

/* Every word of the line is a member with a '='. */
static tdb_status check_whole(tdb_text members, tdb_error *error) {
    if (!tdb_text_contains(members, " stream=")) {
        return tdb_fail_cut("stream", error);
    }
    for (members.length = tdb_text_find(members, " stream="); members.length > 0;) {
        const tdb_text word = tdb_text_take_word(&members);
        TDB_TRY(word.length == 0 || tdb_text_contains(word, "=") ? TDB_OK
                                                                 : tdb_fail_broken(word, error));
    }
    return TDB_OK;
}

static tdb_status read_matmul(tdb_text text, tdb_record_sink *sink) {
    const tdb_text members = tdb_text_from(text, strlen(MARKER));
    tdb_blas_call call;
    tdb_blas_call_init(&call, false, sink);
    TDB_TRY(check_whole(members, sink->error));
    TDB_TRY(read_computation(&call, descriptor_of(members, "computeDesc=")));
    TDB_TRY(read_matrices(&call, members));
    TDB_TRY(copy(&call, "alpha", members, "alpha"));
    TDB_TRY(copy(&call, "beta", members, "beta"));
    if (tdb_type_bits(tdb_type_parse(call.values[TDB_CALL_TYPE_A])) <= 8) {
        TDB_TRY(TDB_NOTE(sink,
                         "hipBLASLt's trace does not show scales, so its matmuls were taken to "
                         "have none. HIPBLASLT_LOG_MASK=32 shows them."));
    }
    return tdb_blas_call_finish(&call, TDB_OK);
}

const tdb_dialect tdb_hipblaslt_trace_dialect = {.marker = MARKER, .read = read_matmul};
