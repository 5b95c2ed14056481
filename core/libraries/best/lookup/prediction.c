/* Carries the neighbours' results over to a problem, by the effects and by the networks. */
#include "libraries/best/lookup/prediction.h"

#include "libraries/best/lookup/forecast.h"

/* Of the weight of all scenarios. The networks share the rest. */
#define LINEAR_WEIGHT 0.2F

/* One prediction in the making. Arrays are by position in the pool. */
typedef struct {
    const tdb_predictor *predictor;
    const tdb_prediction_query *question;
    const tdb_neighbour *neighbours;
    size_t neighbour_count;
    float features[TDB_MAX_FEATURES];
    float linear[TDB_MAX_POOL];
    float efficiencies[TDB_MAX_POOL];
    /* For the networks alone. */
    tdb_pair_inputs pairs;
    float merits[TDB_MAX_NEIGHBOURS][TDB_MAX_POOL];
    float trust[TDB_MAX_POOL];
    float first_speeds[TDB_MAX_POOL]; /* according to the first network */
    float means[TDB_MAX_POOL];        /* over its scenarios and the linear ones */
} inference;

static bool is_usable(const inference *state, size_t config) {
    return state->question->usable == NULL || state->question->usable[config];
}

static float peak_of(const inference *state, size_t neighbour) {
    const tdb_neighbour *found = &state->neighbours[neighbour];
    return found->weight * tdb_example_best_share(state->predictor, found->example);
}

/* Those past the pool's count become 0. */
static void load_merits(const tdb_pool *pool, const uint8_t *stored, uint16_t *merits) {
    memset(merits + tdb_pool_span(pool) - TDB_LANES, 0, TDB_LANES * sizeof *merits);
    memcpy(merits, stored, pool->count * sizeof *merits);
}

static void forecast_linearly(const inference *state, tdb_forecast *forecast) {
    const tdb_predictor *predictor = state->predictor;
    const size_t span = tdb_pool_span(&predictor->pool);
    tdb_forecast_init(forecast, predictor->pool.count);
    for (size_t neighbour = 0; neighbour < state->neighbour_count; neighbour++) {
        uint16_t stored[TDB_MAX_POOL];
        float merits[TDB_MAX_POOL];
        load_merits(&predictor->pool,
                    tdb_example_merits(predictor, state->neighbours[neighbour].example), stored);
        for (size_t config = 0; config < span; config++) {
            merits[config] = (float)stored[config];
        }
        tdb_carry_over(merits, state->efficiencies, span, peak_of(state, neighbour),
                       tdb_forecast_add(forecast));
    }
    for (size_t config = 0; config < predictor->pool.count; config++) {
        forecast->open[config] = is_usable(state, config) ? 1.0F : 0.0F;
        forecast->configs[config] = predictor->configs[config];
    }
}

static void standardise(inference *state, const tdb_effects *effects) {
    const tdb_predictor *predictor = state->predictor;
    tdb_scaling scalings[TDB_PAIR_INPUTS + TDB_MAX_FEATURES];
    memcpy(scalings, predictor->ensemble.scalings,
           (TDB_PAIR_INPUTS + predictor->features.count) * sizeof *scalings);
    tdb_find_pair_inputs(&predictor->pool, state->question->problem, state->question->cus, effects,
                         &state->pairs);
    tdb_standardise_pairs(&predictor->pool, scalings, &state->pairs);
    for (size_t feature = 0; feature < predictor->features.count; feature++) {
        state->features[feature] =
            tdb_standardise(scalings[TDB_PAIR_INPUTS + feature], state->features[feature]);
    }
}

/* Loads the neighbours' merits, with each hole's lowered by the doubt that its config runs. */
TDB_ALSO_WIDE static void weigh_holes(inference *state) {
    const tdb_pool *pool = &state->predictor->pool;
    const tdb_ensemble *ensemble = &state->predictor->ensemble;
    const size_t span = tdb_pool_span(pool);
    uint16_t stored[TDB_MAX_NEIGHBOURS][TDB_MAX_POOL];
    float timed[TDB_MAX_POOL] = {0};
    for (size_t neighbour = 0; neighbour < state->neighbour_count; neighbour++) {
        const tdb_neighbour found = state->neighbours[neighbour];
        load_merits(pool, ensemble->merits + found.example * pool->count * sizeof(uint16_t),
                    stored[neighbour]);
        for (size_t config = 0; config < span; config++) {
            timed[config] += found.weight * (float)(~stored[neighbour][config] & 1);
        }
    }
    for (size_t config = 0; config < span; config++) {
        state->trust[config] =
            state->question->usable_ones_run ? 1 : ensemble->trust[tdb_trust_bin(timed[config])];
    }
    for (size_t neighbour = 0; neighbour < state->neighbour_count; neighbour++) {
        for (size_t config = 0; config < span; config++) {
            const int merit = stored[neighbour][config];
            const float doubt = (float)(merit & 1) * (1 - state->trust[config]);
            state->merits[neighbour][config] = (float)merit * (1 - doubt);
        }
    }
}

/* Gives the speeds of the inputs' configs, up to a factor, in whole vectors. */
static void run_network(const inference *state, size_t network, const tdb_network_inputs *inputs,
                        float *speeds) {
    float first[TDB_MAX_POOL][TDB_FIRST_UNITS];
    float second[TDB_MAX_POOL][TDB_SECOND_UNITS];
    float scores[TDB_MAX_POOL] = {0};
    const tdb_ensemble *ensemble = &state->predictor->ensemble;
    const uint8_t *weights = ensemble->networks + network * ensemble->network_size;
    const tdb_activations activations = {first, second, scores};
    tdb_network_begin(weights, inputs, &activations);
    tdb_network_finish(weights, inputs, &activations);
    const size_t span = tdb_whole_vectors(inputs->count);
    for (size_t place = 0; place < span; place++) {
        speeds[place] = tdb_exp2(scores[place]);
    }
}

static void run_on_pool(inference *state) {
    const tdb_predictor *predictor = state->predictor;
    uint8_t configs[TDB_MAX_POOL] = {0};
    for (size_t config = 0; config < predictor->pool.count; config++) {
        configs[config] = (uint8_t)config;
    }
    const tdb_network_inputs inputs = {
        predictor->pool.count, configs,         (float *)state->pairs.values, TDB_MAX_POOL,
        state->linear,         state->features, predictor->features.count};
    run_network(state, 0, &inputs, state->first_speeds);
}

static void run_on_shortlist(const inference *state, const uint8_t *shortlist, size_t count,
                             float (*speeds)[TDB_SHORTLIST]) {
    float pairs[TDB_PAIR_INPUTS][TDB_SHORTLIST];
    float linear[TDB_SHORTLIST];
    for (size_t place = 0; place < tdb_whole_blocks(count); place++) {
        const size_t config = shortlist[place];
        speeds[0][place] = state->first_speeds[config];
        linear[place] = state->linear[config];
#pragma GCC unroll 24
        for (size_t input = 0; input < TDB_PAIR_INPUTS; input++) {
            pairs[input][place] = state->pairs.values[input][config];
        }
    }
    const tdb_network_inputs inputs = {count,
                                       shortlist,
                                       (float *)pairs,
                                       TDB_SHORTLIST,
                                       linear,
                                       state->features,
                                       state->predictor->features.count};
    for (size_t network = 1; network < TDB_NETWORK_COUNT; network++) {
        run_network(state, network, &inputs, speeds[network]);
    }
}

/* The linear scenarios know nothing of their holes, and so take those of the first network. */
TDB_ALSO_WIDE static void screen_pool(inference *state, tdb_forecast *restrict linear) {
    const size_t span = tdb_pool_span(&state->predictor->pool);
    float means[TDB_MAX_POOL] = {0};
    for (size_t neighbour = 0; neighbour < state->neighbour_count; neighbour++) {
        float scenario[TDB_MAX_POOL];
        tdb_carry_over(state->merits[neighbour], state->first_speeds, span,
                       peak_of(state, neighbour), scenario);
        float *values = linear->values + neighbour * span;
        for (size_t config = 0; config < span; config++) {
            values[config] = values[config] > 0 ? values[config] : scenario[config];
            means[config] += scenario[config] + LINEAR_WEIGHT * (values[config] - scenario[config]);
        }
    }
    memcpy(state->means, means, sizeof means);
}

/* Lists up to `wanted` usable configs, with the highest means first. Returns their count. */
static size_t order_by_means(const inference *state, size_t wanted, uint8_t *order) {
    size_t count = 0;
    for (size_t config = 0; config < state->predictor->pool.count; config++) {
        const float mean = state->means[config];
        if (!is_usable(state, config) ||
            (count == wanted && mean <= state->means[order[count - 1]])) {
            continue;
        }
        count += count < wanted;
        size_t place = count - 1;
        for (; place > 0 && state->means[order[place - 1]] < mean; place--) {
            order[place] = order[place - 1];
        }
        order[place] = (uint8_t)config;
    }
    return count;
}

/* Keeps only the shortlist's columns of the linear scenarios, and weighs them anew. */
static void narrow_forecast(const inference *state, const uint8_t *shortlist, size_t count,
                            tdb_forecast *forecast) {
    const size_t wide_span = forecast->span;
    tdb_forecast_init(forecast, count);
    for (size_t neighbour = 0; neighbour < state->neighbour_count; neighbour++) {
        float kept[TDB_SHORTLIST] = {0};
        for (size_t place = 0; place < count; place++) {
            kept[place] =
                LINEAR_WEIGHT * forecast->values[neighbour * wide_span + shortlist[place]];
        }
        memcpy(tdb_forecast_add(forecast), kept, forecast->span * sizeof *kept);
    }
    for (size_t place = 0; place < count; place++) {
        forecast->open[place] = 1;
        forecast->configs[place] = state->predictor->configs[shortlist[place]];
    }
}

static void add_network_scenarios(const inference *state, const uint8_t *shortlist, size_t count,
                                  tdb_forecast *forecast) {
    float speeds[TDB_NETWORK_COUNT][TDB_SHORTLIST] = {0};
    run_on_shortlist(state, shortlist, count, speeds);
    for (size_t neighbour = 0; neighbour < state->neighbour_count; neighbour++) {
        const float peak = peak_of(state, neighbour) * (1 - LINEAR_WEIGHT) / TDB_NETWORK_COUNT;
        float merits[TDB_SHORTLIST] = {0};
        for (size_t place = 0; place < count; place++) {
            merits[place] = state->merits[neighbour][shortlist[place]];
        }
        for (size_t network = 0; network < TDB_NETWORK_COUNT; network++) {
            tdb_carry_over(merits, speeds[network], forecast->span, peak,
                           tdb_forecast_add(forecast));
        }
    }
}

/* One network screens the pool, and all rank the best of it. The rest follow as screened. */
static void rank_by_networks(inference *state, tdb_forecast *forecast, tdb_prediction *prediction) {
    const size_t wanted = state->question->wanted;
    uint8_t order[TDB_MAX_POOL] = {0};
    weigh_holes(state);
    run_on_pool(state);
    screen_pool(state, forecast);
    const size_t count =
        order_by_means(state, wanted > TDB_SHORTLIST ? wanted : TDB_SHORTLIST, order);
    const size_t shortlisted = tdb_smaller(count, TDB_SHORTLIST);
    narrow_forecast(state, order, shortlisted, forecast);
    add_network_scenarios(state, order, shortlisted, forecast);
    tdb_forecast_rank(forecast, wanted, prediction);
    for (size_t rank = prediction->count; rank < count && rank < wanted; rank++) {
        prediction->configs[prediction->count] = state->predictor->configs[order[rank]];
        prediction->expected[prediction->count++] = tdb_min(state->means[order[rank]], 1);
    }
}

void tdb_predict(const tdb_predictor *predictor, const tdb_prediction_query *question,
                 tdb_prediction *prediction) {
    inference state;
    tdb_effects effects;
    tdb_forecast forecast;
    state.predictor = predictor;
    state.question = question;
    tdb_problem_features(&predictor->features, question->problem, state.features);
    prediction->neighbour_count =
        tdb_find_neighbours(predictor, state.features, UINT32_MAX, prediction->neighbours);
    state.neighbours = prediction->neighbours;
    state.neighbour_count = prediction->neighbour_count;
    tdb_find_effects(&predictor->pool, question->problem, question->cus, &effects);
    tdb_weigh_effects(&predictor->pool, &effects, predictor->weights, state.linear,
                      state.efficiencies);
    forecast_linearly(&state, &forecast);
    if (predictor->ensemble.merits == NULL) {
        tdb_forecast_rank(&forecast, question->wanted, prediction);
    } else {
        standardise(&state, &effects);
        rank_by_networks(&state, &forecast, prediction);
    }
}
