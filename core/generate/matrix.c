/* Reading a dataset. */
#include <stdlib.h>

#include "generate/dataset.h"

static int compare_timing(const void *config, const void *timing) {
    return TDB_ORDER(*(const uint32_t *)config, ((const tdb_timing *)timing)->config);
}

double tdb_sample_speed(const tdb_sample *sample, uint32_t config) {
    const tdb_timing *found =
        bsearch(&config, sample->timings, sample->count, sizeof *found, compare_timing);
    return found ? found->tflops : 0;
}

double tdb_sample_share(const tdb_sample *sample, uint32_t config) {
    return tdb_sample_speed(sample, config) / sample->best;
}

static int compare_numbers(const void *left, const void *right) {
    return TDB_ORDER(*(const uint32_t *)left, *(const uint32_t *)right);
}

bool tdb_sample_has_failed(const tdb_sample *sample, uint32_t config) {
    return sample->failure_count > 0 && bsearch(&config, sample->failures, sample->failure_count,
                                                sizeof config, compare_numbers) != NULL;
}

static int compare_config(const void *text, const void *config) {
    return strcmp(text, ((const tdb_config *)config)->text);
}

uint32_t tdb_matrix_find_config(const tdb_matrix *matrix, const char *text) {
    const tdb_config *found =
        matrix->config_count == 0
            ? NULL
            : bsearch(text, matrix->configs, matrix->config_count, sizeof *found, compare_config);
    return found ? (uint32_t)(found - matrix->configs) : TDB_NO_NAME;
}

size_t tdb_dataset_run_length(const tdb_dataset *dataset, size_t first) {
    const tdb_group *groups = dataset->groups;
    size_t end = first + 1;
    while (end < dataset->group_count && groups[end].library == groups[first].library &&
           tdb_same(groups[end].info.name, groups[first].info.name)) {
        end++;
    }
    return end - first;
}

tdb_matrix tdb_joint_matrix(const tdb_group *groups, size_t count) {
    tdb_matrix joint = groups->matrix;
    for (size_t position = 1; position < count; position++) {
        joint.count += groups[position].matrix.count;
    }
    return joint;
}
