/* Finds and reads the bench lines and profile items of hipBLASLt and rocBLAS. */
#include "workloads/bench_lines.h"

#include "model/blas.h"
#include "workloads/bench_lines_writer.h"
#include "workloads/flags.h"
#include "workloads/values.h"

#define HIPBLASLT_MARKER "hipblaslt-bench"
#define ROCBLAS_MARKER "rocblas-bench"

/* The options that are no BLAS option of the same name, or whose meaning depends on others. */
typedef enum {
    SIZE_M,
    SIZE_N,
    SIZE_K,
    BATCH,
    TRANS_A,
    TRANS_B,
    TYPE_A,
    TYPE_B,
    TYPE_D,
    TYPE_C,
    COMPUTE,
    SPLIT_K,
    PRECISION,
    FUNCTION,
    BIAS_TYPE,
    AUX_TYPE,
    IMAGINARY_ALPHA,
    IMAGINARY_BETA,
    SETTING_COUNT,
} setting;

static const struct {
    const char *flags;
    const char *field; /* that takes the value; NULL for none */
} settings[SETTING_COUNT] = {
    {"m sizem", "m"},
    {"n sizen", "n"},
    {"k sizek", "k"},
    {"batch_count", "g"},
    {"transA transposeA", "transA"},
    {"transB transposeB", "transB"},
    {"a_type", "type"},
    {"b_type", "type_b"},
    {"d_type", "out"},
    {"c_type", "type_c"},
    {"compute_type", "compute"},
    {"splitk", "gsu"},
    {"r precision", NULL},
    {"f function", NULL},
    {"bias_type", NULL},
    {"aux_type", NULL},
    {"alphai", NULL},
    {"betai", NULL},
};

typedef struct {
    bool is_rocblas;
    tdb_text values[SETTING_COUNT]; /* empty when absent */
    tdb_draft draft;
    tdb_error *error;
} bench_line;

static tdb_status fail_without_value(const bench_line *line, tdb_text flag) {
    return TDB_FAIL(line->error, TDB_ERROR_INPUT, "%.*s needs a value. Was the line cut short?",
                    TDB_SHOWN(flag));
}

static tdb_status read_option(bench_line *line, tdb_text flag, tdb_text value) {
    const size_t slot = tdb_option_slot(TDB_GEMM, flag);
    if (slot == TDB_NO_SLOT || tdb_draft_has(&line->draft, slot)) {
        return TDB_OK;
    }
    const tdb_field *option = &tdb_operation_describe(TDB_GEMM)->fields[slot];
    /* The oldest logs write --scaleA and --scaleB as switches. */
    const bool is_switch = option->kind == TDB_FIELD_FLAG || option->kind == TDB_FIELD_TENSOR ||
                           tdb_text_names(flag, "scaleA scaleB");
    if (value.length == 0 && !is_switch) {
        return fail_without_value(line, flag);
    }
    return tdb_draft_set(&line->draft, slot, value.length > 0 ? value : tdb_text_of("true"),
                         line->error);
}

static bool has_glued_size(tdb_text flag) {
    return flag.length > 2 && tdb_text_names((tdb_text){flag.start, 2}, "m n k") &&
           tdb_is_digit(flag.start[2]);
}

static tdb_status read_flag(bench_line *line, tdb_text flag, tdb_text value) {
    for (setting each = 0; each < SETTING_COUNT; each++) {
        if (tdb_text_names(flag, settings[each].flags)) {
            line->values[each] = line->values[each].length > 0 ? line->values[each] : value;
            return value.length > 0 ? TDB_OK : fail_without_value(line, flag);
        }
    }
    if (tdb_text_names(flag, "yaml data")) {
        return TDB_FAIL(line->error, TDB_ERROR_INPUT,
                        "the problems of %.*s are in another file. Give that one", TDB_SHOWN(flag));
    }
    if (has_glued_size(flag)) {
        return TDB_FAIL(line->error, TDB_ERROR_INPUT, "%.*s needs a blank before its size",
                        TDB_SHOWN(flag));
    }
    return read_option(line, flag, value);
}

static void fill_in(bench_line *line, setting which, tdb_text value) {
    line->values[which] = line->values[which].length > 0 ? line->values[which] : value;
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

/* Each program has its own defaults. rocBLAS computes in the type of -r unless it is told. */
static void fill_in_defaults(bench_line *line) {
    for (setting size = SIZE_M; size <= SIZE_K; size++) {
        fill_in(line, size, tdb_text_of("128"));
    }
    fill_in(line, PRECISION, tdb_text_of(line->is_rocblas ? "f32" : "f16"));
    for (setting type = TYPE_A; type <= TYPE_C; type++) {
        fill_in(line, type, line->values[PRECISION]);
        line->values[type] = spell_out(line->values[type]);
    }
    const tdb_type type = tdb_type_parse(line->values[TYPE_A]);
    if (line->is_rocblas && tdb_type_parse(spell_out(line->values[PRECISION])) == TDB_F16) {
        fill_in(line, COMPUTE, tdb_text_of("f16"));
    } else if (!line->is_rocblas && type == TDB_I8) {
        fill_in(line, COMPUTE, tdb_text_of("f32"));
    }
}

static tdb_status read_tensor_type(bench_line *line, const char *name, setting type) {
    const tdb_field *option = tdb_operation_field(TDB_GEMM, tdb_text_of(name));
    const tdb_text text = line->values[type];
    int64_t value = tdb_field_get(&line->draft.problem, option);
    if (value != 0 && text.length > 0 && !tdb_text_names(text, "default non-supported")) {
        TDB_TRY(tdb_value_parse(option, spell_out(text), &value, line->error));
        tdb_field_set(&line->draft.problem, option, value);
    }
    return TDB_OK;
}

static bool is_nonzero(tdb_text number) {
    const tdb_field *beta = tdb_operation_field(TDB_GEMM, tdb_text_of("beta"));
    int64_t value = 0;
    return tdb_value_parse(beta, number, &value, NULL) == TDB_OK && value != 0;
}

static tdb_status apply_settings(bench_line *line) {
    tdb_blas *blas = &line->draft.problem.gemm.blas;
    blas->zero_alpha &= !is_nonzero(line->values[IMAGINARY_ALPHA]);
    blas->nonzero_beta |= is_nonzero(line->values[IMAGINARY_BETA]);
    /* Selection treats K = 0 as it does alpha = 0. */
    if (tdb_text_is(line->values[SIZE_K], "0")) {
        line->values[SIZE_K] = tdb_text_of("1");
        blas->zero_alpha = 1;
    }
    for (setting each = 0; each < SETTING_COUNT; each++) {
        if (settings[each].field != NULL && line->values[each].length > 0) {
            const size_t slot = tdb_slot_find(TDB_GEMM, tdb_text_of(settings[each].field));
            TDB_TRY(tdb_draft_set(&line->draft, slot, line->values[each], line->error));
        }
    }
    blas->pointer_array |= tdb_text_names(line->values[FUNCTION], "gemm_batched gemm_batched_ex");
    TDB_TRY(read_tensor_type(line, "bias", BIAS_TYPE));
    return read_tensor_type(line, "aux", AUX_TYPE);
}

static tdb_status read_flags(bench_line *line, tdb_text rest) {
    size_t flag_count = 0;
    while (rest.length > 0) {
        tdb_text value;
        const tdb_text flag = tdb_take_flag(&rest, &value);
        if (tdb_is_flag(flag)) {
            flag_count++;
            TDB_TRY(read_flag(line, flag, value));
        }
    }
    return flag_count > 0 ? TDB_OK
                          : TDB_FAIL(line->error, TDB_ERROR_INPUT,
                                     "the bench line has no options, such as -m, -n and -k");
}

/* `status` is that of reading its options, which matters only for a GEMM. */
static tdb_status finish(bench_line *line, tdb_status status, uint64_t calls,
                         tdb_record_sink *sink) {
    const tdb_text function = line->values[FUNCTION];
    if (function.length > 0 &&
        !tdb_text_names(function, "matmul gemm gemm_batched gemm_strided_batched gemm_ex "
                                  "gemm_batched_ex gemm_strided_batched_ex")) {
        return tdb_sink_refuse(sink, function, "is no GEMM, so no logic file decides it");
    }
    TDB_TRY(status);
    fill_in_defaults(line);
    TDB_TRY(apply_settings(line));
    TDB_TRY(tdb_draft_finish(&line->draft, sink->error));
    const tdb_record record = {.problem = line->draft.problem,
                               .library = "hipblaslt",
                               .caller = line->is_rocblas ? "rocblas" : "hipblaslt",
                               .order = TDB_COLUMN_MAJOR,
                               .calls = calls};
    return sink->visit(sink->state, &record);
}

/* A size may be left to its default by hand, but a library prints all three, and then the types. */
static tdb_status check_whole(const bench_line *line, tdb_text text, bool is_log) {
    size_t size_count = 0;
    for (setting size = SIZE_M; size <= SIZE_K; size++) {
        size_count += line->values[size].length > 0;
    }
    if (tdb_text_ends_with(text, "\\")) {
        return TDB_FAIL(line->error, TDB_ERROR_INPUT,
                        "the bench line goes on after a backslash. Write it as one line");
    }
    const bool has_method = tdb_text_contains(text, "--api_method");
    if (is_log && size_count < (has_method || line->is_rocblas ? 3 : 1)) {
        return TDB_FAIL(line->error, TDB_ERROR_INPUT,
                        "the line lacks one of -m, -n and -k. Was it cut short?");
    }
    const bool has_type = line->values[TYPE_D].length + line->values[PRECISION].length > 0;
    if (is_log && has_method && !has_type && tdb_text_contains(text, "--stride_a")) {
        return TDB_FAIL(line->error, TDB_ERROR_INPUT,
                        "the line has no --d_type. Was it cut short?");
    }
    return TDB_OK;
}

static tdb_status read_bench_line(tdb_text text, tdb_record_sink *sink) {
    bench_line line = {.is_rocblas = tdb_lower(text.start[0]) == 'r', .error = sink->error};
    tdb_draft_init(&line.draft, TDB_GEMM);
    tdb_text_take_word(&text);
    const tdb_status status = read_flags(&line, text);
    return finish(&line, status == TDB_OK ? check_whole(&line, text, sink->is_log) : status, 0,
                  sink);
}

/* Where a second process's bench line starts in this one; the text's length for none. */
static size_t find_second_line(tdb_text text) {
    const tdb_text after_name = tdb_text_from(text, tdb_text_find(text, "-") + 1);
    const size_t dash = text.length - after_name.length + tdb_text_find(after_name, "-bench -");
    const char *const markers[] = {HIPBLASLT_MARKER, ROCBLAS_MARKER};
    for (size_t each = 0; each < TDB_COUNT(markers); each++) {
        const size_t lead = strcspn(markers[each], "-");
        if (dash > lead && tdb_has_word_at(text, dash - lead, markers[each])) {
            return dash - lead;
        }
    }
    return text.length;
}

static bool locate_bench_line(const tdb_line_search *search, tdb_found_record *found) {
    found->text = tdb_record_text(search->line, search->offset);
    found->rest = tdb_text_from(found->text, find_second_line(found->text));
    found->text.length -= found->rest.length;
    found->may_be_prose = !tdb_text_contains(found->text, " -");
    return true;
}

const tdb_dialect tdb_hipblaslt_bench_dialect = {
    .marker = HIPBLASLT_MARKER,
    .locate = locate_bench_line,
    .read = read_bench_line,
    .write = tdb_hipblaslt_bench_write,
};

const tdb_dialect tdb_rocblas_bench_dialect = {
    .marker = ROCBLAS_MARKER,
    .locate = locate_bench_line,
    .read = read_bench_line,
    .write = tdb_rocblas_bench_write,
};

static tdb_text unquote(tdb_text value) {
    value = tdb_text_trim(value);
    const bool is_quoted = value.length >= 2 && strchr("'\"", value.start[0]) != NULL;
    return is_quoted ? (tdb_text){value.start + 1, value.length - 2} : value;
}

/* "rocblas_sgemm_batched" has its type in its name. */
static void name_rocblas_function(bench_line *line, tdb_text name) {
    line->is_rocblas = true;
    tdb_text_take(&name, '_');
    if (name.length > strlen("gemm") &&
        tdb_text_names((tdb_text){name.start + 1, strlen("gemm")}, "gemm")) {
        line->values[PRECISION] = (tdb_text){name.start, 1};
        name = tdb_text_from(name, 1);
    }
    name.length -= tdb_text_ends_with(name, "_64") ? strlen("_64") : 0;
    line->values[FUNCTION] = name;
}

static tdb_status read_profile_item(tdb_text text, tdb_record_sink *sink) {
    bench_line line = {.error = sink->error};
    tdb_draft_init(&line.draft, TDB_GEMM);
    tdb_status status = tdb_text_contains(text, "}")
                            ? TDB_OK
                            : TDB_FAIL(sink->error, TDB_ERROR_INPUT,
                                       "the item has no closing brace. Was it cut short?");
    text = tdb_text_from(text, 1);
    uint64_t calls = 1;
    for (tdb_text members = tdb_text_take(&text, '}'); members.length > 0;) {
        tdb_text member = tdb_text_take(&members, ',');
        const tdb_text key = unquote(tdb_text_take(&member, ':'));
        const tdb_text value = unquote(member);
        if (tdb_text_names(key, "rocblas_function")) {
            name_rocblas_function(&line, value);
        } else if (tdb_text_names(key, "call_count")) {
            const bool is_count = tdb_text_to_unsigned(value, 10, &calls) && calls >= 1 &&
                                  calls <= (uint64_t)TDB_MAX_SIZE;
            status = is_count
                         ? status
                         : TDB_FAIL(sink->error, TDB_ERROR_INPUT,
                                    "call_count must be a whole number from 1 to 2^40, not '%.*s'",
                                    TDB_SHOWN(value));
        } else if (status == TDB_OK && value.length > 0 && value.start[0] != '(') {
            status = read_flag(&line, key, value);
        }
    }
    return finish(&line, status, calls, sink);
}

static bool locate_profile_item(const tdb_line_search *search, tdb_found_record *found) {
    const tdb_text rest = tdb_text_from(search->line, search->offset);
    found->text = tdb_record_text(rest, 0);
    return tdb_has_word(rest, "function:") &&
           (tdb_has_word(rest, "call_count") || tdb_has_word(rest, "transa"));
}

const tdb_dialect tdb_blas_profile_dialect = {
    .marker = "{",
    .locate = locate_profile_item,
    .is_tried_once = true,
    .read = read_profile_item,
};
