#include "model/problem.h"

#define FIELD(member, kind, fallback, name, flag, aliases)                                         \
    &(const tdb_field) {                                                                           \
        name, aliases, flag, offsetof(tdb_problem, member), TDB_FIELD_##kind, fallback             \
    }

#define LAYOUT(a, b, c, d, e)                                                                      \
    ((int64_t)(a) | (int64_t)(b) << 8 | (int64_t)(c) << 16 | (int64_t)(d) << 24 |                  \
     (int64_t)(e) << 32)
#define GNC01 LAYOUT('G', 'N', 'C', '0', '1')
#define NGC01 LAYOUT('N', 'G', 'C', '0', '1')

/* Stored problems list their fields in these orders, so a new field goes last. */

// clang-format off
#define GEMM_FIELDS \
    FIELD(gemm.m,       SIZE, 0, "m",      "m",      ""), \
    FIELD(gemm.n,       SIZE, 0, "n",      "n",      ""), \
    FIELD(gemm.k,       SIZE, 0, "k",      "k",      ""), \
    FIELD(gemm.g,       SIZE, 1, "g",      "g",      "batch batch_count batch_size"), \
    FIELD(gemm.trans_a, FLAG, 0, "transA", "transA", "transposeA"), \
    FIELD(gemm.trans_b, FLAG, 0, "transB", "transB", "transposeB"), \
    FIELD(gemm.trans_o, FLAG, 0, "transO", "transO", "")

static const tdb_field *const gemm_fields[] = {
    GEMM_FIELDS,
    FIELD(gemm.scaled,        FLAG, 0, "scaled",      "scaledGemm",  "ScaledGemm"),
    FIELD(gemm.trans_scale_a, FLAG, 0, "transScaleA", "transScaleA", ""),
    FIELD(gemm.trans_scale_b, FLAG, 0, "transScaleB", "transScaleB", ""),
};

static const tdb_field *const gemm_gemm_fields[] = {
    GEMM_FIELDS,
    FIELD(gemm.o,       SIZE, 0, "o",      "gemmO",  "gemmO"),
    FIELD(gemm.trans_c, FLAG, 0, "transC", "transC", ""),
};

#define CONV_FIELDS \
    FIELD(conv.n,             SIZE,   0,     "n",          "n",  "batch batchsize"), \
    FIELD(conv.c,             SIZE,   0,     "c",          "c",  "in_channels"), \
    FIELD(conv.h,             SIZE,   0,     "h",          "H",  "in_h"), \
    FIELD(conv.w,             SIZE,   0,     "w",          "W",  "in_w"), \
    FIELD(conv.k,             SIZE,   0,     "k",          "k",  "out_channels"), \
    FIELD(conv.y,             SIZE,   0,     "y",          "y",  "fil_h"), \
    FIELD(conv.x,             SIZE,   0,     "x",          "x",  "fil_w"), \
    FIELD(conv.groups,        SIZE,   1,     "g",          "g",  "groups group groupsize"), \
    FIELD(conv.pad_top,       AMOUNT, 0,     "pad_h",      "p",  "p PaddingH pad_top"), \
    FIELD(conv.pad_left,      AMOUNT, 0,     "pad_w",      "q",  "q PaddingW pad_left"), \
    FIELD(conv.pad_bottom,    AMOUNT, 0,     "pad_bottom", NULL, "PaddingBottom"), \
    FIELD(conv.pad_right,     AMOUNT, 0,     "pad_right",  NULL, "PaddingRight"), \
    FIELD(conv.stride_h,      SIZE,   1,     "stride_h",   "u",  "u conv_stride_h"), \
    FIELD(conv.stride_w,      SIZE,   1,     "stride_w",   "v",  "v conv_stride_w"), \
    FIELD(conv.dilation_h,    SIZE,   1,     "dilation_h", "l",  "l"), \
    FIELD(conv.dilation_w,    SIZE,   1,     "dilation_w", "j",  "j"), \
    FIELD(conv.filter_layout, LAYOUT, GNC01, "fil_layout", "f",  "FilterLayout"), \
    FIELD(conv.input_layout,  LAYOUT, NGC01, "in_layout",  "I",  "InputLayout")

static const tdb_field *const conv_fields[] = {
    CONV_FIELDS,
    FIELD(conv.output_layout, LAYOUT,    NGC01,       "out_layout", "O", "OutputLayout"),
    FIELD(conv.direction,     DIRECTION, TDB_FORWARD, "direction",  "F", "dir"),
};

static const tdb_field *const conv_gemm_fields[] = {
    CONV_FIELDS,
    FIELD(conv.o,       SIZE, 0, "o",      "gemmO",  "gemmO"),
    FIELD(conv.trans_c, FLAG, 0, "transC", "transC", ""),
    FIELD(conv.trans_o, FLAG, 0, "transO", "transO", ""),
};

static const tdb_field *const attention_fields[] = {
    FIELD(attention.seq_len_q,      SIZE,   0, "seq_len_q",      "seq_len_q",       "seq_q"),
    FIELD(attention.seq_len_k,      SIZE,   0, "seq_len_k",      "seq_len_k",       "seq_k"),
    FIELD(attention.head_dim_qk,    SIZE,   0, "head_dim_qk",    "head_dim_qk",     ""),
    FIELD(attention.head_dim_v,     SIZE,   0, "head_dim_v",     "head_dim_v",      ""),
    FIELD(attention.g,              SIZE,   1, "g",              "g",               "batch"),
    FIELD(attention.num_heads_q,    SIZE,   1, "num_heads_q",    "num_heads_q",     "heads_q"),
    FIELD(attention.num_heads_kv,   SIZE,   1, "num_heads_kv",   "num_heads_kv",    "heads_kv"),
    FIELD(attention.split_kv,       SIZE,   1, "split_kv",       "split_kv",        ""),
    FIELD(attention.trans_q,        FLAG,   0, "transQ",         "transQ",          ""),
    FIELD(attention.trans_k,        FLAG,   0, "transK",         "transK",          ""),
    FIELD(attention.trans_v,        FLAG,   0, "transV",         "transV",          ""),
    FIELD(attention.trans_o,        FLAG,   0, "transO",         "transO",          ""),
    FIELD(attention.causal,         FLAG,   0, "causal",         "causal",          ""),
    FIELD(attention.return_lse,     FLAG,   0, "return_lse",     "return_lse",      ""),
    FIELD(attention.scale,          FLAG,   0, "scale",          "with-attn-scale", "WithAttnScale"),
    FIELD(attention.bias,           FLAG,   0, "bias",           "with-attn-bias",  "WithAttnBias"),
    FIELD(attention.trans_bias,     FLAG,   0, "transBias",      "transBias",       ""),
    FIELD(attention.sliding_window, AMOUNT, 0, "sliding_window", "sliding_window_look_back",
          "SlidingWindowLookBack"),
};

/* rocPRIM tunes on this many items. */
#define LENGTH_FIELD FIELD(primitive.n, SIZE, 1 << 25, "n", NULL, "length items")

static const tdb_field *const scan_fields[] = {LENGTH_FIELD};

static const tdb_field *const primitive_fields[] = {
    LENGTH_FIELD,
    FIELD(primitive.channels,        SIZE,   1, "channels",        NULL, ""),
    FIELD(primitive.active_channels, AMOUNT, 0, "active_channels", NULL, ""),
};
// clang-format on

static const tdb_operation_info operations[TDB_OPERATION_COUNT] = {
    {"gemm", "matmul", gemm_fields, TDB_COUNT(gemm_fields)},
    {"conv", "convolution conv2d", conv_fields, TDB_COUNT(conv_fields)},
    {"attention", "attn", attention_fields, TDB_COUNT(attention_fields)},
    {"gemm+gemm", "gemm_gemm gemmelementwisegemm", gemm_gemm_fields, TDB_COUNT(gemm_gemm_fields)},
    {"conv+gemm", "conv_gemm convelementwisegemm", conv_gemm_fields, TDB_COUNT(conv_gemm_fields)},
    {"scan", "device_scan inclusive_scan prefix_sum", scan_fields, TDB_COUNT(scan_fields)},
    {"primitive", "", primitive_fields, TDB_COUNT(primitive_fields)},
};

const tdb_operation_info *tdb_operation_describe(tdb_operation operation) {
    return &operations[operation];
}

const char *tdb_operation_name(tdb_operation operation) {
    return operations[operation].name;
}

bool tdb_operation_parse(tdb_text text, tdb_operation *operation) {
    for (size_t candidate = 0; candidate < TDB_PRIMITIVE; candidate++) {
        if (tdb_text_names(text, operations[candidate].name) ||
            tdb_text_names(text, operations[candidate].aliases)) {
            *operation = (tdb_operation)candidate;
            return true;
        }
    }
    return false;
}

int64_t tdb_field_get(const tdb_problem *problem, const tdb_field *field) {
    const unsigned char *bytes = (const unsigned char *)problem + field->offset;
    uint64_t value = 0;
    if (field->kind != TDB_FIELD_LAYOUT) {
        memcpy(&value, bytes, sizeof value);
        return (int64_t)value;
    }
    for (size_t place = 0; place < sizeof value; place++) {
        value |= (uint64_t)bytes[place] << (8 * place);
    }
    return (int64_t)value;
}

void tdb_field_set(tdb_problem *problem, const tdb_field *field, int64_t value) {
    unsigned char *bytes = (unsigned char *)problem + field->offset;
    if (field->kind != TDB_FIELD_LAYOUT) {
        memcpy(bytes, &value, sizeof value);
        return;
    }
    for (size_t place = 0; place < sizeof value; place++) {
        bytes[place] = (unsigned char)((uint64_t)value >> (8 * place));
    }
}

const tdb_field *tdb_field_leader(tdb_operation operation, const tdb_field *field) {
    if (!tdb_operation_has_conv(operation) ||
        (field->offset != offsetof(tdb_problem, conv.pad_bottom) &&
         field->offset != offsetof(tdb_problem, conv.pad_right))) {
        return NULL;
    }
    const size_t distance = offsetof(tdb_conv, pad_bottom) - offsetof(tdb_conv, pad_top);
    const tdb_field *const *leader = conv_fields;
    while ((*leader)->offset != field->offset - distance) {
        leader++;
    }
    return *leader;
}

int64_t tdb_field_default(const tdb_problem *problem, const tdb_field *field) {
    const tdb_field *leader = tdb_field_leader(problem->operation, field);
    return leader ? tdb_field_get(problem, leader) : field->fallback;
}

const char *tdb_direction_name(int64_t direction) {
    if (direction == TDB_FORWARD) {
        return "fwd";
    }
    return direction == TDB_BACKWARD_DATA ? "bwd" : "wrw";
}

void tdb_problem_init(tdb_problem *problem, tdb_operation operation, tdb_type type) {
    memset(problem, 0, sizeof *problem);
    problem->operation = operation;
    problem->type = type;
    if ((size_t)operation >= TDB_OPERATION_COUNT) {
        return;
    }
    const tdb_operation_info *info = &operations[operation];
    for (size_t position = 0; position < info->field_count; position++) {
        tdb_field_set(problem, info->fields[position], info->fields[position]->fallback);
    }
}

void tdb_problem_make_typical(tdb_problem *problem, tdb_operation operation, tdb_type type) {
    tdb_problem_init(problem, operation, type);
    if (operation == TDB_ATTENTION) {
        problem->attention.seq_len_q = problem->attention.seq_len_k = 1024;
        problem->attention.head_dim_qk = problem->attention.head_dim_v = 64;
    } else if (tdb_operation_has_conv(operation)) {
        tdb_conv *conv = &problem->conv;
        conv->n = 1;
        conv->c = conv->k = conv->o = 64;
        conv->h = conv->w = 56;
        conv->y = conv->x = 3;
        conv->pad_top = conv->pad_left = conv->pad_bottom = conv->pad_right = 1;
    } else if (operation == TDB_PRIMITIVE) {
        tdb_text_copy(tdb_text_of("reduce"), problem->primitive.algorithm,
                      sizeof problem->primitive.algorithm);
    } else if (operation != TDB_SCAN) {
        problem->gemm.m = problem->gemm.n = problem->gemm.k = problem->gemm.o = 1024;
    }
}

/* How many of an identity's values hold what follows the fields: a scan's size, or all the rest. */
static size_t tail_length(tdb_operation operation) {
    const size_t bytes = sizeof(tdb_primitive) - offsetof(tdb_primitive, size);
    return operation == TDB_PRIMITIVE ? bytes / sizeof(int64_t) : operation == TDB_SCAN;
}

void tdb_problem_identify(const tdb_problem *problem, tdb_identity *identity) {
    *identity = (tdb_identity){{problem->operation, problem->type, tdb_problem_type_b(problem),
                                tdb_problem_type_out(problem)}};
    const tdb_operation_info *info = &operations[problem->operation];
    for (size_t position = 0; position < info->field_count; position++) {
        identity->values[TDB_IDENTITY_FIELDS + position] =
            tdb_field_get(problem, info->fields[position]);
    }
    if (tdb_operation_is_primitive(problem->operation)) {
        identity->values[2] = problem->type_b;
        memcpy(&identity->values[TDB_IDENTITY_FIELDS + info->field_count],
               (const char *)problem + offsetof(tdb_problem, primitive.size),
               tail_length(problem->operation) * sizeof(int64_t));
    }
}

void tdb_problem_of_identity(const tdb_identity *identity, tdb_problem *problem) {
    const int64_t *values = identity->values;
    tdb_problem_init(problem, (tdb_operation)values[0], (tdb_type)values[1]);
    problem->type_b = (tdb_type)values[2];
    problem->type_out = (tdb_type)values[3];
    const tdb_operation_info *info = &operations[problem->operation];
    for (size_t position = 0; position < info->field_count; position++) {
        tdb_field_set(problem, info->fields[position], values[TDB_IDENTITY_FIELDS + position]);
    }
    memcpy((char *)problem + offsetof(tdb_problem, primitive.size),
           &values[TDB_IDENTITY_FIELDS + info->field_count],
           tail_length(problem->operation) * sizeof(int64_t));
}

size_t tdb_identity_length(tdb_operation operation) {
    return TDB_IDENTITY_FIELDS + operations[operation].field_count + tail_length(operation);
}
