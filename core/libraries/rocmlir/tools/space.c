/* Enumerates the compiler's tuning spaces. */
#include "libraries/rocmlir/tools/space.h"

#include "libraries/rocmlir/tools/ranges.h"
#include "libraries/rocmlir/tools/rules.h"
#include "support/twister.h"

enum {
    MAX_DRAWS_PER_TILE = 50,
    GREEDY_SEED = 42,
    SIMDS_PER_WORKGROUP_PROCESSOR = 4,
};

typedef struct {
    const tdb_space_request *request;
    tdb_rocmlir_target target;
    const char *blank; /* a config of the newest version, with the defaults of untuned fields */
    tdb_perfconfig config;
    tdb_twister twister;
    tdb_buffer text;
    tdb_space *space;
    tdb_error *error;
} enumerator;

static uint64_t combinations(const tdb_ranges *ranges) {
    uint64_t count = 1;
    for (size_t position = 0; position < ranges->count; position++) {
        count *= ranges->ranges[position].count;
    }
    return count;
}

static void take_combination(const tdb_ranges *ranges, uint64_t number, tdb_perfconfig *config) {
    for (size_t left = ranges->count; left > 0; left--) {
        const tdb_range *range = &ranges->ranges[left - 1];
        config->values[range->field] = range->values[number % range->count];
        number /= range->count;
    }
}

/* The rule that keeps the config out of the space, or NULL. */
static const char *find_fault(const enumerator *state) {
    const tdb_rocmlir_rule rule = tdb_rocmlir_validate(&state->config, &state->target);
    if (rule != TDB_RULE_VALID) {
        return tdb_rocmlir_rule_name(rule);
    }
    if (!state->target.fused || state->target.unit != TDB_UNIT_WMMA ||
        state->request->phase == TDB_GREEDY_PHASES) {
        return NULL;
    }
    const int32_t *values = state->config.values;
    const int32_t waves = (values[TDB_M_PER_BLOCK] / values[TDB_M_PER_WAVE]) *
                          (values[TDB_N_PER_BLOCK] / values[TDB_N_PER_WAVE]);
    return waves < SIMDS_PER_WORKGROUP_PROCESSOR ? "rdna-occupancy" : NULL;
}

static tdb_status consider(enumerator *state) {
    const char *fault = find_fault(state);
    if (fault != NULL) {
        return tdb_tally_add(&state->space->removed, fault, 1, state->error);
    }
    tdb_buffer_truncate(&state->text, 0);
    tdb_buffer_add(&state->text, state->blank, (size_t)(strrchr(state->blank, ':') - state->blank));
    for (const uint8_t *field = state->config.order; *field != 0; field++) {
        tdb_buffer_add_letter(&state->text, field == state->config.order ? ':' : ',');
        tdb_buffer_add_integer(&state->text, state->config.values[*field]);
    }
    TDB_TRY(tdb_buffer_status(&state->text, state->error));
    return tdb_space_add(state->space, tdb_buffer_text(&state->text), state->error);
}

static tdb_status consider_all(enumerator *state, const tdb_ranges *ranges) {
    const uint64_t count = combinations(ranges);
    for (uint64_t number = 0; number < count; number++) {
        take_combination(ranges, number, &state->config);
        TDB_TRY(consider(state));
    }
    return TDB_OK;
}

static tdb_status consider_some(enumerator *state, const tdb_ranges *ranges) {
    const uint64_t count = combinations(ranges);
    const uint64_t wanted = count < MAX_DRAWS_PER_TILE ? count : MAX_DRAWS_PER_TILE;
    const uint64_t enough = state->space->configs.count + wanted;
    for (uint64_t attempt = 0; attempt < 2 * wanted && state->space->configs.count < enough;
         attempt++) {
        for (const tdb_range *range = ranges->ranges; range < ranges->ranges + ranges->count;
             range++) {
            state->config.values[range->field] =
                range->values[tdb_twister_draw(&state->twister) % range->count];
        }
        TDB_TRY(consider(state));
    }
    return TDB_OK;
}

static tdb_status visit_tiles(enumerator *state, bool sampled) {
    const tdb_ranges tiles = tdb_rocmlir_tile_ranges(state->request, &state->target);
    const int32_t *values = state->config.values;
    for (uint64_t number = 0; number < combinations(&tiles); number++) {
        take_combination(&tiles, number, &state->config);
        if (state->target.fused && values[TDB_M_PER_BLOCK_G1] % values[TDB_M_PER_BLOCK] != 0) {
            continue;
        }
        const tdb_ranges inner =
            tdb_rocmlir_inner_ranges(state->request, &state->target, &state->config);
        TDB_TRY(sampled ? consider_some(state, &inner) : consider_all(state, &inner));
    }
    return TDB_OK;
}

static tdb_status refine(enumerator *state) {
    tdb_perfconfig decoded;
    tdb_perfconfig_decode(state->request->best, &decoded);
    if (tdb_rocmlir_validate(&decoded, &state->target) != TDB_RULE_VALID) {
        return TDB_OK;
    }
    const tdb_perfconfig best = tdb_perfconfig_for_unit(&decoded, state->target.unit);
    memcpy(state->config.values, best.values, sizeof best.values);
    state->config.values[TDB_IGNORED] = 1;
    const tdb_ranges ranges =
        state->request->phase == TDB_GREEDY_PHASES
            ? tdb_rocmlir_fine_ranges(&state->target)
            : tdb_rocmlir_inner_ranges(state->request, &state->target, &state->config);
    return consider_all(state, &ranges);
}

static const char *blank_config(const tdb_rocmlir_target *target) {
    if (target->unit == TDB_UNIT_NONE) {
        return "v3:0,0,0,0,0,0,1,1,2";
    }
    return target->fused ? "attn:v3:0,0,0,0,0,0,0,0,1,1,2,0,1" : "v4:0,0,0,0,0,0,0,1,1,2,0,0,1,1";
}

tdb_status tdb_rocmlir_enumerate(const tdb_space_request *request, tdb_space *space,
                                 tdb_error *error) {
    enumerator state = {request, tdb_rocmlir_target_of(request->query), .space = space,
                        .error = error};
    if (state.target.facts == NULL) {
        return TDB_FAIL(error, TDB_ERROR_USAGE, "rocMLIR does not know the arch %s",
                        state.target.arch);
    }
    /* Without matrix units a greedy search is the exhaustive one, and attention cannot compile. */
    const bool accel = state.target.unit != TDB_UNIT_NONE;
    const bool greedy = request->kind == TDB_SPACE_GREEDY;
    const bool refines = greedy && request->phase > 1;
    if (request->kind == TDB_SPACE_QUICK || (!accel && (refines || state.target.fused))) {
        return TDB_OK;
    }
    state.blank = blank_config(&state.target);
    tdb_perfconfig_decode(state.blank, &state.config);
    tdb_twister_seed(&state.twister, GREEDY_SEED);
    const tdb_status status = refines ? refine(&state) : visit_tiles(&state, greedy && accel);
    tdb_buffer_free(&state.text);
    return status;
}
