/* The lines of PyTorch's TunableOp files, tuned or not, and their validators. */
#include "workloads/dialect.h"

#include "model/blas.h"
#include "workloads/values.h"

#define SEPARATORS ",;\t|\" "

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
    return sink->validate != NULL ? sink->validate(sink->state, key, take_cell(&text)) : TDB_OK;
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

static tdb_status read_section(tdb_draft *draft, tdb_text *rest, tdb_error *error) {
    tdb_blas *blas = &draft->problem.gemm.blas;
    const tdb_text name = tdb_text_take(rest, '_');
    if (tdb_text_names(name, "B")) {
        return take_values(draft, "g", rest, error);
    }
    if (tdb_text_names(name, "ld")) {
        TDB_TRY(take_values(draft, "lda ldb ldc", rest, error));
        blas->leading[TDB_MATRIX_D] = blas->leading[TDB_MATRIX_C];
    } else if (tdb_text_names(name, "rw") && tdb_text_is(tdb_text_take(rest, '_'), "1")) {
        blas->scale_a = blas->scale_b = TDB_SCALE_VECTOR;
    } else if (tdb_text_names(name, "bias")) {
        return set(draft, "bias", take_type(rest), error);
    }
    return TDB_OK;
}

/* "tn_11008_77_4096_ld_4096_4096_11008" */
static tdb_status read_parameters(tdb_draft *draft, tdb_text rest, tdb_error *error) {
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
        TDB_TRY(read_section(draft, &rest, error));
    }
    return TDB_OK;
}

/* A tuned line ends with its winner, and that one's time in milliseconds. */
static tdb_call_time read_time(tdb_text rest) {
    double milliseconds = 0;
    take_cell(&rest);
    const tdb_text cell = take_cell(&rest);
    const bool is_timed = rest.length == 0 && tdb_text_to_real(cell, &milliseconds) &&
                          milliseconds > 0 && milliseconds < 1e9;
    return is_timed ? (tdb_call_time){1, 1000 * milliseconds} : (tdb_call_time){0};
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
    TDB_TRY(read_parameters(&draft, take_cell(&text), error));
    TDB_TRY(tdb_draft_finish(&draft, error));
    const tdb_record record = {.problem = draft.problem,
                               .library = "hipblaslt",
                               .order = TDB_COLUMN_MAJOR,
                               .time = read_time(text)};
    return sink->visit(sink->state, &record);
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
};

const tdb_dialect tdb_tunableop_validator_dialect = {
    .marker = "validator",
    .locate = locate_validator,
    .is_setting = true,
    .read = read_validator,
};
