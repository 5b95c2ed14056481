/* Makes the lists and measured tables of a dataset, on top of any base. */
#include "generate/generator.h"

#include "generate/measured_table.h"

tdb_status tdb_store_arch_list(const tdb_library_tools *library, tdb_table_info info,
                               const tdb_matrix *matrix, const tdb_list *list,
                               const tdb_table *seed, double threshold, tdb_builder *builder,
                               tdb_error *error) {
    const bool same_list =
        seed != NULL && !tdb_table_is_measured(seed) && tdb_same(seed->info.name, info.name);
    info.cus = 0;
    info.product = NULL;
    info.variant = same_list ? seed->info.variant : NULL;
    info.config_count = list->length;
    tdb_arena scratch = {0};
    tdb_list_subset *subsets = NULL;
    tdb_status status = tdb_list_subsets(matrix, list, threshold, &scratch, &subsets, error);
    if (status == TDB_OK) {
        const tdb_list_plan plan = {
            info, list->texts, subsets, matrix->count, same_list ? seed : NULL, list->seed_entries};
        status = library->tuning.arch_lists.store(&plan, builder, error);
    }
    tdb_arena_free(&scratch);
    return status;
}

static tdb_status find_seed(const tdb_generator *generator, const tdb_group *group,
                            tdb_seed *seed) {
    *seed = (tdb_seed){0};
    if (generator->base == NULL) {
        return TDB_OK;
    }
    if (group->library->tuning.arch_lists.find != NULL) {
        seed->table = group->library->tuning.arch_lists.find(generator->base, &group->info,
                                                             &group->matrix.samples[0].problem);
        seed->length = seed->table ? seed->table->info.config_count : 0;
        return TDB_OK;
    }
    for (size_t position = 0;
         !generator->outdates_base && position < tdb_table_count(generator->base); position++) {
        const tdb_table_info *table = tdb_table_at(generator->base, position);
        /* Measurements replace a starting list, rather than grow from it. */
        if (tdb_table_compare(table, &group->info) == 0 &&
            tdb_table_is_measured(tdb_table_of(table))) {
            tdb_measured measured;
            TDB_TRY(tdb_measured_open(tdb_table_of(table), &measured, generator->error));
            *seed = (tdb_seed){measured.table, measured.list_length};
        }
    }
    return TDB_OK;
}

/* Builds the list of some neighbouring groups, and reports it. */
static tdb_status make_list(tdb_generator *generator, const tdb_group *group,
                            const tdb_matrix *matrix, tdb_seed *seed, tdb_list *list) {
    tdb_host_progress(generator->host, "Covering %s", group->info.name);
    TDB_TRY(find_seed(generator, group, seed));
    TDB_TRY(tdb_list_build(matrix, *seed, generator->options, generator->arena, list,
                           generator->error));
    const tdb_list_report report = {group->info, matrix->count > group->matrix.count, matrix->count,
                                    *list, seed->table ? seed->table->info.name : NULL};
    tdb_buffer_add(&generator->reports, &report, sizeof report);
    return tdb_buffer_status(&generator->reports, generator->error);
}

/* The base's aliases of a list share its configs, and so grow with it. */
static tdb_status update_aliases(const tdb_generator *generator, const tdb_group *group,
                                 const tdb_list *list) {
    for (size_t position = 0;
         generator->base != NULL && position < tdb_table_count(generator->base); position++) {
        tdb_list_plan plan = {.info = *tdb_table_at(generator->base, position),
                              .configs = list->texts};
        if (tdb_same(plan.info.library, group->info.library) &&
            tdb_same(plan.info.alias_of, group->info.name) &&
            !tdb_builder_has(generator->builder, &plan.info)) {
            plan.info.config_count = list->length;
            TDB_TRY(group->library->tuning.arch_lists.store(&plan, generator->builder,
                                                            generator->error));
        }
    }
    return TDB_OK;
}

/* The groups share a library and a name. */
static tdb_status generate_run(tdb_generator *generator, const tdb_group *groups, size_t count) {
    const double threshold = generator->options.threshold;
    const bool has_arch_list = groups->library->tuning.arch_lists.store != NULL;
    const tdb_matrix joint = tdb_joint_matrix(groups, count);
    bool has_new_rows = groups->has_new_rows;
    for (size_t position = 1; position < count; position++) {
        has_new_rows = has_new_rows || groups[position].has_new_rows;
    }
    tdb_seed seed;
    tdb_list arch_list = {0};
    if (has_arch_list && has_new_rows) {
        TDB_TRY(make_list(generator, groups, &joint, &seed, &arch_list));
        TDB_TRY(tdb_store_arch_list(groups->library, groups->info, &joint, &arch_list, seed.table,
                                    threshold, generator->builder, generator->error));
        TDB_TRY(update_aliases(generator, groups, &arch_list));
    }
    for (const tdb_group *group = groups; group < groups + count; group++) {
        tdb_list list = arch_list;
        if (group->has_new_rows && (!has_arch_list || count > 1)) {
            TDB_TRY(make_list(generator, group, &group->matrix, &seed, &list));
        }
        if (group->has_new_rows) {
            const tdb_trainer trainer = {generator->host, generator->wants_forest_alone,
                                         group->info.name};
            TDB_TRY(tdb_store_measured_table(group, &list, &arch_list, threshold, &trainer,
                                             generator->builder, generator->error));
        }
    }
    return TDB_OK;
}

tdb_status tdb_generate(tdb_generator *generator, const tdb_dataset *dataset) {
    generator->outdates_base = dataset->outdates_base;
    for (size_t first = 0; first < dataset->group_count;) {
        const size_t count = tdb_dataset_run_length(dataset, first);
        TDB_TRY(generate_run(generator, &dataset->groups[first], count));
        first += count;
    }
    for (size_t position = 0;
         generator->base != NULL && position < tdb_table_count(generator->base); position++) {
        const tdb_table_info *table = tdb_table_at(generator->base, position);
        if (!tdb_builder_has(generator->builder, table)) {
            TDB_TRY(tdb_builder_copy(generator->builder, tdb_table_of(table), generator->error));
        }
    }
    return TDB_OK;
}
