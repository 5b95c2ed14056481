/* Fits each method on four folds, and scores it on the fifth. */
#include "generate/evaluation.h"

#include <stdlib.h>

#include "generate/nearest.h"
#include "libraries/best/lookup/prediction.h"

/* Every method, fitted on four folds, and its sums over the fifth. */
typedef struct {
    tdb_arena arena;
    tdb_matrix matrix;
    tdb_list cover;
    tdb_nearest nearest;
    tdb_examples examples;
    tdb_trained trained;
    tdb_evaluation sums;
    tdb_status status;
    tdb_error error;
} fit;

typedef struct {
    const tdb_matrix *matrix;
    const uint8_t *folds;
    const tdb_evaluator *given;
    tdb_fold_kind kind;
    fit *fits;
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

/* A pick that was never tried on the problem has no speed to be compared with. */
static void score_expectation(const tdb_sample *sample, const tdb_prediction *prediction,
                              tdb_evaluation *sums) {
    const double share = tdb_sample_share(sample, prediction->configs[0]);
    if (share > 0 || tdb_sample_has_failed(sample, prediction->configs[0])) {
        const double excess = prediction->expected[0] - share;
        sums->expected_bias += excess;
        sums->expected_error += excess > 0 ? excess : -excess;
        sums->expected_count++;
    }
}

static void score_predictor(const evaluator *state, fit *fitted, const tdb_sample *sample) {
    const double threshold = state->given->cover.threshold;
    tdb_prediction_query question = {&sample->problem, state->matrix->cus,
                                     .wanted = TDB_LONGEST_RANKING};
    tdb_prediction prediction;
    tdb_predict(&fitted->trained.predictor, &question, &prediction);
    score(sample, prediction.configs, prediction.count, threshold,
          &fitted->sums.methods[TDB_METHOD_PREDICTOR]);
    score_expectation(sample, &prediction, &fitted->sums);
    bool timed[TDB_MAX_POOL];
    for (size_t config = 0; config < fitted->examples.pool.count; config++) {
        timed[config] = tdb_sample_speed(sample, fitted->examples.configs[config]) > 0;
    }
    question.usable = timed;
    question.usable_ones_run = true;
    tdb_predict(&fitted->trained.predictor, &question, &prediction);
    score(sample, prediction.configs, prediction.count, threshold,
          &fitted->sums.methods[TDB_METHOD_INFORMED]);
}

static void score_methods(const evaluator *state, fit *fitted, const tdb_sample *sample) {
    const double threshold = state->given->cover.threshold;
    tdb_scores *sums = fitted->sums.methods;
    uint32_t ranking[TDB_LONGEST_RANKING];
    const size_t count = tdb_nearest_rank(&fitted->nearest, &sample->problem, &fitted->cover,
                                          threshold, TDB_LONGEST_RANKING, ranking);
    score(sample, fitted->cover.configs, fitted->cover.length, threshold,
          &sums[TDB_METHOD_SET_COVER]);
    score(sample, ranking, count, threshold, &sums[TDB_METHOD_NEAREST]);
    score(sample, fitted->examples.configs, fitted->examples.pool.count, threshold,
          &sums[TDB_METHOD_PORTFOLIO]);
    score_predictor(state, fitted, sample);
    fitted->sums.scored_count++;
}

static tdb_status fit_methods(const tdb_evaluator *given, fit *fitted) {
    const tdb_matrix *matrix = &fitted->matrix;
    tdb_error *error = &fitted->error;
    const tdb_trainer quiet = {given->trainer.host, given->trainer.wants_forest_alone, NULL};
    TDB_TRY(
        tdb_list_build(matrix, (tdb_seed){0}, given->cover, &fitted->arena, &fitted->cover, error));
    TDB_TRY(tdb_nearest_fit(matrix, &fitted->arena, &fitted->nearest, error));
    TDB_TRY(tdb_examples_prepare(matrix, &fitted->arena, &fitted->examples, error));
    return tdb_train(&quiet, &fitted->examples, fitted->examples.configs, &fitted->trained, error);
}

static tdb_status evaluate_fold(const evaluator *state, size_t fold, fit *fitted) {
    const tdb_matrix *matrix = state->matrix;
    tdb_sample *training = TDB_NEW(&fitted->arena, tdb_sample, matrix->count);
    if (training == NULL) {
        return TDB_FAIL_MEMORY(&fitted->error);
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
    TDB_TRY(fit_methods(state->given, fitted));
    const size_t stride = 1 + (held_out - 1) / TDB_MOST_SCORED_PER_FOLD;
    for (size_t number = 0, seen = 0; number < matrix->count; number++) {
        if (state->folds[number] == fold && seen++ % stride == 0) {
            score_methods(state, fitted, &matrix->samples[number]);
        }
    }
    return TDB_OK;
}

static void run_fold(void *context, size_t fold) {
    const evaluator *state = context;
    fit *fitted = &state->fits[fold];
    fitted->status = evaluate_fold(state, fold, fitted);
    tdb_trained_free(&fitted->trained);
    tdb_arena_free(&fitted->arena);
}

static void tell_progress(void *context, size_t done) {
    const evaluator *state = context;
    const tdb_trainer *trainer = &state->given->trainer;
    tdb_host_progress(trainer->host, "Cross-validating %s: %zu of %d folds", trainer->subject,
                      (size_t)state->kind * TDB_FOLD_COUNT + done,
                      TDB_FOLD_KIND_COUNT * TDB_FOLD_COUNT);
}

static void add_sums(const tdb_evaluation *sums, tdb_evaluation *total) {
    total->scored_count += sums->scored_count;
    total->expected_count += sums->expected_count;
    total->expected_bias += sums->expected_bias;
    total->expected_error += sums->expected_error;
    for (size_t method = 0; method < TDB_METHOD_COUNT; method++) {
        for (size_t rank = 0; rank < TDB_LONGEST_RANKING; rank++) {
            total->methods[method].regret[rank] += sums->methods[method].regret[rank];
            total->methods[method].coverage[rank] += sums->methods[method].coverage[rank];
        }
    }
}

static void turn_sums_to_percent(tdb_evaluation *evaluation) {
    for (size_t method = 0; evaluation->scored_count > 0 && method < TDB_METHOD_COUNT; method++) {
        for (size_t rank = 0; rank < TDB_LONGEST_RANKING; rank++) {
            evaluation->methods[method].regret[rank] *= 100 / (double)evaluation->scored_count;
            evaluation->methods[method].coverage[rank] *= 100 / (double)evaluation->scored_count;
        }
    }
    if (evaluation->expected_count > 0) {
        evaluation->expected_bias *= 100 / (double)evaluation->expected_count;
        evaluation->expected_error *= 100 / (double)evaluation->expected_count;
    }
}

static tdb_status run_folds(evaluator *state, tdb_evaluation *evaluation, tdb_error *error) {
    tdb_host_for_each(state->given->trainer.host, TDB_FOLD_COUNT, run_fold, tell_progress, state);
    for (const fit *fitted = state->fits; fitted < state->fits + TDB_FOLD_COUNT; fitted++) {
        if (fitted->status != TDB_OK) {
            *error = fitted->error;
            return fitted->status;
        }
        add_sums(&fitted->sums, evaluation);
    }
    turn_sums_to_percent(evaluation);
    return TDB_OK;
}

tdb_status tdb_evaluate(const tdb_evaluator *given, const tdb_matrix *matrix, tdb_fold_kind kind,
                        tdb_evaluation *evaluation, tdb_error *error) {
    *evaluation = (tdb_evaluation){0};
    tdb_arena scratch = {0};
    uint64_t *keys = TDB_NEW(&scratch, uint64_t, matrix->count);
    uint8_t *folds = TDB_NEW(&scratch, uint8_t, matrix->count);
    evaluator state = {matrix, folds, given, kind, TDB_NEW(&scratch, fit, TDB_FOLD_COUNT)};
    tdb_status status = keys != NULL && folds != NULL && state.fits != NULL
                            ? assign_folds(matrix, kind, keys, folds, error)
                            : TDB_FAIL_MEMORY(error);
    status = status == TDB_OK ? run_folds(&state, evaluation, error) : status;
    tdb_arena_free(&scratch);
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
