/* Has the networks fitted side by side, and writes them with what they leave unexplained. */
#include "generate/networks/networks.h"

#include "generate/networks/descent.h"
#include "generate/networks/trust.h"

typedef struct {
    const tdb_host *host;
    const char *subject;
    tdb_lessons lessons;
    tdb_descent descents[TDB_NETWORK_COUNT];
} training;

static void fit_network(void *context, size_t network) {
    training *state = context;
    tdb_descend(&state->lessons, network + 1, &state->descents[network]);
}

static void tell_progress(void *context, size_t done) {
    const training *state = context;
    if (state->subject != NULL) {
        tdb_host_progress(state->host, "Training the predictor of %s: %zu of %d networks",
                          state->subject, done, TDB_NETWORK_COUNT);
    }
}

/* The log2 of each of the lesson's speeds, less the networks' mean score. Returns the largest. */
static float find_residuals(training *state, const tdb_lesson *lesson, float *residuals) {
    const size_t count = lesson->inputs.count;
    memcpy(residuals, lesson->targets, count * sizeof *residuals);
    for (size_t network = 0; network < TDB_NETWORK_COUNT; network++) {
        tdb_descent *fitted = &state->descents[network];
        const tdb_activations activations = {fitted->pass.first, fitted->pass.second,
                                             fitted->pass.scores};
        tdb_network_begin(fitted->weights, &lesson->inputs, &activations);
        tdb_network_finish(fitted->weights, &lesson->inputs, &activations);
        for (size_t place = 0; place < count; place++) {
            residuals[place] -= activations.scores[place] / TDB_NETWORK_COUNT;
        }
    }
    float largest = count > 0 ? residuals[0] : 0;
    for (size_t place = 1; place < count; place++) {
        largest = tdb_max(largest, residuals[place]);
    }
    return largest;
}

/* A hole is taken to do as the example's fast configs did, against what the networks expect. */
static float residual_of_holes(const tdb_lesson *lesson, const float *residuals) {
    float sum = 0;
    float total = 0;
    for (size_t place = 0; place < lesson->inputs.count; place++) {
        const float weight = tdb_exp2(4 * lesson->targets[place]);
        sum += weight * residuals[place];
        total += weight;
    }
    return total > 0 ? sum / total : 0;
}

static uint16_t merit_of(float residual) {
    return (uint16_t)((unsigned)(tdb_min(tdb_exp2(residual), 1) * UINT16_MAX) & ~TDB_HOLE);
}

static void write_merits(training *state, const tdb_examples *examples, size_t example,
                         tdb_buffer *part) {
    const tdb_lesson *lesson = &state->lessons.lessons[example];
    float residuals[TDB_MAX_POOL];
    const float largest = find_residuals(state, lesson, residuals);
    const uint16_t estimate = merit_of(residual_of_holes(lesson, residuals) - largest);
    for (size_t config = 0, place = 0; config < examples->pool.count; config++) {
        if (examples->shares[example][config] > 0) {
            tdb_buffer_add_u16(part, merit_of(residuals[place++] - largest));
        } else {
            const bool has_failed = tdb_sample_has_failed(tdb_example_sample(examples, example),
                                                          examples->configs[config]);
            tdb_buffer_add_u16(part, (uint16_t)((has_failed ? 0U : estimate) | TDB_HOLE));
        }
    }
}

static void write_part(training *state, const tdb_examples *examples, const tdb_predictor *forest,
                       tdb_buffer *part) {
    const tdb_lessons *lessons = &state->lessons;
    float trust[TDB_TRUST_BINS];
    tdb_find_trust(examples, forest, trust);
    tdb_buffer_add_floats(part, trust, TDB_TRUST_BINS);
    for (size_t input = 0; input < TDB_PAIR_INPUTS + lessons->feature_count; input++) {
        tdb_buffer_add_floats(part, &lessons->scalings[input].mean, 1);
        tdb_buffer_add_floats(part, &lessons->scalings[input].scale, 1);
    }
    for (size_t network = 0; network < TDB_NETWORK_COUNT; network++) {
        tdb_buffer_add_floats(part, state->descents[network].weights,
                              tdb_shared_biases_at(lessons));
    }
    for (size_t example = 0; example < examples->count; example++) {
        write_merits(state, examples, example, part);
    }
}

tdb_status tdb_train_networks(const tdb_host *host, const char *subject,
                              const tdb_examples *examples, const tdb_predictor *forest,
                              tdb_buffer *part, tdb_error *error) {
    tdb_arena scratch = {0};
    training *state = TDB_NEW(&scratch, training, 1);
    const bool has_room =
        state != NULL && tdb_lessons_prepare(examples, forest->weights, &scratch, &state->lessons);
    if (has_room) {
        state->host = host;
        state->subject = subject;
        tell_progress(state, 0);
        tdb_host_for_each(host, TDB_NETWORK_COUNT, fit_network, tell_progress, state);
        write_part(state, examples, forest, part);
    }
    tdb_arena_free(&scratch);
    return has_room ? TDB_OK : TDB_FAIL_MEMORY(error);
}
