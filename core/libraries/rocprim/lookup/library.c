/* Indexes rocPRIM's tables by algorithm, and answers a query from them. */
#include "libraries/rocprim/lookup/library.h"

#include <stdlib.h>

#include "libraries/rocprim/lookup/formula.h"
#include "libraries/rocprim/lookup/steps.h"

static int compare_targets(const void *left, const void *right) {
    const tdb_target_table *first = left;
    const tdb_target_table *second = right;
    const int order = strcmp(first->table->info.operation, second->table->info.operation);
    if (order != 0) {
        return order;
    }
    if (first->facts.order != second->facts.order) {
        return first->facts.order < second->facts.order ? -1 : 1;
    }
    return first->table < second->table ? -1 : 1;
}

static size_t group_targets(const tdb_target_table *targets, size_t count,
                            tdb_algorithm *algorithms) {
    size_t found = 0;
    for (const tdb_target_table *target = targets; target < targets + count; target++) {
        const tdb_table_info *info = &target->table->info;
        if (found == 0 || !tdb_same(algorithms[found - 1].name, info->operation)) {
            algorithms[found++] = (tdb_algorithm){
                info->operation, target, .by_target = tdb_same(info->policy, TDB_TARGET_POLICY)};
        }
        tdb_algorithm *algorithm = &algorithms[found - 1];
        algorithm->count++;
        /* Every header gives this table, so it is from the last source that has one. */
        if (tdb_is_unknown_target(info)) {
            algorithm->unknown = target->table;
            /* One that was generated without a base does not change a header's rule. */
            if (target->facts.layout != 0 || algorithm->targets->facts.layout == 0) {
                algorithm->by_target = tdb_same(info->policy, TDB_TARGET_POLICY);
            }
        }
    }
    return found;
}

static tdb_status open_tables(tdb_tables tables, tdb_arena *arena, const void **opened,
                              tdb_error *error) {
    tdb_rocprim_index *index = TDB_NEW(arena, tdb_rocprim_index, 1);
    tdb_target_table *targets = TDB_NEW(arena, tdb_target_table, tables.count);
    tdb_algorithm *algorithms = TDB_NEW(arena, tdb_algorithm, tables.count);
    if (index == NULL || targets == NULL || algorithms == NULL) {
        return TDB_FAIL_MEMORY(error);
    }
    size_t count = 0;
    for (const tdb_table *table = tables.tables; table < tables.tables + tables.count; table++) {
        TDB_TRY(tdb_rocprim_check_table(table, error));
        if (table->info.operation[0] == '\0') {
            index->release = table;
        } else {
            targets[count++] = (tdb_target_table){table, tdb_target_facts_of(table)};
        }
    }
    qsort(targets, count, sizeof *targets, compare_targets);
    index->algorithms = algorithms;
    index->count = group_targets(targets, count, algorithms);
    *opened = index;
    return TDB_OK;
}

const tdb_algorithm *tdb_find_algorithm(const tdb_rocprim_index *index, const char *name) {
    for (size_t position = 0; position < index->count; position++) {
        if (tdb_text_names(tdb_text_of(name), index->algorithms[position].name)) {
            return &index->algorithms[position];
        }
    }
    return NULL;
}

static void take_row(const tdb_table *table, uint32_t index, const tdb_device *device,
                     tdb_answer *answer) {
    const tdb_bucket_row row = tdb_bucket_row_at(table, index);
    const char *config = tdb_table_config(table, index);
    TDB_TRAIL_WITH(answer, TDB_ROCPRIM_BUCKET, tdb_bucket_step, .row = index, .table = table);
    if (row.is_filled) {
        TDB_TRAIL_ABOUT(answer, TDB_ROCPRIM_FILLED, config);
    }
    answer->table = &table->info;
    answer->match = TDB_MATCH_EXACT;
    answer->evidence =
        row.is_measured ? tdb_evidence_on(&table->info, device) : TDB_EVIDENCE_IMPORTED;
    answer->pick_index = index;
    answer->row = (tdb_table_row){.index = index, .line = row.line};
    answer->candidate_count = 1;
    if (answer->candidate_capacity > 0) {
        answer->candidates[0] = (tdb_candidate){.config = config, .index = index};
    }
    tdb_text_copy(tdb_text_of(config), answer->pick, sizeof answer->pick);
}

static tdb_status check_query(const tdb_algorithm *algorithm, const tdb_query *query,
                              tdb_answer *answer, tdb_error *error) {
    answer->policy = algorithm->by_target ? TDB_TARGET_POLICY : TDB_ARCH_POLICY;
    if (query->config != NULL ||
        (query->policy != NULL && !tdb_same(query->policy, answer->policy))) {
        return TDB_FAIL(
            error, TDB_ERROR_USAGE,
            "rocPRIM's %s has only the policy of its header, %s, and validates no config",
            algorithm->name, answer->policy);
    }
    const uint32_t arity = algorithm->targets->facts.arity;
    const bool has_second = query->problem->type_b != TDB_TYPE_UNSET;
    if (arity == TDB_TWO_TYPES && !has_second) {
        return TDB_FAIL(error, TDB_ERROR_INPUT, "%s takes two types, as in '%s int,double'",
                        algorithm->name, algorithm->name);
    }
    if (arity == TDB_ONE_TYPE && has_second) {
        TDB_TRAIL_ABOUT(answer, TDB_ROCPRIM_ONE_TYPE, algorithm->name);
    }
    return TDB_OK;
}

static tdb_status answer_query(const void *index, const tdb_query *query, bool choose,
                               tdb_answer *answer, tdb_error *error) {
    (void)choose;
    const char *name = tdb_problem_operation_name(query->problem);
    const tdb_algorithm *algorithm = tdb_find_algorithm(index, name);
    if (algorithm == NULL) {
        return TDB_FAIL(
            error, TDB_ERROR_USAGE,
            "the sources lack rocPRIM's config/device_%s.hpp. `tunedb tables` lists what they have",
            name);
    }
    TDB_TRY(check_query(algorithm, query, answer, error));
    const tdb_table *table = tdb_choose_target(index, algorithm, query->device, answer);
    const uint32_t row = table != NULL ? tdb_find_bucket(table, query->problem) : 0;
    if (table != NULL && row < table->info.config_count) {
        take_row(table, row, query->device, answer);
        return TDB_OK;
    }
    if (table != NULL) {
        TDB_TRAIL_ABOUT(answer, TDB_ROCPRIM_NO_BUCKET, table->info.name);
    }
    answer->borrowed = false;
    tdb_rocprim_apply_formula(query->problem, answer);
    return TDB_OK;
}

TDB_DEFINE_LIBRARY(rocprim, .operations = TDB_ROCPRIM_OPERATIONS, .open = open_tables,
                   .answer = answer_query)
