/* Reads layers, problems and devices from the names of files. */
#include "libraries/triton/tools/file_names.h"

#include "model/blas.h"
#include "model/operations/moe.h"
#include "workloads/device_names.h"

bool tdb_triton_is_file_name(tdb_text name) {
    return (tdb_text_starts_with(name, "E=") || tdb_text_starts_with(name, "N=")) &&
           tdb_text_contains(name, ",device_name=") && tdb_text_ends_with(name, ".json");
}

static bool take_start(tdb_text *text, const char *start) {
    const bool has_it = tdb_text_starts_with(*text, start);
    *text = tdb_text_from(*text, has_it ? strlen(start) : 0);
    return has_it;
}

static bool take_end(tdb_text *text, const char *end) {
    const bool has_it = tdb_text_ends_with(*text, end);
    text->length -= has_it ? strlen(end) : 0;
    return has_it;
}

static bool take_size(tdb_text *rest, const char *start, char end, int64_t *size) {
    return take_start(rest, start) &&
           tdb_text_to_integer(tdb_text_trim(tdb_text_take(rest, end)), size) && *size >= 0 &&
           *size <= INT32_MAX;
}

bool tdb_triton_read_name(tdb_text name, tdb_triton_layer *layer) {
    *layer = (tdb_triton_layer){.is_moe = tdb_text_starts_with(name, "E="), .tokens = 1};
    take_end(&name, ".json");
    layer->is_down = take_end(&name, "_down");
    layer->is_by_channel = take_end(&name, ",per_channel_quant=True");
    const bool has_sizes =
        layer->is_moe
            ? take_size(&name, "E=", ',', &layer->experts) && take_size(&name, "N=", ',', &layer->n)
            : take_size(&name, "N=", ',', &layer->n) && take_size(&name, "K=", ',', &layer->k);
    if (!has_sizes || !take_start(&name, "device_name=") ||
        !tdb_text_copy(tdb_text_take(&name, ','), layer->device, sizeof layer->device)) {
        return false;
    }
    if (take_start(&name, "dtype=") &&
        !tdb_text_copy(tdb_text_take(&name, ','), layer->type, sizeof layer->type)) {
        return false;
    }
    return name.length == 0 || (take_size(&name, "block_shape=[", ',', &layer->block_n) &&
                                take_size(&name, "", ']', &layer->block_k) && name.length == 0);
}

static bool set_types(const char *spelling, tdb_problem *problem) {
    static const struct {
        const char *spelling;
        tdb_type activations, weights;
    } types[] = {{"", TDB_BF16, TDB_BF16},         {"float32", TDB_F32, TDB_F32},
                 {"fp8_w8a8", TDB_FP8, TDB_FP8},   {"int8_w8a8", TDB_I8, TDB_I8},
                 {"fp8_w8a16", TDB_BF16, TDB_FP8}, {"int8_w8a16", TDB_BF16, TDB_I8},
                 {"int4_w4a16", TDB_BF16, TDB_I4}};
    for (size_t position = 0; position < TDB_COUNT(types); position++) {
        if (tdb_same(types[position].spelling, spelling)) {
            problem->type = types[position].activations;
            problem->type_b = types[position].weights;
            return true;
        }
    }
    return false;
}

/* A name leaves out the block of a type that has only its weights quantised, whose usual one is of
 * 128 along K. */
static void set_moe(const tdb_engine *engine, const tdb_triton_layer *layer, tdb_problem *problem) {
    int64_t *named = problem->named;
    const bool has_groups = problem->type_b == TDB_I4 && layer->block_k == 0;
    named[TDB_MOE_TOKENS] = layer->tokens;
    named[TDB_MOE_EXPERTS] = layer->experts;
    named[TDB_MOE_INTER] = layer->n * (problem->type_b == TDB_I4 ? engine->columns_of_int4 : 1);
    named[TDB_MOE_BLOCK_N] = layer->block_n;
    named[TDB_MOE_BLOCK_K] = has_groups ? TDB_USUAL_SCALE_BLOCK : layer->block_k;
    named[TDB_MOE_QUANT] = layer->is_by_channel ? TDB_QUANT_TOKEN : TDB_QUANT_NONE;
    named[TDB_MOE_DOWN] = layer->is_down;
}

static void set_gemm(const tdb_triton_layer *layer, tdb_problem *problem) {
    problem->type_out = TDB_BF16;
    problem->gemm.m = layer->tokens;
    problem->gemm.n = layer->n;
    problem->gemm.k = layer->k;
    problem->gemm.trans_b = problem->gemm.scaled = 1;
    problem->named[TDB_GEMM_SCALE_BLOCK_N] = layer->block_n;
    problem->named[TDB_GEMM_SCALE_BLOCK_K] = layer->block_k;
}

bool tdb_triton_make_problem(const tdb_engine *engine, const tdb_triton_layer *layer,
                             tdb_problem *problem) {
    tdb_problem_init(problem, layer->is_moe ? TDB_MOE : TDB_GEMM, TDB_BF16);
    if (!set_types(layer->type, problem)) {
        return false;
    }
    if (layer->is_moe) {
        set_moe(engine, layer, problem);
    } else {
        set_gemm(layer, problem);
    }
    if (tdb_problem_check(problem, NULL) != TDB_OK) {
        return false;
    }
    tdb_problem_tidy(problem);
    return true;
}

bool tdb_triton_is_asked_for(const tdb_engine *engine, const char *name) {
    tdb_triton_layer named;
    tdb_triton_layer asked;
    tdb_problem problem;
    char own[TDB_TRITON_NAME_SIZE];
    if (!tdb_triton_read_name(tdb_text_of(name), &named) || named.device[0] == '\0' ||
        !tdb_triton_make_problem(engine, &named, &problem) ||
        !tdb_triton_make_layer(engine, &problem, &asked)) {
        return false;
    }
    memcpy(asked.device, named.device, sizeof asked.device);
    engine->spell_device(&asked);
    tdb_triton_name_file(engine, &asked, own);
    return tdb_same(own, name);
}

const char *tdb_engine_of_path(tdb_text path) {
    const char *engine = NULL;
    for (; path.length > 0; path = tdb_text_from(path, 1)) {
        engine = tdb_text_starts_with(path, "vllm") ? "vllm" : engine;
        engine = tdb_text_starts_with(path, "sglang") ? "sglang" : engine;
    }
    return engine;
}

const char *tdb_engine_of_name(tdb_text name) {
    if (tdb_text_contains(name, ", ") || tdb_text_contains(name, "per_channel_quant") ||
        tdb_text_contains(name, "_down.json")) {
        return "sglang";
    }
    return tdb_text_contains(name, "block_shape") ? "vllm" : NULL;
}

tdb_device tdb_triton_device(const char *name) {
    tdb_device device;
    if (tdb_read_device_name(tdb_text_of(name), 0, &device, NULL) != TDB_OK) {
        device = (tdb_device){.arch = TDB_UNKNOWN_ARCH};
    }
    tdb_text_copy(tdb_text_of(name), device.name, sizeof device.name);
    return device;
}
