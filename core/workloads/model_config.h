/* What a Hugging Face config.json says of a language model's layers. */
#ifndef TDB_WORKLOADS_MODEL_CONFIG_H
#define TDB_WORKLOADS_MODEL_CONFIG_H

#include "support/tree.h"

typedef struct {
    tdb_type type;  /* of the weights and activations of a quantised layer; unset for none */
    uint8_t scales; /* a tdb_scale */
    int64_t block;  /* the side of a block of scales, or 0 */
    bool is_weight_only;
} tdb_quantisation;

/* A size that a model does not have is 0. */
typedef struct {
    tdb_type type;
    bool is_type_assumed;
    tdb_quantisation quantisation;
    int64_t layers, hidden, intermediate, vocabulary;
    int64_t heads, key_value_heads, head_size;
    bool has_attention_bias, has_output_bias, has_mlp_bias;
    /* Latent attention. */
    int64_t query_rank, key_value_rank, rope_size, nope_size, value_size;
    /* Mixtures of experts. */
    int64_t expert_layers, experts, experts_per_token, expert_intermediate, shared_intermediate;
} tdb_model_config;

tdb_status tdb_model_config_read(const tdb_node *root, tdb_model_config *model, tdb_error *error);

#endif
