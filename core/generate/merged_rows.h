/* The first half of building a dataset: configs and subjects sorted, and one row for each pair. */
#ifndef TDB_GENERATE_MERGED_ROWS_H
#define TDB_GENERATE_MERGED_ROWS_H

#include "generate/measurements.h"

typedef struct {
    const char *text;
    const tdb_library_tools *library;
    tdb_tiling tiling;
} tdb_config;

typedef struct {
    tdb_subject subject;
    uint32_t arrival;
    size_t first; /* its range of `order` */
    size_t count;
} tdb_merged_subject;

typedef struct {
    const tdb_measurement *rows;
    tdb_config *configs;
    size_t config_count;
    uint32_t *config_ranks; /* from a row's config to its place in `configs` */
    tdb_merged_subject *subjects;
    size_t subject_count;
    uint32_t *order; /* the rows that count, by subject and then by config */
} tdb_merged_rows;

/* The configs live in `arena`, and all else in `scratch`. */
tdb_status tdb_merge_rows(const tdb_measurements *measurements, tdb_arena *arena,
                          tdb_arena *scratch, tdb_merged_rows *merged, tdb_error *error);

/* Orders subjects by the table that they belong to. */
int tdb_compare_tables_of(const tdb_subject *left, const tdb_subject *right);

#endif
