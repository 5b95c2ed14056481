/* Weighs each problem's modelled time by its distance from tuned sizes and its tile's waste. */
#include "analysis/gaps.h"

/* The shares of a problem's time that are taken to be lost. */
#define LOSS_PER_DOUBLING 0.1
#define LOSS_OF_FOREIGN_TABLE 0.15
#define MOST_LOSS 0.5

static double guess_loss(const tdb_audited *problem, double distance) {
    if (distance < 0 || problem->grade > TDB_GRADE_COPIED) {
        return problem->grade == TDB_GRADE_NONE ? 1 : MOST_LOSS;
    }
    const double loss = LOSS_PER_DOUBLING * distance +
                        (problem->grade >= TDB_GRADE_BORROWED ? LOSS_OF_FOREIGN_TABLE : 0);
    return loss < MOST_LOSS ? loss : MOST_LOSS;
}

static tdb_tuning_gap weigh(const tdb_audit *audit, const tdb_offender *offender) {
    const tdb_audited *problem = tdb_audit_at(audit, offender->position);
    const tdb_gemm_shape shape = tdb_problem_shape(&offender->problem, 0);
    const double padding = offender->padding > 0 ? (double)offender->padding : 0;
    tdb_tuning_gap gap = {*offender, .distance = -1};
    if (offender->nearest.is_found) {
        gap.distance = __builtin_sqrt(
            (double)tdb_squared_distance(shape, tdb_problem_shape(&offender->nearest.problem, 0)));
    }
    gap.waste =
        padding > 0 ? padding / (padding + (double)shape.m * (double)shape.n * (double)shape.k) : 0;
    /* A kernel that waits for memory loses less by padding than its share of the work. */
    gap.gain_us =
        problem->time_us * (1 - (1 - guess_loss(problem, gap.distance)) * (1 - gap.waste / 2));
    return gap;
}

static int compare_gaps(const void *left, const void *right) {
    const tdb_tuning_gap *first = left;
    const tdb_tuning_gap *second = right;
    return first->gain_us != second->gain_us
               ? TDB_ORDER(second->gain_us, first->gain_us)
               : TDB_ORDER(first->offender.position, second->offender.position);
}

tdb_status tdb_rank_gaps(tdb_audit *audit, tdb_buffer *gaps, tdb_error *error) {
    tdb_buffer offenders = {0};
    const tdb_status status = tdb_find_offenders(audit, TDB_MAX_OFFENDERS, &offenders, error);
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_offender, offenders); position++) {
        const tdb_tuning_gap gap = weigh(audit, &TDB_ITEMS(tdb_offender, offenders)[position]);
        tdb_buffer_add(gaps, &gap, sizeof gap);
    }
    tdb_buffer_free(&offenders);
    tdb_buffer_sort(gaps, sizeof(tdb_tuning_gap), compare_gaps);
    return status == TDB_OK ? tdb_buffer_status(gaps, error) : status;
}

typedef struct {
    int64_t hidden, query, key_value, inner, ranks;
} model_sizes;

static const model_sizes models[] = {
    {2048, 2048, 512, 8192, 1},   /* Llama 3.2 1B */
    {3072, 3072, 1024, 8192, 1},  /* Llama 3.2 3B */
    {4096, 4096, 1024, 14336, 1}, /* Llama 3 8B and Mistral 7B */
    {3584, 3584, 512, 18944, 1},  /* Qwen2.5 7B */
    {3584, 4096, 2048, 14336, 1}, /* Gemma 2 9B */
    {5120, 8192, 1024, 25600, 2}, /* Qwen3 32B */
    {8192, 8192, 1024, 28672, 8}, /* Llama 3 70B */
};

/* A server makes many more short steps than long ones, so each count gets about equal weight. */
static tdb_status add_layers(tdb_workload *workload, tdb_type type, const model_sizes *model,
                             int64_t tokens, tdb_error *error) {
    const int64_t layers[][2] = {
        {(model->query + 2 * model->key_value) / model->ranks, model->hidden},
        {model->hidden, model->query / model->ranks},
        {2 * model->inner / model->ranks, model->hidden},
        {model->hidden, model->inner / model->ranks}};
    for (size_t layer = 0; layer < TDB_COUNT(layers); layer++) {
        tdb_record record = {.order = TDB_ROW_MAJOR,
                             .library = tdb_installable_at(0)->library,
                             .calls = (uint64_t)(8192 / (tokens > 128 ? tokens : 128))};
        tdb_problem_init(&record.problem, TDB_GEMM, type);
        record.problem.gemm.m = tokens;
        record.problem.gemm.n = layers[layer][0];
        record.problem.gemm.k = layers[layer][1];
        record.problem.gemm.trans_b = 1;
        TDB_TRY(tdb_workload_add(workload, &record, error));
    }
    return TDB_OK;
}

tdb_status tdb_add_common_layers(tdb_workload *workload, tdb_type type, tdb_error *error) {
    static const int64_t tokens[] = {1, 8, 32, 128, 512, 2048, 8192};
    for (size_t each = 0; each < TDB_COUNT(models) * TDB_COUNT(tokens); each++) {
        TDB_TRY(add_layers(workload, type, &models[each / TDB_COUNT(tokens)],
                           tokens[each % TDB_COUNT(tokens)], error));
    }
    return TDB_OK;
}
