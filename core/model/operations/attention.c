/* Attention: softmax(Q x K) x V in one kernel. */
#include "model/problem.h"

// clang-format off
static const tdb_field fields[] = {
    TDB_FIELD("seq_len_q",      SIZE,   attention.seq_len_q,      "seq_q",    .typical = 1024),
    TDB_FIELD("seq_len_k",      SIZE,   attention.seq_len_k,      "seq_k",    .typical = 1024),
    TDB_FIELD("head_dim_qk",    SIZE,   attention.head_dim_qk,    "",         .typical = 64),
    TDB_FIELD("head_dim_v",     SIZE,   attention.head_dim_v,     "",         .typical = 64),
    TDB_FIELD("g",              SIZE,   attention.g,              "batch",    .fallback = 1),
    TDB_FIELD("num_heads_q",    SIZE,   attention.num_heads_q,    "heads_q",  .fallback = 1),
    TDB_FIELD("num_heads_kv",   SIZE,   attention.num_heads_kv,   "heads_kv", .fallback = 1),
    TDB_FIELD("split_kv",       SIZE,   attention.split_kv,       "",         .fallback = 1),
    TDB_FIELD("transQ",         FLAG,   attention.trans_q,        ""),
    TDB_FIELD("transK",         FLAG,   attention.trans_k,        ""),
    TDB_FIELD("transV",         FLAG,   attention.trans_v,        ""),
    TDB_FIELD("transO",         FLAG,   attention.trans_o,        ""),
    TDB_FIELD("causal",         FLAG,   attention.causal,         ""),
    TDB_FIELD("return_lse",     FLAG,   attention.return_lse,     ""),
    TDB_FIELD("scale",          FLAG,   attention.scale,          "WithAttnScale"),
    TDB_FIELD("bias",           FLAG,   attention.bias,           "WithAttnBias"),
    TDB_FIELD("transBias",      FLAG,   attention.trans_bias,     ""),
    TDB_FIELD("sliding_window", AMOUNT, attention.sliding_window, "SlidingWindowLookBack"),
};
// clang-format on

static const tdb_shorthand shorthands[] = {
    {"seq_len seq", "seq_len_q seq_len_k"},
    {"head_dim", "head_dim_qk head_dim_v"},
    {"num_heads heads", "num_heads_q num_heads_kv"},
    {0},
};

/* The first product is K times Q. */
static tdb_gemm_shape shape(const tdb_problem *problem, int64_t kernel) {
    (void)kernel;
    const tdb_attention *attention = &problem->attention;
    return (tdb_gemm_shape){tdb_product_of(attention->g, attention->num_heads_q),
                            attention->seq_len_k, attention->seq_len_q, attention->head_dim_qk};
}

/* As rocMLIR's tuning counts them: a causal mask saves nothing. */
static double flops(const tdb_problem *problem) {
    const tdb_attention *attention = &problem->attention;
    const int64_t shared = tdb_product_of(attention->g, attention->num_heads_kv);
    tdb_gemm_shape both = shape(problem, 0);
    both.g = shared > both.g ? shared : both.g;
    both.k += attention->head_dim_v;
    return tdb_shape_flops(both);
}

static double bytes(const tdb_problem *problem) {
    const tdb_attention *attention = &problem->attention;
    const double queries = (double)attention->num_heads_q * (double)attention->seq_len_q;
    const double keys = (double)attention->num_heads_kv * (double)attention->seq_len_k;
    const double key_width = (double)attention->head_dim_qk;
    const double value_width = (double)attention->head_dim_v;
    return (double)attention->g * tdb_operand_bytes(problem, queries * key_width,
                                                    keys * (key_width + value_width),
                                                    queries * value_width);
}

static bool resize(tdb_problem *problem, size_t number) {
    static const int64_t lengths[] = {77, 1024, 4096};
    static const int64_t widths[] = {64, 128};
    tdb_attention *attention = &problem->attention;
    attention->seq_len_q = attention->seq_len_k = TDB_TAKE_COORDINATE(&number, lengths);
    attention->head_dim_qk = attention->head_dim_v = TDB_TAKE_COORDINATE(&number, widths);
    return number == 0;
}

const tdb_operation_info tdb_attention_operation = {
    .name = "attention",
    .aliases = "attn",
    .types = TDB_MATRIX_TYPES,
    .fields = fields,
    .field_count = TDB_COUNT(fields),
    .shorthands = shorthands,
    .map_axes = {"seq_len_q", "seq_len_k"},
    .is_fused = true,
    .shape = shape,
    .flops = flops,
    .bytes = bytes,
    .resize = resize,
};
