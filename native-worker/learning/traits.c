/* Reads the candidates' fields and tiles into a belief. */
#include "learning/traits.h"

#include <math.h>

#include "job/viewing.h"

/* Of each effect's weight. */
#define EFFECT_DEVIATION 0.14F

enum {
    /* The others are products of these, which pay only across problems. */
    PLAIN_EFFECTS = TDB_EFFECT_LONG_LOOP + 1
};

/* Each field's values, by its name. */
typedef struct {
    tdb_names names;
    tdb_buffer columns; /* of pointers to an array of the belief */
} field_table;

static void add_fields(const tdb_config_view *view, size_t candidate, field_table *table,
                       tdb_belief *belief) {
    for (const tdb_config_field *field = view->fields;
         !belief->has_failed && field < view->fields + view->field_count; field++) {
        uint32_t number = 0;
        belief->has_failed =
            tdb_names_add(&table->names, tdb_text_of(field->name), &number, NULL) != TDB_OK;
        if (!belief->has_failed && number == TDB_ITEM_COUNT(float *, table->columns)) {
            const float *column = tdb_belief_array(belief);
            tdb_buffer_add(&table->columns, &column, sizeof column);
            belief->has_failed |= table->columns.failed;
        }
        if (!belief->has_failed) {
            TDB_ITEMS(float *, table->columns)
            [number][candidate] = tdb_signed_log2((float)field->value);
        }
    }
}

/* In units of its deviation. One that never varies is left out. */
static void add_field_axis(float *column, tdb_belief *belief) {
    double sum = 0;
    double squares = 0;
    for (size_t candidate = 0; candidate < belief->count; candidate++) {
        sum += column[candidate];
        squares += (double)column[candidate] * column[candidate];
    }
    const double mean = sum / (double)belief->count;
    const double variance = squares / (double)belief->count - mean * mean;
    if (variance < 1e-6 || belief->fields.count == TDB_MAX_AXES) {
        return;
    }
    for (size_t candidate = 0; candidate < belief->count; candidate++) {
        column[candidate] /= (float)sqrt(variance);
    }
    belief->fields.axes[belief->fields.count++] = column;
}

void tdb_add_traits(const tdb_job *job, size_t problem, const tdb_names *candidates,
                    tdb_belief *belief) {
    const tdb_problem given = tdb_job_as_given(job, tdb_job_problem(job, problem));
    float *factors[PLAIN_EFFECTS];
    for (size_t effect = 0; effect < PLAIN_EFFECTS; effect++) {
        factors[effect] = tdb_belief_add_axis(belief, &belief->factors);
    }
    field_table table = {0};
    for (size_t start = 0; !belief->has_failed && start < belief->count; start += TDB_MAX_POOL) {
        tdb_pool pool;
        tdb_effects effects;
        tdb_pool_init(&pool);
        while (pool.count < TDB_MAX_POOL && start + pool.count < belief->count) {
            tdb_config_view view;
            tdb_view_candidate(job, tdb_names_at(candidates, (uint32_t)(start + pool.count)),
                               &view);
            add_fields(&view, start + pool.count, &table, belief);
            tdb_pool_add(&pool, view.tiling);
        }
        tdb_find_effects(&pool, &given, job->provenance.device.cus, &effects);
        for (size_t effect = 0; effect < PLAIN_EFFECTS; effect++) {
            for (size_t config = 0; config < pool.count; config++) {
                factors[effect][start + config] = EFFECT_DEVIATION * effects.values[effect][config];
            }
        }
    }
    for (size_t number = 0; !belief->has_failed && number < table.names.count; number++) {
        add_field_axis(TDB_ITEMS(float *, table.columns)[number], belief);
    }
    tdb_names_free(&table.names);
    tdb_buffer_free(&table.columns);
}
