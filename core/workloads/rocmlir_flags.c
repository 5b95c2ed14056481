/* The flags of rocMLIR's configs lines, in the order of the compiler's tuning key. */
#include "workloads/rocmlir_flags.h"

#include "workloads/values.h"

#define CONV_FLAGS                                                                                 \
    "n c H=h W=w k y x p=pad_h q=pad_w u=stride_h v=stride_w l=dilation_h j=dilation_w g"

/* Each is FLAG, or FLAG=FIELD where the two differ. One after '?' is left out at its default. */
static const char *const flag_lists[TDB_OPERATION_COUNT] = {
    [TDB_GEMM] = "transA transB ?transO ?scaledGemm=scaled ?transScaleA ?transScaleB g m n k",
    [TDB_CONV] = "F=direction f=fil_layout I=in_layout O=out_layout " CONV_FLAGS,
    [TDB_ATTENTION] =
        "transQ transK transV transO causal return_lse split_kv "
        "?sliding_window_look_back=sliding_window num_heads_q num_heads_kv g seq_len_q seq_len_k "
        "head_dim_qk head_dim_v ?with-attn-scale=scale ?with-attn-bias=bias ?transBias",
    [TDB_GEMM_GEMM] = "transA transB transC transO g m n k gemmO=o",
    [TDB_CONV_GEMM] = "f=fil_layout I=in_layout transC transO " CONV_FLAGS " gemmO=o",
};

typedef struct {
    char name[32];
    tdb_text field;
    bool is_optional;
} listed_flag;

static listed_flag take_flag(tdb_text *list) {
    tdb_text entry = tdb_text_take(list, ' ');
    listed_flag flag = {.is_optional = tdb_text_starts_with(entry, "?")};
    entry = tdb_text_from(entry, flag.is_optional);
    const tdb_text name = tdb_text_take(&entry, '=');
    tdb_text_copy(name, flag.name, sizeof flag.name);
    flag.field = entry.length > 0 ? entry : name;
    return flag;
}

size_t tdb_rocmlir_flag_slot(tdb_operation operation, tdb_text flag, bool same_case) {
    for (tdb_text list = tdb_text_of(flag_lists[operation]); list.length > 0;) {
        const listed_flag listed = take_flag(&list);
        if (same_case ? tdb_text_is(tdb_text_from(flag, 1), listed.name)
                      : tdb_text_names(flag, listed.name)) {
            return tdb_slot_find(operation, listed.field);
        }
    }
    return TDB_NO_SLOT;
}

static void add_types(const tdb_problem *problem, tdb_buffer *out) {
    static const char *const verbs[TDB_TYPE_COUNT] = {[TDB_F32] = "conv",
                                                      [TDB_F16] = "convfp16",
                                                      [TDB_BF16] = "convbfp16",
                                                      [TDB_I8] = "convint8"};
    const bool is_conv = problem->operation == TDB_CONV;
    const tdb_type type_b = tdb_problem_type_b(problem);
    if (is_conv && verbs[problem->type] != NULL && type_b == problem->type) {
        tdb_buffer_add_string(out, verbs[problem->type]);
        return;
    }
    tdb_buffer_format(out, "%s%s", is_conv ? "conv" : "-t ", tdb_rocmlir_type_name(problem->type));
    if (tdb_type_is_fp8(problem->type) || type_b != problem->type) {
        tdb_buffer_format(out, "_%s", tdb_rocmlir_type_name(type_b));
    }
    if (problem->operation == TDB_GEMM) {
        tdb_buffer_format(out, " -out_datatype %s",
                          tdb_rocmlir_type_name(tdb_problem_type_out(problem)));
    }
}

static void add_flag(const tdb_problem *problem, const listed_flag *flag, const tdb_field *field,
                     tdb_buffer *out) {
    const int64_t value = tdb_field_get(problem, field);
    if (flag->is_optional && value == field->fallback) {
        return;
    }
    tdb_buffer_format(out, " -%s", flag->name);
    if (tdb_same(flag->name, "F")) {
        tdb_buffer_format(out, " %d", 1 << value);
    } else if (!tdb_same(flag->name, "scaledGemm")) {
        tdb_buffer_add_letter(out, ' ');
        tdb_value_format(field, value, out);
    }
}

bool tdb_rocmlir_configs_write(const tdb_problem *problem, tdb_buffer *out) {
    const tdb_operation_info *info = tdb_operation_describe(problem->operation);
    if (flag_lists[problem->operation] == NULL) {
        return false;
    }
    add_types(problem, out);
    uint64_t written = 0;
    for (tdb_text list = tdb_text_of(flag_lists[problem->operation]); list.length > 0;) {
        const listed_flag flag = take_flag(&list);
        const size_t slot = tdb_slot_find(problem->operation, flag.field);
        add_flag(problem, &flag, &info->fields[slot], out);
        written |= (uint64_t)1 << slot;
    }
    for (size_t slot = 0; slot < info->field_count; slot++) {
        if ((written >> slot & 1) == 0 && !tdb_field_is_default(problem, &info->fields[slot])) {
            return false;
        }
    }
    return true;
}
