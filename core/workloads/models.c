/* Lays a model's layers out as vLLM and SGLang do: with projections fused, and split over ranks. */
#include "workloads/models.h"

#include <inttypes.h>

#include "model/blas.h"
#include "support/json_parser.h"
#include "support/lines.h"
#include "workloads/model_config.h"

enum {
    VOCABULARY_STEP = 64, /* to which the engines pad a vocabulary */
    MAX_CONFIG_BYTES = 16 << 20,
};

/* The libraries to which an engine may give a layer. */
static const char *const of_plain_layers[] = {"hipblaslt", "aiter", NULL};
static const char *const of_experts_and_blocks[] = {"aiter", "vllm", "sglang", NULL};

typedef struct {
    const tdb_model_config *model;
    int64_t ranks, tokens;
    tdb_workload *workload;
    tdb_error *error;
    const char *libraries;
} stepper;

typedef struct {
    int64_t outputs, inputs;
    int64_t calls;
    bool has_bias;
    bool is_plain; /* never quantised */
} linear_layer;

static tdb_status check_split(const stepper *state, const char *what, int64_t size) {
    return size % state->ranks == 0
               ? TDB_OK
               : TDB_FAIL(state->error, TDB_ERROR_USAGE,
                          "the model's %" PRId64 " %s cannot be split over --tp %" PRId64, size,
                          what, state->ranks);
}

static tdb_status skip_weight_only(const stepper *state, const tdb_record *record) {
    char text[256];
    tdb_error cause;
    tdb_error_set(
        &cause, TDB_ERROR_UNSUPPORTED,
        "the layer has %s weights, and so runs in the engine's own kernels and in no BLAS library",
        tdb_type_name(state->model->quantisation.type));
    if (tdb_problem_format(&record->problem, text, sizeof text) == 0) {
        return TDB_FAIL_MEMORY(state->error);
    }
    tdb_workload_skip(state->workload, &cause, tdb_text_of(text), record->calls);
    return TDB_OK;
}

/* Adds the record for each of the back ends that is there. Of those, all but the
 * first are alternatives. With none, it goes to its own library. */
static tdb_status add_for_back_ends(const stepper *state, tdb_record record,
                                    const char *const *back_ends) {
    TDB_TRY(tdb_problem_check(&record.problem, state->error));
    tdb_problem_tidy(&record.problem);
    for (; *back_ends != NULL; back_ends++) {
        if (tdb_text_names(tdb_text_of(*back_ends), state->libraries)) {
            record.library = *back_ends;
            TDB_TRY(tdb_workload_add(state->workload, &record, state->error));
            record.is_alternative = true;
        }
    }
    return record.is_alternative ? TDB_OK
                                 : tdb_workload_add(state->workload, &record, state->error);
}

/* In BLAS's terms a linear layer is TN, with the tokens as n. */
static tdb_status add_linear(const stepper *state, linear_layer layer) {
    const tdb_model_config *model = state->model;
    const tdb_quantisation *quantisation = &model->quantisation;
    const bool is_quantised = quantisation->type != TDB_TYPE_UNSET && !layer.is_plain;
    tdb_record record = {
        .order = TDB_COLUMN_MAJOR, .library = "hipblaslt", .calls = (uint64_t)layer.calls};
    tdb_problem_init(&record.problem, TDB_GEMM, model->type);
    tdb_gemm *gemm = &record.problem.gemm;
    gemm->m = layer.outputs;
    gemm->n = state->tokens;
    gemm->k = layer.inputs;
    gemm->trans_a = 1;
    gemm->blas.bias = layer.has_bias ? (uint8_t)model->type : TDB_TYPE_UNSET;
    if (layer.calls == 0 || layer.outputs == 0 || layer.inputs == 0) {
        return TDB_OK;
    }
    if (is_quantised && quantisation->is_weight_only) {
        return skip_weight_only(state, &record);
    }
    if (is_quantised) {
        record.problem.type = quantisation->type;
        record.problem.type_out = model->type;
        gemm->blas.scale_a = gemm->blas.scale_b = quantisation->scales;
        /* hipBLASLt has no scales for blocks of 128. */
        record.library = quantisation->block != 0 ? "aiter" : record.library;
    }
    if (is_quantised && quantisation->block != 0 && quantisation->block != TDB_USUAL_SCALE_BLOCK) {
        record.problem.named[TDB_GEMM_SCALE_BLOCK_N] = quantisation->block;
        record.problem.named[TDB_GEMM_SCALE_BLOCK_K] = quantisation->block;
    }
    return add_for_back_ends(state, record,
                             is_quantised && quantisation->block != 0 ? of_experts_and_blocks
                                                                      : of_plain_layers);
}

/* Ranks share a key-value head when there are fewer of those. */
static tdb_status add_attention(const stepper *state) {
    const tdb_model_config *model = state->model;
    const int64_t heads = model->heads / state->ranks;
    TDB_TRY(model->key_value_heads > state->ranks
                ? check_split(state, "key-value heads", model->key_value_heads)
                : TDB_OK);
    const int64_t all_heads = heads + 2 * tdb_divide_up(model->key_value_heads, state->ranks);
    TDB_TRY(
        add_linear(state, (linear_layer){all_heads * model->head_size, model->hidden, model->layers,
                                         .has_bias = model->has_attention_bias}));
    return add_linear(state, (linear_layer){model->hidden, heads * model->head_size, model->layers,
                                            .has_bias = model->has_output_bias});
}

/* The projections down to the two latent sizes are one product, which every rank computes whole. */
static tdb_status add_latent_attention(const stepper *state) {
    const tdb_model_config *model = state->model;
    const int64_t heads = model->heads / state->ranks;
    const int64_t sizes[][2] = {
        {model->query_rank + model->key_value_rank + model->rope_size, model->hidden},
        {heads * (model->nope_size + model->rope_size),
         model->query_rank != 0 ? model->query_rank : model->hidden},
        {heads * (model->nope_size + model->value_size), model->key_value_rank},
        {model->hidden, heads * model->value_size},
    };
    for (size_t each = 0; each < TDB_COUNT(sizes); each++) {
        TDB_TRY(add_linear(state,
                           (linear_layer){sizes[each][0], sizes[each][1], .calls = model->layers}));
    }
    return TDB_OK;
}

static tdb_status add_mlp(const stepper *state, int64_t intermediate, int64_t calls) {
    const tdb_model_config *model = state->model;
    const int64_t own = intermediate / state->ranks;
    TDB_TRY(calls > 0 ? check_split(state, "intermediate columns", intermediate) : TDB_OK);
    TDB_TRY(add_linear(
        state, (linear_layer){2 * own, model->hidden, calls, .has_bias = model->has_mlp_bias}));
    return add_linear(state,
                      (linear_layer){model->hidden, own, calls, .has_bias = model->has_mlp_bias});
}

static tdb_status quantise_experts(const stepper *state, tdb_problem *problem) {
    static const char *const kinds[] = {[TDB_SCALE_NONE] = "none",
                                        [TDB_SCALE_SCALAR] = "per_tensor",
                                        [TDB_SCALE_VECTOR] = "per_token",
                                        [TDB_SCALE_BLOCK] = "per_1x32"};
    const tdb_quantisation *quantisation = &state->model->quantisation;
    if (quantisation->type == TDB_TYPE_UNSET) {
        return TDB_OK;
    }
    problem->type_b = quantisation->type;
    problem->type_out = state->model->type;
    if (quantisation->is_weight_only) {
        const bool has_groups = quantisation->type == TDB_I4;
        return tdb_problem_set(problem, "block_k", has_groups ? TDB_USUAL_SCALE_BLOCK : 0,
                               state->error);
    }
    problem->type = quantisation->type;
    TDB_TRY(tdb_problem_set(problem, "block_n", quantisation->block, state->error));
    TDB_TRY(tdb_problem_set(problem, "block_k", quantisation->block, state->error));
    return tdb_problem_choose(problem, "quant",
                              quantisation->block != 0 ? "per_1x128" : kinds[quantisation->scales],
                              state->error);
}

static tdb_status add_experts(const stepper *state) {
    const tdb_model_config *model = state->model;
    const struct {
        const char *field;
        int64_t value;
    } sizes[] = {{"tokens", state->tokens},
                 {"experts", model->experts},
                 {"inter", model->expert_intermediate / state->ranks},
                 {"hidden", model->hidden},
                 {"topk", model->experts_per_token}};
    tdb_record record = {.library = "vllm", .calls = (uint64_t)model->expert_layers};
    tdb_problem_init(&record.problem, TDB_MOE, model->type);
    TDB_TRY(check_split(state, "columns of an expert", model->expert_intermediate));
    for (size_t each = 0; each < TDB_COUNT(sizes); each++) {
        TDB_TRY(
            tdb_problem_set(&record.problem, sizes[each].field, sizes[each].value, state->error));
    }
    TDB_TRY(quantise_experts(state, &record.problem));
    TDB_TRY(add_for_back_ends(state, record, of_experts_and_blocks));
    TDB_TRY(add_linear(state, (linear_layer){model->experts, model->hidden, model->expert_layers,
                                             .is_plain = true}));
    return add_mlp(state, model->shared_intermediate, model->expert_layers);
}

static tdb_status add_step(const stepper *state) {
    const tdb_model_config *model = state->model;
    const int64_t padded = tdb_divide_up(model->vocabulary, VOCABULARY_STEP) * VOCABULARY_STEP;
    TDB_TRY(check_split(state, "attention heads", model->heads));
    TDB_TRY(model->key_value_rank != 0 ? add_latent_attention(state) : add_attention(state));
    TDB_TRY(add_mlp(state, model->intermediate, model->layers - model->expert_layers));
    TDB_TRY(model->expert_layers > 0 ? add_experts(state) : TDB_OK);
    return add_linear(state, (linear_layer){tdb_divide_up(padded, state->ranks), model->hidden, 1,
                                            .is_plain = true});
}

static tdb_status add_steps(const tdb_model_request *request, const tdb_node *root,
                            tdb_workload *workload, tdb_error *error) {
    tdb_model_config model;
    TDB_TRY(tdb_model_config_read(root, &model, error));
    for (size_t each = 0; each < request->token_count; each++) {
        TDB_TRY(add_step(&(stepper){&model, request->ranks, request->tokens[each], workload, error,
                                    request->libraries}));
    }
    TDB_TRY(model.is_type_assumed
                ? tdb_remark(&workload->notes, error,
                             "The model's config names no type, so it was taken as bf16.")
                : TDB_OK);
    return tdb_remark(&workload->notes, error,
                      "The model was taken as one step for each count of tokens, on one of %" PRId64
                      " rank%s, with its projections fused as vLLM "
                      "fuses them, and logits for every token. An engine may run some layers in "
                      "kernels of its own.",
                      request->ranks, tdb_plural((uint64_t)request->ranks));
}

typedef struct {
    tdb_buffer bytes;
    tdb_error *error;
} config_text;

static tdb_status gather(void *state, const char *bytes, size_t size) {
    config_text *text = state;
    if (size > MAX_CONFIG_BYTES - text->bytes.size) {
        return TDB_FAIL(text->error, TDB_ERROR_LIMIT,
                        "this is longer than the limit of 16 MiB for a model's config.json");
    }
    tdb_buffer_add(&text->bytes, bytes, size);
    return tdb_buffer_status(&text->bytes, text->error);
}

bool tdb_is_model_config(tdb_text start) {
    return tdb_text_starts_with(tdb_text_trim(start), "{") &&
           tdb_text_contains(start, "\"hidden_size\"") &&
           (tdb_text_contains(start, "\"architectures\"") ||
            tdb_text_contains(start, "\"num_attention_heads\""));
}

tdb_status tdb_read_model(const tdb_host *host, const tdb_model_request *request,
                          tdb_workload *workload, tdb_error *error) {
    const char *file = tdb_input_name(request->path);
    config_text text = {.error = error};
    tdb_arena arena = {0};
    const tdb_node *root = NULL;
    tdb_status status = host->stream(host->context, request->path, gather, &text, error);

    status = status == TDB_OK
                 ? tdb_json_parse(tdb_buffer_text(&text.bytes), file, &arena, &root, NULL, error)
                 : status;
    status = status == TDB_OK ? add_steps(request, root, workload, error) : status;
    tdb_arena_free(&arena);
    tdb_buffer_free(&text.bytes);
    return tdb_blame(status, error, file, 0);
}
