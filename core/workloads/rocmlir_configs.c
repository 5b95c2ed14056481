/* Finds and reads the lines of rocMLIR's configs files. */
#include "workloads/rocmlir_configs.h"

#include "workloads/flags.h"
#include "workloads/rocmlir_expansion.h"
#include "workloads/rocmlir_flags.h"

static bool has_flag(tdb_text line, const char *flag) {
    const size_t length = strlen(flag);
    for (size_t offset = 0; offset + length < line.length; offset++) {
        if (tdb_has_word_at(line, offset, flag) &&
            !tdb_is_alphanumeric(line.start[offset + length])) {
            return true;
        }
    }
    return false;
}

static size_t find_first_flag(tdb_text line) {
    tdb_text rest = line;
    for (tdb_text_take(&rest, '-'); rest.length > 0; tdb_text_take(&rest, '-')) {
        const size_t dash = line.length - rest.length - 1;
        if (tdb_is_letter(rest.start[0]) &&
            (dash == 0 || strchr(" \t,;\"'-", line.start[dash - 1]) != NULL)) {
            return dash;
        }
    }
    return line.length;
}

size_t tdb_rocmlir_configs_start(tdb_text line) {
    const size_t dash = find_first_flag(line);
    const tdb_text flags = tdb_text_from(line, dash);
    if (!has_flag(flags, "-k") && !has_flag(flags, "-head_dim_qk")) {
        return line.length;
    }
    size_t end = dash;
    while (end > 0 && line.start[end - 1] == ' ') {
        end--;
    }
    const size_t verb = tdb_word_start(line, end);
    return tdb_is_conv_verb((tdb_text){line.start + verb, end - verb}) ? verb : dash;
}

/* Other programs have -n and -k too. */
static bool is_surely_own(tdb_text line, size_t start) {
    const tdb_text rest = tdb_text_from(line, start);
    if (has_flag(rest, "-seq_len_q")) {
        return true;
    }
    return has_flag(rest, "-n") && (start == 0 || tdb_is_conv_verb(rest) || has_flag(rest, "-t") ||
                                    has_flag(rest, "-transa"));
}

static bool locate(const tdb_line_search *search, tdb_found_record *found) {
    const size_t start = tdb_rocmlir_configs_start(search->line);
    if (is_surely_own(search->line, start)) {
        found->text = tdb_record_text(search->line, start);
        return true;
    }
    found->text = tdb_whole_line_text(search->line);
    found->may_be_prose = true;
    tdb_text rest = found->text;
    const tdb_text first = tdb_text_take_word(&rest);
    return tdb_is_flag(first) ||
           (tdb_is_conv_verb(first) && tdb_is_flag(tdb_text_take_word(&rest)));
}

static tdb_operation find_operation(tdb_text rest, bool has_verb) {
    bool is_conv = has_verb;
    bool has_second_gemm = false;
    while (rest.length > 0) {
        tdb_text value;
        const tdb_text name = tdb_take_flag(&rest, &value);
        if (tdb_text_names(name, "seq_len_q seq_len_k head_dim_qk head_dim_v")) {
            return TDB_ATTENTION;
        }
        is_conv = is_conv || tdb_text_names(name, "H W y x");
        has_second_gemm = has_second_gemm || tdb_text_names(name, "gemmO");
    }
    if (has_second_gemm) {
        return is_conv ? TDB_CONV_GEMM : TDB_GEMM_GEMM;
    }
    return is_conv ? TDB_CONV : TDB_GEMM;
}

static size_t find_slot(tdb_operation operation, tdb_text name, tdb_text value) {
    /* -f is a layout and -F a direction, and the value tells them apart in any letter case. */
    if (tdb_text_names(name, "f")) {
        return tdb_rocmlir_flag_slot(operation, tdb_text_of(value.length == 1 ? "-F" : "-f"), true);
    }
    if (tdb_text_names(name, "t out_datatype")) {
        return tdb_text_names(name, "t") ? TDB_SLOT_TYPE : TDB_SLOT_TYPE_OUT;
    }
    const size_t slot = tdb_rocmlir_flag_slot(operation, name, true);
    return slot != TDB_NO_SLOT ? slot : tdb_rocmlir_flag_slot(operation, name, false);
}

static tdb_status read_flag(tdb_draft *draft, tdb_text *rest, tdb_text *config,
                            tdb_record_sink *sink) {
    tdb_error *error = sink->error;
    const tdb_operation operation = draft->problem.operation;
    tdb_text value;
    const tdb_text name = tdb_take_flag(rest, &value);
    if (tdb_is_flag(name) && tdb_text_names(name, "perf_config")) {
        *config = value;
        return TDB_OK;
    }
    /* Newer tuning keys end in words that name what was fused. */
    if (sink->is_lenient && !tdb_is_flag(name)) {
        return tdb_sink_unknown(sink, "rocMLIR's configs lines", name);
    }
    if (!tdb_is_flag(name)) {
        return TDB_FAIL(error, TDB_ERROR_INPUT, "expected a flag such as -m, found '%.*s'",
                        TDB_SHOWN(name));
    }
    if (operation == TDB_CONV && tdb_text_names(name, "m") && tdb_text_names(value, "trans")) {
        return TDB_FAIL(error, TDB_ERROR_INPUT,
                        "only MIOpenDriver's lines can be transposed convolutions");
    }
    if (tdb_text_names(name, "perf_priority scale_a_dtype scale_b_dtype") ||
        (operation == TDB_CONV && tdb_text_names(name, "m t"))) {
        return TDB_OK;
    }
    const size_t slot = find_slot(operation, name, value);
    if (slot == TDB_NO_SLOT && sink->is_lenient) {
        return tdb_sink_unknown(sink, "rocMLIR's configs lines", name);
    }
    if (slot == TDB_NO_SLOT) {
        return TDB_FAIL(error, TDB_ERROR_INPUT, "rocMLIR's %s lines have no flag %.*s",
                        tdb_operation_name(operation), TDB_SHOWN(name));
    }
    if (value.length == 0 && !tdb_text_names(name, "scaledGemm")) {
        return TDB_FAIL(error, TDB_ERROR_INPUT, "%.*s needs a value", TDB_SHOWN(name));
    }
    return tdb_draft_set(draft, slot, value.length > 0 ? value : tdb_text_of("true"), error);
}

static tdb_status read_line(tdb_text line, tdb_record_sink *sink) {
    line = tdb_command_text(tdb_text_trim(line));
    const bool has_verb = tdb_is_conv_verb(line);
    const tdb_text verb = has_verb ? tdb_text_take_word(&line) : tdb_text_of("");
    tdb_draft draft;
    tdb_draft_init(&draft, find_operation(line, has_verb));
    if (has_verb) {
        TDB_TRY(tdb_draft_set(&draft, TDB_SLOT_TYPE, tdb_conv_verb_type(verb), sink->error));
    }
    tdb_text config = tdb_text_of("");
    while (line.length > 0) {
        TDB_TRY(read_flag(&draft, &line, &config, sink));
    }
    return tdb_rocmlir_configs_expand(&draft, config, sink);
}

const tdb_dialect tdb_rocmlir_configs_dialect = {
    .locate = locate,
    .join = tdb_join_command,
    .read = read_line,
    .write = tdb_rocmlir_configs_write,
};
