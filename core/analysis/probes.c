/* Collects the problems of a diff, without repeats. */
#include "analysis/probes.h"

#include "workloads/workload.h"

tdb_status tdb_probes_add(tdb_probes *probes, const tdb_record *probe, tdb_error *error) {
    tdb_buffer *key = &probes->key;
    tdb_buffer_truncate(key, 0);
    tdb_add_problem_key(key, &probe->problem);
    tdb_buffer_format(key, "%d %s %s ", probe->order, probe->caller ? probe->caller : "",
                      probe->kernel ? probe->kernel : "");
    if (tdb_names_find(&probes->keys, tdb_buffer_text(key)) != TDB_NO_NAME) {
        return tdb_buffer_status(key, error);
    }
    tdb_buffer_add_string(key, probe->device ? probe->device->arch : "");
    bool is_new = false;
    TDB_TRY(tdb_buffer_status(key, error));
    TDB_TRY(tdb_names_add_new(&probes->keys, tdb_buffer_text(key), &is_new, error));
    if (is_new) {
        tdb_buffer_add(&probes->items, probe, sizeof *probe);
    }
    return tdb_buffer_status(&probes->items, error);
}

static bool resize(tdb_problem *problem, size_t number) {
    const tdb_operation_info *info = tdb_operation_describe(problem->operation);
    return info->resize != NULL ? info->resize(problem, number) : number == 0;
}

tdb_status tdb_probes_add_grid(tdb_probes *probes, const tdb_coverage *plan, tdb_error *error) {
    for (size_t column = 0; column < plan->column_count; column++) {
        tdb_record probe = {plan->columns[column].problem, .order = TDB_OWN_ORDER};
        for (size_t number = 0; resize(&probe.problem, number); number++) {
            TDB_TRY(tdb_probes_add(probes, &probe, error));
        }
    }
    return TDB_OK;
}

void tdb_probes_free(tdb_probes *probes) {
    tdb_buffer_free(&probes->items);
    tdb_names_free(&probes->keys);
    tdb_buffer_free(&probes->key);
    *probes = (tdb_probes){0};
}
