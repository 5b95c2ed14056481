/* Prepares a predictor's examples, has it fitted, and writes its part. */
#include "generate/training.h"

#include "generate/description.h"
#include "generate/portfolio.h"
#include "libraries/best/lookup/arithmetic.h"
#include "model/answer.h"

static float size_or_one(int64_t size) {
    return tdb_is_tile_size(size) ? (float)size : 1;
}

tdb_status tdb_examples_prepare(const tdb_matrix *matrix, tdb_arena *arena, tdb_examples *examples,
                                tdb_error *error) {
    const size_t count = tdb_smaller(matrix->count, TDB_MAX_EXAMPLES);
    *examples =
        (tdb_examples){.matrix = matrix,
                       .count = count,
                       .model = tdb_choose_model(matrix),
                       .problems = TDB_NEW(arena, uint32_t, count),
                       .features = tdb_arena_allocate(arena, count, sizeof *examples->features),
                       .shares = tdb_arena_allocate(arena, count, sizeof *examples->shares)};
    if (examples->problems == NULL || examples->features == NULL || examples->shares == NULL) {
        return TDB_FAIL_MEMORY(error);
    }
    tdb_pool *pool = &examples->pool;
    tdb_pool_init(pool);
    TDB_TRY(tdb_portfolio(matrix, NULL, TDB_MAX_POOL, examples->configs, &pool->count, error));
    for (size_t config = 0; config < pool->count; config++) {
        const tdb_tiling tiling = matrix->configs[examples->configs[config]].tiling;
        pool->tile_m[config] = size_or_one(tiling.m);
        pool->tile_n[config] = size_or_one(tiling.n);
        pool->tile_k[config] = size_or_one(tiling.k);
        pool->split[config] = size_or_one(tiling.split);
    }
    for (size_t example = 0; example < count; example++) {
        examples->problems[example] = (uint32_t)((uint64_t)example * matrix->count / count);
        const tdb_sample *sample = &matrix->samples[examples->problems[example]];
        tdb_problem_features(&examples->model.features, &sample->problem,
                             examples->features[example]);
        for (size_t config = 0; config < pool->count; config++) {
            examples->shares[example][config] =
                (float)tdb_sample_share(sample, examples->configs[config]);
        }
    }
    return TDB_OK;
}

static void add_floats(tdb_buffer *part, const float *values, size_t count) {
    for (size_t position = 0; position < count; position++) {
        tdb_buffer_add_u32(part, tdb_bits_of_float(values[position]));
    }
}

/* A config's merit is its share of the best speed, less what its efficiency explains. */
static void add_example(const tdb_examples *examples, size_t example, const float *weights,
                        tdb_buffer *part) {
    const tdb_problem *problem = &examples->matrix->samples[examples->problems[example]].problem;
    const float *shares = examples->shares[example];
    float merits[TDB_MAX_POOL];
    float best_share = 0;
    float best_merit = 0;
    tdb_find_efficiencies(&examples->pool, problem, examples->matrix->cus, weights, merits);
    for (size_t config = 0; config < examples->pool.count; config++) {
        merits[config] = shares[config] / merits[config];
        best_share = tdb_max(best_share, shares[config]);
        best_merit = tdb_max(best_merit, merits[config]);
    }
    tdb_buffer_add_u32(part, examples->problems[example]);
    add_floats(part, &best_share, 1);
    add_floats(part, examples->features[example], examples->model.features.count);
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
    add_floats(part, weights, TDB_EFFECT_COUNT);
    for (size_t config = 0; config < pool->count; config++) {
        const float tiling[] = {pool->tile_m[config], pool->tile_n[config], pool->tile_k[config],
                                pool->split[config]};
        tdb_buffer_add_u32(part, indices[config]);
        add_floats(part, tiling, TDB_COUNT(tiling));
    }
    for (size_t example = 0; example < examples->count; example++) {
        add_example(examples, example, weights, part);
    }
    tdb_buffer_add_text(part, tdb_buffer_text(forest));
}

tdb_status tdb_open_trained(const tdb_examples *examples, const tdb_buffer *part,
                            tdb_predictor *predictor, tdb_error *error) {
    const tdb_matrix *matrix = examples->matrix;
    return tdb_predictor_open((tdb_bytes){(const uint8_t *)part->bytes, part->size},
                              &examples->model, matrix->count, SIZE_MAX, predictor)
               ? TDB_OK
               : TDB_FAIL(error, TDB_ERROR_INPUT,
                          "no predictor can be fitted to these measurements");
}

/* Neighbours do not depend on the weights, so a first predictor finds those that fit the second's.
 */
static tdb_status train_with_forest(const tdb_examples *examples, const uint32_t *indices,
                                    tdb_buffer *forest, tdb_buffer *part, tdb_error *error) {
    float weights[TDB_EFFECT_COUNT] = {0};
    TDB_TRY(tdb_grow_forest(examples, forest, error));
    write_part(examples, indices, weights, forest, part);
    TDB_TRY(tdb_buffer_status(part, error));
    tdb_predictor first;
    TDB_TRY(tdb_open_trained(examples, part, &first, error));
    tdb_fit_effects(examples, &first, weights);
    write_part(examples, indices, weights, forest, part);
    return tdb_buffer_status(part, error);
}

tdb_status tdb_train(const tdb_examples *examples, const uint32_t *indices, tdb_buffer *part,
                     tdb_error *error) {
    tdb_buffer forest = {0};
    const tdb_status status = train_with_forest(examples, indices, &forest, part, error);
    tdb_buffer_free(&forest);
    return status;
}
