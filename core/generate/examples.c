/* Chooses a predictor's pool and examples. */
#include "generate/examples.h"

#include "generate/description.h"
#include "generate/portfolio.h"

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
    size_t pool_count = 0;
    TDB_TRY(tdb_portfolio(matrix, NULL, TDB_MAX_POOL, examples->configs, &pool_count, error));
    for (size_t config = 0; config < pool_count; config++) {
        tdb_pool_add(pool, matrix->configs[examples->configs[config]].tiling);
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
