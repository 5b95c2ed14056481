#include "workloads/rocmlir_configs.h"

#include "workloads/flags.h"

bool tdb_rocmlir_configs_recognises(tdb_text line) {
    const tdb_text first = tdb_text_take_word(&line);
    return tdb_is_flag(first) ||
           (tdb_is_conv_verb(first) && tdb_is_flag(tdb_text_take_word(&line)));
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

static size_t find_field(tdb_operation operation, tdb_text name, bool same_case) {
    const tdb_operation_info *info = tdb_operation_describe(operation);
    for (size_t slot = 0; slot < info->field_count; slot++) {
        const char *flag = info->fields[slot]->flag;
        if (flag != NULL &&
            (same_case ? tdb_text_is(tdb_text_from(name, 1), flag) : tdb_text_names(name, flag))) {
            return slot;
        }
    }
    return TDB_NO_SLOT;
}

static size_t find_slot(tdb_operation operation, tdb_text name, tdb_text value) {
    /* -f is a layout and -F a direction, and the value tells them apart in any letter case. */
    if (tdb_text_names(name, "f")) {
        return find_field(operation, tdb_text_of(value.length == 1 ? "-F" : "-f"), true);
    }
    if (tdb_text_names(name, "t out_datatype")) {
        return tdb_text_names(name, "t") ? TDB_SLOT_TYPE : TDB_SLOT_TYPE_OUT;
    }
    const size_t slot = find_field(operation, name, true);
    return slot != TDB_NO_SLOT ? slot : find_field(operation, name, false);
}

static tdb_status read_flag(tdb_draft *draft, tdb_text *rest, tdb_text *config,
                            const tdb_record_sink *sink) {
    tdb_error *error = sink->error;
    const tdb_operation operation = draft->problem.operation;
    tdb_text value;
    const tdb_text name = tdb_take_flag(rest, &value);
    if (tdb_is_flag(name) && tdb_text_names(name, "perf_config")) {
        *config = value;
        return TDB_OK;
    }
    if (sink->is_lenient &&
        (!tdb_is_flag(name) || (find_slot(operation, name, value) == TDB_NO_SLOT))) {
        return TDB_OK;
    }
    if (!tdb_is_flag(name)) {
        return TDB_FAIL(error, TDB_ERROR_INPUT, "expected a flag such as -m, found '%.*s'",
                        TDB_SHOWN(name));
    }
    if (tdb_text_names(name, "perf_priority scale_a_dtype scale_b_dtype") ||
        (operation == TDB_CONV && tdb_text_names(name, "m t"))) {
        return TDB_OK;
    }
    const size_t slot = find_slot(operation, name, value);
    if (slot == TDB_NO_SLOT) {
        return TDB_FAIL(error, TDB_ERROR_INPUT, "rocMLIR's %s lines have no flag %.*s",
                        tdb_operation_name(operation), TDB_SHOWN(name));
    }
    if (value.length == 0 && !tdb_text_names(name, "scaledGemm")) {
        return TDB_FAIL(error, TDB_ERROR_INPUT, "%.*s needs a value", TDB_SHOWN(name));
    }
    return tdb_draft_set(draft, slot, value.length > 0 ? value : tdb_text_of("true"), error);
}

tdb_status tdb_rocmlir_configs_read(tdb_text line, tdb_record_sink *sink) {
    line = tdb_text_trim(line);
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
