/* Keeps the timings of finished problems, and tells how alike problems are. */
#include "learning/experience.h"

#include <math.h>

#define OTHER_OPERATION 1000.0F
#define OTHER_TYPE 16.0F

enum {
    TYPE_FEATURES = 3 /* the last of the common ones */
};

/* The predictor's own features, without the sizes that only restate the shape. */
tdb_location tdb_locate(const tdb_problem *problem) {
    const tdb_operation_info *info = tdb_operation_describe(problem->operation);
    tdb_feature_set set = {0};
    for (size_t common = TDB_DERIVED_FEATURES; common < TDB_COMMON_FEATURES; common++) {
        tdb_feature_set_add(&set, common);
    }
    const size_t first_type = set.count - TYPE_FEATURES;
    for (size_t position = 0; position < info->field_count && set.count < TDB_MAX_FEATURES;
         position++) {
        if (!info->sizes_are_shape || info->fields[position].kind != TDB_FIELD_SIZE) {
            tdb_feature_set_add(&set, TDB_COMMON_FEATURES + position);
        }
    }
    tdb_location location = {.count = set.count, .operation = problem->operation};
    tdb_problem_features(&set, problem, location.features);
    for (size_t feature = first_type; feature < first_type + TYPE_FEATURES; feature++) {
        location.features[feature] *= OTHER_TYPE;
    }
    return location;
}

float tdb_distance(const tdb_location *first, const tdb_location *second) {
    if (first->operation != second->operation) {
        return OTHER_OPERATION;
    }
    float distance = 0;
    for (size_t feature = 0; feature < first->count; feature++) {
        distance += fminf(fabsf(first->features[feature] - second->features[feature]), OTHER_TYPE);
    }
    return distance;
}

tdb_status tdb_remember(tdb_experience *experience, const tdb_job *job, size_t problem,
                        const tdb_ledger *ledger) {
    tdb_error *error = job->run->error;
    tdb_recalled *timings = TDB_NEW(&experience->arena, tdb_recalled, ledger->configs.count);
    TDB_TRY(timings != NULL ? TDB_OK : TDB_FAIL_MEMORY(error));
    tdb_memory memory = {problem, tdb_locate(tdb_job_problem(job, problem)), .timings = timings};
    for (uint32_t number = 0; number < ledger->configs.count; number++) {
        const tdb_trial *trial = tdb_ledger_trial(ledger, number);
        if (trial->round == 0) {
            continue;
        }
        tdb_recalled *added = &timings[memory.count++];
        added->ns = tdb_trial_is_ok(trial) ? (float)trial->first_ns : 0;
        TDB_TRY(tdb_names_add(&experience->configs, tdb_names_at(&ledger->configs, number),
                              &added->config, error));
        if (added->ns > 0 && (memory.winner.ns == 0 || added->ns < memory.winner.ns)) {
            memory.winner = *added;
        }
    }
    tdb_buffer_add(&experience->memories, &memory, memory.winner.ns > 0 ? sizeof memory : 0);
    return tdb_buffer_status(&experience->memories, error);
}

void tdb_experience_free(tdb_experience *experience) {
    tdb_names_free(&experience->configs);
    tdb_buffer_free(&experience->memories);
    tdb_arena_free(&experience->arena);
}
