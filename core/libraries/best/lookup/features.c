/* Turns a problem into the numbers by which the predictor finds similar ones. */
#include "libraries/best/lookup/features.h"

#include "libraries/best/lookup/arithmetic.h"

/* Problems of different kinds are as far apart as sizes that differ 2^16-fold. */
#define OTHER_KIND 16.0F

/* 0 for an odd size, up to 2 for a multiple of 256. */
static float alignment(int64_t size) {
    return (float)__builtin_ctzll((uint64_t)size | 256) / 4;
}

/* What counts in a layout is which dimension is contiguous. */
static float layout_feature(int64_t layout) {
    while ((uint64_t)layout > UINT8_MAX) {
        layout = (int64_t)((uint64_t)layout >> 8);
    }
    return OTHER_KIND * (float)((layout == 'C') - (layout == 'N'));
}

static float field_feature(const tdb_field *field, int64_t value) {
    switch (field->kind) {
    case TDB_FIELD_SIZE:
        return tdb_log2((float)value) / 2;
    case TDB_FIELD_AMOUNT:
        return tdb_log2((float)(value + 1)) / 2;
    case TDB_FIELD_NUMBER:
        return value > 0 ? alignment(value) + 1 : 0;
    case TDB_FIELD_LAYOUT:
        return layout_feature(value);
    case TDB_FIELD_TYPE:
    case TDB_FIELD_TENSOR:
        return value != 0 ? OTHER_KIND : 0;
    default:
        return OTHER_KIND * (float)value;
    }
}

void tdb_problem_features(const tdb_feature_set *set, const tdb_problem *problem,
                          float features[TDB_MAX_FEATURES]) {
    const tdb_gemm_shape shape = tdb_problem_shape(problem, 0);
    const float g = tdb_log2((float)shape.g);
    const float m = tdb_log2((float)shape.m);
    const float n = tdb_log2((float)shape.n);
    const float k = tdb_log2((float)shape.k);
    const float outputs = g + m + n;
    const float common[TDB_COMMON_FEATURES] = {
        m - n,
        m + n,
        tdb_min(m, n),
        k - outputs / 2,
        outputs + k,
        g,
        m,
        n,
        k,
        outputs,
        alignment(shape.m),
        alignment(shape.n),
        alignment(shape.k),
        (float)problem->type,
        (float)tdb_problem_type_b(problem),
        (float)tdb_problem_type_out(problem),
    };
    const tdb_field *fields = tdb_operation_describe(problem->operation)->fields;
    for (size_t feature = 0; feature < set->count; feature++) {
        const size_t source = set->sources[feature];
        if (source < TDB_COMMON_FEATURES) {
            features[feature] = common[source];
        } else {
            const tdb_field *field = &fields[source - TDB_COMMON_FEATURES];
            features[feature] = field_feature(field, tdb_field_get(problem, field));
        }
    }
}
