/* Writes the parts in which a measured table describes itself. */
#include "generate/description.h"

static bool is_ever_set(const tdb_matrix *matrix, const tdb_field *field) {
    for (size_t number = 0; number < matrix->count; number++) {
        if (!tdb_field_is_default(&matrix->samples[number].problem, field)) {
            return true;
        }
    }
    return false;
}

/* The first field is always stored, as a table without the part is one of format 1. */
tdb_stored_columns tdb_choose_columns(const tdb_matrix *matrix) {
    tdb_stored_columns columns = {.operation = matrix->samples->problem.operation};
    const tdb_operation_info *info = tdb_operation_describe(columns.operation);
    for (size_t position = 0; position < tdb_total_field_count(info); position++) {
        if (position == 0 || is_ever_set(matrix, &info->fields[position])) {
            tdb_stored_columns_add(&columns, position);
        }
    }
    return columns;
}

tdb_model tdb_choose_model(const tdb_matrix *matrix) {
    const tdb_operation_info *info = tdb_operation_describe(matrix->samples->problem.operation);
    tdb_model model = {0};
    for (; model.effect_count < TDB_EFFECT_COUNT; model.effect_count++) {
        model.effects[model.effect_count] = (uint8_t)model.effect_count;
    }
    for (size_t common = 0; common < TDB_COMMON_FEATURES; common++) {
        tdb_feature_set_add(&model.features, common);
    }
    for (size_t position = 0;
         position < tdb_named_field_count(info) && model.features.count < TDB_MAX_FEATURES;
         position++) {
        const tdb_field *field = &info->fields[position];
        const bool is_in_shape = info->sizes_are_shape && field->kind == TDB_FIELD_SIZE;
        if (tdb_is_option(info, position) ? is_ever_set(matrix, field) : !is_in_shape) {
            tdb_feature_set_add(&model.features, TDB_COMMON_FEATURES + position);
        }
    }
    return model;
}

void tdb_write_columns(const tdb_stored_columns *columns, tdb_buffer *part) {
    const tdb_field *fields = tdb_operation_describe(columns->operation)->fields;
    for (size_t column = 0; column < columns->count; column++) {
        tdb_buffer_add_item(part, " ", fields[columns->fields[column]].name);
    }
}

void tdb_write_model(const tdb_model *model, tdb_operation operation, tdb_buffer *part) {
    const tdb_field *fields = tdb_operation_describe(operation)->fields;
    tdb_buffer_add_string(part, model->has_networks ? TDB_NETWORKS_MODEL : TDB_FOREST_MODEL);
    tdb_buffer_add_string(part, "\n" TDB_EFFECT_NAMES "\n" TDB_COMMON_FEATURE_NAMES);
    for (size_t feature = TDB_COMMON_FEATURES; feature < model->features.count; feature++) {
        tdb_buffer_add_item(part, " ",
                            fields[model->features.sources[feature] - TDB_COMMON_FEATURES].name);
    }
}
