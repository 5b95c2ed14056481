/* Extends each arch's list until it covers all of the arch's measured devices. */
#include "generate/arch_lists.h"

#include "generate/generator.h"

/* Finds the list to start from, and the lowest threshold that any of the devices was generated
 * with. */
static tdb_status find_start(const tdb_arch_list_job *job, const char *name, tdb_seed *seed,
                             double *threshold) {
    *seed = (tdb_seed){0};
    *threshold = 1;
    for (size_t position = 0; position < tdb_table_count(job->db); position++) {
        const tdb_table *table = tdb_table_of(tdb_table_at(job->db, position));
        if (!tdb_same(table->info.name, name)) {
            continue;
        }
        if (!tdb_table_is_measured(table)) {
            *seed = job->by_device ? *seed : (tdb_seed){table, table->info.config_count};
            continue;
        }
        tdb_measured measured;
        TDB_TRY(tdb_measured_open(table, &measured, job->error));
        *threshold = measured.threshold < *threshold ? measured.threshold : *threshold;
        *seed = seed->table ? *seed : (tdb_seed){table, measured.list_length};
    }
    return TDB_OK;
}

static tdb_status make_measured_list(const tdb_arch_list_job *job, const tdb_group *groups,
                                     size_t count, tdb_arena *arena) {
    const tdb_matrix joint = tdb_joint_matrix(groups, count);
    tdb_seed seed;
    tdb_cover_options options = {0};
    tdb_list list;
    TDB_TRY(find_start(job, groups->info.name, &seed, &options.threshold));
    TDB_TRY(tdb_list_build(&joint, seed, options, arena, &list, job->error));
    if (job->portfolio_order) {
        TDB_TRY(tdb_list_order_as_portfolio(&joint, &list, arena, job->error));
    }
    return tdb_store_arch_list(groups->library, groups->info, &joint, &list, seed.table,
                               options.threshold, job->builder, job->error);
}

static tdb_status make_lists(const tdb_arch_list_job *job, tdb_measurements *measurements,
                             tdb_arena *arena) {
    for (size_t position = 0; position < tdb_table_count(job->db); position++) {
        const tdb_table *table = tdb_table_of(tdb_table_at(job->db, position));
        /* A generated list with no device left was measured on other devices only. */
        if (!tdb_table_is_measured(table) &&
            !(job->by_device && table->info.evidence == TDB_EVIDENCE_MEASURED)) {
            TDB_TRY(tdb_builder_copy(job->builder, table, job->error));
        }
    }
    tdb_dataset dataset;
    TDB_TRY(tdb_measurements_add_database(measurements, job->db, job->error));
    TDB_TRY(tdb_dataset_build(job->host, measurements, false, arena, &dataset, job->error));
    for (size_t first = 0; first < dataset.group_count;) {
        const size_t count = tdb_dataset_run_length(&dataset, first);
        if (dataset.groups[first].library->tuning.arch_lists.store != NULL) {
            TDB_TRY(make_measured_list(job, &dataset.groups[first], count, arena));
        }
        first += count;
    }
    return TDB_OK;
}

tdb_status tdb_make_arch_lists(const tdb_arch_list_job *job) {
    tdb_measurements measurements = {0};
    tdb_arena arena = {0};
    const tdb_status status = make_lists(job, &measurements, &arena);
    tdb_measurements_free(&measurements);
    tdb_arena_free(&arena);
    return status;
}
