/* Connects a plan to its guide. */
#include "search/learned.h"

#include "backends/backend.h"
#include "generate/verdicts.h"

enum {
    /* A library lists its solutions in the order in which it would pick them. */
    RUNNERS_UP = 4
};

static void insist_on(tdb_plan *plan, const char *config) {
    const uint32_t candidate = tdb_names_find(&plan->pool.configs, tdb_text_of(config));
    if (candidate != TDB_NO_NAME) {
        tdb_guide_insist(&plan->guide, candidate);
    }
}

tdb_status tdb_find_guide(tdb_plan *plan) {
    const tdb_job *job = plan->job;
    TDB_TRY(tdb_learner_guide(plan->learner, job, plan->problem, &plan->pool.configs, &plan->guide,
                              &plan->is_guided));
    if (!plan->is_guided) {
        return TDB_OK;
    }
    for (uint32_t candidate = 0; job->backend->times_library && candidate < RUNNERS_UP;
         candidate++) {
        tdb_guide_insist(&plan->guide, candidate);
    }
    insist_on(plan, TDB_OWN_PICK);
    /* The bundled database may have been built from the very rows that are replayed. */
    if (job->backend->list == NULL || tdb_argument(job->run, "db") != NULL) {
        insist_on(plan, plan->advice.pick);
    }
    return TDB_OK;
}

static float first_time_of(const tdb_plan *plan, uint32_t candidate) {
    const uint32_t number =
        tdb_names_find(&plan->ledger->configs, tdb_names_at(&plan->pool.configs, candidate));
    return number != TDB_NO_NAME ? (float)tdb_ledger_trial(plan->ledger, number)->first_ns : 0;
}

tdb_status tdb_choose_as_guided(tdb_plan *plan, tdb_space *chosen) {
    tdb_guide *guide = &plan->guide;
    tdb_error *error = plan->job->run->error;
    if (plan->has_begun_batches) {
        float times_ns[TDB_MAX_BATCH];
        for (size_t position = 0; position < guide->batch_count; position++) {
            times_ns[position] = first_time_of(plan, guide->batch[position]);
        }
        TDB_TRY(tdb_guide_advance(guide, times_ns, error));
    }
    plan->has_begun_batches = true;
    for (size_t position = 0; position < guide->batch_count; position++) {
        TDB_TRY(tdb_space_add(chosen, tdb_names_at(&plan->pool.configs, guide->batch[position]),
                              error));
    }
    return TDB_OK;
}
