/* Measurements merged and put in an order that does not depend on the files' order. */
#ifndef TDB_GENERATE_DATASET_H
#define TDB_GENERATE_DATASET_H

#include "generate/merged_rows.h"
#include "libraries/best/lookup/measured.h"

/* A problem on one device, with every config that ran. */
typedef struct {
    tdb_problem problem;
    const tdb_timing *timings; /* by config; never empty */
    size_t count;
    double best;
    uint32_t arrival;         /* orders problems by their first appearance */
    const uint32_t *failures; /* the configs that were tried in vain, ascending */
    size_t failure_count;
} tdb_sample;

/* What most of the generator works on. */
typedef struct {
    const tdb_sample *samples;
    size_t count;
    const tdb_config *configs; /* of the whole dataset, in bytewise order */
    size_t config_count;
    uint32_t cus;
} tdb_matrix;

/* The samples of one table, in the order of tdb_problem_compare. */
typedef struct {
    const tdb_library_tools *library;
    tdb_table_info info;
    tdb_matrix matrix;
    bool has_new_rows; /* not all came from a database */
} tdb_group;

/* Groups of one library and name are neighbours, and so are their samples. */
typedef struct {
    tdb_group *groups;
    size_t group_count;
    bool outdates_base;    /* a kernel's parameters have changed since the base was generated */
    size_t left_out_count; /* problems on which nothing ran */
} tdb_dataset;

/* The result lives in the arena. Problems on which nothing ran are reported to the host. */
tdb_status tdb_dataset_build(const tdb_host *host, const tdb_measurements *measurements,
                             bool no_split_k, tdb_arena *arena, tdb_dataset *dataset,
                             tdb_error *error);

/* The config's share of the best speed; 0 when it did not run. */
double tdb_sample_share(const tdb_sample *sample, uint32_t config);

/* The config's speed; 0 when it did not run. */
double tdb_sample_speed(const tdb_sample *sample, uint32_t config);

bool tdb_sample_has_failed(const tdb_sample *sample, uint32_t config);

static inline bool tdb_covers(const tdb_sample *sample, double tflops, double threshold) {
    return tflops >= sample->best * threshold;
}

/* The config's number, or TDB_NO_NAME. */
uint32_t tdb_matrix_find_config(const tdb_matrix *matrix, const char *text);

/* How many groups from `first` on have its library and name. */
size_t tdb_dataset_run_length(const tdb_dataset *dataset, size_t first);

/* The samples of `count` neighbouring groups as one matrix, with the first group's CU count. */
tdb_matrix tdb_joint_matrix(const tdb_group *groups, size_t count);

#endif
