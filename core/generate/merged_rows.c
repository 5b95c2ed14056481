/* Sorts rows by subject and config, and keeps the one that counts of each pair. */
#include "generate/merged_rows.h"

#include <stdlib.h>

static int compare_configs(const void *left, const void *right) {
    return strcmp(((const tdb_config *)left)->text, ((const tdb_config *)right)->text);
}

static void classify(tdb_config *config) {
    config->library = tdb_tools_owning(config->text);
    tdb_config_view view;
    tdb_describe_config(&config->library->explaining, NULL, config->text, &view);
    config->tiling = view.tiling;
}

static bool sort_configs(const tdb_names *names, tdb_arena *arena, tdb_merged_rows *merged) {
    const char *texts = tdb_arena_copy(arena, tdb_buffer_text(&names->bytes));
    merged->config_count = names->count;
    merged->configs = TDB_NEW(arena, tdb_config, names->count);
    if (texts == NULL || merged->configs == NULL) {
        return false;
    }
    for (uint32_t number = 0; number < names->count; number++) {
        merged->configs[number].text =
            texts + (tdb_names_at(names, number).start - names->bytes.bytes);
        classify(&merged->configs[number]);
    }
    qsort(merged->configs, names->count, sizeof *merged->configs, compare_configs);
    for (uint32_t rank = 0; rank < names->count; rank++) {
        merged->config_ranks[tdb_names_find(names, tdb_text_of(merged->configs[rank].text))] = rank;
    }
    return true;
}

int tdb_compare_tables_of(const tdb_subject *left, const tdb_subject *right) {
    int order = strcmp(left->arch, right->arch);
    order = order != 0 ? order : TDB_ORDER(left->problem.operation, right->problem.operation);
    order = order != 0 ? order
                       : TDB_ORDER(tdb_table_type(left->problem.type),
                                   tdb_table_type(right->problem.type));
    order = order != 0 ? order : strcmp(left->kernel, right->kernel);
    order = order != 0 ? order : TDB_ORDER(left->cus, right->cus);
    return order != 0 ? order : strcmp(left->product, right->product);
}

static int compare_subjects(const void *left, const void *right) {
    const tdb_subject *first = &((const tdb_merged_subject *)left)->subject;
    const tdb_subject *second = &((const tdb_merged_subject *)right)->subject;
    const int order = tdb_compare_tables_of(first, second);
    return order != 0 ? order : tdb_problem_compare(&first->problem, &second->problem);
}

/* A counting sort. `starts` has a zero for each config, and one more. */
static void order_by_config(const tdb_merged_rows *merged, size_t row_count, uint32_t *starts,
                            uint32_t *by_config) {
    for (size_t row = 0; row < row_count; row++) {
        starts[merged->config_ranks[merged->rows[row].config] + 1]++;
    }
    for (size_t rank = 0; rank < merged->config_count; rank++) {
        starts[rank + 1] += starts[rank];
    }
    for (uint32_t row = 0; row < row_count; row++) {
        by_config[starts[merged->config_ranks[merged->rows[row].config]]++] = row;
    }
}

static bool supersedes(const tdb_names *origins, const tdb_measurement *later,
                       const tdb_measurement *earlier) {
    if (later->precedence != earlier->precedence || later->tflops != earlier->tflops) {
        return tdb_measurement_outranks(later, earlier);
    }
    return tdb_text_compare(tdb_names_at(origins, later->origin),
                            tdb_names_at(origins, earlier->origin)) < 0;
}

static void deal_to_subjects(const tdb_measurements *measurements, const uint32_t *by_config,
                             size_t row_count, tdb_merged_rows *merged) {
    for (size_t row = 0; row < row_count; row++) {
        merged->subjects[merged->rows[row].subject].count++;
    }
    size_t first = 0;
    for (uint32_t number = 0; number < merged->subject_count; number++) {
        tdb_merged_subject *subject = &merged->subjects[number];
        subject->subject = tdb_subject_at(measurements, number);
        subject->arrival = number;
        subject->first = first;
        first += subject->count;
        subject->count = 0;
    }
    for (size_t position = 0; position < row_count; position++) {
        const tdb_measurement *row = &merged->rows[by_config[position]];
        tdb_merged_subject *subject = &merged->subjects[row->subject];
        uint32_t *end = &merged->order[subject->first + subject->count];
        if (subject->count == 0 || merged->rows[end[-1]].config != row->config) {
            *end = by_config[position];
            subject->count++;
        } else if (supersedes(&measurements->origins, row, &merged->rows[end[-1]])) {
            end[-1] = by_config[position];
        }
    }
}

tdb_status tdb_merge_rows(const tdb_measurements *measurements, tdb_arena *arena,
                          tdb_arena *scratch, tdb_merged_rows *merged, tdb_error *error) {
    const size_t row_count = TDB_ITEM_COUNT(tdb_measurement, measurements->rows);
    *merged = (tdb_merged_rows){
        .rows = TDB_ITEMS(tdb_measurement, measurements->rows),
        .config_ranks = TDB_NEW(scratch, uint32_t, measurements->configs.count),
        .subjects = TDB_NEW(scratch, tdb_merged_subject, measurements->subjects.count),
        .subject_count = measurements->subjects.count,
        .order = TDB_NEW(scratch, uint32_t, row_count),
    };
    uint32_t *starts = TDB_NEW(scratch, uint32_t, (size_t)measurements->configs.count + 1);
    uint32_t *by_config = TDB_NEW(scratch, uint32_t, row_count);
    if (!merged->config_ranks || !merged->subjects || !merged->order || !starts || !by_config ||
        !sort_configs(&measurements->configs, arena, merged)) {
        return TDB_FAIL_MEMORY(error);
    }
    order_by_config(merged, row_count, starts, by_config);
    deal_to_subjects(measurements, by_config, row_count, merged);
    qsort(merged->subjects, merged->subject_count, sizeof *merged->subjects, compare_subjects);
    return TDB_OK;
}
