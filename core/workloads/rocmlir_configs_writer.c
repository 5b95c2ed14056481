#include "workloads/rocmlir_configs.h"

#include "workloads/values.h"

/* The flags in the order of the compiler's tuning key. One after '?' is left out at its default. */
static const char *const flag_orders[TDB_MATRIX_OPERATION_COUNT] = {
    [TDB_GEMM] = "transA transB ?transO ?scaledGemm ?transScaleA ?transScaleB g m n k",
    [TDB_CONV] = "F f I O n c H W k y x p q u v l j g",
    [TDB_ATTENTION] =
        "transQ transK transV transO causal return_lse split_kv ?sliding_window_look_back "
        "num_heads_q num_heads_kv g "
        "seq_len_q seq_len_k head_dim_qk head_dim_v ?with-attn-scale ?with-attn-bias ?transBias",
    [TDB_GEMM_GEMM] = "transA transB transC transO g m n k gemmO",
    [TDB_CONV_GEMM] = "f I transC transO n c H W k y x p q u v l j g gemmO",
};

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

static void add_flag(const tdb_problem *problem, tdb_text flag, tdb_buffer *out) {
    const bool optional = tdb_text_starts_with(flag, "?");
    const tdb_field *const *field = tdb_operation_describe(problem->operation)->fields;
    while ((*field)->flag == NULL || !tdb_text_is(tdb_text_from(flag, optional), (*field)->flag)) {
        field++;
    }
    const int64_t value = tdb_field_get(problem, *field);
    if (optional && value == (*field)->fallback) {
        return;
    }
    tdb_buffer_format(out, " -%s", (*field)->flag);
    if ((*field)->kind == TDB_FIELD_DIRECTION) {
        tdb_buffer_format(out, " %d", 1 << value);
    } else if (!tdb_same((*field)->flag, "scaledGemm")) {
        tdb_buffer_add_letter(out, ' ');
        tdb_value_format(*field, value, out);
    }
}

bool tdb_rocmlir_configs_write(const tdb_problem *problem, tdb_buffer *out) {
    add_types(problem, out);
    for (tdb_text flags = tdb_text_of(flag_orders[problem->operation]); flags.length > 0;) {
        add_flag(problem, tdb_text_take(&flags, ' '), out);
    }
    const tdb_conv *conv = &problem->conv;
    return !tdb_operation_has_conv(problem->operation) ||
           (conv->pad_top == conv->pad_bottom && conv->pad_left == conv->pad_right);
}
