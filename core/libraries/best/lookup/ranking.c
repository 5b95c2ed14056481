/* Candidates from a measured table. */
#include "libraries/best/lookup/best.h"
#include "libraries/best/lookup/prediction.h"
#include "libraries/best/lookup/steps.h"

enum {
    NEIGHBOURS_IN_TRAIL = 3
};

void tdb_best_propose(tdb_answer *answer, const tdb_table *table, tdb_candidate candidate) {
    candidate.config = tdb_table_config(table, candidate.index);
    if (answer->candidate_count == 0) {
        tdb_text_copy(tdb_text_of(candidate.config), answer->pick, sizeof answer->pick);
        answer->pick_index = candidate.index;
    }
    if (answer->candidate_count < answer->candidate_capacity) {
        answer->candidates[answer->candidate_count] = candidate;
    }
    answer->candidate_count++;
}

static void note_unusable(const tdb_request *request, uint32_t count, tdb_answer *answer) {
    if (count > 0) {
        TDB_TRAIL_WITH(answer, TDB_BEST_UNUSABLE, tdb_unusable_step,
                       .arch = request->query->device->arch, .configs = count);
    }
}

static void propose_winners(const tdb_offer *offer, const tdb_request *request, tdb_timings timings,
                            size_t wanted, tdb_answer *answer) {
    const bool was_timed = tdb_best_was_timed(request, offer);
    uint32_t unusable = 0;
    for (size_t position = 0; position < timings.ranked_count && answer->candidate_count < wanted;
         position++) {
        const tdb_timing timing = tdb_timing_at(timings, position);
        if (was_timed || request->can_run(request, offer, timing.config)) {
            tdb_best_propose(
                answer, offer->table,
                (tdb_candidate){.index = timing.config, .tflops = (float)timing.tflops});
        } else {
            unusable++;
        }
    }
    if (answer->candidate_count > 0) {
        TDB_TRAIL(answer, TDB_BEST_MEASURED);
        note_unusable(request, unusable, answer);
        answer->match = TDB_MATCH_EXACT;
    }
}

static void propose_prediction(const tdb_offer *offer, const tdb_request *request, size_t wanted,
                               tdb_answer *answer) {
    const tdb_predictor *predictor = &offer->measured->predictor;
    const bool was_timed = tdb_best_was_timed(request, offer);
    bool usable[TDB_MAX_POOL];
    uint32_t unusable = 0;
    for (size_t position = 0; position < predictor->pool.count; position++) {
        usable[position] =
            was_timed || request->can_run(request, offer, predictor->configs[position]);
        unusable += !usable[position];
    }
    /* A table that does not know its own CU count cannot be carried over to another. */
    const uint32_t measured_cus = offer->table->info.cus;
    const uint32_t cus = measured_cus != 0 && request->query->device->cus != 0
                             ? request->query->device->cus
                             : measured_cus;
    tdb_prediction prediction;
    const tdb_prediction_query question = {request->query->problem, cus, usable, .wanted = wanted};
    tdb_predict(predictor, &question, &prediction);
    for (size_t rank = 0; rank < prediction.count; rank++) {
        tdb_best_propose(answer, offer->table,
                         (tdb_candidate){.index = prediction.configs[rank],
                                         .expected = prediction.expected[rank]});
    }
    answer->match = TDB_MATCH_PREDICTED;
    TDB_TRAIL_WITH(answer, TDB_BEST_PREDICTED, tdb_predicted_step,
                   .pool_size = (uint32_t)predictor->pool.count,
                   .neighbours = (uint32_t)prediction.neighbour_count);
    note_unusable(request, unusable, answer);
    for (size_t rank = 0; rank < prediction.neighbour_count && rank < NEIGHBOURS_IN_TRAIL; rank++) {
        const tdb_neighbour *neighbour = &prediction.neighbours[rank];
        TDB_TRAIL_WITH(answer, TDB_BEST_NEIGHBOUR, tdb_neighbour_step, .measured = offer->measured,
                       .problem = neighbour->problem,
                       .weight_percent = ((uint32_t)(200 * neighbour->weight) + 1) / 2,
                       .picked_config = (uint32_t)answer->pick_index);
    }
}

void tdb_best_rank(const tdb_offer *offer, const tdb_request *request, tdb_answer *answer) {
    const tdb_measured *measured = offer->measured;
    const size_t wanted = request->query->top != 0 ? request->query->top : TDB_BEST_DEFAULT_TOP;
    tdb_problem problem = *request->query->problem;
    if (offer->type != tdb_table_type(problem.type)) {
        problem.type = offer->type;
        problem.type_b = TDB_TYPE_UNSET;
        problem.type_out = TDB_TYPE_UNSET;
    }
    const size_t number = tdb_measured_find(measured, &problem);
    if (number < measured->problem_count) {
        propose_winners(offer, request, tdb_measured_timings(measured, number), wanted, answer);
    }
    if (answer->candidate_count == 0) {
        propose_prediction(offer, request, wanted, answer);
    }
}
