/* Gathers and standardises the networks' inputs. */
#include "generate/networks/lessons.h"

#include "support/names.h"

#define SMALLEST_DEVIATION 1e-4F
#define SMALLEST_SHARE 0.001F

typedef struct {
    double count, sum, sum_of_squares;
} moments;

static void observe(moments *sums, float value) {
    sums->count += 1;
    sums->sum += value;
    sums->sum_of_squares += (double)value * value;
}

static tdb_scaling scaling_of(moments sums) {
    const double mean = sums.sum / sums.count;
    const float variance = (float)(sums.sum_of_squares / sums.count - mean * mean);
    const float deviation = __builtin_sqrtf(tdb_max(variance, 0));
    return (tdb_scaling){(float)mean, deviation > SMALLEST_DEVIATION ? 1 / deviation : 0};
}

/* Adds one value for each of the pool, unless they are all the same. */
static void add_config_input(const float *values, tdb_lessons *lessons) {
    moments sums = {0};
    for (size_t config = 0; config < lessons->pool_count; config++) {
        observe(&sums, values[config]);
    }
    const tdb_scaling scaling = scaling_of(sums);
    if (scaling.scale == 0 || lessons->config_input_count == TDB_MAX_CONFIG_INPUTS) {
        return;
    }
    for (size_t config = 0; config < lessons->pool_count; config++) {
        lessons->config_inputs[config][lessons->config_input_count] =
            tdb_standardise(scaling, values[config]);
    }
    lessons->config_input_count++;
}

static void add_tile_inputs(const tdb_pool *pool, tdb_lessons *lessons) {
    float values[4][TDB_MAX_POOL] = {0};
    for (size_t config = 0; config < pool->count; config++) {
        const float area = pool->tile_m[config] * pool->tile_n[config];
        const float edges = pool->tile_m[config] + pool->tile_n[config];
        values[0][config] = tdb_log2(area);
        values[1][config] = tdb_log2(pool->tile_m[config] / pool->tile_n[config]);
        values[2][config] = tdb_log2(edges * pool->tile_k[config]);
        values[3][config] = tdb_log2(area / edges);
    }
    for (size_t input = 0; input < TDB_COUNT(values); input++) {
        add_config_input(values[input], lessons);
    }
}

/* `columns` gets a value for each of the pool under each name. A config without the field has 0. */
static bool gather_fields(const tdb_examples *examples, tdb_names *names, tdb_buffer *columns) {
    static const float zeros[TDB_MAX_POOL];
    for (size_t position = 0; position < examples->pool.count; position++) {
        const tdb_config *config = &examples->matrix->configs[examples->configs[position]];
        tdb_config_view view;
        tdb_describe_config(&config->library->explaining, NULL, config->text, &view);
        for (const tdb_config_field *field = view.fields; field < view.fields + view.field_count;
             field++) {
            uint32_t column = 0;
            if (tdb_names_add(names, tdb_text_of(field->name), &column, NULL) != TDB_OK) {
                return false;
            }
            tdb_buffer_add(columns, zeros, names->count * sizeof zeros - columns->size);
            if (columns->failed) {
                return false;
            }
            TDB_ITEMS(float, *columns)
            [(size_t)column * TDB_MAX_POOL + position] = tdb_signed_log2((float)field->value);
        }
    }
    return true;
}

static bool add_field_inputs(const tdb_examples *examples, tdb_lessons *lessons) {
    tdb_names names = {0};
    tdb_buffer columns = {0};
    const bool has_room = gather_fields(examples, &names, &columns);
    for (size_t column = 0; has_room && column < names.count; column++) {
        add_config_input(TDB_ITEMS(float, columns) + column * TDB_MAX_POOL, lessons);
    }
    tdb_names_free(&names);
    tdb_buffer_free(&columns);
    return has_room;
}

static void find_inputs(const tdb_examples *examples, size_t example, tdb_effects *effects,
                        tdb_pair_inputs *inputs) {
    tdb_example_effects(examples, example, effects);
    tdb_find_pair_inputs(&examples->pool, &tdb_example_sample(examples, example)->problem,
                         examples->matrix->cus, effects, inputs);
}

static void find_scalings(const tdb_examples *examples, tdb_lessons *lessons) {
    moments sums[TDB_PAIR_INPUTS + TDB_MAX_FEATURES] = {0};
    for (size_t example = 0; example < examples->count; example++) {
        tdb_effects effects;
        tdb_pair_inputs inputs;
        find_inputs(examples, example, &effects, &inputs);
        for (size_t config = 0; config < examples->pool.count; config++) {
            for (size_t input = 0; input < TDB_PAIR_INPUTS; input++) {
                observe(&sums[input], inputs.values[input][config]);
            }
        }
        for (size_t feature = 0; feature < lessons->feature_count; feature++) {
            observe(&sums[TDB_PAIR_INPUTS + feature], examples->features[example][feature]);
        }
    }
    for (size_t input = 0; input < TDB_PAIR_INPUTS + lessons->feature_count; input++) {
        lessons->scalings[input] = scaling_of(sums[input]);
    }
}

static bool prepare_lesson(const tdb_examples *examples, size_t example, const float *weights,
                           tdb_arena *arena, tdb_lessons *lessons) {
    const float *shares = examples->shares[example];
    size_t count = 0;
    for (size_t config = 0; config < examples->pool.count; config++) {
        count += shares[config] > 0;
    }
    const size_t rows = tdb_whole_blocks(count);
    uint8_t *configs = TDB_NEW(arena, uint8_t, rows);
    float *pairs = TDB_NEW(arena, float, rows *TDB_PAIR_INPUTS);
    float *linear = TDB_NEW(arena, float, rows);
    float *targets = TDB_NEW(arena, float, rows);
    float *features = TDB_NEW(arena, float, lessons->feature_count);
    if (configs == NULL || pairs == NULL || linear == NULL || targets == NULL || features == NULL) {
        return false;
    }
    tdb_effects effects;
    tdb_pair_inputs inputs;
    float sums[TDB_MAX_POOL];
    float efficiencies[TDB_MAX_POOL];
    find_inputs(examples, example, &effects, &inputs);
    tdb_standardise_pairs(&examples->pool, lessons->scalings, &inputs);
    tdb_weigh_effects(&examples->pool, &effects, weights, sums, efficiencies);
    for (size_t config = 0, place = 0; config < examples->pool.count; config++) {
        if (shares[config] > 0) {
            configs[place] = (uint8_t)config;
            for (size_t input = 0; input < TDB_PAIR_INPUTS; input++) {
                pairs[input * rows + place] = inputs.values[input][config];
            }
            linear[place] = sums[config];
            targets[place++] = tdb_log2(tdb_max(shares[config], SMALLEST_SHARE));
        }
    }
    for (size_t feature = 0; feature < lessons->feature_count; feature++) {
        features[feature] = tdb_standardise(lessons->scalings[TDB_PAIR_INPUTS + feature],
                                            examples->features[example][feature]);
    }
    lessons->lessons[example] = (tdb_lesson){
        {count, configs, pairs, rows, linear, features, lessons->feature_count}, targets};
    return true;
}

bool tdb_lessons_prepare(const tdb_examples *examples, const float *weights, tdb_arena *arena,
                         tdb_lessons *lessons) {
    *lessons = (tdb_lessons){TDB_NEW(arena, tdb_lesson, examples->count), examples->count,
                             examples->pool.count, .feature_count = examples->model.features.count};
    add_tile_inputs(&examples->pool, lessons);
    bool has_room = lessons->lessons != NULL && add_field_inputs(examples, lessons);
    lessons->config_input_count = tdb_whole_blocks(lessons->config_input_count);
    find_scalings(examples, lessons);
    for (size_t example = 0; has_room && example < examples->count; example++) {
        has_room = prepare_lesson(examples, example, weights, arena, lessons);
    }
    return has_room;
}
