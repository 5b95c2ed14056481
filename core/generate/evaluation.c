/* Fits each method on four folds, and scores it on the fifth. */
#include "generate/evaluation.h"

#include <stdlib.h>

#include "generate/nearest.h"
#include "generate/training.h"

/* Every method, fitted on four folds. */
typedef struct {
    tdb_arena arena;
    tdb_matrix matrix;
    tdb_list cover;
    tdb_nearest nearest;
    tdb_examples examples;
    tdb_buffer part;
    tdb_predictor predictor;
} fit;

typedef struct {
    const tdb_matrix *matrix;
    const uint8_t *folds;
    tdb_cover_options options;
    tdb_evaluation *result;
    tdb_error *error;
} evaluator;

/* `keys` has room for one number a problem. */
static tdb_status assign_folds(const tdb_matrix *matrix, tdb_fold_kind kind, uint64_t *keys,
                               uint8_t *folds, tdb_error *error) {
    for (size_t number = 0; number < matrix->count; number++) {
        keys[number] = (uint64_t)matrix->samples[number].arrival << 32 | number;
    }
    qsort(keys, matrix->count, sizeof *keys, tdb_compare_u64);
    tdb_names sizes = {0};
    tdb_status status = TDB_OK;
    for (uint32_t rank = 0; status == TDB_OK && rank < matrix->count; rank++) {
        const uint32_t number = (uint32_t)keys[rank];
        const int64_t m = tdb_problem_shape(&matrix->samples[number].problem, 0).m;
        uint32_t label = rank;
        if (kind == TDB_FOLDS_BY_M) {
            status = tdb_names_add(&sizes, (tdb_text){(const char *)&m, sizeof m}, &label, error);
        }
        folds[number] = (uint8_t)(label % TDB_FOLD_COUNT);
    }
    tdb_names_free(&sizes);
    return status;
}

static void score(const tdb_sample *sample, const uint32_t *ranking, size_t count, double threshold,
                  tdb_scores *sums) {
    double reached = 0;
    for (size_t rank = 0; rank < TDB_LONGEST_RANKING; rank++) {
        const double tflops = rank < count ? tdb_sample_speed(sample, ranking[rank]) : 0;
        reached = tflops > reached ? tflops : reached;
        sums->regret[rank] += 1 - reached / sample->best;
        sums->coverage[rank] += tdb_covers(sample, reached, threshold);
    }
}

static void score_methods(const evaluator *state, const fit *fitted, const tdb_sample *sample) {
    const double threshold = state->options.threshold;
    tdb_scores *sums = state->result->methods;
    uint32_t ranking[TDB_LONGEST_RANKING];
    const size_t count = tdb_nearest_rank(&fitted->nearest, &sample->problem, &fitted->cover,
                                          threshold, TDB_LONGEST_RANKING, ranking);
    tdb_prediction prediction;
    tdb_predict(&fitted->predictor, &sample->problem, state->matrix->cus, NULL, TDB_LONGEST_RANKING,
                &prediction);
    score(sample, fitted->cover.configs, fitted->cover.length, threshold,
          &sums[TDB_METHOD_SET_COVER]);
    score(sample, ranking, count, threshold, &sums[TDB_METHOD_NEAREST]);
    score(sample, fitted->examples.configs, fitted->examples.pool.count, threshold,
          &sums[TDB_METHOD_PORTFOLIO]);
    score(sample, prediction.configs, prediction.count, threshold, &sums[TDB_METHOD_PREDICTOR]);
    state->result->scored_count++;
}

static tdb_status fit_methods(const evaluator *state, fit *fitted) {
    const tdb_matrix *matrix = &fitted->matrix;
    TDB_TRY(tdb_list_build(matrix, (tdb_seed){0}, state->options, &fitted->arena, &fitted->cover,
                           state->error));
    TDB_TRY(tdb_nearest_fit(matrix, &fitted->arena, &fitted->nearest, state->error));
    TDB_TRY(tdb_examples_prepare(matrix, &fitted->arena, &fitted->examples, state->error));
    TDB_TRY(tdb_train(&fitted->examples, fitted->examples.configs, &fitted->part, state->error));
    return tdb_open_trained(&fitted->examples, &fitted->part, &fitted->predictor, state->error);
}

static tdb_status evaluate_fold(const evaluator *state, uint8_t fold, fit *fitted) {
    const tdb_matrix *matrix = state->matrix;
    tdb_sample *training = TDB_NEW(&fitted->arena, tdb_sample, matrix->count);
    if (training == NULL) {
        return TDB_FAIL_MEMORY(state->error);
    }
    fitted->matrix = (tdb_matrix){training, 0, matrix->configs, matrix->config_count, matrix->cus};
    for (size_t number = 0; number < matrix->count; number++) {
        if (state->folds[number] != fold) {
            training[fitted->matrix.count++] = matrix->samples[number];
        }
    }
    const size_t held_out = matrix->count - fitted->matrix.count;
    if (held_out == 0 || fitted->matrix.count == 0) {
        return TDB_OK;
    }
    TDB_TRY(fit_methods(state, fitted));
    const size_t stride = 1 + (held_out - 1) / TDB_MOST_SCORED_PER_FOLD;
    for (size_t number = 0, seen = 0; number < matrix->count; number++) {
        if (state->folds[number] == fold && seen++ % stride == 0) {
            score_methods(state, fitted, &matrix->samples[number]);
        }
    }
    return TDB_OK;
}

static void turn_sums_to_percent(tdb_evaluation *evaluation) {
    for (size_t method = 0; evaluation->scored_count > 0 && method < TDB_METHOD_COUNT; method++) {
        for (size_t rank = 0; rank < TDB_LONGEST_RANKING; rank++) {
            evaluation->methods[method].regret[rank] *= 100 / (double)evaluation->scored_count;
            evaluation->methods[method].coverage[rank] *= 100 / (double)evaluation->scored_count;
        }
    }
}

tdb_status tdb_evaluate(const tdb_matrix *matrix, tdb_fold_kind kind, tdb_cover_options options,
                        tdb_evaluation *evaluation, tdb_error *error) {
    *evaluation = (tdb_evaluation){0};
    tdb_arena scratch = {0};
    uint64_t *keys = TDB_NEW(&scratch, uint64_t, matrix->count);
    uint8_t *folds = TDB_NEW(&scratch, uint8_t, matrix->count);
    tdb_status status =
        keys && folds ? assign_folds(matrix, kind, keys, folds, error) : TDB_FAIL_MEMORY(error);
    const evaluator state = {matrix, folds, options, evaluation, error};
    for (uint8_t fold = 0; status == TDB_OK && fold < TDB_FOLD_COUNT; fold++) {
        fit fitted = {0};
        status = evaluate_fold(&state, fold, &fitted);
        tdb_buffer_free(&fitted.part);
        tdb_arena_free(&fitted.arena);
    }
    tdb_arena_free(&scratch);
    turn_sums_to_percent(evaluation);
    return status;
}

size_t tdb_shortest_ranking(const tdb_scores *scores, double percent) {
    for (size_t rank = 0; rank < TDB_LONGEST_RANKING; rank++) {
        if (scores->regret[rank] <= percent) {
            return rank + 1;
        }
    }
    return 0;
}
