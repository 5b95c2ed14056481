/* Chooses a few well-spread problems. */
#include "learning/curriculum.h"

#include "learning/experience.h"

enum {
    FEWEST_PIONEERS = 3,
    PROBLEMS_A_PIONEER = 36,
    /* Of a longer job, this many evenly spaced problems stand for all. */
    MOST_CONSIDERED = 512,
};

typedef struct {
    size_t problem;
    tdb_location location;
    float distance; /* to the nearest pioneer */
} contender;

static float gain_of(const contender *contenders, size_t count, const contender *added) {
    float gain = 0;
    for (const contender *other = contenders; other < contenders + count; other++) {
        const float nearer = other->distance - tdb_distance(&other->location, &added->location);
        gain += nearer > 0 ? nearer : 0;
    }
    return gain;
}

/* NULL when every problem lies where a pioneer does. */
static const contender *most_gaining(const contender *contenders, size_t count) {
    const contender *best = NULL;
    float most = 0;
    for (const contender *each = contenders; each < contenders + count; each++) {
        const float gain = gain_of(contenders, count, each);
        best = gain > most ? each : best;
        most = gain > most ? gain : most;
    }
    return best;
}

static void choose(contender *contenders, size_t count, size_t wanted, tdb_pioneers *pioneers) {
    const contender *next = contenders;
    while (next != NULL) {
        for (contender *each = contenders; each < contenders + count; each++) {
            const float distance = tdb_distance(&each->location, &next->location);
            const bool is_nearest = pioneers->count == 0 || distance < each->distance;
            each->distance = is_nearest ? distance : each->distance;
        }
        pioneers->problems[pioneers->count++] = next->problem;
        next = pioneers->count < wanted ? most_gaining(contenders, count) : NULL;
    }
}

tdb_status tdb_choose_pioneers(const tdb_job *job, tdb_pioneers *pioneers) {
    const size_t total = tdb_job_problem_count(job);
    const size_t count = tdb_smaller(total, MOST_CONSIDERED);
    const size_t share = tdb_smaller(total / PROBLEMS_A_PIONEER, TDB_MAX_PIONEERS);
    tdb_arena scratch = {0};
    contender *contenders = TDB_NEW(&scratch, contender, count);
    TDB_TRY(contenders != NULL ? TDB_OK : TDB_FAIL_MEMORY(job->run->error));
    for (size_t position = 0; position < count; position++) {
        const size_t problem = position * total / count;
        contenders[position] = (contender){problem, tdb_locate(tdb_job_problem(job, problem)), 0};
    }
    pioneers->count = 0;
    if (count > 0) {
        choose(contenders, count, share > FEWEST_PIONEERS ? share : FEWEST_PIONEERS, pioneers);
    }
    tdb_arena_free(&scratch);
    return TDB_OK;
}

static size_t count_pioneers_up_to(const tdb_pioneers *pioneers, size_t problem) {
    size_t count = 0;
    for (size_t position = 0; position < pioneers->count; position++) {
        count += pioneers->problems[position] <= problem;
    }
    return count;
}

size_t tdb_problem_in_turn(const tdb_pioneers *pioneers, size_t turn) {
    if (turn < pioneers->count) {
        return pioneers->problems[turn];
    }
    const size_t others_before = turn - pioneers->count;
    size_t problem = others_before;
    while (problem < others_before + count_pioneers_up_to(pioneers, problem)) {
        problem++;
    }
    return problem;
}
