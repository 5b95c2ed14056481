/* Rehearses the learned search, and widens it until it would have lost little. */
#include "learning/learner.h"

/* In the mean. The problems of a rehearsal are the least alike, so others lose much less. */
#define BEARABLE_LOSS 0.03

enum {
    MOST_REHEARSED = 16,
    /* No list is long enough to be chosen from at this effort. */
    BOUNDLESS_EFFORT = 1 << 16,
    MOST_EFFORT = 8,
};

typedef struct {
    double loss;
    size_t count;
} rehearsal;

static const tdb_memory *memories_of(const tdb_learner *learner) {
    return TDB_ITEMS(tdb_memory, learner->experience.memories);
}

static size_t memory_count(const tdb_learner *learner) {
    return TDB_ITEM_COUNT(tdb_memory, learner->experience.memories);
}

/* Such a problem has at least this many timings. */
static size_t wide_threshold(const tdb_learner *learner) {
    size_t most = 0;
    for (size_t number = 0; number < memory_count(learner); number++) {
        most =
            memories_of(learner)[number].count > most ? memories_of(learner)[number].count : most;
    }
    const size_t beyond_quota = 3 * tdb_usual_quota(most);
    return tdb_smaller(beyond_quota, most);
}

static tdb_status play(const tdb_memory *memory, tdb_guide *guide, rehearsal *sums,
                       tdb_error *error) {
    float best_ns = 0;
    while (guide->batch_count > 0) {
        float times_ns[TDB_MAX_BATCH];
        for (size_t position = 0; position < guide->batch_count; position++) {
            const float ns = times_ns[position] = memory->timings[guide->batch[position]].ns;
            best_ns = ns > 0 && (best_ns == 0 || ns < best_ns) ? ns : best_ns;
        }
        TDB_TRY(tdb_guide_advance(guide, times_ns, error));
    }
    sums->loss += best_ns > 0 ? 1 - memory->winner.ns / best_ns : 1;
    sums->count++;
    return TDB_OK;
}

static tdb_status rehearse_one(const tdb_learner *learner, const tdb_job *job,
                               const tdb_memory *memory, rehearsal *sums) {
    tdb_error *error = job->run->error;
    tdb_space candidates = {0};
    tdb_status status = TDB_OK;
    for (size_t position = 0; status == TDB_OK && position < memory->count; position++) {
        status = tdb_space_add(
            &candidates,
            tdb_names_at(&learner->experience.configs, memory->timings[position].config), error);
    }
    const tdb_case given = {job, &learner->experience, memory->problem, &candidates.configs};
    tdb_guide guide = {0};
    bool is_useful = false;
    status =
        status == TDB_OK ? tdb_guide_open(&guide, &given, learner->effort, &is_useful) : status;
    status = status == TDB_OK && is_useful ? play(memory, &guide, sums, error) : status;
    tdb_guide_close(&guide);
    tdb_space_free(&candidates);
    return status;
}

static tdb_status rehearse(const tdb_learner *learner, const tdb_job *job, rehearsal *sums) {
    const size_t threshold = wide_threshold(learner);
    *sums = (rehearsal){0};
    for (size_t number = 0; number < memory_count(learner) && sums->count < MOST_REHEARSED;
         number++) {
        const tdb_memory *memory = &memories_of(learner)[number];
        TDB_TRY(memory->count >= threshold ? rehearse_one(learner, job, memory, sums) : TDB_OK);
    }
    sums->loss /= sums->count > 0 ? (double)sums->count : 1;
    return TDB_OK;
}

static void tell_effort(const tdb_learner *learner, const tdb_job *job, rehearsal first) {
    tdb_buffer remedy = {0};
    if (learner->effort == BOUNDLESS_EFFORT) {
        tdb_buffer_add_string(&remedy, "every candidate is");
    } else {
        tdb_buffer_format(&remedy, "%zu times as many candidates as usual are", learner->effort);
    }
    tdb_host_tell(job->run->host,
                  "tunedb: note: these problems teach little about each other. Tried on %zu that "
                  "were timed in full, the learned search lost %.1f%%, so %s timed",
                  first.count, 100 * first.loss, tdb_buffer_string(&remedy));
    tdb_buffer_free(&remedy);
}

static tdb_status choose_effort(tdb_learner *learner, const tdb_job *job) {
    rehearsal first;
    learner->effort = 1;
    TDB_TRY(rehearse(learner, job, &first));
    learner->rehearsed_count = first.count;
    for (rehearsal latest = first; latest.loss > BEARABLE_LOSS;) {
        learner->effort = learner->effort < MOST_EFFORT ? 2 * learner->effort : BOUNDLESS_EFFORT;
        TDB_TRY(rehearse(learner, job, &latest));
    }
    if (learner->effort > 1 && learner->effort > learner->told_effort) {
        learner->told_effort = learner->effort;
        tell_effort(learner, job, first);
    }
    return TDB_OK;
}

tdb_status tdb_learner_guide(tdb_learner *learner, const tdb_job *job, size_t problem,
                             const tdb_names *candidates, tdb_guide *guide, bool *is_useful) {
    *is_useful = false;
    if (candidates->count <= tdb_usual_quota(candidates->count)) {
        return TDB_OK;
    }
    const size_t threshold = wide_threshold(learner);
    size_t wide_count = 0;
    for (size_t number = 0; number < memory_count(learner); number++) {
        wide_count += memories_of(learner)[number].count >= threshold;
    }
    /* Until there has been a real one, any new problem is reason for another rehearsal. */
    const size_t due =
        learner->rehearsed_count > 0 ? 2 * learner->wide_count : learner->wide_count + 1;
    if (learner->effort == 0 || wide_count >= due) {
        learner->wide_count = wide_count;
        TDB_TRY(choose_effort(learner, job));
    }
    return tdb_guide_open(guide, &(tdb_case){job, &learner->experience, problem, candidates},
                          learner->effort, is_useful);
}
