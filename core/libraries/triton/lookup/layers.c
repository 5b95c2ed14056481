/* Names the file that an engine looks for. */
#include "libraries/triton/lookup/layers.h"

#include <inttypes.h>
#include <stdio.h>

#include "model/blas.h"
#include "model/operations/moe.h"
#include "support/hash.h"

const char *tdb_triton_spell_type(const tdb_problem *problem) {
    const tdb_type weights = tdb_problem_type_b(problem);
    if (tdb_type_is_fp8(problem->type) && tdb_type_is_fp8(weights)) {
        return "fp8_w8a8";
    }
    if (problem->operation != TDB_MOE) {
        return NULL;
    }
    if (weights == TDB_F32) {
        return "float32";
    }
    if (weights == TDB_F16 || weights == TDB_BF16 || weights == TDB_FP4 || weights == TDB_FP6) {
        return "";
    }
    if (tdb_type_bits(problem->type) != 16 || (weights != TDB_I8 && weights != TDB_I4)) {
        return NULL;
    }
    return weights == TDB_I8 ? "int8_w8a16" : "int4_w4a16";
}

/* A device that names no product is taken for the first with its arch and CU count. */
static const char *find_product(const tdb_device *device) {
    const tdb_product *product = tdb_product_find(tdb_text_of(device->product));
    for (size_t position = 0;
         device->product[0] == '\0' && product == NULL && tdb_product_at(position) != NULL;
         position++) {
        const tdb_product *each = tdb_product_at(position);
        product = tdb_same(each->arch, device->arch) && each->cus == tdb_device_likely_cus(device)
                      ? each
                      : NULL;
    }
    return product != NULL ? product->name : device->product;
}

/* What drivers usually call a product. */
static void guess_name(const char *name, tdb_triton_layer *layer) {
    const tdb_product *product = tdb_product_find(tdb_text_of(name));
    const char *brand = "";
    if (product != NULL && tdb_arch_find(product->arch)->family == TDB_FAMILY_NVIDIA) {
        brand = "NVIDIA ";
    } else if (product != NULL && tdb_text_starts_with(tdb_text_of(name), "MI")) {
        brand = "AMD Instinct ";
    } else if (product != NULL) {
        brand = strstr(name, "Radeon") != NULL ? "AMD " : "AMD Radeon ";
    }
    snprintf(layer->device, sizeof layer->device, "%s%.40s%s", brand, name,
             tdb_same(name, "H100") ? " 80GB HBM3" : "");
}

tdb_name_source tdb_triton_name_device(const tdb_engine *engine, const tdb_device *device,
                                       tdb_triton_layer *layer) {
    const char *given = tdb_is_driver_name(device->name) ? device->name : device->product;
    tdb_name_source source = TDB_NAME_IS_GIVEN;
    if (!tdb_is_driver_name(given)) {
        const char *product = find_product(device);
        given = engine->name_product != NULL ? engine->name_product(product) : NULL;
        source = given != NULL && device->product[0] != '\0' ? TDB_NAME_IS_OF_PCI_ID
                                                             : TDB_NAME_IS_GUESSED;
        guess_name(product[0] != '\0' ? product : device->arch, layer);
    }
    if (given != NULL) {
        tdb_text_copy(tdb_text_of(given), layer->device, sizeof layer->device);
    }
    engine->spell_device(layer);
    return source;
}

static void take_moe(const tdb_engine *engine, const tdb_problem *problem,
                     tdb_triton_layer *layer) {
    const int64_t *named = problem->named;
    const bool has_blocks =
        named[TDB_MOE_QUANT] == TDB_QUANT_1X128 || named[TDB_MOE_QUANT] == TDB_QUANT_128X128;
    const bool is_given = (named[TDB_MOE_BLOCK_N] | named[TDB_MOE_BLOCK_K]) != 0;
    layer->tokens = named[TDB_MOE_TOKENS];
    layer->experts = named[TDB_MOE_EXPERTS];
    layer->n = named[TDB_MOE_INTER] / (problem->type_b == TDB_I4 ? engine->columns_of_int4 : 1);
    layer->block_n = has_blocks && !is_given ? TDB_USUAL_SCALE_BLOCK : named[TDB_MOE_BLOCK_N];
    layer->block_k = has_blocks && !is_given ? TDB_USUAL_SCALE_BLOCK : named[TDB_MOE_BLOCK_K];
    layer->is_by_channel = engine->has_layer_kinds && named[TDB_MOE_QUANT] == TDB_QUANT_TOKEN;
    layer->is_down = engine->has_layer_kinds && named[TDB_MOE_DOWN];
}

static int64_t block_side(int64_t given) {
    return given != 0 ? given : TDB_USUAL_SCALE_BLOCK;
}

bool tdb_triton_make_layer(const tdb_engine *engine, const tdb_problem *problem,
                           tdb_triton_layer *layer) {
    const char *type = engine->spell_type(problem);
    *layer = (tdb_triton_layer){.is_moe = problem->operation == TDB_MOE};
    if (type == NULL) {
        return false;
    }
    tdb_text_copy(tdb_text_of(type), layer->type, sizeof layer->type);
    if (layer->is_moe) {
        take_moe(engine, problem, layer);
        return true;
    }
    const tdb_gemm *gemm = &problem->gemm;
    layer->tokens = gemm->m;
    layer->n = gemm->n;
    layer->k = gemm->k;
    layer->block_n = block_side(problem->named[TDB_GEMM_SCALE_BLOCK_N]);
    layer->block_k = block_side(problem->named[TDB_GEMM_SCALE_BLOCK_K]);
    return gemm->g == 1 &&
           (gemm->blas.scale_b == TDB_SCALE_NONE || gemm->blas.scale_b == TDB_SCALE_BLOCK);
}

static void write_name(const tdb_triton_layer *layer, const char *device, const char *separator,
                       char name[TDB_TRITON_NAME_SIZE]) {
    char block[80] = "";
    if (layer->block_n != 0 && layer->block_k != 0) {
        snprintf(block, sizeof block, ",block_shape=[%" PRId64 "%s%" PRId64 "]", layer->block_n,
                 separator, layer->block_k);
    }
    const int length = snprintf(
        name, TDB_TRITON_NAME_SIZE, "%c=%" PRId64 ",%c=%" PRId64 ",device_name=%s%s%s%s%s%s.json",
        layer->is_moe ? 'E' : 'N', layer->is_moe ? layer->experts : layer->n,
        layer->is_moe ? 'N' : 'K', layer->is_moe ? layer->n : layer->k, device,
        layer->type[0] != '\0' ? ",dtype=" : "", layer->type, block,
        layer->is_by_channel ? ",per_channel_quant=True" : "", layer->is_down ? "_down" : "");
    name[length < TDB_TRITON_NAME_SIZE ? length : 0] = '\0';
}

void tdb_triton_name_file(const tdb_engine *engine, const tdb_triton_layer *layer,
                          char name[TDB_TRITON_NAME_SIZE]) {
    write_name(layer, layer->device, engine->block_separator, name);
}

uint64_t tdb_triton_stem(const tdb_triton_layer *layer) {
    char name[TDB_TRITON_NAME_SIZE];
    write_name(layer, "", ",", name);
    return tdb_hash(name, strlen(name));
}
