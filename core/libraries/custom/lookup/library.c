/* Tables of anyone's own kernels. Their configs are opaque here. */

#include "libraries/library.h"
#include "libraries/best/lookup/best.h"
#include "libraries/best/lookup/steps.h"
#include "libraries/custom/lookup/list.h"

typedef struct {
    tdb_offer *offers;
    size_t count;
} custom_index;

enum {
    BEST,
    NARROWING,
    MONOLITH,
    POLICY_COUNT,
};

static const char *const policies[POLICY_COUNT] = {TDB_BEST_POLICY, "narrowing", "monolith"};

static tdb_status open_tables(tdb_tables tables, tdb_arena *arena, const void **index,
                              tdb_error *error) {
    custom_index *built = TDB_NEW(arena, custom_index, 1);
    tdb_offer *offers = TDB_NEW(arena, tdb_offer, tables.count);
    if (built == NULL || offers == NULL) {
        return TDB_FAIL_MEMORY(error);
    }
    for (size_t position = 0; position < tables.count; position++) {
        TDB_TRY(tdb_offer_open(&tables.tables[position], arena, &offers[position], error));
        if (offers[position].measured == NULL) {
            TDB_TRY(tdb_custom_list_open(&offers[position], error));
        }
    }
    *built = (custom_index){offers, tables.count};
    *index = built;
    return TDB_OK;
}

/* Without knowing a config, the most to go by is that the device has all that its lender has. */
static bool can_run(const tdb_request *request, const tdb_offer *offer, uint32_t index) {
    (void)index;
    const tdb_arch *facts = request->query->device->facts;
    const tdb_type type = request->query->problem->type;
    return facts == NULL || offer->facts == NULL ||
           (facts->lds_bytes_per_workgroup >= offer->facts->lds_bytes_per_workgroup &&
            (!tdb_type_is_fp8(type) || facts->fp8 != TDB_ENCODING_NONE) &&
            (type != TDB_FP4 || facts->fp4));
}

/* What a quick-tuning list would give: the cover, or the part of it that covers the problem. */
static void propose_cover(const tdb_measured *measured, const tdb_query *query, bool narrow,
                          tdb_answer *answer) {
    const size_t number =
        narrow ? tdb_measured_find(measured, query->problem) : measured->problem_count;
    const bool found = number < measured->problem_count;
    const tdb_timings timings = found ? tdb_measured_timings(measured, number) : (tdb_timings){0};
    const double enough = found ? tdb_timing_at(timings, 0).tflops * measured->threshold : 0;
    for (uint32_t index = 0; index < measured->list_length; index++) {
        const double tflops = tdb_timing_of(timings, index);
        if (tflops >= enough && (query->top == 0 || answer->candidate_count < query->top)) {
            tdb_best_propose(answer, measured->table,
                             (tdb_candidate){.index = index, .tflops = (float)tflops});
        }
    }
    TDB_TRAIL_WITH(answer, TDB_BEST_COVER, tdb_part_of_list_step,
                   .chosen = (uint32_t)answer->candidate_count, .listed = measured->list_length);
    if (answer->candidate_count > 0) {
        answer->match = found ? TDB_MATCH_EXACT : TDB_MATCH_GENERAL;
    }
}

static tdb_status answer_query(const void *opened, const tdb_query *query, bool choose,
                               tdb_answer *answer, tdb_error *error) {
    (void)choose;
    size_t policy = BEST;
    while (query->policy != NULL && policy < POLICY_COUNT &&
           !tdb_same(query->policy, policies[policy])) {
        policy++;
    }
    if (policy == POLICY_COUNT) {
        return TDB_FAIL(error, TDB_ERROR_USAGE,
                        "library custom has no policy '%s'. It has best, narrowing and monolith",
                        query->policy);
    }
    if (query->config != NULL) {
        return TDB_FAIL(error, TDB_ERROR_USAGE, "library custom cannot validate a given config");
    }
    TDB_TRY(tdb_problem_check(query->problem, error));
    answer->policy = policies[policy];
    answer->suggestion = true;
    answer->evidence = TDB_EVIDENCE_UNMEASURED;
    const tdb_arch *facts = query->device->facts;
    const tdb_request request = {
        .query = query,
        .unit = facts ? facts->matrix_unit : TDB_UNIT_NONE,
        .stand_in = query->problem->type == TDB_BF16 ? TDB_F16 : TDB_TYPE_UNSET,
        .kernel = query->kernel,
        .can_run = can_run,
    };
    const custom_index *index = opened;
    const tdb_offer *offer = tdb_best_choose(index->offers, index->count, &request, answer);
    if (offer != NULL && offer->measured == NULL) {
        tdb_custom_list_propose(offer, query, answer);
    } else if (offer != NULL && policy == BEST) {
        tdb_best_rank(offer, &request, answer);
    } else if (offer != NULL) {
        propose_cover(offer->measured, query, policy == NARROWING, answer);
    }
    return TDB_OK;
}

TDB_DEFINE_LIBRARY(custom, .operations = ~TDB_OPERATION_BIT(TDB_PRIMITIVE), .open = open_tables,
                   .answer = answer_query)
