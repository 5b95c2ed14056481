/* The lines of PyTorch's TunableOp files, tuned or not, and their validators. */
#include "workloads/tunableop.h"

#include <inttypes.h>

#include "model/blas.h"
#include "workloads/values.h"

#define SEPARATORS ",;\t|\" ()`"

/* Any separator that a spreadsheet may have put there ends a cell. */
static tdb_text take_cell(tdb_text *rest) {
    while (rest->length > 0 && strchr(SEPARATORS, rest->start[0]) != NULL) {
        *rest = tdb_text_from(*rest, 1);
    }
    tdb_text cell = {rest->start, 0};
    while (cell.length < rest->length && strchr(SEPARATORS, cell.start[cell.length]) == NULL) {
        cell.length++;
    }
    *rest = tdb_text_from(*rest, cell.length);
    return tdb_text_trim(cell);
}

static tdb_status read_validator(tdb_text text, tdb_record_sink *sink) {
    take_cell(&text);
    const tdb_text key = take_cell(&text);
    const tdb_text value = take_cell(&text);
    TDB_TRY(sink->validate != NULL ? sink->validate(sink->state, key, value) : TDB_OK);
    const bool is_device = sink->name_device != NULL && tdb_text_names(key, "GCN_ARCH_NAME");
    return is_device ? sink->name_device(sink->state, value) : TDB_OK;
}

static bool is_type(tdb_text name) {
    return tdb_type_parse(name) != TDB_TYPE_UNSET || tdb_text_names(name, TDB_XF32_NAMES);
}

/* Type names have underscores, so this takes the longest. Gives the rest when there is none. */
static tdb_text take_type(tdb_text *rest) {
    static const char *const complex_types[][2] = {{"c10::complex<float>", "f32c"},
                                                   {"c10::complex<double>", "f64c"}};
    for (size_t position = 0; position < TDB_COUNT(complex_types); position++) {
        if (tdb_text_starts_with(*rest, complex_types[position][0])) {
            tdb_text_take(rest, '_');
            return tdb_text_of(complex_types[position][1]);
        }
    }
    tdb_text name = {rest->start, rest->length < 32 ? rest->length : 32};
    while (name.length > 0 &&
           ((name.length < rest->length && name.start[name.length] != '_') || !is_type(name))) {
        name.length--;
    }
    if (name.length == 0) {
        return tdb_text_take(rest, '_');
    }
    *rest = tdb_text_from(*rest, name.length + (name.length < rest->length));
    return name;
}

static tdb_status set(tdb_draft *draft, const char *field, tdb_text value, tdb_error *error) {
    return tdb_draft_set(draft, tdb_slot_find(TDB_GEMM, tdb_text_of(field)), value, error);
}

/* Sets each of the blank-separated fields to the next piece. */
static tdb_status take_values(tdb_draft *draft, const char *fields, tdb_text *rest,
                              tdb_error *error) {
    for (tdb_text names = tdb_text_of(fields); names.length > 0;) {
        const size_t slot = tdb_slot_find(TDB_GEMM, tdb_text_take_word(&names));
        TDB_TRY(tdb_draft_set(draft, slot, tdb_text_take(rest, '_'), error));
    }
    return TDB_OK;
}

static tdb_status read_section(tdb_draft *draft, tdb_text *rest, tdb_record_sink *sink) {
    tdb_error *error = sink->error;
    tdb_blas *blas = &draft->problem.gemm.blas;
    const tdb_text name = tdb_text_take(rest, '_');
    if (tdb_text_names(name, "B")) {
        return take_values(draft, "g", rest, error);
    }
    if (tdb_text_names(name, "ld")) {
        TDB_TRY(take_values(draft, "lda ldb ldc", rest, error));
        blas->leading[TDB_MATRIX_D] = blas->leading[TDB_MATRIX_C];
        return blas->leading[TDB_MATRIX_C] >= draft->problem.gemm.m
                   ? TDB_OK
                   : tdb_fail_cut("whole ldc", error);
    }
    if (tdb_text_names(name, "rw")) {
        const tdb_text is_by_row = tdb_text_take(rest, '_');
        if (tdb_text_is(is_by_row, "1")) {
            blas->scale_a = blas->scale_b = TDB_SCALE_VECTOR;
        }
        return is_by_row.length > 0 ? TDB_OK : tdb_fail_cut("kind of scale", error);
    }
    if (tdb_text_names(name, "bias")) {
        return set(draft, "bias", take_type(rest), error);
    }
    return rest->length > 0 ? tdb_sink_unknown(sink, "TunableOp's parameters", name)
                            : tdb_fail_cut("last value", error);
}

/* "tn_11008_77_4096_ld_4096_4096_11008" */
static tdb_status read_parameters(tdb_draft *draft, tdb_text rest, tdb_record_sink *sink) {
    tdb_error *error = sink->error;
    TDB_TRY(tdb_text_ends_with(rest, "_") ? tdb_fail_cut("last value", error) : TDB_OK);
    const tdb_text transposes = tdb_text_take(&rest, '_');
    if (transposes.length != 2) {
        return TDB_FAIL(error, TDB_ERROR_INPUT,
                        "TunableOp's parameters start as in tn_64_96_32, not with '%.*s'",
                        TDB_SHOWN(transposes));
    }
    TDB_TRY(set(draft, "transA", (tdb_text){transposes.start, 1}, error));
    TDB_TRY(set(draft, "transB", tdb_text_from(transposes, 1), error));
    TDB_TRY(take_values(draft, "m n k", &rest, error));
    while (rest.length > 0) {
        TDB_TRY(read_section(draft, &rest, sink));
    }
    return TDB_OK;
}

/* A tuned line ends with its winner, and that one's time in milliseconds. A verbose log has an
 * arrow before the two. "Default" is the library's own pick, which tuning did not better. */
static void read_result(tdb_text rest, tdb_record *record) {
    tdb_text winner = take_cell(&rest);
    winner = tdb_text_is(winner, "->") ? take_cell(&rest) : winner;
    int64_t index = 0;
    record->is_tuned = tdb_has_word_at(winner, 0, "gemm_") || tdb_text_to_integer(winner, &index);
    rest.length = tdb_text_find(rest, "BLAS_PARAMS");
    tdb_text time = take_cell(&rest);
    /* A spreadsheet may have given it a decimal comma. */
    if (rest.length > 1 && rest.start[0] == ',' && tdb_is_digit(rest.start[1])) {
        time.length += 1 + take_cell(&rest).length;
    }
    double milliseconds = 0;
    if ((record->is_tuned || tdb_text_names(winner, "Default")) &&
        tdb_text_to_real(time, &milliseconds) && milliseconds > 0 && milliseconds < 1e9) {
        record->time = (tdb_call_time){1, 1000 * milliseconds};
    }
}

static tdb_status read_operator(tdb_text text, tdb_record_sink *sink) {
    tdb_error *error = sink->error;
    tdb_text types = take_cell(&text);
    const tdb_text name = tdb_text_take(&types, '_');
    if (!tdb_text_names(
            name,
            "GemmTunableOp GemmStridedBatchedTunableOp GemmAndBiasTunableOp ScaledGemmTunableOp")) {
        return tdb_sink_refuse(sink, name, "is no operator that tunedb knows");
    }
    tdb_draft draft;
    tdb_draft_init(&draft, TDB_GEMM);
    tdb_blas *blas = &draft.problem.gemm.blas;
    TDB_TRY(set(&draft, "type", take_type(&types), error));
    if (tdb_text_names(name, "ScaledGemmTunableOp")) {
        TDB_TRY(set(&draft, "type_b", take_type(&types), error));
        TDB_TRY(set(&draft, "out", take_type(&types), error));
        blas->scale_a = blas->scale_b = TDB_SCALE_SCALAR;
    } else if (tdb_text_names(name, "GemmAndBiasTunableOp")) {
        blas->bias = (uint8_t)tdb_problem_type_out(&draft.problem);
    }
    const tdb_text parameters = take_cell(&text);
    TDB_TRY(read_parameters(&draft, parameters, sink));
    if (tdb_text_names(name, "GemmStridedBatchedTunableOp") && !tdb_has_word(parameters, "_b_")) {
        return tdb_fail_cut("batch", error);
    }
    TDB_TRY(tdb_draft_finish(&draft, error));
    tdb_record record = {
        .problem = draft.problem, .library = "hipblaslt", .order = TDB_COLUMN_MAJOR};
    read_result(text, &record);
    return sink->visit(sink->state, &record);
}

/* NULL for a type that TunableOp does not tune. */
static const char *spell_type(tdb_type type) {
    static const char *const names[TDB_TYPE_COUNT] = {[TDB_F32] = "float",
                                                      [TDB_F16] = "Half",
                                                      [TDB_BF16] = "BFloat16",
                                                      [TDB_F64] = "double",
                                                      [TDB_FP8_FNUZ] = "Float8_e4m3fnuz",
                                                      [TDB_BF8_FNUZ] = "Float8_e5m2fnuz",
                                                      [TDB_FP8_OCP] = "Float8_e4m3fn",
                                                      [TDB_BF8_OCP] = "Float8_e5m2"};
    return names[type];
}

static bool write_operator(const tdb_problem *problem, tdb_buffer *out) {
    const tdb_gemm *gemm = &problem->gemm;
    const char *type = gemm->blas.compute == TDB_COMPUTE_XF32 ? "tf32" : spell_type(problem->type);
    const char *type_b = spell_type(tdb_problem_type_b(problem));
    const char *result = spell_type(tdb_problem_type_out(problem));
    const bool has_bias = gemm->blas.bias != TDB_TYPE_UNSET;
    if (type == NULL || type_b == NULL || result == NULL || (gemm->g > 1 && has_bias)) {
        return false;
    }
    if (tdb_type_is_fp8(problem->type)) {
        tdb_buffer_format(out, "ScaledGemmTunableOp_%s_%s_%s", type, type_b, result);
        return gemm->g == 1 && gemm->blas.scale_a != TDB_SCALE_BLOCK;
    }
    const char *plain = has_bias ? "GemmAndBias" : "Gemm";
    tdb_buffer_format(out, "%sTunableOp_%s", gemm->g > 1 ? "GemmStridedBatched" : plain, type);
    return tdb_problem_type_b(problem) == problem->type &&
           tdb_problem_type_out(problem) == problem->type;
}

/* A line of an untuned file. An 8-bit float must have its encoding. */
static bool write_line(const tdb_problem *problem, tdb_buffer *out) {
    if (problem->operation != TDB_GEMM || !write_operator(problem, out)) {
        return false;
    }
    const tdb_gemm *gemm = &problem->gemm;
    const tdb_blas *blas = &gemm->blas;
    tdb_buffer_format(out, "_%c%c,%c%c_%" PRId64 "_%" PRId64 "_%" PRId64, "NT"[gemm->trans_a],
                      "NT"[gemm->trans_b], "nt"[gemm->trans_a], "nt"[gemm->trans_b], gemm -> m,
                      gemm -> n, gemm -> k);
    if (gemm->g > 1) {
        tdb_buffer_format(out, "_B_%" PRId64, gemm->g);
    }
    tdb_buffer_format(
        out, "_ld_%" PRId64 "_%" PRId64 "_%" PRId64, tdb_leading_dimension(gemm, TDB_MATRIX_A),
        tdb_leading_dimension(gemm, TDB_MATRIX_B), tdb_leading_dimension(gemm, TDB_MATRIX_D));
    if (tdb_type_is_fp8(problem->type)) {
        const char *bias =
            spell_type(blas->bias == TDB_ANY_TYPE ? tdb_problem_type_out(problem) : blas->bias);
        tdb_buffer_format(out, "_rw_%d_bias_%s", blas->scale_a == TDB_SCALE_VECTOR,
                          bias != NULL ? bias : "None");
    }
    return true;
}

/* The marker is the end of a name such as GemmTunableOp_Half_TN. */
static bool locate_operator(const tdb_line_search *search, tdb_found_record *found) {
    const size_t offset = search->offset;
    if (offset == 0 || !tdb_is_alphanumeric(search->line.start[offset - 1])) {
        return false;
    }
    found->text = tdb_record_text(search->line, tdb_word_start(search->line, offset));
    return true;
}

static bool locate_validator(const tdb_line_search *search, tdb_found_record *found) {
    const size_t end = search->offset + strlen("validator");
    if (end == search->line.length || strchr(",;\t\"", search->line.start[end]) == NULL) {
        return false;
    }
    found->text = tdb_record_text(search->line, search->offset);
    return true;
}

const tdb_dialect tdb_tunableop_dialect = {
    .marker = "tunableop_",
    .locate = locate_operator,
    .read = read_operator,
    .write = write_line,
};

const tdb_dialect tdb_tunableop_validator_dialect = {
    .marker = "validator",
    .locate = locate_validator,
    .is_setting = true,
    .read = read_validator,
};
