/* Spells and hashes a problem as rocmlirTriton does, in its shards and in its problem maps. */
#include "libraries/rocmlir/lookup/triton_key.h"

#include <inttypes.h>
#include <stdio.h>

#include "support/hash.h"

#define CONV_SIZES "n c H=h W=w k y x "
#define SHARD_STEPS "p=pad_h q=pad_w u=stride_h v=stride_w l=dilation_h j=dilation_w g"
#define MAP_STEPS "l=dilation_h j=dilation_w u=stride_h v=stride_w p=pad_h q=pad_w"
#define CONV_START "F=direction f=fil_layout I=in_layout O=out_layout "
#define CONV_GEMM_START "f=fil_layout I=in_layout transC transO "
#define ATTENTION_START                                                                            \
    "transQ transK transV transO causal return_lse split_kv "                                      \
    "sliding_window_look_back=sliding_window "
#define EXTRA_INPUTS "with-attn-scale=scale with-attn-bias=bias transBias"

/* Each entry is NAME, or NAME=FIELD where tunedb calls the field otherwise. */
static const struct {
    const char *kernel, *in_shards, *in_maps;
} keys[] = {
    [TDB_GEMM] = {"Gemm", "transA transB transO g m n k", "transA transB transO g m k n"},
    [TDB_CONV] = {"Conv", CONV_START CONV_SIZES SHARD_STEPS, CONV_START CONV_SIZES MAP_STEPS},
    [TDB_ATTENTION] =
        {"Attention",
         ATTENTION_START
         "num_heads_q num_heads_kv g seq_len_q seq_len_k head_dim_qk head_dim_v " EXTRA_INPUTS,
         ATTENTION_START EXTRA_INPUTS
         " g seq_len_q seq_len_k num_heads_q num_heads_kv head_dim_qk head_dim_v"},
    [TDB_GEMM_GEMM] = {"GemmElementwiseGemm", "transA transB transC transO g m n k gemmO=o",
                       "transA transB transC transO g m k n gemmO=o"},
    [TDB_CONV_GEMM] = {"ConvElementwiseGemm", CONV_GEMM_START CONV_SIZES SHARD_STEPS " gemmO=o",
                       CONV_GEMM_START CONV_SIZES MAP_STEPS " gemmO=o"},
};

/* It has room for every name with the longest number. */
typedef struct {
    char text[1024];
    size_t length;
} key_text;

static void add(key_text *key, const char *separator, tdb_text piece) {
    key->length +=
        (size_t)snprintf(key->text + key->length, sizeof key->text - key->length, "%s%.*s",
                         key->length > 0 ? separator : "", (int)piece.length, piece.start);
}

typedef struct {
    tdb_text name;
    const tdb_field *field;
} key_field;

static key_field take_field(tdb_operation operation, tdb_text *list) {
    tdb_text field = tdb_text_take_word(list);
    const tdb_text name = tdb_text_take(&field, '=');
    return (key_field){name, tdb_operation_field(operation, field.length > 0 ? field : name)};
}

static void add_value(key_text *key, const char *separator, const tdb_field *field, int64_t value) {
    char text[24] = "";
    if (field->kind == TDB_FIELD_LAYOUT) {
        memcpy(text, &value, sizeof value);
    } else {
        snprintf(text, sizeof text, "%" PRId64, value);
    }
    add(key, separator, tdb_text_of(text));
}

static bool is_backward_weight(const tdb_problem *problem) {
    return problem->operation == TDB_CONV && problem->conv.direction == TDB_BACKWARD_WEIGHT;
}

bool tdb_triton_shard_hash(const tdb_problem *problem, uint64_t *hash) {
    const bool is_backward =
        problem->operation == TDB_CONV && problem->conv.direction != TDB_FORWARD;
    key_text key = {.length = 0};
    add(&key, "", tdb_text_of(is_backward ? "ConvBwdData" : keys[problem->operation].kernel));
    for (tdb_text list = tdb_text_of(keys[problem->operation].in_shards); list.length > 0;) {
        const key_field next = take_field(problem->operation, &list);
        const int64_t value = tdb_field_get(problem, next.field);
        if (tdb_same(next.field->name, "sliding_window") && value <= 0) {
            continue;
        }
        add(&key, " -", next.name);
        if (next.field->kind == TDB_FIELD_FLAG) {
            add(&key, " ", tdb_text_of(value != 0 ? "true" : "false"));
        } else {
            add_value(&key, " ", next.field, value + tdb_text_is(next.name, "F"));
        }
    }
    *hash = tdb_hash(key.text, key.length);
    /* The key of a scaled gemm has the types of its scales, which a problem does not. */
    return !is_backward_weight(problem) &&
           !(problem->operation == TDB_GEMM && problem->gemm.scaled);
}

bool tdb_triton_map_hash(const tdb_problem *problem, uint64_t *hash) {
    key_text key = {.length = 0};
    for (tdb_text list = tdb_text_of(keys[problem->operation].in_maps); list.length > 0;) {
        const key_field next = take_field(problem->operation, &list);
        const int64_t value = tdb_field_get(problem, next.field);
        if (tdb_text_is(next.name, "F")) {
            add(&key, "_", tdb_text_of(value == TDB_FORWARD ? "fwd" : "bwd"));
        } else if (tdb_text_is(next.name, "return_lse")) {
            add(&key, "_", tdb_text_of("<<NULL VALUE>>"));
        } else {
            const bool lacks_window = tdb_same(next.field->name, "sliding_window") && value <= 0;
            add_value(&key, "_", next.field, lacks_window ? UINT32_MAX : value);
        }
    }
    *hash = tdb_hash(key.text, key.length);
    /* With the log-sum-exp, the key has printed compiler code in it. */
    return !is_backward_weight(problem) &&
           !(problem->operation == TDB_ATTENTION && problem->attention.return_lse);
}

uint64_t tdb_triton_schema_hash(tdb_operation operation) {
    key_text key = {.length = 0};
    for (tdb_text list = tdb_text_of(keys[operation].in_maps); list.length > 0;) {
        add(&key, "_", take_field(operation, &list).name);
    }
    return tdb_hash(key.text, key.length);
}
