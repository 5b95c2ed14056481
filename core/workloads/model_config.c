/* Reads the sizes and the quantisation of Llama, Mistral, Qwen, Mixtral and DeepSeek models. */
#include "workloads/model_config.h"

#include "model/type.h"

#define FAMILIES                                                                                   \
    "llama mistral mixtral qwen2 qwen3 qwen2_moe qwen3_moe deepseek deepseek_v2 deepseek_v3"

enum {
    MAX_MODEL_SIZE = 1 << 24
};

typedef struct {
    const tdb_node *root;
    tdb_error *error;
    tdb_status status; /* the first failure */
} config_reader;

static tdb_text text_at(const tdb_node *object, const char *key) {
    const tdb_node *node = tdb_node_get(object, key);
    return tdb_node_is(node, TDB_NODE_SCALAR) ? node->text : tdb_text_of("");
}

/* A fallback of -1 makes the size one that the model must have. */
static int64_t size_at(config_reader *reader, const char *key, int64_t fallback) {
    const tdb_node *node = tdb_node_get(reader->root, key);
    int64_t size = fallback;
    const bool is_read = tdb_node_is_null(node) || tdb_text_to_integer(node->text, &size);
    if (is_read && size >= (fallback != 0) && size <= MAX_MODEL_SIZE) {
        return size;
    }
    if (reader->status == TDB_OK) {
        reader->status = TDB_FAIL(reader->error, TDB_ERROR_INPUT,
                                  "the config needs %s, as a whole number up to 2^24", key);
    }
    return 1;
}

static bool flag_at(const tdb_node *object, const char *key) {
    return tdb_text_is(text_at(object, key), "true");
}

/* "Qwen2MoeForCausalLM" is of the family qwen2_moe. */
static tdb_status read_family(const tdb_node *root, tdb_text *family, tdb_error *error) {
    const tdb_node *first = tdb_node_at(tdb_node_get(root, "architectures"), 0);
    const tdb_text name =
        tdb_node_is(first, TDB_NODE_SCALAR) ? first->text : text_at(root, "model_type");
    *family = (tdb_text){name.start, tdb_text_find(name, "ForCausalLM")};
    if (name.length == 0) {
        return TDB_FAIL(
            error, TDB_ERROR_INPUT,
            "this is no model's config.json: it has neither architectures nor model_type");
    }
    return tdb_text_names(*family, FAMILIES)
               ? TDB_OK
               : TDB_FAIL(error, TDB_ERROR_UNSUPPORTED,
                          "the layers of %.*s are not known. --model takes Llama, Mistral, "
                          "Mixtral, Qwen 2 and 3, and "
                          "DeepSeek up to V3. For another, audit a log or a trace of it",
                          TDB_SHOWN(name));
}

/* One group of compressed-tensors, or Quark's one config, has a scheme for weights and one for
 * inputs. */
static void read_scheme(const tdb_node *weights, const tdb_node *inputs, tdb_quantisation *found) {
    const tdb_text quark_type = text_at(weights, "dtype");
    const bool is_float =
        tdb_text_is(text_at(weights, "type"), "float") || tdb_text_contains(quark_type, "fp");
    const bool has_4_bits =
        tdb_text_is(text_at(weights, "num_bits"), "4") || tdb_text_ends_with(quark_type, "4");
    const bool has_8_bits =
        tdb_text_is(text_at(weights, "num_bits"), "8") || tdb_text_contains(quark_type, "8");
    static const tdb_type types[2][2] = {{TDB_I8, TDB_I4}, {TDB_FP8, TDB_FP4}};
    found->type = has_4_bits || has_8_bits ? types[is_float][has_4_bits] : TDB_TYPE_UNSET;
    found->is_weight_only = tdb_node_is_null(inputs);
    const tdb_text strategy =
        quark_type.length > 0 ? text_at(weights, "qscheme") : text_at(weights, "strategy");
    found->scales = tdb_text_contains(strategy, "channel") ? TDB_SCALE_VECTOR : TDB_SCALE_SCALAR;
    if (tdb_text_contains(strategy, "block") || tdb_text_contains(strategy, "group")) {
        found->scales = TDB_SCALE_BLOCK;
        found->block = has_4_bits ? 0 : 128;
    }
}

static tdb_status read_quantisation(const tdb_node *config, tdb_quantisation *found,
                                    tdb_error *error) {
    const tdb_text method = text_at(config, "quant_method");
    const tdb_node *block = tdb_node_at(tdb_node_get(config, "weight_block_size"), 0);
    const tdb_node *groups = tdb_node_get(config, "config_groups");
    const tdb_node *quark = tdb_node_get(config, "global_quant_config");
    if (tdb_node_is_null(config)) {
        return TDB_OK;
    }
    if (tdb_text_names(method, "fp8 fbgemm_fp8")) {
        *found = (tdb_quantisation){
            TDB_FP8, .scales = tdb_text_names(method, "fp8") ? TDB_SCALE_SCALAR : TDB_SCALE_VECTOR};
        if (block != NULL && tdb_text_to_integer(block->text, &found->block)) {
            found->scales = TDB_SCALE_BLOCK;
        }
    } else if (tdb_text_names(method, "awq gptq")) {
        *found = (tdb_quantisation){tdb_text_is(text_at(config, "bits"), "8") ? TDB_I8 : TDB_I4,
                                    .is_weight_only = true};
    } else if (tdb_node_is(groups, TDB_NODE_MAPPING) && groups->count == 2) {
        read_scheme(tdb_node_get(&groups->children[1], "weights"),
                    tdb_node_get(&groups->children[1], "input_activations"), found);
    } else if (quark != NULL) {
        read_scheme(tdb_node_get(quark, "weight"), tdb_node_get(quark, "input_tensors"), found);
    }
    return found->type != TDB_TYPE_UNSET
               ? TDB_OK
               : TDB_FAIL(error, TDB_ERROR_UNSUPPORTED,
                          "this quantisation (%.*s) is not known. --model takes fp8, fbgemm_fp8, "
                          "awq, gptq, quark, and "
                          "compressed-tensors with one group",
                          TDB_SHOWN(method));
}

static void read_attention(config_reader *reader, tdb_text family, tdb_model_config *model) {
    model->heads = size_at(reader, "num_attention_heads", -1);
    model->key_value_heads = size_at(reader, "num_key_value_heads", model->heads);
    model->head_size = size_at(reader, "head_dim", model->hidden / model->heads);
    model->has_output_bias = flag_at(reader->root, "attention_bias");
    model->has_attention_bias = model->has_output_bias || tdb_text_names(family, "qwen2 qwen2_moe");
    if (tdb_text_names(family, "deepseek_v2 deepseek_v3")) {
        model->query_rank = size_at(reader, "q_lora_rank", 0);
        model->key_value_rank = size_at(reader, "kv_lora_rank", -1);
        model->rope_size = size_at(reader, "qk_rope_head_dim", -1);
        model->nope_size = size_at(reader, "qk_nope_head_dim", -1);
        model->value_size = size_at(reader, "v_head_dim", -1);
    }
}

static bool is_listed(const tdb_node *list, int64_t wanted) {
    int64_t number = 0;
    for (size_t position = 0; tdb_node_at(list, position) != NULL; position++) {
        if (tdb_text_to_integer(tdb_node_at(list, position)->text, &number) && number == wanted) {
            return true;
        }
    }
    return false;
}

/* DeepSeek starts with dense layers, and Qwen may list some or have experts only in every nth. */
static int64_t count_expert_layers(config_reader *reader, int64_t layers) {
    const int64_t first = size_at(reader, "first_k_dense_replace", 0);
    const int64_t frequency = size_at(reader, "moe_layer_freq", 1);
    const int64_t step = size_at(reader, "decoder_sparse_step", 1);
    const tdb_node *dense = tdb_node_get(reader->root, "mlp_only_layers");
    int64_t count = 0;
    for (int64_t layer = first; layer < layers; layer++) {
        count += layer % frequency == 0 && (layer + 1) % step == 0 && !is_listed(dense, layer);
    }
    return count;
}

static void read_experts(config_reader *reader, tdb_model_config *model) {
    model->experts =
        size_at(reader, "num_local_experts", 0) | size_at(reader, "n_routed_experts", 0);
    model->experts = model->experts != 0 ? model->experts : size_at(reader, "num_experts", 0);
    if (model->experts == 0) {
        return;
    }
    model->expert_layers = count_expert_layers(reader, model->layers);
    model->experts_per_token = size_at(reader, "num_experts_per_tok", -1);
    model->expert_intermediate = size_at(reader, "moe_intermediate_size", model->intermediate);
    model->shared_intermediate =
        size_at(reader, "shared_expert_intermediate_size", 0) +
        size_at(reader, "n_shared_experts", 0) * model->expert_intermediate;
}

tdb_status tdb_model_config_read(const tdb_node *root, tdb_model_config *model, tdb_error *error) {
    config_reader reader = {root, error, TDB_OK};
    tdb_text family;
    *model = (tdb_model_config){0};
    TDB_TRY(read_family(root, &family, error));
    TDB_TRY(
        read_quantisation(tdb_node_get(root, "quantization_config"), &model->quantisation, error));
    const tdb_text type =
        text_at(root, tdb_node_get(root, "dtype") != NULL ? "dtype" : "torch_dtype");
    model->is_type_assumed = tdb_type_parse(type) == TDB_TYPE_UNSET;
    model->type = model->is_type_assumed ? TDB_BF16 : tdb_type_parse(type);
    model->layers = size_at(&reader, "num_hidden_layers", -1);
    model->hidden = size_at(&reader, "hidden_size", -1);
    model->intermediate = size_at(&reader, "intermediate_size", -1);
    model->vocabulary = size_at(&reader, "vocab_size", -1);
    model->has_mlp_bias = flag_at(root, "mlp_bias");
    if (model->layers > 4096) {
        return TDB_FAIL(error, TDB_ERROR_LIMIT,
                        "the model has more than the limit of 4,096 layers");
    }
    read_attention(&reader, family, model);
    read_experts(&reader, model);
    return reader.status;
}
