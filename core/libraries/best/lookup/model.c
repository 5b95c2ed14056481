/* Reads the names of a stored predictor's method, effects and features. */
#include "libraries/best/lookup/model.h"

#include "libraries/best/lookup/format_1.h"

/* The position of a name among blank-separated ones; their count when it is not there. */
static size_t position_among(tdb_text name, const char *names) {
    tdb_text rest = tdb_text_of(names);
    size_t position = 0;
    while (rest.length > 0 && !tdb_text_equal(tdb_text_take_word(&rest), name)) {
        position++;
    }
    return position;
}

static tdb_status read_effects(const tdb_table *table, tdb_text names, tdb_model *model,
                               tdb_error *error) {
    while (names.length > 0) {
        const tdb_text name = tdb_text_take_word(&names);
        const size_t effect = position_among(name, TDB_EFFECT_NAMES);
        if (effect == TDB_EFFECT_COUNT || model->effect_count == TDB_EFFECT_COUNT) {
            return tdb_fail_newer(table, "effect", name, error);
        }
        model->effects[model->effect_count++] = (uint8_t)effect;
    }
    return TDB_OK;
}

static tdb_status read_features(const tdb_table *table, tdb_operation operation, tdb_text names,
                                tdb_feature_set *features, tdb_error *error) {
    const tdb_field *fields = tdb_operation_describe(operation)->fields;
    while (names.length > 0) {
        const tdb_text name = tdb_text_take_word(&names);
        const size_t common = position_among(name, TDB_COMMON_FEATURE_NAMES);
        const tdb_field *field = tdb_operation_field(operation, name);
        if ((common == TDB_COMMON_FEATURES && field == NULL) ||
            features->count == TDB_MAX_FEATURES) {
            return tdb_fail_newer(table, "feature", name, error);
        }
        tdb_feature_set_add(features, common < TDB_COMMON_FEATURES
                                          ? common
                                          : TDB_COMMON_FEATURES + (size_t)(field - fields));
    }
    return TDB_OK;
}

static tdb_status open_format_1(const tdb_table *table, tdb_operation operation, tdb_model *model,
                                tdb_error *error) {
    TDB_TRY(read_effects(table, tdb_text_of(tdb_format_1_effects), model, error));
    TDB_TRY(read_features(table, operation, tdb_text_of(tdb_format_1_common_features),
                          &model->features, error));
    return read_features(table, operation, tdb_format_1_field_features(operation), &model->features,
                         error);
}

tdb_status tdb_model_open(const tdb_table *table, tdb_operation operation, tdb_model *model,
                          tdb_error *error) {
    *model = (tdb_model){0};
    tdb_text lines = tdb_table_text(table, TDB_PART_MODEL);
    if (lines.length == 0) {
        return open_format_1(table, operation, model, error);
    }
    const tdb_text method = tdb_text_take(&lines, '\n');
    model->has_networks = tdb_text_is(method, TDB_NETWORKS_MODEL);
    if (!model->has_networks && !tdb_text_is(method, TDB_FOREST_MODEL)) {
        return tdb_fail_newer(table, "predictor", method, error);
    }
    TDB_TRY(read_effects(table, tdb_text_take(&lines, '\n'), model, error));
    return read_features(table, operation, lines, &model->features, error);
}
