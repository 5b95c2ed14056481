/* A mixture-of-experts layer on one rank. Each token goes to `topk` experts, each of which is a
 * product from `hidden` up to `inter` columns and one back down. The problem's three types are
 * those of the activations, the weights and the result. */
#include "model/operations/moe.h"

/* Some tables have neither in their key, so a problem may leave them out. */
enum {
    ASSUMED_HIDDEN = 4096,
    ASSUMED_TOPK = 2,
};

static const char activations[] = "silu swish ActivationType.Silu, "
                                  "gelu ActivationType.Gelu, "
                                  "swiglu ActivationType.Swiglu, "
                                  "situv2 ActivationType.Situv2, "
                                  "none no ActivationType.No";

static const char quantisations[] = "none no QuantType.No, "
                                    "per_tensor QuantType.per_Tensor, "
                                    "per_token per_channel QuantType.per_Token, "
                                    "per_1x32 QuantType.per_1x32, "
                                    "per_1x128 QuantType.per_1x128, "
                                    "per_128x128 QuantType.per_128x128";

// clang-format off
static const tdb_field fields[] = {
    TDB_FIELD("tokens",       SIZE,   named[TDB_MOE_TOKENS],       "token num_tokens", .typical = 1024),
    TDB_FIELD("experts",      SIZE,   named[TDB_MOE_EXPERTS],      "expert num_experts", .typical = 8),
    TDB_FIELD("inter",        SIZE,   named[TDB_MOE_INTER],        "inter_dim intermediate_size", .typical = 7168),
    TDB_FIELD("hidden",       AMOUNT, named[TDB_MOE_HIDDEN],       "model_dim hidden_size"),
    TDB_FIELD("topk",         AMOUNT, named[TDB_MOE_TOPK],         ""),
    TDB_FIELD("activation",   CHOICE, named[TDB_MOE_ACTIVATION],   "act_type", .choices = activations),
    TDB_FIELD("gated",        FLAG,   named[TDB_MOE_GATED],        "use_g1u1", .fallback = 1),
    TDB_FIELD("quant",        CHOICE, named[TDB_MOE_QUANT],        "q_type", .choices = quantisations),
    TDB_FIELD("block_n",      AMOUNT, named[TDB_MOE_BLOCK_N],      ""),
    TDB_FIELD("block_k",      AMOUNT, named[TDB_MOE_BLOCK_K],      ""),
    TDB_FIELD("weight_first", FLAG,   named[TDB_MOE_WEIGHT_FIRST], "doweight_stage1"),
    TDB_FIELD("expert_mask",  FLAG,   named[TDB_MOE_EXPERT_MASK],  ""),
    TDB_FIELD("down",         FLAG,   named[TDB_MOE_DOWN],         ""),
};
// clang-format on

static const tdb_shorthand shorthands[] = {{"block block_shape", "block_n block_k"}, {0}};

static int64_t hidden_size(const tdb_problem *problem) {
    return problem->named[TDB_MOE_HIDDEN] != 0 ? problem->named[TDB_MOE_HIDDEN] : ASSUMED_HIDDEN;
}

/* The pairs of a token and an expert that this rank computes. */
static int64_t routed_count(const tdb_problem *problem) {
    const int64_t *named = problem->named;
    const int64_t topk = named[TDB_MOE_TOPK] != 0 ? named[TDB_MOE_TOPK] : ASSUMED_TOPK;
    return tdb_product_of(named[TDB_MOE_TOKENS],
                          topk < named[TDB_MOE_EXPERTS] ? topk : named[TDB_MOE_EXPERTS]);
}

/* Under expert parallelism a token also chooses among the experts of other ranks. */
static tdb_status check(const tdb_problem *problem, tdb_error *error) {
    const int64_t *named = problem->named;
    return named[TDB_MOE_TOPK] <= named[TDB_MOE_EXPERTS] || named[TDB_MOE_EXPERT_MASK]
               ? TDB_OK
               : TDB_FAIL(error, TDB_ERROR_INPUT,
                          "topk is more than the experts. If other ranks have the rest, add "
                          "expert_mask");
}

/* The first product, with the tokens spread evenly over the experts. */
static tdb_gemm_shape shape(const tdb_problem *problem, int64_t kernel) {
    (void)kernel;
    const int64_t *named = problem->named;
    const int64_t routed = routed_count(problem);
    const int64_t busy_experts = routed < named[TDB_MOE_EXPERTS] ? routed : named[TDB_MOE_EXPERTS];
    return (tdb_gemm_shape){busy_experts, tdb_divide_up(routed, busy_experts),
                            named[TDB_MOE_INTER] * (1 + named[TDB_MOE_GATED]),
                            hidden_size(problem)};
}

static double weights_per_expert(const tdb_problem *problem) {
    const double matrices = 2 + (double)problem->named[TDB_MOE_GATED];
    return matrices * (double)problem->named[TDB_MOE_INTER] * (double)hidden_size(problem);
}

static double flops(const tdb_problem *problem) {
    return 2 * (double)routed_count(problem) * weights_per_expert(problem);
}

static double bytes(const tdb_problem *problem) {
    const double states = (double)problem->named[TDB_MOE_TOKENS] * (double)hidden_size(problem);
    const double weights = (double)shape(problem, 0).g * weights_per_expert(problem);
    return tdb_operand_bytes(problem, states, weights, states);
}

static bool resize(tdb_problem *problem, size_t number) {
    static const int64_t tokens[] = {1, 41, 1024, 8192};
    static const int64_t widths[] = {256, 1408, 7168};
    static const int64_t experts[] = {8, 256};
    problem->named[TDB_MOE_TOKENS] = TDB_TAKE_COORDINATE(&number, tokens);
    problem->named[TDB_MOE_INTER] = TDB_TAKE_COORDINATE(&number, widths);
    problem->named[TDB_MOE_EXPERTS] = TDB_TAKE_COORDINATE(&number, experts);
    return number == 0;
}

const tdb_operation_info tdb_moe_operation = {
    .name = "moe",
    .aliases = "fmoe fused_moe",
    .help = "experts and inter are this rank's. type_b is the weights' type, as in bf16_i4. Where "
            "hidden and topk are left out, the work is counted with 4096 and 2.",
    .types = TDB_MATRIX_TYPES | TDB_TYPE_BIT(TDB_I4),
    .quantised_output = TDB_BF16,
    .fields = fields,
    .field_count = TDB_COUNT(fields),
    .shorthands = shorthands,
    .map_axes = {"tokens", "inter"},
    .shape = shape,
    .flops = flops,
    .bytes = bytes,
    .check = check,
    .resize = resize,
};
