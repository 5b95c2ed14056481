/* Orders configs so that each adds the most speed to those before it. */
#include "generate/portfolio.h"

/* Shares are whole numbers of 2^-30, so that gains can be kept up to date exactly. */
#define WHOLE_SHARE 1073741824.0

typedef struct {
    const tdb_matrix *matrix;
    int64_t *totals; /* each config's gain when every level is 0; 0 once it is used */
    int64_t *gains;
    int64_t *levels;
} portfolio;

static int64_t share_of(const tdb_sample *sample, double tflops) {
    return (int64_t)(tflops * (WHOLE_SHARE / sample->best));
}

static int64_t above(int64_t share, int64_t level) {
    return share > level ? share - level : 0;
}

static uint32_t most_gaining(const portfolio *state) {
    uint32_t best = TDB_NO_NAME;
    int64_t most = 0;
    for (uint32_t config = 0; config < state->matrix->config_count; config++) {
        if (state->gains[config] > most) {
            most = state->gains[config];
            best = config;
        }
    }
    return best;
}

static void raise_levels(const portfolio *state, uint32_t config) {
    for (size_t number = 0; number < state->matrix->count; number++) {
        const tdb_sample *sample = &state->matrix->samples[number];
        const int64_t old_level = state->levels[number];
        const int64_t level = share_of(sample, tdb_sample_speed(sample, config));
        if (level <= old_level) {
            continue;
        }
        state->levels[number] = level;
        for (const tdb_timing *timing = sample->timings; timing < sample->timings + sample->count;
             timing++) {
            const int64_t share = share_of(sample, timing->tflops);
            state->gains[timing->config] -= above(share, old_level) - above(share, level);
        }
    }
}

static void add_up(const portfolio *state, const bool *allowed) {
    for (const tdb_sample *sample = state->matrix->samples;
         sample < state->matrix->samples + state->matrix->count; sample++) {
        for (const tdb_timing *timing = sample->timings; timing < sample->timings + sample->count;
             timing++) {
            state->totals[timing->config] +=
                allowed == NULL || allowed[timing->config] ? share_of(sample, timing->tflops) : 0;
        }
    }
}

static size_t fill_order(const portfolio *state, size_t wanted, uint32_t *order) {
    size_t count = 0;
    while (count < wanted) {
        uint32_t config = most_gaining(state);
        if (config == TDB_NO_NAME) {
            memcpy(state->gains, state->totals, state->matrix->config_count * sizeof *state->gains);
            memset(state->levels, 0, state->matrix->count * sizeof *state->levels);
            config = most_gaining(state);
        }
        if (config == TDB_NO_NAME) {
            break;
        }
        order[count++] = config;
        state->totals[config] = 0;
        raise_levels(state, config);
    }
    return count;
}

tdb_status tdb_portfolio(const tdb_matrix *matrix, const bool *allowed, size_t wanted,
                         uint32_t *order, size_t *count, tdb_error *error) {
    tdb_arena scratch = {0};
    const portfolio state = {matrix, TDB_NEW(&scratch, int64_t, matrix->config_count),
                             TDB_NEW(&scratch, int64_t, matrix->config_count),
                             TDB_NEW(&scratch, int64_t, matrix->count)};
    const bool has_room = state.totals && state.gains && state.levels;
    if (has_room) {
        add_up(&state, allowed);
        *count = fill_order(&state, wanted, order);
    }
    tdb_arena_free(&scratch);
    return has_room ? TDB_OK : TDB_FAIL_MEMORY(error);
}
