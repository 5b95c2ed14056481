/* rocMLIR's quick-tuning policies, from query to answer. */

#include "libraries/library.h"
#include "libraries/rocmlir/lookup/fallback.h"
#include "libraries/rocmlir/lookup/problem_key.h"
#include "libraries/rocmlir/lookup/steps.h"
#include "libraries/rocmlir/lookup/suggestion.h"
#include "libraries/rocmlir/lookup/triton.h"
#include "libraries/rocmlir/lookup/untuned.h"

static tdb_status read_policy(const tdb_rocmlir_index *index, const tdb_query *query,
                              tdb_rocmlir_policy *policy, tdb_error *error) {
    if (query->policy == NULL) {
        *policy = index->default_policy;
        return TDB_OK;
    }
    *policy = tdb_rocmlir_policy_named(query->policy);
    if (*policy == TDB_ROCMLIR_POLICY_COUNT) {
        return TDB_FAIL(
            error, TDB_ERROR_USAGE,
            "library rocmlir has no policy '%s'. It has monolith, narrowing and best; flat-v2, "
            "flat-v3, per-arch and keyed; triton-shards and triton-maps",
            query->policy);
    }
    return TDB_OK;
}

static tdb_status check_options(const tdb_query *query, tdb_error *error) {
    if (query->rocmlir.schedule_version > 4 || (size_t)query->rocmlir.accel > TDB_NO) {
        return TDB_FAIL(error, TDB_ERROR_USAGE, "the schedule version or accel is out of range");
    }
    if (query->config != NULL && strlen(query->config) >= TDB_CONFIG_SIZE) {
        return TDB_FAIL(error, TDB_ERROR_LIMIT, "the config is longer than the limit of %d bytes",
                        TDB_CONFIG_SIZE - 1);
    }
    return TDB_OK;
}

/* Whether the compiler gets as far as looking for a list. */
static bool accepts(const tdb_query *query, const tdb_rocmlir_target *target, tdb_answer *answer) {
    const bool forced = query->rocmlir.accel != TDB_AUTOMATIC;
    if (target->facts == NULL && !forced) {
        TDB_TRAIL_ABOUT(answer, TDB_ROCMLIR_UNKNOWN_ARCH, target->arch);
        return false;
    }
    if (tdb_rocmlir_is_released(target->policy)) {
        TDB_TRAIL_ABOUT(answer,
                        target->policy == TDB_ROCMLIR_KEYED ? TDB_ROCMLIR_KEYED_RULES
                                                            : TDB_ROCMLIR_VINTAGE,
                        answer->policy);
    }
    if (tdb_rocmlir_is_generic(target)) {
        TDB_TRAIL_ABOUT(answer, TDB_ROCMLIR_GENERIC_ARCH, target->arch);
    }
    TDB_TRAIL_WITH(answer, TDB_ROCMLIR_ACCEL, tdb_accel_step, .arch = target->arch,
                   .unit = target->unit, .type = target->type, .type_b = target->type_b,
                   .is_forced = forced);
    if (target->type == TDB_FP4 && query->problem->operation == TDB_GEMM &&
        (target->facts == NULL || !target->facts->fp4)) {
        TDB_TRAIL_ABOUT(answer, TDB_ROCMLIR_NO_FP4, target->arch);
        return false;
    }
    return true;
}

static void narrow(tdb_rocmlir_selection *selection, const tdb_query *query, tdb_answer *answer) {
    const tdb_rocmlir_list *list = selection->list;
    uint64_t hash = 0;
    if (list->map_count == 0 || !tdb_rocmlir_problem_hash(query->problem, &hash)) {
        TDB_TRAIL(answer, TDB_ROCMLIR_NO_MAP);
    } else {
        const tdb_rocmlir_selection subset = tdb_rocmlir_list_subset(list, hash);
        if (subset.count == 0) {
            TDB_TRAIL_WITH(answer, TDB_ROCMLIR_MAP_MISS, tdb_narrowing_step, .hash = hash,
                           .mapped_problems = (uint32_t)list->map_count);
        } else {
            TDB_TRAIL_WITH(answer, TDB_ROCMLIR_MAP_HIT, tdb_narrowing_step, .hash = hash,
                           .length_after = (uint32_t)subset.count,
                           .length_before = (uint32_t)selection->count);
            selection->subset = subset.subset;
            selection->count = subset.count;
            answer->match = TDB_MATCH_EXACT;
        }
    }
    const size_t cap = query->rocmlir.has_list_max ? query->rocmlir.list_max : TDB_ROCMLIR_LIST_MAX;
    if (selection->count > cap) {
        TDB_TRAIL_WITH(answer, TDB_ROCMLIR_CAP, tdb_narrowing_step, .length_after = (uint32_t)cap,
                       .length_before = (uint32_t)selection->count);
        selection->count = cap;
    }
}

static void list_candidates(const tdb_rocmlir_selection *selection, uint32_t top,
                            tdb_answer *answer) {
    answer->candidate_count = top != 0 ? tdb_smaller(selection->count, top) : selection->count;
    const size_t stored = tdb_smaller(answer->candidate_count, answer->candidate_capacity);
    const tdb_candidate *listed = selection->list->candidates;
    if (selection->subset != NULL) {
        for (size_t position = 0; position < stored; position++) {
            answer->candidates[position] = listed[tdb_rocmlir_selected(selection, position)];
        }
    } else if (stored > 0) {
        memcpy(answer->candidates, listed, stored * sizeof *listed);
    }
    if (selection->count == 0) {
        answer->match = TDB_MATCH_NONE;
    }
}

static void answer_as_compiler(const tdb_rocmlir_index *index, const tdb_query *query,
                               const tdb_rocmlir_target *target, bool choose, tdb_answer *answer) {
    tdb_rocmlir_selection selection = {.list = tdb_rocmlir_find_list(index, query, target, answer)};
    if (selection.list == NULL && answer->match != TDB_MATCH_UNDETERMINED) {
        TDB_TRAIL(answer, target->fused ? TDB_ROCMLIR_TUNING_ABORTS : TDB_ROCMLIR_COMPILER_ABORTS);
    } else if (selection.list != NULL) {
        selection.count = answer->table->config_count;
        answer->evidence = tdb_evidence_on(answer->table, query->device);
        answer->match = TDB_MATCH_GENERAL;
        if (target->policy == TDB_ROCMLIR_NARROWING) {
            narrow(&selection, query, answer);
        }
        list_candidates(&selection, query->top, answer);
    }
    if (choose && target->fused) {
        tdb_rocmlir_pick_default(query, target, answer);
    } else if (choose && selection.list != NULL) {
        tdb_rocmlir_pick_from_list(&selection, query, target, answer);
    }
}

static tdb_status answer_query(const void *index, const tdb_query *query, bool choose,
                               tdb_answer *answer, tdb_error *error) {
    tdb_rocmlir_policy policy = TDB_ROCMLIR_MONOLITH;
    TDB_TRY(read_policy(index, query, &policy, error));
    TDB_TRY(check_options(query, error));
    answer->policy = tdb_rocmlir_policy_name(policy);
    /* A suggestion must be valid for the compiler whose tables it was made on top of. */
    const tdb_rocmlir_policy compiler =
        policy == TDB_ROCMLIR_BEST ? ((const tdb_rocmlir_index *)index)->compiler_policy : policy;
    const tdb_rocmlir_target target = tdb_rocmlir_target_under(query, compiler);
    if (policy == TDB_ROCMLIR_BEST && query->config == NULL) {
        TDB_TRY(tdb_problem_check(query->problem, error));
        answer->suggestion = true;
        tdb_rocmlir_suggest(index, query, &target, answer);
        return TDB_OK;
    }
    if (tdb_rocmlir_is_triton(policy) && query->config == NULL) {
        tdb_answer_as_triton(index, query, &target, answer);
        return TDB_OK;
    }
    if (!accepts(query, &target, answer)) {
        return TDB_OK;
    }
    if (choose && query->config != NULL) {
        tdb_rocmlir_pick_given(query, &target, answer);
    } else if (policy != TDB_ROCMLIR_BEST) {
        answer_as_compiler(index, query, &target, choose, answer);
    }
    return TDB_OK;
}

TDB_DEFINE_LIBRARY(rocmlir, .operations = TDB_OPERATION_BIT(TDB_ROCMLIR_OPERATION_COUNT) - 1,
                   .open = tdb_rocmlir_index_open, .answer = answer_query)
