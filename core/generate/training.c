/* Has a predictor fitted, and writes its parts. */
#include "generate/training.h"

#include "generate/networks/networks.h"

enum {
    /* From fewer, networks learn nothing that the effects do not know. */
    FEWEST_EXAMPLES_FOR_NETWORKS = 8
};

/* A config's merit is its share of the best speed, less what its efficiency explains. */
static void add_example(const tdb_examples *examples, size_t example, const float *weights,
                        tdb_buffer *part) {
    const float *shares = examples->shares[example];
    float merits[TDB_MAX_POOL];
    float best_share = 0;
    float best_merit = 0;
    tdb_effects effects;
    float sums[TDB_MAX_POOL];
    tdb_example_effects(examples, example, &effects);
    tdb_weigh_effects(&examples->pool, &effects, weights, sums, merits);
    for (size_t config = 0; config < examples->pool.count; config++) {
        merits[config] = shares[config] / merits[config];
        best_share = tdb_max(best_share, shares[config]);
        best_merit = tdb_max(best_merit, merits[config]);
    }
    tdb_buffer_add_u32(part, examples->problems[example]);
    tdb_buffer_add_floats(part, &best_share, 1);
    tdb_buffer_add_floats(part, examples->features[example], examples->model.features.count);
    for (size_t config = 0; config < examples->pool.count; config++) {
        const float relative = best_merit > 0 ? merits[config] / best_merit : 0;
        tdb_buffer_add_u16(part, (uint16_t)(relative * UINT16_MAX));
    }
}

static void write_part(const tdb_examples *examples, const uint32_t *indices, const float *weights,
                       const tdb_buffer *forest, tdb_buffer *part) {
    const tdb_pool *pool = &examples->pool;
    tdb_buffer_truncate(part, 0);
    tdb_buffer_add_u32(part, (uint32_t)pool->count);
    tdb_buffer_add_u32(part, (uint32_t)examples->model.features.count);
    tdb_buffer_add_u32(part, (uint32_t)examples->count);
    tdb_buffer_add_u32(part, TDB_TREE_COUNT);
    tdb_buffer_add_floats(part, weights, TDB_EFFECT_COUNT);
    for (size_t config = 0; config < pool->count; config++) {
        const float tiling[] = {pool->tile_m[config], pool->tile_n[config], pool->tile_k[config],
                                pool->split[config]};
        tdb_buffer_add_u32(part, indices[config]);
        tdb_buffer_add_floats(part, tiling, TDB_COUNT(tiling));
    }
    for (size_t example = 0; example < examples->count; example++) {
        add_example(examples, example, weights, part);
    }
    tdb_buffer_add_text(part, tdb_buffer_text(forest));
}

static tdb_bytes bytes_of(const tdb_buffer *part) {
    return (tdb_bytes){(const uint8_t *)part->bytes, part->size};
}

static tdb_status reopen(const tdb_examples *examples, tdb_trained *trained, tdb_error *error) {
    TDB_TRY(tdb_buffer_status(&trained->forest, error));
    TDB_TRY(tdb_buffer_status(&trained->networks, error));
    return tdb_predictor_open(bytes_of(&trained->forest), bytes_of(&trained->networks),
                              &trained->model, examples->matrix->count, SIZE_MAX,
                              &trained->predictor)
               ? TDB_OK
               : TDB_FAIL(error, TDB_ERROR_INPUT,
                          "no predictor can be fitted to these measurements");
}

/* Neighbours do not depend on the weights, so a first predictor finds those that fit the second's.
 */
static tdb_status train_forest(const tdb_examples *examples, const uint32_t *indices,
                               tdb_buffer *trees, tdb_trained *trained, tdb_error *error) {
    float weights[TDB_EFFECT_COUNT] = {0};
    TDB_TRY(tdb_grow_forest(examples, trees, error));
    write_part(examples, indices, weights, trees, &trained->forest);
    TDB_TRY(reopen(examples, trained, error));
    tdb_fit_effects(examples, &trained->predictor, weights);
    write_part(examples, indices, weights, trees, &trained->forest);
    return reopen(examples, trained, error);
}

tdb_status tdb_train(const tdb_trainer *trainer, const tdb_examples *examples,
                     const uint32_t *indices, tdb_trained *trained, tdb_error *error) {
    tdb_buffer trees = {0};
    trained->model = examples->model;
    const tdb_status status = train_forest(examples, indices, &trees, trained, error);
    tdb_buffer_free(&trees);
    if (status != TDB_OK || trainer->wants_forest_alone || examples->pool.count < 2 ||
        examples->count < FEWEST_EXAMPLES_FOR_NETWORKS) {
        return status;
    }
    TDB_TRY(tdb_train_networks(trainer->host, trainer->subject, examples, &trained->predictor,
                               &trained->networks, error));
    trained->model.has_networks = true;
    return reopen(examples, trained, error);
}

void tdb_trained_free(tdb_trained *trained) {
    tdb_buffer_free(&trained->forest);
    tdb_buffer_free(&trained->networks);
}
