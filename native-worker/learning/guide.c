/* Times the candidates with the highest hopes, until no new winner has come for a while. */
#include "learning/guide.h"

#include <math.h>

#define QUOTA_PER_ROOT 1.6

/* A new best is a surprise when it gains this much. */
#define SURPRISE_RATIO 1.01F

enum {
    USUAL_BATCH = 4,
    /* A list of no more than this many is not worth choosing from. */
    SMALLEST_QUOTA = 16,
};

size_t tdb_usual_quota(size_t candidate_count) {
    const size_t quota = (size_t)(QUOTA_PER_ROOT * sqrt((double)candidate_count));
    return quota > SMALLEST_QUOTA ? quota : SMALLEST_QUOTA;
}

void tdb_guide_insist(tdb_guide *guide, uint32_t candidate) {
    if (!guide->is_taken[candidate] && guide->batch_count < TDB_MAX_BATCH) {
        guide->is_taken[candidate] = true;
        guide->batch[guide->batch_count++] = candidate;
    }
}

static void fill_batch(tdb_guide *guide) {
    const float *scores = guide->belief.scores;
    tdb_belief_score(&guide->belief);
    while (guide->batch_count < USUAL_BATCH && guide->timed_count + guide->batch_count <
                                                   tdb_smaller(guide->quota, guide->belief.count)) {
        uint32_t best = TDB_NO_NAME;
        for (uint32_t candidate = 0; candidate < guide->belief.count; candidate++) {
            if (!guide->is_taken[candidate] &&
                (best == TDB_NO_NAME || scores[candidate] > scores[best])) {
                best = candidate;
            }
        }
        tdb_guide_insist(guide, best);
    }
}

tdb_status tdb_guide_open(tdb_guide *guide, const tdb_case *given, size_t effort, bool *is_useful) {
    const size_t count = given->candidates->count;
    const size_t quota = effort * tdb_usual_quota(count);
    *guide = (tdb_guide){.quota = quota};
    tdb_borrowed borrowed = {0};
    guide->is_taken = TDB_NEW(&guide->belief.arena, bool, count);
    guide->belief.has_failed = guide->is_taken == NULL;
    *is_useful = quota < count && tdb_form_prior(given, &guide->belief, &borrowed);
    for (size_t position = 0; *is_useful && position < borrowed.count; position++) {
        tdb_guide_insist(guide, borrowed.candidates[position]);
    }
    if (*is_useful) {
        fill_batch(guide);
    }
    return guide->belief.has_failed ? TDB_FAIL_MEMORY(given->job->run->error) : TDB_OK;
}

static void take_time(tdb_guide *guide, uint32_t candidate, float ns) {
    tdb_belief_observe(&guide->belief, candidate, ns);
    guide->timed_count++;
    if (guide->best_ns == 0 || (ns > 0 && ns * SURPRISE_RATIO < guide->best_ns)) {
        guide->best_ns = ns;
        guide->last_gain = guide->timed_count;
    }
}

tdb_status tdb_guide_advance(tdb_guide *guide, const float *times_ns, tdb_error *error) {
    for (size_t position = 0; position < guide->batch_count; position++) {
        take_time(guide, guide->batch[position], times_ns[position]);
    }
    TDB_TRY(guide->belief.has_failed ? TDB_FAIL_MEMORY(error) : TDB_OK);
    /* The search goes on for as long again as it took to find the best. */
    const size_t patient = 2 * guide->last_gain;
    guide->quota = patient > guide->quota ? patient : guide->quota;
    guide->batch_count = 0;
    fill_batch(guide);
    return TDB_OK;
}

void tdb_guide_close(tdb_guide *guide) {
    tdb_arena_free(&guide->belief.arena);
}
