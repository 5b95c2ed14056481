/* Builds a belief from the problems that timed many of the same candidates, the teachers. */
#include "learning/prior.h"

#include <math.h>

#include "learning/traits.h"

/* Keeps a teacher that nearly equals the problem from taking all the weight. */
#define DISTANCE_FLOOR 2.0F

/* Of a candidate that no teacher has timed. */
#define UNKNOWN_MEAN (-0.5F)

enum {
    FEWEST_TEACHERS = 2,
    MOST_TEACHERS = 24,
    TAUGHT_PART = 4, /* a teacher has timed at least one in this many candidates */
};

typedef struct {
    const tdb_memory *memories[MOST_TEACHERS];
    float distances[MOST_TEACHERS];
    size_t count;
} nearest_first;

static void keep_if_near(nearest_first *kept, size_t room, const tdb_memory *memory,
                         float distance) {
    if (kept->count == room && distance >= kept->distances[room - 1]) {
        return;
    }
    kept->count += kept->count < room;
    size_t position = kept->count - 1;
    for (; position > 0 && kept->distances[position - 1] > distance; position--) {
        kept->memories[position] = kept->memories[position - 1];
        kept->distances[position] = kept->distances[position - 1];
    }
    kept->memories[position] = memory;
    kept->distances[position] = distance;
}

/* `places` has each of the experience's configs' number among the candidates, plus 1; or 0. */
static bool can_teach(const tdb_memory *memory, const uint32_t *places, size_t candidate_count) {
    size_t shared = 0;
    for (size_t position = 0;
         memory->count * TAUGHT_PART >= candidate_count && position < memory->count; position++) {
        shared += places[memory->timings[position].config] != 0;
    }
    return shared * TAUGHT_PART >= candidate_count;
}

static void find_nearest(const tdb_case *given, const uint32_t *places, nearest_first *teachers,
                         tdb_borrowed *borrowed) {
    const tdb_location own = tdb_locate(tdb_job_problem(given->job, given->problem));
    const tdb_memory *memories = TDB_ITEMS(tdb_memory, given->experience->memories);
    nearest_first lenders = {0};
    for (size_t number = 0; number < TDB_ITEM_COUNT(tdb_memory, given->experience->memories);
         number++) {
        const tdb_memory *memory = &memories[number];
        const float distance = tdb_distance(&own, &memory->location);
        if (memory->problem != given->problem && places[memory->winner.config] != 0) {
            keep_if_near(&lenders, TDB_BORROWED_WINNERS, memory, distance);
        }
        if (memory->problem != given->problem &&
            can_teach(memory, places, given->candidates->count)) {
            keep_if_near(teachers, MOST_TEACHERS, memory, distance);
        }
    }
    for (borrowed->count = 0; borrowed->count < lenders.count; borrowed->count++) {
        borrowed->candidates[borrowed->count] =
            places[lenders.memories[borrowed->count]->winner.config] - 1;
    }
}

/* Gives each teacher an axis of behaviour, with NaN where it has no timing. */
static void copy_lessons(const nearest_first *teachers, const uint32_t *places,
                         tdb_belief *belief) {
    for (size_t teacher = 0; teacher < teachers->count; teacher++) {
        const tdb_memory *memory = teachers->memories[teacher];
        float *axis = tdb_belief_add_axis(belief, &belief->behaviour);
        for (size_t candidate = 0; axis != NULL && candidate < belief->count; candidate++) {
            axis[candidate] = NAN;
        }
        for (size_t position = 0; axis != NULL && position < memory->count; position++) {
            const tdb_recalled timing = memory->timings[position];
            if (places[timing.config] != 0) {
                axis[places[timing.config] - 1] = tdb_log_share(memory->winner.ns, timing.ns);
            }
        }
    }
}

/* The prior is the teachers' weighted mean, which also fills in what one of them lacks. */
static void average_lessons(const nearest_first *teachers, tdb_belief *belief) {
    for (size_t candidate = 0; candidate < belief->count; candidate++) {
        float sum = 0;
        float total = 0;
        for (size_t teacher = 0; teacher < teachers->count; teacher++) {
            const float value = belief->behaviour.axes[teacher][candidate];
            const float distance = teachers->distances[teacher] + DISTANCE_FLOOR;
            const float weight = 1 / (distance * distance * distance);
            sum += isnan(value) ? 0 : weight * value;
            total += isnan(value) ? 0 : weight;
        }
        belief->prior[candidate] = total > 0 ? sum / total : UNKNOWN_MEAN;
        for (size_t teacher = 0; teacher < teachers->count; teacher++) {
            float *value = &belief->behaviour.axes[teacher][candidate];
            *value = isnan(*value) ? belief->prior[candidate] : *value;
        }
    }
}

/* The problem may differ from the mean as any teacher does, and the more as a near one does. */
static void add_teachers_factors(const nearest_first *teachers, tdb_belief *belief) {
    float weights[MOST_TEACHERS];
    float total = 0;
    for (size_t teacher = 0; teacher < teachers->count; teacher++) {
        const float distance = teachers->distances[teacher] + DISTANCE_FLOOR;
        weights[teacher] = 1 / (distance * sqrtf(distance));
        total += weights[teacher];
    }
    for (size_t teacher = 0; teacher < teachers->count; teacher++) {
        const float scale = sqrtf(weights[teacher] / total);
        float *lesson = belief->behaviour.axes[teacher];
        float *factors = tdb_belief_add_axis(belief, &belief->factors);
        for (size_t candidate = 0; factors != NULL && candidate < belief->count; candidate++) {
            factors[candidate] = scale * (lesson[candidate] - belief->prior[candidate]);
            lesson[candidate] *= scale;
        }
    }
}

/* All may be faster or slower together, and the mean may hold more or less strongly. */
static void add_common_factors(tdb_belief *belief) {
    float *level = tdb_belief_add_axis(belief, &belief->factors);
    float *contrast = tdb_belief_add_axis(belief, &belief->factors);
    for (size_t candidate = 0; !belief->has_failed && candidate < belief->count; candidate++) {
        level[candidate] = 1;
        contrast[candidate] = belief->prior[candidate] / 2;
    }
}

bool tdb_form_prior(const tdb_case *given, tdb_belief *belief, tdb_borrowed *borrowed) {
    const tdb_names *known = &given->experience->configs;
    uint32_t *places = TDB_NEW(&belief->arena, uint32_t, known->count);
    belief->count = given->candidates->count;
    belief->prior = tdb_belief_array(belief);
    belief->has_failed |= places == NULL;
    if (belief->has_failed) {
        return false;
    }
    for (uint32_t candidate = 0; candidate < belief->count; candidate++) {
        const uint32_t config = tdb_names_find(known, tdb_names_at(given->candidates, candidate));
        if (config != TDB_NO_NAME) {
            places[config] = candidate + 1;
        }
    }
    nearest_first teachers = {0};
    find_nearest(given, places, &teachers, borrowed);
    copy_lessons(&teachers, places, belief);
    if (teachers.count < FEWEST_TEACHERS || belief->has_failed) {
        return false;
    }
    average_lessons(&teachers, belief);
    add_teachers_factors(&teachers, belief);
    add_common_factors(belief);
    tdb_add_traits(given->job, given->problem, given->candidates, belief);
    tdb_belief_begin(belief);
    return !belief->has_failed;
}
