/* Updates a Gaussian process, one timing at a time. */
#include "learning/belief.h"

#include <math.h>

/* Variances, and the distances over which they fall to a half. */
#define BEHAVIOUR_VARIANCE 0.05F
#define BEHAVIOUR_REACH 0.35F
#define FIELD_VARIANCE 0.02F
#define FIELD_REACH 2.8F
#define NOISE_VARIANCE 0.003F

/* Deviations that are added to a mean. */
#define OPTIMISM 1.5F

float *tdb_belief_array(tdb_belief *belief) {
    float *array = TDB_NEW(&belief->arena, float, tdb_whole_vectors(belief->count));
    belief->has_failed |= array == NULL;
    return array;
}

float *tdb_belief_add_axis(tdb_belief *belief, tdb_axes *axes) {
    float *axis = axes->count < TDB_MAX_AXES ? tdb_belief_array(belief) : NULL;
    if (axis != NULL) {
        axes->axes[axes->count++] = axis;
    }
    return axis;
}

static float field_variance(const tdb_belief *belief) {
    return belief->fields.count > 0 ? FIELD_VARIANCE : 0;
}

void tdb_belief_begin(tdb_belief *belief) {
    belief->variances = tdb_belief_array(belief);
    belief->scores = tdb_belief_array(belief);
    for (size_t candidate = 0; !belief->has_failed && candidate < belief->count; candidate++) {
        float variance = BEHAVIOUR_VARIANCE + field_variance(belief);
        for (size_t axis = 0; axis < belief->factors.count; axis++) {
            variance +=
                belief->factors.axes[axis][candidate] * belief->factors.axes[axis][candidate];
        }
        belief->variances[candidate] = variance;
    }
}

static void add_multiple(const float *restrict values, float factor, size_t count,
                         float *restrict sums) {
    const size_t span = tdb_whole_vectors(count);
    for (size_t position = 0; position < span; position++) {
        sums[position] += factor * values[position];
    }
}

static void add_gaps(const float *restrict axis, float from, bool is_squared, size_t count,
                     float *restrict sums) {
    const size_t span = tdb_whole_vectors(count);
    for (size_t position = 0; position < span; position++) {
        const float gap = fabsf(axis[position] - from);
        sums[position] += is_squared ? gap * gap : gap;
    }
}

static void add_fading(const float *restrict sums, bool is_squared, float reach, float variance,
                       size_t count, float *restrict covariances) {
    const size_t span = tdb_whole_vectors(count);
    for (size_t position = 0; position < span; position++) {
        const float distance = is_squared ? sqrtf(sums[position]) : sums[position];
        covariances[position] += variance * tdb_exp2(tdb_max(-distance / reach, -20));
    }
}

/* The scores serve as scratch. */
static void add_nearness(const tdb_belief *belief, const tdb_axes *axes, uint32_t candidate,
                         float *covariances) {
    const bool is_behaviour = axes == &belief->behaviour;
    memset(belief->scores, 0, tdb_whole_vectors(belief->count) * sizeof(float));
    for (size_t axis = 0; axis < axes->count; axis++) {
        add_gaps(axes->axes[axis], axes->axes[axis][candidate], is_behaviour, belief->count,
                 belief->scores);
    }
    add_fading(belief->scores, is_behaviour, is_behaviour ? BEHAVIOUR_REACH : FIELD_REACH,
               is_behaviour ? BEHAVIOUR_VARIANCE : field_variance(belief), belief->count,
               covariances);
}

void tdb_belief_observe(tdb_belief *belief, uint32_t candidate, float ns) {
    const size_t turn = belief->observation_count;
    float *column = turn < TDB_MAX_OBSERVATIONS ? tdb_belief_array(belief) : NULL;
    if (column == NULL) {
        return;
    }
    for (size_t axis = 0; axis < belief->factors.count; axis++) {
        const float *factors = belief->factors.axes[axis];
        add_multiple(factors, factors[candidate], belief->count, column);
    }
    add_nearness(belief, &belief->behaviour, candidate, column);
    add_nearness(belief, &belief->fields, candidate, column);
    for (size_t earlier = 0; earlier < turn; earlier++) {
        add_multiple(belief->columns[earlier], -belief->columns[earlier][candidate], belief->count,
                     column);
    }
    const float deviation = sqrtf(tdb_max(column[candidate], 0) + NOISE_VARIANCE);
    for (size_t other = 0; other < belief->count; other++) {
        column[other] /= deviation;
        belief->variances[other] -= column[other] * column[other];
    }
    belief->columns[turn] = column;
    belief->deviations[turn] = deviation;
    belief->observed[turn] = candidate;
    belief->times_ns[turn] = ns;
    belief->observation_count++;
}

/* The observations are shares of the best so far, so the means are worked out anew. */
void tdb_belief_score(tdb_belief *belief) {
    float best_ns = INFINITY;
    for (size_t turn = 0; turn < belief->observation_count; turn++) {
        best_ns = belief->times_ns[turn] > 0 ? tdb_min(best_ns, belief->times_ns[turn]) : best_ns;
    }
    float *means = belief->scores;
    memcpy(means, belief->prior, tdb_whole_vectors(belief->count) * sizeof *means);
    for (size_t turn = 0; turn < belief->observation_count; turn++) {
        const float surprise =
            tdb_log_share(best_ns, belief->times_ns[turn]) - means[belief->observed[turn]];
        add_multiple(belief->columns[turn], surprise / belief->deviations[turn], belief->count,
                     means);
    }
    for (size_t candidate = 0; candidate < belief->count; candidate++) {
        means[candidate] += OPTIMISM * sqrtf(tdb_max(belief->variances[candidate], 0));
    }
}
